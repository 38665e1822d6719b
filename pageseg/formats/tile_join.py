"""Joining what was found on a page's tiles. Two pieces are one block if they agree in the band that both tiles show."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from pageseg.box_pairs import near_pairs
from pageseg.formats.tiles import Tile
from pageseg.geometry import Block, edges_of

_LEAST_OVERLAP = 0.6
"""Of the two pieces' joint extent in the band, across and down."""
_SLIVER_PIXELS = 4
_LEAST_CONFIDENCE_RATIO = 0.1
_NOISE_PIXELS = 0.05
_MOST_UNCROSSED = 50

_Pieces = list[Block]
"""Those of one block so far, from the top."""


def join_tiles(found: Mapping[Tile, Sequence[Block]]) -> list[Block]:
    """The blocks come in the page's coordinates, and keep the order of their first pieces."""
    blocks: list[_Pieces] = []
    above: list[_Pieces] = []
    last: Tile | None = None
    for tile in sorted(found, key=lambda tile: tile.number):
        pieces = found[tile]
        begun: dict[int, _Pieces] = {}
        if last is not None and last.number + 1 == tile.number:
            begun = dict(_continued(above, pieces, tile.top, last.bottom))
        above = [begun.get(index, []) for index in range(len(pieces))]
        blocks += [each for each in above if not each]
        for each, piece in zip(above, pieces, strict=True):
            each.append(piece)
        last = tile
    return [_whole(pieces) for pieces in blocks]


def _continued(above: list[_Pieces], pieces: Sequence[Block], top: int, bottom: int) -> Iterator[tuple[int, _Pieces]]:
    """The index of each piece that continues a block, and that block."""
    uppers, lowers = defaultdict(list), defaultdict(list)
    for block in above:
        if block[-1].bottom > top and block[-1].y < bottom:
            uppers[block[-1].label].append(block)
    for index, piece in enumerate(pieces):
        if piece.bottom > top and piece.y < bottom:
            lowers[piece.label].append(index)
    for label in uppers.keys() & lowers.keys():
        seam = _Seam(uppers[label], [pieces[index] for index in lowers[label]], top, bottom)
        for upper, lower in seam.pairs():
            yield lowers[label][lower], uppers[label][upper]


class _Seam:
    """One label's pieces on both sides of a band."""

    def __init__(self, above: list[_Pieces], below: list[Block], top: int, bottom: int) -> None:
        self._band_top = top
        ends = [pieces[-1] for pieces in above]
        self._tops, self._bottoms = [pieces[0].y for pieces in above], [piece.bottom for piece in below]
        self._upper, self._lower = _in_band(ends, top, bottom), _in_band(below, top, bottom)
        self._upper_trust, self._lower_trust = (np.array([each.certainty for each in side]) for side in (ends, below))

    def pairs(self) -> list[tuple[int, int]]:
        """The surest and closest first, so that a faint guess does not take the partner of a sure piece."""
        batches = [self._agreeing(*batch) for batch in near_pairs(self._upper, self._lower)]
        weights, uppers, lowers = (np.concatenate(column) for column in zip(*batches, strict=True))
        order = np.argsort(-weights, kind="stable")
        pairs: dict[int, int] = {}
        taken = set()
        for upper, lower in zip(uppers[order].tolist(), lowers[order].tolist(), strict=True):
            if upper not in pairs and lower not in taken:
                pairs[upper] = lower
                taken.add(lower)
        self._uncross(pairs)
        return list(pairs.items())

    def _agreeing(self, upper: NDArray[np.intp], lower: NDArray[np.intp]) -> tuple[NDArray[Any], ...]:
        """The weight, the upper and the lower index of those pairs that agree."""
        one, other = self._upper[upper], self._lower[lower]
        shared = np.minimum(one[:, 2:], other[:, 2:]) - np.maximum(one[:, :2], other[:, :2])
        joint = np.maximum(one[:, 2:], other[:, 2:]) - np.minimum(one[:, :2], other[:, :2])
        agrees = shared >= _LEAST_OVERLAP * joint
        agrees[:, 1] |= (joint[:, 1] - shared[:, 1] <= _SLIVER_PIXELS) & (shared[:, 1] > 0)
        distance = np.abs(one - other).max(axis=1, initial=0)
        weaker, surer = np.sort([self._upper_trust[upper], self._lower_trust[lower]], axis=0)
        # A faint guess would stretch a sure block that only happens to end at the tile's edge.
        kept = agrees.all(axis=1) & ((weaker >= _LEAST_CONFIDENCE_RATIO * surer) | (distance <= _NOISE_PIXELS))
        return (weaker / (distance + _NOISE_PIXELS))[kept], upper[kept], lower[kept]

    def _uncross(self, pairs: dict[int, int]) -> None:
        """The band cannot tell a block from one of its width inside it, so the first to begin is the last to end."""
        deep = [upper for upper in pairs if self._tops[upper] <= self._band_top + _NOISE_PIXELS]
        outer_first = sorted(deep[:_MOST_UNCROSSED], key=self._tops.__getitem__)
        for place, outer in enumerate(outer_first):
            for inner in outer_first[place + 1 :]:
                is_crossed = self._bottoms[pairs[outer]] < self._bottoms[pairs[inner]]
                if is_crossed and self._are_alike((outer, pairs[outer]), (inner, pairs[inner])):
                    pairs[outer], pairs[inner] = pairs[inner], pairs[outer]

    def _are_alike(self, one: tuple[int, int], other: tuple[int, int]) -> bool:
        """Whether they could change partners and agree about as well."""
        uppers, lowers = [one[0], other[0]], [one[1], other[1]]
        now, changed = (np.abs(self._upper[uppers] - self._lower[each]).max() for each in (lowers, lowers[::-1]))
        trust = np.concatenate([self._upper_trust[uppers], self._lower_trust[lowers]])
        return bool(changed <= _NOISE_PIXELS or (changed <= 3 * now and trust.max() <= 2 * trust.min()))


def _in_band(pieces: list[Block], top: int, bottom: int) -> NDArray[np.float64]:
    edges = edges_of(pieces).clip((-np.inf, top) * 2, (np.inf, bottom) * 2)
    for row, piece in zip(edges, pieces, strict=True):
        if piece.polygons and (shape := piece.to_shape().intersection(shapely.box(*row))).area:
            row[:] = shape.bounds
    return edges


def _whole(pieces: _Pieces) -> Block:
    """Only the first tile shows its top, and only the last its bottom. The largest sure piece gives its sides."""
    if len(pieces) == 1:
        return pieces[0]
    confidence = max((piece.confidence for piece in pieces if piece.confidence is not None), default=None)
    main = max(pieces, key=lambda piece: piece.height * piece.certainty)
    if any(piece.polygons for piece in pieces):
        shape = shapely.union_all([piece.to_shape() for piece in pieces])
        if not shape.is_empty:
            return replace(Block.from_shape(shape, main.label), confidence=confidence)
    return Block(main.x, pieces[0].y, main.width, pieces[-1].bottom - pieces[0].y, main.label, None, confidence)
