"""How far the people who segmented one page agree, in figures and as a heat map."""

import io
import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.metrics.atoms import EdgeImages, atoms_of
from pageseg.metrics.extended_bcubed import atom_precisions, in_order_of_types, merge_atoms, score_pair, share
from pageseg.metrics.page_scores import overall
from pageseg.metrics.segments import fingerprints, holding_points, segments_of
from pageseg.metrics.tree_levels import LEVEL_MEASURES, flat_levels, over_levels
from pageseg.translation import gettext as _

People = Sequence[Sequence[Block]]
Fit = Callable[[People], People]
"""Adjusts everybody's flat blocks, as to the DOM. Done to a whole tree, that could make one block of two levels."""

_HEAT_MAP_CELLS = 400_000
# From agreement to dispute: red, green, blue and opacity. Darker means more disputed, so it reads without hue.
_HEAT_SCALE = np.array([(255, 237, 160, 0), (254, 178, 76, 130), (227, 74, 51, 170), (103, 0, 31, 205)])


@dataclass(frozen=True, slots=True)
class Agreement:
    f1: float
    """The mean F1 of all pairs of segmentations."""
    max: float
    """The mean of each pair's greater of precision and recall, which forgives differences in granularity."""

    def to_json(self) -> dict[str, float]:
        return {"f1": self.f1, "max": self.max}


def agreement(
    segmentations: Sequence[Sequence[Block]],
    layout: Layout | None = None,
    edges: EdgeImages | None = None,
    *,
    nested: bool = False,
    fit: Fit = list,
) -> dict[str, Agreement]:
    """By element type. A type of which nobody's blocks hold anything is left out.

    With `nested`, each is the mean over the levels of the deepest tree, and `level-1`… have their overall figures.
    """
    if not nested:
        return _flat_agreement(fit(segmentations), layout, edges)
    levels = [_flat_agreement(fit(level), layout, edges) for level in flat_levels(segmentations)]
    means = over_levels(levels, lambda found: Agreement(*map(fmean, zip(*map(astuple, found), strict=True))))
    return in_order_of_types(means) | dict(zip(LEVEL_MEASURES, map(overall_agreement, levels), strict=False))


def overall_agreement(by_type: Mapping[str, Agreement]) -> Agreement:
    f1, greater = ({name: getattr(each, figure) for name, each in by_type.items()} for figure in ("f1", "max"))
    return Agreement(overall(f1), overall(greater))


def _flat_agreement(segmentations: People, layout: Layout | None, edges: EdgeImages | None) -> dict[str, Agreement]:
    result = {}
    pairs = _pairs(segmentations)
    for atoms in atoms_of(segmentations, layout, edges):
        scores = [score_pair(atoms, first, second) for first, second in pairs]
        covered = np.any([membership.covered for membership in atoms.memberships], axis=0)
        for name in itertools.compress(atoms.types, atoms.weights[covered].sum(axis=0)):
            result[name] = Agreement(
                fmean(score[name].f1 for score in scores),
                fmean(max(score[name].precision, score[name].recall) for score in scores),
            )
    return in_order_of_types(result)


def disputes(segmentations: Sequence[Sequence[Block]], width: int, height: int) -> NDArray[np.float64]:
    """A grid over the page: 0 where everybody draws the same block or none, up to 1 where no two people agree.

    A cell's figure is 1 minus the mean, over all pairs of people, of the BCubed F1 of that cell alone.
    """
    pairs = _pairs(segmentations)
    step = max(1.0, math.sqrt(width * height / _HEAT_MAP_CELLS))
    columns, rows = math.ceil(width / step), math.ceil(height / step)
    x, y = np.meshgrid((np.arange(columns) + 0.5) * width / columns, (np.arange(rows) + 0.5) * height / rows)
    points = np.array([x.ravel(), y.ravel()]).T
    memberships = [holding_points(segments_of(blocks), points) for blocks in segmentations]

    keys = np.zeros(len(points), dtype=np.uint64)
    for membership, fingerprint in zip(memberships, fingerprints(len(memberships)), strict=True):
        keys += membership.classes.astype(np.uint64) * fingerprint
    _, first_cells, atom_of, cells = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    memberships = [membership.select(first_cells) for membership in memberships]

    dispute, sizes = np.zeros(len(cells)), cells[:, None].astype(np.float64)
    for first, second in pairs:
        ours, theirs, weights, merged = merge_atoms(memberships[first], memberships[second], sizes)
        precision, recall = atom_precisions(ours, theirs, weights), atom_precisions(theirs, ours, weights)
        f1 = share(2 * precision * recall, precision + recall)[:, 0]
        dispute += np.where(ours.covered | theirs.covered, 1 - f1, 0)[merged]
    return (dispute / len(pairs)).clip(0, 1)[atom_of].reshape(rows, columns)


def heat_map(segmentations: People, width: int, height: int, *, nested: bool = False, fit: Fit = list) -> bytes:
    """`disputes` as a translucent PNG, to be stretched over the screenshot. With `nested`, their mean over levels."""
    levels = flat_levels(segmentations) if nested else [segmentations]
    mean = np.mean([disputes(fit(level), width, height) for level in levels], axis=0)
    image = Image.fromarray((mean * 255).round().astype(np.uint8))
    stops = np.linspace(0, 255, len(_HEAT_SCALE))
    palette = np.column_stack([np.interp(np.arange(256), stops, channel) for channel in _HEAT_SCALE.T])
    image.putpalette(palette.astype(np.uint8).tobytes(), "RGBA")
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def _pairs(segmentations: Sequence[Sequence[Block]]) -> list[tuple[int, int]]:
    if len(segmentations) < 2:
        raise InputError(
            _("Agreement needs two or more segmentations, and got %(count)s. Add another.")
            % {"count": len(segmentations)}
        )
    return list(itertools.combinations(range(len(segmentations)), 2))
