"""Granularity: 0 is the finest, with any number of blocks, and 10 is one block for the whole page."""

GRANULARITIES = range(11)
_GREATEST_BLOCKS = (None, 40, 36, 31, 27, 22, 18, 13, 8, 3, 1)


def greatest_blocks(granularity: int) -> int | None:
    """The most blocks that a segmentation may have, or None for any number."""
    return _GREATEST_BLOCKS[granularity]


def least_area(granularity: int, page_area: float) -> float:
    blocks = greatest_blocks(granularity)
    return 0.0 if blocks is None else page_area / 2 / blocks


def own_granularity(area: float, page_area: float) -> int:
    """The highest granularity whose least area a block reaches."""
    return max(level for level in GRANULARITIES if level == 0 or area >= least_area(level, page_area))
