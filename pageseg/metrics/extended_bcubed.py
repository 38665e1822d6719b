"""Extended BCubed (Amigó et al., 2009), as Kiesel et al. (CIKM 2020) apply it to segmentations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.metrics.atoms import Atoms, EdgeImages, atoms_of
from pageseg.metrics.segments import Membership, TooIntricateError

ELEMENT_TYPES = ("pixels", "nodes", "chars", "edges-fine", "edges-coarse")

T = TypeVar("T")

_MOST_ATOMS = 50_000
_ROWS_AT_ONCE = 128


@dataclass(frozen=True, slots=True)
class Score:
    """A figure that is undefined, because a segmentation holds nothing, is 0."""

    precision: float
    recall: float
    measurable: bool = True
    """False where the truth holds nothing of this type, such as no text. Leave such a page out of a mean."""

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    def to_json(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1}


def bcubed(
    candidate: Sequence[Block], truth: Sequence[Block], layout: Layout | None = None, edges: EdgeImages | None = None
) -> dict[str, Score]:
    """Scores by element type: `pixels`, with a layout `nodes` and `chars`, and one for each edge image."""
    scores: dict[str, Score] = {}
    for atoms in atoms_of([candidate, truth], layout, edges):
        scores |= score_pair(atoms, 0, 1)
    return in_order_of_types(scores)


def in_order_of_types(by_type: dict[str, T]) -> dict[str, T]:
    return {name: by_type[name] for name in ELEMENT_TYPES if name in by_type} | by_type


def score_pair(atoms: Atoms, candidate: int, truth: int) -> dict[str, Score]:
    """Scores one of the atoms' segmentations against another."""
    ours, theirs, weights, _ = merge_atoms(atoms.memberships[candidate], atoms.memberships[truth], atoms.weights)
    figures = zip(
        _precision(ours, theirs, weights).tolist(),
        _precision(theirs, ours, weights).tolist(),
        (weights[theirs.covered].sum(axis=0) > 0).tolist(),
        strict=True,
    )
    return {name: Score(*values) for name, values in zip(atoms.types, figures, strict=True)}


def merge_atoms(
    first: Membership, second: Membership, weights: NDArray[np.float64]
) -> tuple[Membership, Membership, NDArray[np.float64], NDArray[np.intp]]:
    """Makes one atom of those that two segmentations do not tell apart. The last item is each atom's new index."""
    pairs = first.classes.astype(np.int64) * len(second.signatures) + second.classes
    _, kept, merged = np.unique(pairs, return_index=True, return_inverse=True)
    if len(kept) > _MOST_ATOMS:
        raise TooIntricateError
    totals = np.column_stack([np.bincount(merged, column) for column in weights.T]).astype(np.float64)
    return first.select(kept), second.select(kept), totals, merged


def atom_precisions(candidate: Membership, truth: Membership, weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """p(i) in the shape of `weights`. It is 0 for an atom that the candidate does not cover."""
    covered = np.flatnonzero(candidate.covered)
    covered = covered[np.argsort(candidate.classes[covered], kind="stable")]
    right = np.zeros_like(weights)
    for start in range(0, len(covered), _ROWS_AT_ONCE):
        rows = covered[start : start + _ROWS_AT_ONCE]
        partners = np.flatnonzero(candidate.partners(rows) & truth.partners(rows))
        ours = candidate.shared(rows, partners).astype(np.float64)
        right[rows] = (np.minimum(ours, truth.shared(rows, partners)) / np.maximum(ours, 1)) @ weights[partners]
    return share(right, _partners_weights(candidate, weights))


def _partners_weights(membership: Membership, weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each atom, the weight of all that share a segment with it. One atom stands for each class."""
    _, firsts, places = np.unique(membership.classes, return_index=True, return_inverse=True)
    classes = membership.select(firsts)
    class_weights = np.column_stack([np.bincount(places, column) for column in weights.T])
    totals = np.zeros(class_weights.shape)
    for start in range(0, len(firsts), _ROWS_AT_ONCE):
        rows = np.arange(start, min(start + _ROWS_AT_ONCE, len(firsts)))
        partners = np.flatnonzero(classes.partners(rows))
        totals[rows] = (classes.shared(rows, partners) > 0) @ class_weights[partners]
    return totals[places]


def share(part: NDArray[np.float64], whole: NDArray[np.float64]) -> NDArray[np.float64]:
    """`part / whole`, and 0 where the whole is 0."""
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)


def _precision(candidate: Membership, truth: Membership, weights: NDArray[np.float64]) -> NDArray[np.float64]:
    total = (weights * atom_precisions(candidate, truth, weights)).sum(axis=0)
    return np.minimum(1, share(total, weights[candidate.covered].sum(axis=0)))
