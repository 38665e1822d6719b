"""A page as search sees it: passages of text, each in a place, a DOM block and a visual block."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pageseg.geometry import Block, edges_of
from pageseg.layout import Layout
from pageseg.mining.outline import Outline
from pageseg.mining.outline.boxes import Box, centres

UNITS = ("page", "dom", "vips")
VIPS_GRANULARITY = 3

_ITEMS = frozenset({"li", "dt", "dd", "td", "th", "tr"})


class Passage(NamedTuple):
    text: str
    dom: int = 0
    """Which paragraph, heading, list or table it is in."""
    vips: int = 0
    """Which visual block it is in. With no layout, the DOM block stands in."""
    label: str = ""
    box: Box | None = None
    is_content: bool = True


@dataclass(frozen=True, slots=True)
class SearchPage:
    title: str
    passages: Sequence[Passage]

    def blocks(self, unit: str, label: str = "") -> list[list[Passage]]:
        """The content, or else all that has the label, grouped by one of `UNITS`."""
        blocks: dict[tuple[int, str], list[Passage]] = {}
        for passage in self.passages:
            if passage.label == label if label else passage.is_content:
                key = (0, "") if unit == "page" else (getattr(passage, unit), passage.label)
                blocks.setdefault(key, []).append(passage)
        return list(blocks.values())


def blocks_holding(boxes: Sequence[Box], blocks: Sequence[Block]) -> list[int]:
    """For each box, the smallest block that holds its centre, or -1."""
    found: NDArray[np.intp] = np.full(len(boxes), -1)
    x, y = centres(boxes)
    edges = edges_of(blocks)
    for index in sorted(range(len(blocks)), key=lambda index: -blocks[index].width * blocks[index].height):
        left, top, right, bottom = edges[index]
        found[(left <= x) & (x <= right) & (top <= y) & (y <= bottom)] = index
    return found.tolist()


def visual_blocks(layout: Layout, boxes: Sequence[Box]) -> list[int]:
    """The VIPS block of each box, or -1."""
    from pageseg.segmenters import segment

    return blocks_holding(boxes, segment(layout, "vips", VIPS_GRANULARITY))


def passages_of(
    outline: Outline,
    content: Iterable[int],
    boxes: Sequence[Box] = (),
    visual: Sequence[int] = (),
    labelled: Sequence[Block] = (),
) -> list[Passage]:
    """`boxes` and `visual` give each chunk's place and VIPS block, where the page has a layout."""
    kept = set(content)
    holders = blocks_holding(boxes, labelled) if boxes else [-1] * len(outline.chunks)
    passages = []
    for index, (chunk, holder) in enumerate(zip(outline.chunks, holders, strict=True)):
        label = (labelled[holder].label or "") if holder >= 0 else ""
        if label or index in kept:
            dom = _dom_block(outline, chunk.region)
            vips = visual[index] if visual and visual[index] >= 0 else -1 - dom
            passages.append(Passage(chunk.text, dom, vips, label, boxes[index] if boxes else None, index in kept))
    return passages


def _dom_block(outline: Outline, region: int) -> int:
    while outline.regions[region].tag in _ITEMS:
        region = outline.regions[region].parent
    return region
