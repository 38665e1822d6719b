"""The parents that a file names. The shapes decide the tree, so these are only checked against them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pageseg import nesting
from pageseg.formats.records import Notice, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.limits import DEFAULT_LIMITS
from pageseg.translation import gettext as _

UNSAID: Any = object()
"""For a block that is silent about its parent, unlike one that says that it has none."""
_UNKNOWN = -2
_MOST_NAMED = 10
_DECIMALS = 6


def with_parents(work: SegmentationRecord, named: Sequence[Any], ids: Sequence[Any] = ()) -> SegmentationRecord:
    """`named` has each block's parent as the file gives it: one of `ids` or, where those are no numbers, an index."""
    if all(parent is UNSAID for parent in named):
        return work
    places = {key: index for index, key in enumerate(map(_key, ids)) if key != ""}
    if not any(isinstance(key, float) for key in places):
        places |= {index: index for index in range(len(named))}
    # Where ids count from 1, some tools write 0 for none.
    places = {-1: nesting.TOP, 0: nesting.TOP, "": nesting.TOP, **places}
    stated = tuple(None if parent is UNSAID else places.get(_key(parent), _UNKNOWN) for parent in named)
    return replace(work, stated_parents=stated)


def names_a_parent(work: SegmentationRecord) -> bool:
    return any(parent is not None and parent >= 0 for parent in work.stated_parents)


def as_drawn(outlines: Sequence[Sequence[tuple[float, float]]], label: str | None) -> tuple[Block, Block]:
    """Another tool's shape without the noise of its arithmetic, and in whole pixels."""
    exact, rounded = (
        Block.from_polygons([[[(round(x, digits), round(y, digits)) for x, y in ring]] for ring in outlines], label)
        for digits in (_DECIMALS, 0)
    )
    return exact, rounded


def in_whole_pixels(work: SegmentationRecord, rounded: Sequence[Block], is_nested: bool) -> SegmentationRecord:
    """Rounding can push a block out of its parent, or make the two one box. Such a tree keeps its fractions."""
    is_tree = is_nested or names_a_parent(work)
    may_change = is_tree and len(rounded) <= DEFAULT_LIMITS.blocks and tuple(rounded) != work.blocks
    if may_change and nesting.parents(rounded) != nesting.parents(work.blocks):
        return work
    return replace(work, blocks=tuple(rounded))


def contradictions(page: PageRecord, most_blocks: int) -> Iterator[Notice]:
    """A note for each segmentation whose shapes give another tree than the file names."""
    for work in page.segmentations:
        is_tree = page.nested_blocks or set(work.stated_parents) - {None, nesting.TOP}
        if not (is_tree and 0 < len(work.stated_parents) <= most_blocks):
            continue
        pairs = enumerate(zip(work.stated_parents, nesting.parents(work.blocks), strict=True), 1)
        if wrong := [str(number) for number, (stated, found) in pairs if stated not in (None, found)]:
            message = _(
                'Blocks of "%(name)s" whose stated parent is not the smallest block around them: %(numbers)s. '
                "The shapes decide. To get the stated tree, move or resize those blocks."
            )
            numbers = ", ".join(wrong[:_MOST_NAMED]) + ("…" if wrong[_MOST_NAMED:] else "")
            yield Notice(page.place, message % {"name": work.name[:100], "numbers": numbers})


def _key(value: Any) -> float | str:
    """Tables write 3 as "3" or "3.0"."""
    text = "" if value is None else str(value).strip()
    try:
        return float(text)
    except ValueError:
        return text
