"""Ranking a page's blocks by importance, for search engine optimisation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pageseg.block_roles import roles
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.nesting import TOP, parents
from pageseg.uses.label_weights import label_weight
from pageseg.uses.pieces import Piece, pieces_by_block

_SCREEN_HEIGHT = 768
_EXCERPT = 200


@dataclass(frozen=True, slots=True)
class RankedBlock:
    block: Block
    importance: float
    """The block's share, from 0 to 1. A page's blocks sum to 1."""
    words: int
    word_share: float
    links: int
    link_share: float
    link_density: float
    """The share of its words that are in links."""
    excerpt: str

    def to_json(self) -> dict[str, Any]:
        shares = {
            name: round(getattr(self, name), 4) for name in ("importance", "word_share", "link_share", "link_density")
        }
        return {**self.block.to_json(), **shares, "words": self.words, "links": self.links, "text": self.excerpt}


def rank_blocks(layout: Layout, blocks: Sequence[Block], *, nested: bool = True) -> list[RankedBlock]:
    """The most important first. Importance is the product of label, size, position and freedom from links.

    A block counts without those inside it. With `nested` off, one that lies in another merely overlaps it.
    """
    pieces = pieces_by_block(layout, blocks)
    parent_of = parents(blocks) if nested else [TOP] * len(blocks)
    labels, areas = roles(blocks, parent_of), _own_areas(blocks, parent_of, pieces)
    words = [_words(own) for own in pieces]
    links = [sum(piece.kind == "link" for piece in own) for own in pieces]
    page_words, page_links = max(sum(words), 1), max(sum(links), 1)
    densities = [
        _words([p for p in own if p.is_linked]) / max(count, 1) for own, count in zip(pieces, words, strict=True)
    ]
    scores = [
        label_weight(labels[number])
        * math.sqrt(areas[number] / (layout.width * layout.height) + words[number] / page_words)
        * _prominence(block, layout)
        * (1 - 0.6 * densities[number])
        for number, block in enumerate(blocks)
    ]
    total = sum(scores) or 1
    ranked = [
        RankedBlock(
            block,
            scores[number] / total,
            words[number],
            words[number] / page_words,
            links[number],
            links[number] / page_links,
            densities[number],
            " ".join(piece.node.text for piece in pieces[number] if piece.node.text)[:_EXCERPT],
        )
        for number, block in enumerate(blocks)
    ]
    return sorted(ranked, key=lambda entry: -entry.importance)


def _own_areas(blocks: Sequence[Block], parent_of: Sequence[int], pieces: Sequence[Sequence[Piece]]) -> list[float]:
    """The gaps between a grid's cards are worth nothing."""
    areas = [block.area for block in blocks]
    for block, parent in zip(blocks, parent_of, strict=True):
        if parent != TOP:
            areas[parent] = max(areas[parent] - block.area, 0) if pieces[parent] else 0
    return areas


def _words(pieces: Sequence[Piece]) -> int:
    return sum(len(piece.words) for piece in pieces)


def _prominence(block: Block, layout: Layout) -> float:
    """1 for a block that starts at the top and centre. It falls with each screen of scrolling, and to the sides."""
    screens = max(block.y, 0) / _SCREEN_HEIGHT
    off_centre = min(abs(2 * block.x + block.width - layout.width) / layout.width, 1)
    return (0.4 + 0.6 / (1 + screens)) * (1 - 0.4 * off_centre)
