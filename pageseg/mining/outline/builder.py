"""Turns a stream of tags and texts into an outline. This is the inner loop of template removal."""

from functools import lru_cache
from typing import Any

from pageseg.dom.cues import Cue, describe
from pageseg.dom.elements import EMPHASIS, HEADINGS, STRUCK, Attributes
from pageseg.mining.outline.hints import Hint
from pageseg.mining.outline.listings import LINE_END, LINE_START, listing_text
from pageseg.mining.outline.model import LINE_BREAK, Outline, Picture, Run, fingerprint
from pageseg.mining.outline.scripts import SCRIPTS, plain_text, spelled_out
from pageseg.mining.outline.seams import is_gap
from pageseg.mining.outline.threads import mark_threads

_ROW_GROUPS = frozenset({"thead", "tbody", "tfoot"})
_RUNNING_TEXT = HEADINGS | {"p", "pre", "li", "dt", "dd", "td", "th"}
_CODE_TAGS = frozenset({"code", "tt", "kbd", "samp"})
_MEANINGS = {**dict.fromkeys(STRUCK, "del"), "sup": "sup", "sub": "sub"}
"""The styles that change what a text says, and so matter to plain text too."""
_MARKS = frozenset(_MEANINGS.values())
_STYLES = {**_MEANINGS, **dict.fromkeys(_CODE_TAGS, "code"), "b": "strong", "strong": "strong", "i": "em", "em": "em"}
_HINTED_STYLES = {Hint.STRUCK: "del", Hint.OLD_PRICE: "del", Hint.RAISED: "sup", Hint.CENTS: "sup", Hint.LOWERED: "sub"}
_DEEPEST_SCRIPT = 4
_FACTS = {
    "td": ("colspan", "rowspan"),
    "th": ("colspan", "rowspan"),
    "ol": ("start", "reversed", "type"),
    "li": ("value",),
}
_WITHIN_WORDS = EMPHASIS | {"font", "wbr"}
_UNSPACED = frozenset({*SCRIPTS, "math"})
_NOTABLE = frozenset({"a", *_STYLES, *_ROW_GROUPS})
_BREAK = "\0"
"""Stands for <br> until white space is collapsed. A parsed text never holds it."""
_TAG, _FIRST, _END = 1, 4, 5
_PROSE, _CODE, _LISTING = range(3)
_PLAIN: tuple[tuple[str, ...], str] = ((), "")


@lru_cache(maxsize=1 << 15)
def _step(
    path: int, outer_name: str, tag: str, identifier: str = "", classes: str = "", role: str = ""
) -> tuple[int, int, int, str, Cue, str]:
    """An element's path, its path with its name or else 0, its slot, name, cue and all names. A site repeats them."""
    name, cue = describe(tag, identifier, classes, role)
    path = fingerprint(tag, path)
    named_path = fingerprint(f".{name}", path) if name else 0
    slot = fingerprint(f"{outer_name}>{name}", path)
    return path, named_path, slot, name or outer_name, cue, f"{classes} {identifier} {role}".strip()


