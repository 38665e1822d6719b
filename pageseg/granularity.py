"""Granularity: 0 is the finest, with any number of blocks, and 10 is one block for the whole page."""

GRANULARITIES = range(11)
_GREATEST_BLOCKS = (None, 40, 36, 31, 27, 22, 18, 13, 8, 3, 1)
# People's blocks differ a hundredfold in area on one page, so only the extremes do not suit a granularity.
_GREATEST_SHARES = (1, 0.75, 0.75, 0.75, 0.75, 0.75, 0.75, 0.75, 0.95, 0.95, 1)
_SMALL_UNDER_LEAST_AREA = 50
# A menu is no smaller for being on a long page.
_GREATEST_PAGE_AREA = 4_000_000


def greatest_blocks(granularity: int) -> int | None:
    """The most blocks that a segmentation may have, or None for any number."""
    return _GREATEST_BLOCKS[granularity]


def least_area(granularity: int, page_area: float) -> float:
    blocks = greatest_blocks(granularity)
    return 0.0 if blocks is None else page_area / 2 / blocks


def own_granularity(area: float, page_area: float) -> int:
    """The highest granularity whose least area a block reaches."""
    return max(level for level in GRANULARITIES if level == 0 or area >= least_area(level, page_area))


def is_too_large(area: float, page_area: float, granularity: int) -> bool:
    return min(area / page_area, 1) > _GREATEST_SHARES[granularity]


def is_too_small(area: float, page_area: float, granularity: int) -> bool:
    return area < least_area(granularity, min(page_area, _GREATEST_PAGE_AREA)) / _SMALL_UNDER_LEAST_AREA
