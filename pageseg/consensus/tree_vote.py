"""The tree that a vote gives, within the limits on top-level blocks and on levels."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pageseg.box_pairs import near_pairs
from pageseg.boxes import enclosing, shared_areas
from pageseg.consensus.box_relations import lies_mostly_in, overlap_deeply
from pageseg.consensus.overlap_trim import free_parts
from pageseg.consensus.tree_build import Drawn, build_tree, reading_order
from pageseg.errors import InputError
from pageseg.geometry import Block, edges_of
from pageseg.granularity import GRANULARITIES, greatest_blocks
from pageseg.nesting import TOP, from_the_top, levels, lies_in, parents
from pageseg.rules import MOST_LEVELS


class Candidate(NamedTuple):
    block: Block
    drawn: Drawn
    has_won: bool


def check_granularity(granularity: int) -> None:
    if granularity not in GRANULARITIES:
        raise InputError(f"There is no granularity {granularity!r}. Give a whole number from 0 to 10.")


def voted_tree(by_support: Sequence[Candidate], granularity: int, depth: int) -> dict[int, Block]:
    """The blocks of the tree by their candidate's index, in reading order and each after its parent.

    The winners may have more levels between them than any one person drew. `depth` is the most that one did.
    """
    winners = [index for index, candidate in enumerate(by_support) if candidate.has_won]
    built = build_tree([by_support[each].block for each in winners], [by_support[each].drawn for each in winners])
    tree = {winners[number]: block for number, block in built.items()}
    if (most := greatest_blocks(granularity)) is not None:
        losers = {index: candidate.block for index, candidate in enumerate(by_support) if not candidate.has_won}
        top = {index: tree[index] for index, level in _levels(tree).items() if level == 1}
        tree = _best_branches(tree | _holders(top, losers, most), most)
    allowed = {index: tree[index] for index, level in _levels(tree).items() if level <= max(depth, MOST_LEVELS)}
    return dict(sorted(allowed.items(), key=lambda item: reading_order(item[1])))


def _levels(tree: Mapping[int, Block]) -> dict[int, int]:
    return dict(zip(tree, levels(parents(list(tree.values()))), strict=True))


def _holders(top: Mapping[int, Block], losers: Mapping[int, Block], most: int) -> dict[int, Block]:
    """Where people agree on the cards and not on their grid, the best supported grid brings them within the limit."""
    holders: dict[int, Block] = {}
    if len(top) <= most:
        return holders
    edges, boxes = edges_of(top.values()), edges_of(losers.values())
    counts = np.zeros(len(boxes), dtype=np.intp)
    for outer, inner in near_pairs(boxes, edges):
        counts += np.bincount(outer[lies_mostly_in(edges[inner], boxes[outer])], minlength=len(boxes))
    for index, box, count in zip(losers, boxes, counts.tolist(), strict=True):
        if count < 2 or (held := lies_mostly_in(edges, box)).sum() < 2 or overlap_deeply(edges[~held], box).any():
            continue
        grown = Block.from_edges(*enclosing([*edges[held], box]), losers[index].label)
        beside = [Block.from_edges(*each) for each in edges[~held & (shared_areas(edges, edges_of([grown])) > 0)]]
        holder = free_parts([*beside, grown]).get(len(beside))
        if holder and lies_in(edges[held], edges_of([holder])).all():
            holders[index] = holder
            edges = np.vstack((edges[~held], edges_of([holder])))
            if len(edges) <= most:
                break
    return holders


def _best_branches(tree: Mapping[int, Block], most: int) -> dict[int, Block]:
    """The last resort: only the top-level blocks that hold the best supported ones stay, with all that is in them."""
    indices = sorted(tree)
    parent_of = parents([tree[index] for index in indices])
    roots = list(range(len(indices)))
    for number in from_the_top(parent_of):
        if parent_of[number] != TOP:
            roots[number] = roots[parent_of[number]]
    best = set(list(dict.fromkeys(roots))[:most])
    return {index: tree[index] for index, root in zip(indices, roots, strict=True) if root in best}
