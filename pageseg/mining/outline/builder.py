"""Turns a stream of tags and texts into an outline. This is the inner loop of template removal."""

from functools import lru_cache
from typing import Any

from pageseg.dom.cues import Cue, describe
from pageseg.dom.elements import HEADINGS, Attributes
from pageseg.mining.outline.model import Outline, Run, fingerprint
from pageseg.mining.outline.threads import mark_threads

_ROW_GROUPS = frozenset({"thead", "tbody", "tfoot"})
_RUNNING_TEXT = HEADINGS | {"p", "pre", "li", "dt", "dd", "td", "th"}
_STYLES = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "code": "code", "tt": "code", "kbd": "code"}
_BREAK = "\0"
"""Stands for <br> until white space is collapsed. A parsed text never holds it."""
_TAG, _CUE, _FIRST, _END = 1, 2, 4, 5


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
        # For each open element: its region, path, name, link, styles, and whether it is preformatted.
        self._open: list[tuple[int, int, str, str, tuple[str, ...], bool]] = [(0, 0, "", "", (), False)]
        self._runs: list[Run] = []
        self._linked = 0

    def open(self, tag: str, attributes: Attributes, inline: bool) -> None:
        region, path, name, href, styles, preformatted = self._open[-1]
        if attributes:
            get = attributes.get
            path, named_path, slot, own_name, cue, names = _step(
                path, name, tag, get("id") or "", get("class") or "", get("role") or get("itemprop") or ""
            )
        else:
            path, named_path, slot, own_name, cue, names = _step(path, name, tag)
        is_block = not inline and tag not in _ROW_GROUPS
        # A named span that starts a line, such as a byline or a caption, is a region in all but its tag.
        if is_block or (cue and not self.texts and self._regions[region][_TAG] not in _RUNNING_TEXT):
            if self.texts:
                self._end_chunk()
            elif self._runs and tag in HEADINGS:
                self._runs = []
            self._regions.append([region, tag, Cue.NONE if preformatted else cue, slot, len(self._chunks), 0, names])
            region, name, preformatted = len(self._regions) - 1, own_name, preformatted or tag == "pre"
        if named_path and not preformatted:
            self.outline.paths.append(named_path)
        if tag == "a":
            href = attributes.get("href") or ""
        elif self._formatting:
            if (style := _STYLES.get(tag)) and style not in styles:
                styles = (*styles, style)
            elif tag == "img" and (source := attributes.get("src")):
                self._runs.append(Run(attributes.get("alt") or "", image=source))
        self._open.append((region, path, name, href, styles, preformatted))

    def close(self) -> None:
        if len(self._open) == 1:
            return  # The body's region is there from the start, and stays to the end.
        index = self._open[-1][0]
        if index != self._open[-2][0]:
            if self.texts:
                self._end_chunk()
            region = self._regions[index]
            region[_END] = len(self._chunks)
            # Empty cells stay, or the columns after them would shift.
            if region[_FIRST] == region[_END] and index == len(self._regions) - 1 and region[_TAG] not in ("td", "th"):
                self._regions.pop()
                if self._runs and region[_CUE] >= Cue.ASIDE:
                    self._runs = []
        self._open.pop()

    def text(self, node: object, text: str) -> None:
        if not self.texts and text.isspace():
            return
        self.texts.append(text)
        region, _, _, href, styles, _ = self._open[-1]
        # A heading's link to itself is not a way elsewhere.
        if href and not ("#" in href and self._regions[region][_TAG] in HEADINGS):
            self._linked += len(" ".join(text.split()))
        if self._formatting:
            self._runs.append(Run(text, styles, href))

    def line_break(self) -> None:
        if not self.texts:
            return
        if self._open[-1][-1]:
            self.text(None, "\n")
        elif "".join(self.texts[-2:]).rstrip().endswith(_BREAK):
            self._end_chunk()
        else:
            self.texts.append(_BREAK)
            if self._formatting:
                self._runs.append(Run("\n", ("br",)))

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

    def _end_chunk(self) -> None:
        region, path, _, _, _, preformatted = self._open[-1]
        text = "".join(self.texts)
        if preformatted:
            text = text.strip("\n").rstrip()
        elif _BREAK in text:
            text = "\n".join(filter(None, (" ".join(line.split()) for line in text.split(_BREAK))))
        else:
            text = " ".join(text.split())
        if text:
            self._chunks.append((region, text, min(self._linked, len(text)), tuple(self._runs), tuple(self.nodes)))
            self.outline.paths.append(fingerprint(text, path))
        self.texts.clear()
        self._runs, self.nodes, self._linked = [], [], 0
