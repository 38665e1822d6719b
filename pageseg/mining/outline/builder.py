"""Turns a stream of tags and texts into an outline."""

from collections.abc import Mapping

from pageseg.mining.outline.cues import Cue, describe
from pageseg.mining.outline.model import HEADINGS, Chunk, Outline, Region, Run, fingerprint

Attributes = Mapping[str, str | None]

_BLOCKS = HEADINGS | {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "dialog", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "legend", "li", "main", "menu"),
    *("nav", "ol", "p", "pre", "search", "section", "summary", "table", "td", "th", "tr", "ul"),
}
_RUNNING_TEXT = HEADINGS | {"p", "pre", "li", "dt", "dd", "td", "th"}
_STYLES = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "code": "code", "tt": "code", "kbd": "code"}
_BREAK = "\0"
"""Stands for <br> until white space is collapsed. A parsed text never holds it."""


class OutlineBuilder:
    def __init__(self, *, formatting: bool = False) -> None:
        self.outline = Outline(regions=[Region(-1, "body", Cue.NONE, 0, 0, 0)])
        self._formatting = formatting
        self._open: list[tuple[bool, int, int, str, str, tuple[str, ...], bool]] = []
        self._region = 0
        self._path = 0
        self._name = ""
        self._href = ""
        self._styles: tuple[str, ...] = ()
        self._preformatted = False
        self._texts: list[str] = []
        self._runs: list[Run] = []
        self._nodes: list[int] = []
        self._linked = 0

    def open(self, tag: str, attributes: Attributes) -> None:
        name, cue = describe(
            tag,
            attributes.get("id") or "",
            attributes.get("class") or "",
            attributes.get("role") or attributes.get("itemprop") or "",
        )
        regions = self.outline.regions
        is_block = tag in _BLOCKS or (
            # A named span that starts a line, such as a byline or a caption, is a region in all but its tag.
            cue is not Cue.NONE and not self._texts and not self._preformatted
            and regions[self._region].tag not in _RUNNING_TEXT
        )  # fmt: skip
        self._open.append(
            (is_block, self._region, self._path, self._name, self._href, self._styles, self._preformatted)
        )
        if is_block and self._texts:
            self._end_chunk()
        self._path = fingerprint(tag, self._path)
        if name and not self._preformatted:
            self.outline.paths.append(fingerprint(f".{name}", self._path))
        if is_block:
            slot = fingerprint(f"{self._name}>{name}", self._path)
            cue = Cue.NONE if self._preformatted else cue
            regions.append(Region(self._region, tag, cue, slot, len(self.outline.chunks), 0))
            self._region, self._name = len(regions) - 1, name or self._name
            self._preformatted |= tag == "pre"
            if self._runs and tag in HEADINGS:
                self._runs = []
        if tag == "a":
            self._href = attributes.get("href") or ""
        elif self._formatting:
            self._note_formatting(tag, attributes)

    def close(self) -> None:
        if self._open[-1][0]:
            self._end_region()
        _, self._region, self._path, self._name, self._href, self._styles, self._preformatted = self._open.pop()

    def text(self, text: str, node: int | None = None) -> None:
        if self._texts or not text.isspace():
            self._texts.append(text)
            if self._href and not ("#" in self._href and self.outline.regions[self._region].tag in HEADINGS):
                self._linked += len(" ".join(text.split()))
            if self._formatting:
                self._runs.append(Run(text, self._styles, self._href))
            if node is not None:
                self._nodes.append(node)

    def line_break(self) -> None:
        if self._preformatted:
            self.text("\n")
        elif self._texts:
            if "".join(self._texts[-2:]).rstrip().endswith(_BREAK):
                self._end_chunk()
                return
            self._texts.append(_BREAK)
            if self._formatting:
                self._runs.append(Run("\n", ("br",)))

    def resource(self, address: str) -> None:
        """A style sheet, script or icon. Its folder is left out, which relative addresses spell differently."""
        if name := address.partition("?")[0].rpartition("/")[2]:
            self.outline.paths.append(fingerprint(name))

    def finish(self) -> Outline:
        while self._open:
            self.close()
        self._end_region()
        return self.outline

    def _note_formatting(self, tag: str, attributes: Attributes) -> None:
        if (style := _STYLES.get(tag)) and style not in self._styles:
            self._styles = (*self._styles, style)
        elif tag == "img" and (source := attributes.get("src")):
            self._runs.append(Run(attributes.get("alt") or "", image=source))

    def _end_region(self) -> None:
        if self._texts:
            self._end_chunk()
        regions, end = self.outline.regions, len(self.outline.chunks)
        parent, tag, cue, slot, first, _ = regions[self._region]
        # Empty cells stay, or the columns after them would shift.
        if first == end and self._region == len(regions) - 1 and tag not in ("body", "td", "th"):
            regions.pop()
            if cue >= Cue.ASIDE:
                self._runs = []
        else:
            regions[self._region] = Region(parent, tag, cue, slot, first, end)

    def _end_chunk(self) -> None:
        text = "".join(self._texts)
        if self._preformatted:
            text = text.strip("\n").rstrip()
        elif _BREAK in text:
            text = "\n".join(filter(None, (" ".join(line.split()) for line in text.split(_BREAK))))
        else:
            text = " ".join(text.split())
        if text:
            linked = min(self._linked, len(text))
            self.outline.chunks.append(Chunk(self._region, text, linked, tuple(self._runs), tuple(self._nodes)))
            self.outline.paths.append(fingerprint(text, self._path))
        self._texts, self._runs, self._nodes, self._linked = [], [], [], 0
