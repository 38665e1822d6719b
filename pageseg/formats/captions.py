"""Where a picture writes each block's label. Nested blocks often share a corner, which only one caption can have."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from pageseg.geometry import Block

Offset = tuple[float, float]

_MOST_TRIES = 40
_GAP = 2
_CELL = 128


def caption_offsets(blocks: Iterable[Block], width_of: Callable[[str], float], height: float) -> list[Offset | None]:
    """From each block's top left corner, or None where it has no label or no room. Give outer blocks first.

    A caption gives way to the earlier ones: to the right and then down, but not out of its block.
    """
    taken: dict[tuple[int, int], list[Block]] = defaultdict(list)

    def place(block: Block, width: float) -> Offset | None:
        across = down = 0.0
        for _ in range(_MOST_TRIES):
            box = Block(block.x + across, block.y + down, width, height)
            rival = next((other for cell in _cells(box) for other in taken[cell] if _overlap(box, other)), None)
            if rival is None:
                for cell in _cells(box):
                    taken[cell].append(box)
                return across, down
            across = rival.right + _GAP - block.x
            if across + width > block.width:
                across, down = 0, rival.bottom + _GAP - block.y
                if down + height / 2 > block.height:
                    break
        return None

    return [place(block, width_of(block.label)) if block.label else None for block in blocks]


def _cells(box: Block) -> Iterator[tuple[int, int]]:
    for column in range(int(box.x // _CELL), int(box.right // _CELL) + 1):
        for row in range(int(box.y // _CELL), int(box.bottom // _CELL) + 1):
            yield column, row


def _overlap(a: Block, b: Block) -> bool:
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom
