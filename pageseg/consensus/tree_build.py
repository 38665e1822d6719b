"""Making the kept blocks of a vote a tree: each lies inside another or apart from it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from pageseg.box_pairs import near_each, near_pairs
from pageseg.boxes import areas, shared_areas
from pageseg.consensus.box_relations import lies_mostly_in
from pageseg.consensus.overlap_trim import free_parts
from pageseg.consensus.similar_blocks import DEFAULT_TOLERANCE
from pageseg.geometry import Block, edges_of
from pageseg.nesting import TOP, lies_in, smallest_holders

Drawn = Mapping[int, Block]
"""A block as each of its people drew it."""


def build_tree(by_support: Sequence[Block], drawn: Sequence[Drawn]) -> dict[int, Block]:
    """What is left of each block, by its index. A child is fitted into its parent, and siblings are trimmed.

    The children of a block of which nothing is left take its place.
    """
    children: dict[int, list[int]] = defaultdict(list)
    for index, parent in enumerate(_loose_parents(by_support, drawn)):
        children[parent].append(index)
    tree = _Tree(by_support, children)
    waiting = {TOP: children[TOP]}
    while waiting:
        passed_on: dict[int, list[int]] = defaultdict(list)
        for parent, members in sorted(waiting.items()):
            for other, index in tree.place(parent, sorted(members)):
                passed_on[other].append(index)
        waiting = passed_on
    return tree.boxes


def reading_order(block: Block) -> tuple[float, float, float]:
    """It puts a parent before its children."""
    return block.y, block.x, -block.area


def _loose_parents(blocks: Sequence[Block], drawn: Sequence[Drawn]) -> list[int]:
    """The smallest block that each lies in. Where it only overlaps one, the people who drew both are asked."""
    edges, found = edges_of(blocks), np.full(len(blocks), TOP)
    sizes = areas(edges)
    for pairs in near_pairs(edges, edges):
        inner, outer = pairs[:, (shared_areas(*edges[pairs]) > 0) & (sizes[pairs[0]] < sizes[pairs[1]])]
        held = lies_mostly_in(edges[inner], edges[outer])
        for pair in np.flatnonzero(~lies_in(edges[inner], edges[outer])).tolist():
            own, others = drawn[inner[pair]], drawn[outer[pair]]
            if both := own.keys() & others.keys():
                said = lies_mostly_in(edges_of(own[each] for each in both), edges_of(others[each] for each in both))
                held[pair] = 2 * said.sum() >= len(both)
        children, holders = smallest_holders(inner[held], outer[held], sizes)
        found[children] = holders
    return found.tolist()


class _Tree:
    """It grows from the top, so that a parent's box is final before its children are fitted into it."""

    def __init__(self, blocks: Sequence[Block], children: Mapping[int, list[int]]) -> None:
        self.blocks, self.children = blocks, children
        self.boxes: dict[int, Block] = {}
        self.parent_of: dict[int, int] = {}
        self.placed: dict[int, list[int]] = defaultdict(list)

    def place(self, parent: int, members: Sequence[int]) -> list[tuple[int, int]]:
        """Gives back the blocks that are to be placed next, each after the parent to try."""
        passed_on, fitted = [], {}
        earlier = self.placed[parent]
        for index, host in zip(members, self._hosts(members, earlier), strict=True):
            if host is not None:
                passed_on.append((host, index))
            elif parent == TOP:
                fitted[index] = self.blocks[index]
            elif (box := _fitted(self.blocks[index], self.boxes[parent])) is None:
                passed_on.append((self.parent_of[parent], index))
            else:
                fitted[index] = box
        fills = set() if parent == TOP else self._filling(fitted, parent)
        entrants = [index for index in fitted if index not in fills]
        free = free_parts([*(self.boxes[index] for index in earlier), *(fitted[index] for index in entrants)])
        for number, index in enumerate(entrants, len(earlier)):
            if number in free:
                self.boxes[index], self.parent_of[index] = free[number], parent
                earlier.append(index)
        for index in fitted:
            passed_on.extend(
                (index if index in self.boxes else parent, child) for child in self.children.get(index, ())
            )
        return passed_on

    def _filling(self, fitted: Mapping[int, Block], parent: int) -> set[int]:
        """Those that would be the parent's box a second time."""
        inside = lies_in(edges_of(fitted.values()), edges_of([self.boxes[parent]]))
        return {index for index, is_inside in zip(fitted, inside.tolist(), strict=True) if not is_inside}

    def _hosts(self, members: Sequence[int], siblings: Sequence[int]) -> list[int | None]:
        """For blocks that have lost their parent, the block that has taken its place there."""
        if not siblings:
            return [None] * len(members)
        own, others = edges_of(self.blocks[each] for each in members), edges_of(self.boxes[each] for each in siblings)
        hosts = (near[lies_mostly_in(box, others[near])] for box, near in zip(own, near_each(own, others), strict=True))
        return [siblings[host[0]] if len(host) else None for host in hosts]


def _fitted(block: Block, parent: Block) -> Block | None:
    """None for a block that lay in a part which the parent has lost."""
    across = _fitted_span(block.x, block.right, parent.x, parent.right)
    down = _fitted_span(block.y, block.bottom, parent.y, parent.bottom)
    if across is None or down is None:
        return None
    if (across, down) == ((block.x, block.right), (block.y, block.bottom)):
        return block
    return Block.from_edges(across[0], down[0], across[1], down[1], block.label)


def _fitted_span(start: float, end: float, low: float, high: float) -> tuple[float, float] | None:
    """What sticks out is cut off. A thin block, of which that would leave under half, is moved in."""
    if 2 * (min(end, high) - max(start, low)) >= min(end - start, high - low):
        return max(start, low), min(end, high)
    shift = low - start if start < low else high - end
    return (max(start + shift, low), min(end + shift, high)) if abs(shift) <= DEFAULT_TOLERANCE else None
