"""The blocks of a version with what they hold: the terms in which a diff tells its changes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pageseg.block_roles import roles
from pageseg.geometry import Block, Rect
from pageseg.layout import Layout
from pageseg.nesting import TOP, parents
from pageseg.uses.pieces import Piece, pieces_by_block


@dataclass(frozen=True, eq=False)
class Unit:
    """A block with the pieces that belong to it."""

    block: Block
    pieces: Sequence[Piece]
    is_remainder: bool
    """It is what smaller blocks left over, and its rectangle only bounds that."""
    role: str | None
    """The label by which it is weighed."""


def units_of(layout: Layout, blocks: Sequence[Block]) -> list[Unit]:
    """What lies in no block is a unit too, so that no change goes unseen."""
    units = []
    parent_of = parents(blocks)
    # By box, since one box may stand twice under two labels.
    holding = {_box(blocks[parent]) for parent in parent_of if parent != TOP}
    labels = (*roles(blocks, parent_of), None)
    for block, pieces, role in zip((*blocks, None), pieces_by_block(layout, blocks), labels, strict=True):
        if not pieces:
            continue
        if block is None or _box(block) in holding:
            units.append(Unit(block_around(pieces, block.label if block else None), pieces, True, role))
        else:
            units.append(Unit(block, pieces, False, role))
    return units


def block_around(pieces: Iterable[Piece], label: str | None) -> Block:
    nodes = [piece.node for piece in pieces]
    left, top = min(node.x for node in nodes), min(node.y for node in nodes)
    return Block.from_edges(left, top, max(node.right for node in nodes), max(node.bottom for node in nodes), label)


def _box(block: Rect) -> tuple[float, ...]:
    return block.x, block.y, block.width, block.height
