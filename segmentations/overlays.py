"""Blocks made ready for `components/overlay.html`, which draws them over a screenshot."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pageseg.formats.palette import UNLABELLED_COLOUR
from pageseg.geometry import Block
from pageseg.nesting import TOP, from_the_top, levels, parents
from pageseg.rules import MOST_LEVELS
from repository.models import Label

# About the room that a tag takes, in the page's pixels.
_TAG_WIDTH, _TAG_HEIGHT = 200, 24


@dataclass(frozen=True)
class Shape:
    number: int
    block: Block
    label: str
    colour: str
    geometric_score: int | None = None
    semantic_score: int | None = None
    inside: int | None = None
    """The number of the block that it lies in."""
    level: int = 1
    tags_above: int = 0
    """How many blocks around it have their tag where its own would go."""

    @property
    def indents(self) -> range:
        return range(min(self.level, MOST_LEVELS) - 1)

    @property
    def path(self) -> str:
        rings = (ring for polygon in self.block.to_polygons() for ring in polygon)
        return "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in ring[:-1]) + "Z" for ring in rings)

    @property
    def corner(self) -> str:
        """Where its tag goes: the highest vertex, and of those the leftmost."""
        y, x = min((y, x) for polygon in self.block.to_polygons() for ring in polygon for x, y in ring)
        return f"{max(x, 0):g} {max(y, 0):g}"

    @property
    def tag_drop(self) -> str:
        return f"{1.2 + 1.3 * self.tags_above:g}em"


def labels_by_slug() -> dict[str, Label]:
    return {label.slug: label for label in Label.objects.all()}


def shapes_of(blocks: Iterable[Block | Mapping[str, Any]], labels: Mapping[str, Label] | None = None) -> list[Shape]:
    """From blocks, or from their stored JSON with any scores in it."""
    labels = labels_by_slug() if labels is None else labels
    items = list(blocks)
    plain = [item if isinstance(item, Block) else Block.from_json(item) for item in items]
    parent_of = parents(plain)
    level_of = levels(parent_of)
    tags_above = _tags_above(plain, parent_of)
    shapes = []
    for index, (item, block) in enumerate(zip(items, plain, strict=True)):
        scores = {} if isinstance(item, Block) else item
        label = labels.get(block.label or "")
        name, colour = (label.name, label.colour) if label else (block.label or "", UNLABELLED_COLOUR)
        votes = scores.get("geometric_score"), scores.get("semantic_score")
        inside = None if parent_of[index] == TOP else parent_of[index] + 1
        shapes.append(Shape(index + 1, block, name, colour, *votes, inside, level_of[index], tags_above[index]))
    return shapes


def in_tree_order(shapes: Sequence[Shape]) -> list[Shape]:
    """For a list: each is followed by those inside it."""
    numbers, held = {shape.number for shape in shapes}, defaultdict(list)
    for shape in reversed(shapes):
        held[shape.inside if shape.inside in numbers else None].append(shape)
    ordered, waiting = [], held[None]
    while waiting:
        ordered.append(waiting.pop())
        waiting.extend(held[ordered[-1].number])
    return ordered


def _tags_above(blocks: Sequence[Block], parent_of: Sequence[int]) -> list[int]:
    counts = [0] * len(blocks)
    for index in from_the_top(parent_of):
        if (parent := parent_of[index]) != TOP and blocks[index].x - blocks[parent].x < _TAG_WIDTH:
            counts[index] = max(0, counts[parent] + 1 - int((blocks[index].y - blocks[parent].y) / _TAG_HEIGHT))
    return counts
