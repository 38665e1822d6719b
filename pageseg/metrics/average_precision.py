"""COCO's average precision of boxes, equal to that of pycocotools' COCOeval with its default parameters.

Boxes are matched a page at a time. Only the outcomes are kept, so any choice of pages can be summed up later.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageseg.formats.categories import UNLABELLED_NAME
from pageseg.geometry import Block

NO_LABEL = ""
MOST_DETECTIONS = 100
"""Of one label on one page."""

# As pycocotools makes them, since some differ from the decimal in their last bit.
_THRESHOLDS: list[float] = np.linspace(0.5, 0.95, 10).tolist()
_RECALLS = np.linspace(0, 1, 101)
_AT_50, _AT_75 = 0, 5
_LARGEST_AREA = 1e10


@dataclass(frozen=True, slots=True)
class Matches:
    """The boxes of one label on one page."""

    truth: int
    confidences: array[float]
    """The detections', highest first."""
    hits: array[int]
    """For each detection, a bit for each threshold at which it found a true box."""

    def to_json(self) -> dict[str, Any]:
        return {"truth": self.truth, "confidences": self.confidences.tolist(), "hits": self.hits.tolist()}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> Matches:
        return Matches(data["truth"], array("d", data["confidences"]), array("H", data["hits"]))


@dataclass(frozen=True, slots=True)
class PageMatches:
    image_id: int
    """In a COCO export. Of equally confident detections, those of the lower id come first."""
    labels: Mapping[str, Matches]
    any_label: Matches

    def to_json(self) -> dict[str, Any]:
        labels = {label: matches.to_json() for label, matches in self.labels.items()}
        return {"image_id": self.image_id, "labels": labels, "any_label": self.any_label.to_json()}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> PageMatches:
        labels = {label: Matches.from_json(matches) for label, matches in data["labels"].items()}
        return PageMatches(data["image_id"], labels, Matches.from_json(data["any_label"]))


@dataclass(frozen=True)
class AveragePrecision:
    ap: float
    """The mean over the IoU thresholds 0.50, 0.55 … 0.95."""
    ap50: float
    ap75: float
    truth: int
    """The number of true blocks."""


@dataclass(frozen=True)
class BoxPrecision:
    labels: Mapping[str, AveragePrecision]
    """Of each label that the truth has. `NO_LABEL` is one of them."""
    any_label: AveragePrecision
    """As if all blocks had the same label."""

    @property
    def mean(self) -> AveragePrecision:
        each = self.labels.values()
        means = (fmean(getattr(label, name) for label in each) for name in ("ap", "ap50", "ap75"))
        return AveragePrecision(next(means), next(means), next(means), sum(label.truth for label in each))

    @property
    def map(self) -> float:
        return self.mean.ap

    @property
    def ap_by_label(self) -> dict[str, float]:
        return {self.key_of(label): each.ap for label, each in self.labels.items()}

    def key_of(self, label: str) -> str:
        """Blocks with no label go by the name of their COCO category, unless a label has that name."""
        return label if label or UNLABELLED_NAME in self.labels else UNLABELLED_NAME

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "mean": asdict(self.mean)}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> BoxPrecision:
        labels = {label: AveragePrecision(**data["labels"][label]) for label in sorted(data["labels"])}
        return BoxPrecision(labels, AveragePrecision(**data["any_label"]))


def match_page(candidate: Sequence[Block], truth: Sequence[Block], image_id: int = 0) -> PageMatches:
    """A polygon counts as the box around it, a tree as all its blocks, and a missing confidence as 1."""
    ours, theirs = _by_label(candidate), _by_label(truth)
    labels = {label: _match(ours[label], theirs[label]) for label in sorted({*ours, *theirs})}
    return PageMatches(image_id, labels, _match(candidate, truth))


def box_precision(pages: Iterable[PageMatches]) -> BoxPrecision | None:
    """None where the truth has no block."""
    ordered = sorted(pages, key=lambda page: page.image_id)
    by_label = defaultdict(list)
    for page in ordered:
        for label, matches in page.labels.items():
            by_label[label].append(matches)
    labels = {label: _sum_up(found) for label, found in sorted(by_label.items()) if any(each.truth for each in found)}
    return BoxPrecision(labels, _sum_up([page.any_label for page in ordered])) if labels else None


def _by_label(blocks: Iterable[Block]) -> defaultdict[str, list[Block]]:
    grouped = defaultdict(list)
    for block in blocks:
        grouped[block.label or NO_LABEL].append(block)
    return grouped


def _match(candidate: Sequence[Block], truth: Sequence[Block]) -> Matches:
    """The most confident detection chooses first. It takes the free box that it fits best, and of equals the last."""
    ranked = sorted(candidate, key=lambda block: block.certainty, reverse=True)[:MOST_DETECTIONS]
    ranked = [block for block in ranked if 0 <= block.area <= _LARGEST_AREA]
    hits = array("H", [0] * len(ranked))
    overlaps = _overlaps(ranked, truth)
    rows, columns = np.nonzero(overlaps >= _THRESHOLDS[0])
    pairs = zip(rows.tolist(), overlaps[rows, columns].tolist(), columns.tolist(), strict=True)
    taken = [0] * len(truth)
    for detection, overlap, true_box in sorted(pairs, key=lambda pair: (pair[0], -pair[1], -pair[2])):
        reached = (1 << sum(overlap >= threshold for threshold in _THRESHOLDS)) - 1
        won = reached & ~hits[detection] & ~taken[true_box]
        hits[detection] |= won
        taken[true_box] |= won
    return Matches(len(truth), array("d", (block.certainty for block in ranked)), hits)


def _overlaps(first: Sequence[Block], second: Sequence[Block]) -> NDArray[np.float64]:
    """Each pair's IoU, in the order of operations of pycocotools, so that it falls on the same side of a threshold."""
    ours, theirs = (
        np.array([(block.x, block.y, block.width, block.height) for block in blocks], np.float64).reshape(-1, 4)
        for blocks in (first, second)
    )
    ours = ours[:, None]
    ends = np.minimum(ours[..., :2] + ours[..., 2:], theirs[:, :2] + theirs[:, 2:])
    shared = (ends - np.maximum(ours[..., :2], theirs[:, :2])).clip(0).prod(axis=2)
    united = ours[..., 2:].prod(axis=2) + theirs[:, 2:].prod(axis=1) - shared
    overlaps: NDArray[np.float64] = np.divide(shared, united, out=np.zeros_like(shared), where=shared > 0)
    return overlaps


def _sum_up(pages: Sequence[Matches]) -> AveragePrecision:
    truth = sum(page.truth for page in pages)
    confidences = np.frombuffer(b"".join(page.confidences for page in pages), np.float64)
    hits = np.frombuffer(b"".join(page.hits for page in pages), np.uint16)[np.argsort(-confidences, kind="stable")]
    by_threshold = []
    for bit in range(len(_THRESHOLDS)):
        # Precision peaks at the hits, so the misses between them need no place.
        ranks = np.flatnonzero(hits & (1 << bit)) + 1
        found = np.arange(1, len(ranks) + 1)
        best_from_here = np.maximum.accumulate((found / ranks)[::-1])[::-1]
        by_threshold.append(float(np.append(best_from_here, 0)[np.searchsorted(found / truth, _RECALLS)].mean()))
    return AveragePrecision(fmean(by_threshold), by_threshold[_AT_50], by_threshold[_AT_75], truth)
