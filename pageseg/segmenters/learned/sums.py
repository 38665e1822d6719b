"""What is summed over the nodes of a piece or a part, and how plainly two neighbours differ by that."""

from pageseg.segmenters.learned.pieces import Piece

WEIGHT, CHARACTERS, LINKED, TITLES, IN_ITEMS, PICTURES, FIELDS, COARSE_CHANCE, FINE_CHANCE, IN_LANDMARKS = range(10)
"""The columns of the sums. One for each landmark starts at the last."""


def total(pieces: list[Piece]) -> list[float]:
    return [sum(column) for column in zip(*(piece.sums for piece in pieces), strict=True)]


def break_strength(before: list[float], after: list[float], rank: float) -> float:
    """How plainly two neighbours, given by their sums, belong to different blocks. `rank` is the second's heading's."""

    def either(column: int) -> float:
        return 1 - (1 - min(before[column], 1)) * (1 - min(after[column], 1))

    def differs(column: int) -> float:
        return abs(before[column] / before[WEIGHT] - after[column] / after[WEIGHT])

    header, footer, nav, aside = map(differs, range(IN_LANDMARKS, len(before)))
    strength = 3 * max(header, footer) + 2 * aside + 1.5 * nav + 1.2 * differs(IN_ITEMS)
    if min(before[IN_ITEMS] / before[WEIGHT], after[IN_ITEMS] / after[WEIGHT]) > 0.99:
        return 0.0
    strength += 2 * either(COARSE_CHANCE) + 0.7 * either(FINE_CHANCE)
    if before[TITLES] > 0.8 * before[WEIGHT]:
        return strength - 1
    return strength + (1.3 - 0.15 * rank if rank else 0)
