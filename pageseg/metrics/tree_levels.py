"""Trees are measured a level at a time, since each level is a flat segmentation."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from pageseg import nesting
from pageseg.geometry import Block

T = TypeVar("T")

MOST_LEVELS = 32
LEVEL_MEASURES = tuple(f"level-{number}" for number in range(1, MOST_LEVELS + 1))
"""The names under which each level's overall figures stand beside those of the element types."""


def flat_levels(trees: Sequence[Sequence[Block]], as_deep_as: int | None = None) -> list[list[list[Block]]]:
    """For each level of the deepest tree, or of the one at index `as_deep_as`, every tree's blocks down to it.

    Each level costs a whole comparison, so in a tree of over `MOST_LEVELS` the last one stands for the deepest.
    """
    parents = [nesting.parents(blocks) for blocks in trees]
    deciding = parents if as_deep_as is None else [parents[as_deep_as]]
    depth = max((level for parent_of in deciding for level in nesting.levels(parent_of)), default=1)
    return [
        [nesting.cut_at(blocks, parent_of, level) for blocks, parent_of in zip(trees, parents, strict=True)]
        for level in (*range(1, min(depth, MOST_LEVELS)), depth)
    ]


def over_levels(levels: Iterable[Mapping[str, T]], join: Callable[[Sequence[T]], T]) -> dict[str, T]:
    """For each key, its values on the levels that have it, joined."""
    found = defaultdict(list)
    for level in levels:
        for key, value in level.items():
            found[key].append(value)
    return {key: join(values) for key, values in found.items()}
