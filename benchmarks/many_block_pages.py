"""Generated pages that five people cut into any number of blocks, in several shapes."""

import itertools
import math
import random
from collections.abc import Callable
from dataclasses import replace

from pageseg.geometry import Block
from pageseg.layout import TEXT, Layout, Node

WIDTH, HEIGHT = 1366, 40_000
PEOPLE = 5
_LABELS = ("header", "nav", "article", "section", "aside", "footer")

Shape = Callable[[int, int], list[Block]]
"""From the number of blocks and the person's number. A person's blocks never overlap."""


def _cells(count: int, columns: int, height: int = HEIGHT) -> list[tuple[int, int, int, int]]:
    rows = math.ceil(count / columns)
    places = itertools.islice(itertools.product(range(rows), range(columns)), count)
    return [
        (column * WIDTH // columns, row * height // rows, (column + 1) * WIDTH // columns, (row + 1) * height // rows)
        for row, column in places
    ]


def _drawn(
    cells: list[tuple[int, int, int, int]], person: int, jitter: Callable[[random.Random], float]
) -> list[Block]:
    chance = random.Random(person)
    return [
        Block.from_edges(
            left + jitter(chance),
            top + jitter(chance),
            right - jitter(chance),
            bottom - jitter(chance),
            _LABELS[number % len(_LABELS)] if chance.random() < 0.9 else chance.choice(_LABELS),
        )
        for number, (left, top, right, bottom) in enumerate(cells)
    ]


def grid(count: int, person: int) -> list[Block]:
    return _drawn(_cells(count, 10), person, lambda chance: chance.randint(0, 4))


def dense_grid(count: int, person: int) -> list[Block]:
    """At 5,000, a block is smaller than the tolerance, so it is similar to its neighbours too."""
    return _drawn(_cells(count, round(math.sqrt(count / 2)), 2_000), person, lambda chance: chance.randint(0, 2))


def fractional_grid(count: int, person: int) -> list[Block]:
    return _drawn(_cells(count, 10), person, lambda chance: round(chance.uniform(0, 4), 2))


def rows(count: int, person: int) -> list[Block]:
    return _drawn(_cells(count, 1), person, lambda chance: chance.randint(0, 1))


def disagreement(count: int, person: int) -> list[Block]:
    """Each person has another number of columns."""
    return _drawn(_cells(count, 8 + person), person, lambda chance: chance.randint(0, 4))


def one_large_block(count: int, person: int) -> list[Block]:
    """Two of the people draw as one block the half of the page that the others cut up, and cut up the other half."""
    blocks = _drawn(_cells(count - 1, 10, HEIGHT // 2), person, lambda chance: chance.randint(0, 4))
    fine, coarse = (0, HEIGHT // 2) if person < 3 else (HEIGHT // 2, 0)
    return [*(replace(block, y=block.y + fine) for block in blocks), Block(0, coarse, WIDTH, HEIGHT // 2, "section")]


SHAPES: dict[str, Shape] = {
    "grid": grid,
    "dense grid": dense_grid,
    "fractional grid": fractional_grid,
    "thin rows": rows,
    "disagreement": disagreement,
    "one large block": one_large_block,
}


def layout_under(shape: Shape, count: int) -> Layout:
    """An element and its text in each of the first person's blocks."""
    nodes = [Node(0, 0, WIDTH, HEIGHT, "BODY", "/HTML[1]/BODY[1]", -1, style={"display": "block"})]
    for number, block in enumerate(shape(count, 0), 1):
        box = round(block.x) + 2, round(block.y) + 1, round(block.width) - 4, round(block.height) - 2
        path, text = f"/HTML[1]/BODY[1]/P[{number}]", f"Words of paragraph {number}"
        nodes.append(Node(*box, "P", path, 0, style={"display": "block"}))
        nodes.append(Node(*box, TEXT, f"{path}/text()[1]", len(nodes) - 1, text, len(text)))
    return Layout(WIDTH, HEIGHT, tuple(nodes))
