"""Turns a stream of tags and texts into an outline. This is the inner loop of template removal."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any
from zlib import crc32

from selectolax.lexbor import LexborNode

from pageseg.dom.cues import Cue, describe
from pageseg.dom.elements import EMPHASIS, HEADINGS, STRUCK, Attributes
from pageseg.mining.outline.buttons import CONTROLS
from pageseg.mining.outline.formulas import FORMULA_TAGS
from pageseg.mining.outline.hints import HINTING_CLASSES, Hint, hint_of
from pageseg.mining.outline.listings import LINE_END, LINE_START, listing_text
from pageseg.mining.outline.model import LINE_BREAK, Outline, Picture, Run, fingerprint
from pageseg.mining.outline.scripts import SCRIPTS, plain_text, spelled_out
from pageseg.mining.outline.seams import is_gap
from pageseg.mining.outline.threads import mark_threads
from pageseg.mining.outline.ticks import tick_in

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
_PLACEHOLDERS = frozenset({"td", "th", "tr", "li"})
_WITHIN_WORDS = EMPHASIS | {"font", "wbr"}
_UNSPACED = frozenset({*SCRIPTS, "math"})
_NOTABLE = frozenset({*_STYLES, *_ROW_GROUPS})
_UNUSUAL = CONTROLS | FORMULA_TAGS | {"base", "body", "br", "img", "link", "meta", "pre", "rt"}
_BREAK = "\0"
"""Stands for <br> until white space is collapsed. A parsed text never holds it."""
_PARENT, _TAG, _CUE, _FIRST, _END = 0, 1, 2, 4, 5
_PROSE, _CODE, _LISTING = range(3)
_PLAIN: tuple[tuple[str, ...], str] = ((), "")


@lru_cache(maxsize=4096)
def _step(
    path: int,
    outer_name: str,
    tag: str,
    identifier: str | None = None,
    classes: str | None = None,
    role: str | None = None,
) -> tuple[int, int, int, str, Cue, str, bool]:
    """An element's path, its path with its name or else 0, its slot, name, cue, all names, and whether it is unusual.

    A site repeats them. The hashes are those of `fingerprint`, without its call.
    """
    identifier, classes, role = identifier or "", classes or "", role or ""
    name, cue = describe(tag, identifier, classes, role)
    path = crc32(tag.encode("utf-8", "replace"), path)
    named_path = crc32(f".{name}".encode("utf-8", "replace"), path) if name else 0
    slot = crc32(f"{outer_name}>{name}".encode("utf-8", "replace"), path)
    is_unusual = tag in _UNUSUAL or not HINTING_CLASSES.isdisjoint(classes.lower().split())
    return path, named_path, slot, name or outer_name, cue, f"{classes} {identifier} {role}".strip(), is_unusual


class OutlineBuilder:
    def __init__(self, open_unusual: Callable[[Any, str, Attributes, bool], bool], *, formatting: bool = False) -> None:
        """`open_unusual` gets the elements that need a closer look. It leaves one out, or opens it as `is_seen`."""
        self._open_unusual = open_unusual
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
        self._cell: object = None

    @property
    def in_listing(self) -> bool:
        return self._open[-1][5] == _LISTING

    def open(
        self,
        node: object,
        tag: str,
        attributes: Attributes,
        inline: bool,
        hint: Hint | None = None,
        is_seen: bool = False,
    ) -> bool:
        """False for an element that is left out."""
        region, path, name, href, styles, kind, _, _ = self._open[-1]
        if attributes:
            get = attributes.get
            own_path, named_path, slot, own_name, cue, names, is_unusual = _step(
                path, name, tag, get("id"), get("class"), get("role") or get("itemprop")
            )
            if tag == "a":
                href = get("href") or ""
                is_unusual = is_unusual or href[:1] == "#"
            if "style" in attributes and hint_of(None, attributes["style"]):
                is_unusual = True
        else:
            own_path, named_path, slot, own_name, cue, names, is_unusual = _step(path, name, tag)
        if is_unusual and not is_seen:
            return self._open_unusual(node, tag, attributes, inline)
        texts, ending = self.texts, ""
        if kind == _LISTING:
            own_path, named_path = path, 0
            if not inline or hint is Hint.LINE:
                texts.append(LINE_START)
                ending = LINE_END
        # A named span that starts a line, such as a byline or a caption, is a region in all but its tag.
        elif (not inline and tag not in _ROW_GROUPS) or (
            cue and not texts and self._regions[region][_TAG] not in _RUNNING_TEXT
        ):
            if texts or self._images:
                self._end_chunk()
            self._regions.append([region, tag, cue, slot, len(self._chunks), 0, names])
            region, name = len(self._regions) - 1, own_name
            if is_unusual and (tag == "pre" or (hint is Hint.LISTING and not inline)):
                self._regions[region][_TAG], kind, named_path = "pre", _LISTING, 0
                texts.append(LINE_START)
            elif tag in _FACTS:
                if tag == "td":
                    self._cell = node
                for fact in _FACTS[tag]:
                    if fact in attributes:
                        self.note(fact, attributes[fact] or "")
        elif texts and self._closed_at == len(texts) and kind == _PROSE and tag not in _WITHIN_WORDS:
            _, _, _, _, _, other_kind, other_names, _ = self._closed
            if other_kind == _PROSE:
                self._seams.setdefault(len(texts), names != other_names)
        if named_path:
            self.outline.paths.append(named_path)
        if tag in _NOTABLE:
            if tag in _ROW_GROUPS:
                if kind != _LISTING:
                    self.outline.facts[len(self._regions)] = {"group": tag}
            elif tag in self._styles:
                styles = _with(styles, self._styles[tag])
            if tag in _CODE_TAGS and kind == _PROSE:
                kind = _CODE
        if hint:
            if hint is Hint.APART and inline and kind != _LISTING:
                self.text(None, ending := " ")
            elif (inline or hint is Hint.STRUCK) and (style := _HINTED_STYLES.get(hint)) not in styles:
                styles = styles if tag in SCRIPTS and style in SCRIPTS else _with(styles, style)
        self._open.append((region, own_path, name, href, styles, kind, names, ending))
        return True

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
                # Without empty cells and items, the cells and the numbers after them would shift.
                tag = region[_TAG]
                if tag == "td":
                    self._read_tick(index)
                elif tag not in _PLACEHOLDERS or (tag == "li" and self._regions[region[_PARENT]][_TAG] != "ol"):
                    self._regions.pop()
                    if self._formatting or self.outline.facts:
                        self._forget(index, region[_PARENT], region[_CUE])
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
        outline = self.outline
        outline.fill(self._regions, self._chunks)
        # It and its reader refer to each other, which would keep the page's whole tree until a collection.
        vars(self).clear()
        mark_threads(outline)
        return outline

    def _read_tick(self, cell: int) -> None:
        """The cell that is closing has no text, but its icon may say yes or no."""
        if isinstance(self._cell, LexborNode) and (tick := tick_in(self._cell)):
            pictures = self.outline.pictures
            while pictures and pictures[-1].region == cell:
                pictures.pop()
            self.text(self._cell, tick)
            self._end_chunk()
            self._regions[cell][_END] = len(self._chunks)

    def _forget(self, index: int, parent: int, cue: Cue) -> None:
        """A region that has no text. Its pictures go to its parent, unless it is an advertisement or the like."""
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
            linked = min(self._linked, len(text)) if looks else 0
            self._chunks.append((region, text, linked, runs, tuple(self.nodes)))
            self.outline.paths.append(crc32(text.encode("utf-8", "replace"), path))
        elif images := tuple(run for run in runs if run.image):
            self.outline.pictures.append(Picture(region, len(self._chunks), images, tuple(self.nodes)))
        texts.clear()
        if looks or self._images:
            looks.clear()
            self._images.clear()
            self._is_marked, self._linked = False, 0
        self.nodes.clear()
        self._closed_at = 0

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