class OutlineBuilder:
    def __init__(self, *, formatting: bool = False) -> None:
        self.outline = Outline()
        self.texts: list[str] = []
        """Those of the chunk in hand. White space matters only after some."""
        self.nodes: list[int] = []
        """The chunk's text nodes, where it comes from a layout."""
        self._formatting = formatting
        # The fields of each Region and Chunk, in plain sequences until the end.
        self._regions: list[list[Any]] = [[-1, "body", Cue.NONE, 0, 0, 0, ""]]
        self._chunks: list[tuple[Any, ...]] = []
        # For each open element: its region, path, name, link, styles, kind of text, names, and the text that ends it.
        self._open: list[tuple[int, int, str, str, tuple[str, ...], int, str, str]] = [
            (0, 0, "", "", (), _PROSE, "", "")
        ]
        self._styles = _STYLES if formatting else _MEANINGS
        self._linked = 0
        self._is_marked = False
        # By place in `texts`: the styles and link, the images before it, and whether unlike elements touch there.
        self._looks: dict[int, tuple[tuple[str, ...], str]] = {}
        self._images: dict[int, list[Run]] = {}
        self._seams: dict[int, bool] = {}
        # The inline element that ended last, and how many texts there were then.
        self._closed, self._closed_at = self._open[0], 0

    @property
    def in_listing(self) -> bool:
        return self._open[-1][5] == _LISTING

    def open(self, tag: str, attributes: Attributes, inline: bool, hint: Hint | None = None) -> None:
        region, path, name, href, styles, kind, _, _ = self._open[-1]
        texts, names, ending = self.texts, "", ""
        if kind == _LISTING:
            if not inline or hint is Hint.LINE:
                texts.append(LINE_START)
                ending = LINE_END
        else:
            if attributes:
                get = attributes.get
                path, named_path, slot, own_name, cue, names = _step(
                    path, name, tag, get("id") or "", get("class") or "", get("role") or get("itemprop") or ""
                )
            else:
                path, named_path, slot, own_name, cue, names = _step(path, name, tag)
            is_block = not inline and tag not in _ROW_GROUPS
            # A named span that starts a line, such as a byline or a caption, is a region in all but its tag.
            if is_block or (cue and not texts and self._regions[region][_TAG] not in _RUNNING_TEXT):
                if texts or self._images:
                    self._end_chunk()
                self._regions.append([region, tag, cue, slot, len(self._chunks), 0, names])
                region, name = len(self._regions) - 1, own_name
                if tag == "pre" or (hint is Hint.LISTING and is_block):
                    self._regions[region][_TAG], kind = "pre", _LISTING
                    texts.append(LINE_START)
                elif attributes and tag in _FACTS:
                    for fact in _FACTS[tag]:
                        if fact in attributes:
                            self.note(fact, attributes[fact] or "")
            elif hint is Hint.APART:
                self.text(None, ending := " ")
            elif texts and self._closed_at == len(texts) and kind == _PROSE and tag not in _WITHIN_WORDS:
                _, _, _, _, _, other_kind, other_names, _ = self._closed
                if other_kind == _PROSE:
                    self._seams.setdefault(len(texts), names != other_names)
            if named_path and kind != _LISTING:
                self.outline.paths.append(named_path)
        if tag in _NOTABLE:
            if tag == "a":
                href = attributes.get("href") or ""
            elif tag in _ROW_GROUPS:
                if kind != _LISTING:
                    self.outline.facts[len(self._regions)] = {"group": tag}
            else:
                styles = _with(styles, self._styles.get(tag))
                kind = kind or (_CODE if tag in _CODE_TAGS else _PROSE)
        if hint and (inline or hint is Hint.STRUCK) and tag not in SCRIPTS:
            style = _HINTED_STYLES.get(hint)
            styles = styles if style in styles else _with(styles, style)
        self._open.append((region, path, name, href, styles, kind, names, ending))

    def close(self) -> None:
        opened = self._open
        if len(opened) == 1:
            return  # The body's region is there from the start, and stays to the end.
        index = opened[-1][0]
        if index != opened[-2][0]:
            if self.texts or self._images:
                self._end_chunk()
            region = self._regions[index]
            region[_END] = end = len(self._chunks)
            if region[_FIRST] == end and index == len(self._regions) - 1:
                self._drop_empty(index)
            opened.pop()
        elif self.texts:
            self._closed = closed = opened.pop()
            if closed[7]:
                self.texts.append(closed[7])
            self._closed_at = len(self.texts)
        else:
            opened.pop()

    def text(self, node: object, text: str) -> None:
        texts = self.texts
        if not texts and text.isspace():
            return
        region, _, _, href, styles, _, _, _ = self._open[-1]
        if href:
            # A heading's link to itself is not a way elsewhere.
            if not ("#" in href and self._regions[region][_TAG] in HEADINGS):
                self._linked += len(" ".join(text.split()))
            self._looks[len(texts)] = styles, href
        if styles:
            self._looks[len(texts)] = styles, href
            self._is_marked = self._is_marked or not _MARKS.isdisjoint(styles)
        texts.append(text)

    def formula(self, node: object, tex: str) -> None:
        _, _, _, href, styles, _, _, _ = self._open[-1]
        # Two that touch would read as the sign of a displayed one.
        if tex.startswith("$$") or (self.texts and self.texts[-1].endswith("$")):
            self.text(None, " ")
        self.text(node, tex)
        self._looks[len(self.texts) - 1] = (*(style for style in styles if style == "del"), "math"), href
        if tex.startswith("$$"):
            self.text(None, " ")

    def image(self, node: object, address: str, description: str) -> None:
        _, _, _, href, styles, _, _, _ = self._open[-1]
        self._images.setdefault(len(self.texts), []).append(Run(description, styles, href, address))

    def line_break(self) -> None:
        if not self.texts:
            return
        if self.in_listing:
            self.text(None, "\n")
        elif "".join(self.texts[-2:]).rstrip().endswith(_BREAK):
            self._end_chunk()
        else:
            self.texts.append(_BREAK)

    def note(self, fact: str, value: str) -> None:
        """Of the region that has just begun."""
        self.outline.facts.setdefault(len(self._regions) - 1, {})[fact] = value

    def resource(self, address: str) -> None:
        """A style sheet, script or icon. Its folder is left out, which relative addresses spell differently."""
        if name := address.partition("?")[0].rpartition("/")[2]:
            self.outline.paths.append(fingerprint(name))

    def finish(self) -> Outline:
        while len(self._open) > 1:
            self.close()
        self._end_chunk()
        self._regions[0][_END] = len(self._chunks)
        self.outline.fill(self._regions, self._chunks)
        mark_threads(self.outline)
        return self.outline

    def _drop_empty(self, index: int) -> None:
        parent, tag, cue = self._regions[index][:3]
        # Without these, the cells and the numbers after them would shift.
        if tag in ("td", "th", "tr") or (tag == "li" and self._regions[parent][_TAG] == "ol"):
            return
        self._regions.pop()
        self.outline.facts.pop(index, None)
        pictures = self.outline.pictures
        if pictures and pictures[-1].region == index:
            inside = []
            while pictures and pictures[-1].region == index:
                inside.append(pictures.pop())
            if cue < Cue.ASIDE:
                pictures += [picture._replace(region=parent) for picture in reversed(inside)]

    def _end_chunk(self) -> None:
        region, path, _, _, _, kind, _, _ = self._open[-1]
        texts, looks = self.texts, self._looks
        if self._seams:
            self._open_seams()
        runs: tuple[Run, ...] = ()
        if self._is_marked or (self._formatting and (looks or self._images)):
            runs = self._runs()
        text = plain_text([run for run in runs if not run.image]) if self._is_marked else "".join(texts)
        if kind == _LISTING:
            text, runs = listing_text(text), ()
        elif _BREAK in text:
            text = "\n".join(filter(None, (" ".join(line.split()) for line in text.split(_BREAK))))
        else:
            text = " ".join(text.split())
        if text:
            if runs:
                runs = tuple(LINE_BREAK if run.text == _BREAK else run for run in runs)
                if not self._formatting:
                    runs = tuple(run._replace(href="") for run in spelled_out(runs))
            self._chunks.append((region, text, min(self._linked, len(text)), runs, tuple(self.nodes)))
            self.outline.paths.append(fingerprint(text, path))
        elif images := tuple(run for run in runs if run.image):
            self.outline.pictures.append(Picture(region, len(self._chunks), images, tuple(self.nodes)))
        texts.clear()
        if looks or self._images:
            self._looks, self._images, self._is_marked = {}, {}, False
        self.nodes, self._linked, self._closed_at = [], 0, 0

    def _open_seams(self) -> None:
        texts = self.texts
        for place, are_unlike in self._seams.items():
            (styles, href), (next_styles, next_href) = (self._looks.get(near, _PLAIN) for near in (place - 1, place))
            if place == len(texts) or not _UNSPACED.isdisjoint(styles + next_styles):
                continue
            are_two_links = bool(href and next_href) and href != next_href
            if is_gap(texts[place - 1], texts[place], are_unlike=are_unlike, are_two_links=are_two_links):
                texts[place] = f" {texts[place]}"
        self._seams = {}

    def _runs(self) -> tuple[Run, ...]:
        runs: list[Run] = []
        for place, text in enumerate(self.texts):
            runs += self._images.get(place, ())
            runs.append(Run(text, *self._looks.get(place, _PLAIN)))
        return (*runs, *self._images.get(len(self.texts), ()))


def _with(styles: tuple[str, ...], style: str | None) -> tuple[str, ...]:
    """A script within a script is raised twice. Other styles count once."""
    is_new = style and (sum(map(styles.count, SCRIPTS)) < _DEEPEST_SCRIPT if style in SCRIPTS else style not in styles)
    return (*styles, style) if style and is_new else styles
