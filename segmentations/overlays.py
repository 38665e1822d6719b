"""Blocks made ready for `components/overlay.html`, which draws them over a screenshot."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pageseg.geometry import Block
from repository.labels import UNLABELLED_COLOUR
from repository.models import Label


@dataclass(frozen=True)
class Shape:
    number: int
    block: Block
    label: str
    colour: str
    geometric_score: int | None = None
    semantic_score: int | None = None

    @property
    def path(self) -> str:
        rings = (ring for polygon in self.block.to_polygons() for ring in polygon)
        return "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in ring[:-1]) + "Z" for ring in rings)

    @property
    def corner(self) -> str:
        """Where its tag goes: the highest vertex, and of those the leftmost."""
        y, x = min((y, x) for polygon in self.block.to_polygons() for ring in polygon for x, y in ring)
        return f"{max(x, 0):g} {max(y, 0):g}"


def labels_by_slug() -> dict[str, Label]:
    return {label.slug: label for label in Label.objects.all()}


def shapes_of(blocks: Iterable[Block | Mapping[str, Any]], labels: Mapping[str, Label] | None = None) -> list[Shape]:
    """From blocks, or from their stored JSON with any scores in it."""
    labels = labels_by_slug() if labels is None else labels
    shapes = []
    for number, item in enumerate(blocks, 1):
        block, scores = (item, {}) if isinstance(item, Block) else (Block.from_json(item), item)
        label = labels.get(block.label or "")
        name, colour = (label.name, label.colour) if label else (block.label or "", UNLABELLED_COLOUR)
        shapes.append(Shape(number, block, name, colour, scores.get("geometric_score"), scores.get("semantic_score")))
    return shapes
