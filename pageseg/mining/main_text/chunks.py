"""A page's main text in pieces of a bounded length, for retrieval."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from textwrap import wrap
from typing import Any

from pageseg.dom.elements import HEADINGS
from pageseg.geometry import Rect
from pageseg.mining.main_text.chunk_places import Places
from pageseg.mining.main_text.render import render
from pageseg.mining.outline import Outline

SMALLEST_MAXIMUM = 50


@dataclass(frozen=True, slots=True)
class TextChunk:
    headings: tuple[str, ...]
    """Those that it stands under, the outermost first, as plain text."""
    markdown: str
    xpaths: tuple[str, ...]
    """Of the elements and text nodes that hold its text, in order."""
    box: Rect | None = None
    """Around its text on a capture's screenshot."""

    def as_row(self) -> dict[str, Any]:
        """The fields that are known, as JSON has them."""
        row = {"headings": list(self.headings), "markdown": self.markdown, "xpaths": list(self.xpaths)}
        return row if self.box is None else row | {"box": asdict(self.box)}


def split_into_chunks(outline: Outline, kept: Sequence[int], places: Places, maximum: int) -> tuple[TextChunk, ...]:
    chunks = []
    headings: dict[str, str] = {}
    for index in kept:
        chunk = outline.chunks[index]
        if (tag := outline.regions[chunk.region].tag) in HEADINGS:
            headings = {level: text for level, text in headings.items() if level < tag} | {tag: chunk.text}
        xpaths, box = tuple(places.xpaths(chunk.nodes)), places.box(chunk.nodes)
        for part in wrap(render(outline, [index], "markdown"), maximum, replace_whitespace=False):
            chunks.append(TextChunk(tuple(headings.values()), part, xpaths, box))
    return tuple(chunks)
