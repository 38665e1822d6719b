"""A page as search sees it: passages of text, each in a place, a DOM block and a visual block."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pageseg.block_roles import outer_labels
from pageseg.content import holders
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.mining.outline import Outline
from pageseg.mining.outline.boxes import Box, chunk_boxes
from pageseg.nesting import TOP, parents
from pageseg.segmenters import segment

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
    around: Sequence[str] = ()
    """The other labels of the blocks that its own lies in."""

    @property
    def labels(self) -> tuple[str, ...]:
        return (self.label, *self.around) if self.label else ()


@dataclass(frozen=True, slots=True)
class SearchPage:
    title: str
    passages: Sequence[Passage]

    def blocks(self, unit: str, label: str = "") -> list[list[Passage]]:
        """The content, or else all that has the label, grouped by one of `UNITS`."""
        blocks: dict[tuple[int, str], list[Passage]] = {}
        for passage in self.passages:
            if label in passage.labels if label else passage.is_content:
                key = (0, "") if unit == "page" else (getattr(passage, unit), passage.label)
                blocks.setdefault(key, []).append(passage)
        return list(blocks.values())


def passages_of(
    outline: Outline,
    content: Iterable[int],
    layout: Layout | None = None,
    labelled: Sequence[Block] = (),
    *,
    nested: bool = True,
) -> list[Passage]:
    """`layout` is the one that the outline was made of. It gives each chunk a place, a VIPS block and a label.

    With `nested` off, a labelled block that lies in another merely overlaps it.
    """
    names = outer_labels(labelled, parents(labelled) if nested else [TOP] * len(labelled))
    kept = set(content)
    boxes = chunk_boxes(outline, layout) if layout else []
    visual = labels = [-1] * len(outline.chunks)
    if layout:
        visual = _chunk_holders(outline, layout, segment(layout, "vips", VIPS_GRANULARITY))
        labels = _chunk_holders(outline, layout, labelled)
    passages = []
    for index, (chunk, holder) in enumerate(zip(outline.chunks, labels, strict=True)):
        label, *around = (names[holder] if holder >= 0 else ()) or ("",)
        if label or index in kept:
            dom = _dom_block(outline, chunk.region)
            vips = visual[index] if visual[index] >= 0 else -1 - dom
            box = boxes[index] if boxes else None
            passages.append(Passage(chunk.text, dom, vips, label, box, index in kept, tuple(around)))
    return passages


def _chunk_holders(outline: Outline, layout: Layout, blocks: Sequence[Block]) -> list[int]:
    """For each chunk, the block that holds most of its characters, or -1."""
    owners, found = holders(layout, blocks).tolist(), []
    for chunk in outline.chunks:
        characters: Counter[int] = Counter()
        for node in chunk.nodes:
            characters[owners[node]] += len(layout.nodes[node].text)
        found.append(max(characters, key=characters.__getitem__, default=-1))
    return found


def _dom_block(outline: Outline, region: int) -> int:
    while outline.regions[region].tag in _ITEMS:
        region = outline.regions[region].parent
    return region
