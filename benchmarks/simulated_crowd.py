"""Simulated people, who redraw a page's true blocks with care or without."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pageseg.geometry import Block

CAREFUL_SHARE = 0.97
CARELESS_SHARE = 0.35
JITTER = 8

Misdraw = Callable[[Block, Sequence[Block], random.Random], list[Block]]


def _displaced(block: Block, page: Sequence[Block], chance: random.Random) -> list[Block]:
    """Each edge is off by up to 120 px, and one by at least 45."""
    shifts = [chance.uniform(-120, 120) for _ in range(4)]
    shifts[chance.randrange(4)] = chance.choice((-1, 1)) * chance.uniform(45, 120)
    return [_moved(block, shifts)]


def _cut_or_merged(block: Block, page: Sequence[Block], chance: random.Random) -> list[Block]:
    """Errors that people share: a block cut in the middle, or joined with the next."""
    if chance.random() < 0.5:
        other = page[(page.index(block) + 1) % len(page)]
        left, top = min(block.x, other.x), min(block.y, other.y)
        return [Block.from_edges(left, top, max(block.right, other.right), max(block.bottom, other.bottom))]
    if block.width > block.height:
        return [Block(block.x + side * block.width / 2, block.y, block.width / 2, block.height) for side in (0, 1)]
    return [Block(block.x, block.y + side * block.height / 2, block.width, block.height / 2) for side in (0, 1)]


MISDRAWS: dict[str, Misdraw] = {"displaced": _displaced, "cut or merged": _cut_or_merged}


@dataclass(frozen=True)
class Volunteer:
    name: str
    is_careful: bool

    def draw(
        self, truth: Sequence[Block], labels: Sequence[str], chance: random.Random, misdraw: Misdraw = _displaced
    ) -> list[Block]:
        blocks = []
        for true in truth:
            is_right = chance.random() < (CAREFUL_SHARE if self.is_careful else CARELESS_SHARE)
            for block in [true] if is_right else [] if self.is_careful else misdraw(true, truth, chance):
                label = true.label if self.is_careful else chance.choice(labels)
                blocks.append(_moved(block, [chance.uniform(-JITTER, JITTER) for _ in range(4)], label))
        return blocks


def volunteers(careful: int, careless: int) -> list[Volunteer]:
    return [Volunteer(f"person {number}", number < careful) for number in range(careful + careless)]


def _moved(block: Block, shifts: Sequence[float], label: str | None = None) -> Block:
    edges = (block.x, block.y, block.right, block.bottom)
    left, top, right, bottom = (max(0, round(edge + shift)) for edge, shift in zip(edges, shifts, strict=True))
    return Block.from_edges(left, top, max(right, left + 1), max(bottom, top + 1), label)
