"""Every metric for one page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from statistics import fmean
from typing import Any

from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.metrics.atoms import EdgeImages
from pageseg.metrics.correspondence import Correspondence, correspondence
from pageseg.metrics.extended_bcubed import ELEMENT_TYPES, Score, bcubed, in_order_of_types
from pageseg.metrics.labels import LabelAreas, in_default_labels, label_areas, pooled
from pageseg.metrics.tree_levels import LEVEL_MEASURES, flat_levels, over_levels

OVERALL = "overall"
OUTCOMES = ("correct", "over_segmented", "under_segmented", "missed", "false_alarms")
_OVERALL_TYPES = ("pixels", "nodes", "chars")


def overall(by_type: Mapping[str, float]) -> float:
    """The mean over those of pixels, nodes and chars that a page has. It ranks algorithms and pages."""
    return fmean([by_type[name] for name in _OVERALL_TYPES if name in by_type] or [0])


@dataclass(frozen=True, slots=True)
class MeanScore(Score):
    """Over the levels of a tree. Its F1 is the mean of theirs, which that of its precision and recall would flatter."""

    mean_f1: float = 0.0

    @property
    def f1(self) -> float:
        return self.mean_f1


def mean_score(scores: Sequence[Score]) -> Score:
    precision, recall, f1 = (fmean(getattr(score, name) for score in scores) for name in ("precision", "recall", "f1"))
    return MeanScore(precision, recall, True, f1)


@dataclass(frozen=True)
class PageScores:
    bcubed: Mapping[str, Score]
    """Only the element types of which the truth holds something."""
    correspondence: Correspondence
    labels: Mapping[str, LabelAreas]
    left_out: bool = False
    """The algorithm gave no result for this page, so every score is 0."""
    default_labels: Mapping[str, LabelAreas] | None = None
    """`labels` with the truth in MoB's default labels, where that renames any."""
    levels: Sequence[PageScores] = ()
    """Against a tree, the scores at each of its levels. The other fields are then their means."""

    def figure(self, element_type: str, name: str = "f1") -> float | None:
        """The `precision`, `recall` or `f1` of an element type, of `OVERALL`, or of one of `LEVEL_MEASURES`."""
        if element_type in LEVEL_MEASURES:
            level = dict(zip(LEVEL_MEASURES, self.levels, strict=False)).get(element_type)
            return level.figure(OVERALL, name) if level else None
        figures = {key: getattr(score, name) for key, score in self.bcubed.items()}
        return overall(figures) if element_type == OVERALL else figures.get(element_type)

    def to_json(self) -> dict[str, Any]:
        return {
            **{name: score.to_json() for name, score in self.bcubed.items()},
            "correspondence": self.correspondence.to_json(),
            "label_areas": _areas_to_json(self.labels),
            **({"default_label_areas": _areas_to_json(self.default_labels)} if self.default_labels else {}),
            "left_out": self.left_out,
            **({"levels": [level.to_json() for level in self.levels]} if self.levels else {}),
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> PageScores:
        if "levels" in data:
            return _of_tree([PageScores.from_json(level) for level in data["levels"]])
        return PageScores(
            {name: Score(data[name]["precision"], data[name]["recall"]) for name in ELEMENT_TYPES if name in data},
            Correspondence(**data["correspondence"]),
            _areas_from_json(data["label_areas"]),
            data["left_out"],
            _areas_from_json(data.get("default_label_areas", {})) or None,
        )


def score_page(
    candidate: Sequence[Block] | None,
    truth: Sequence[Block],
    width: float,
    height: float,
    layout: Layout | None = None,
    edges: EdgeImages | None = None,
    *,
    nested: bool = False,
) -> PageScores:
    """`candidate` is None for a page that the algorithm left out.

    With `nested`, both are trees, which are compared at each of the truth's levels. Otherwise blocks merely overlap.
    """
    if nested:
        page, levels = (width, height, layout, edges), flat_levels([candidate or (), truth], as_deep_as=1)
        return _of_tree([score_page(None if candidate is None else ours, theirs, *page) for ours, theirs in levels])
    blocks, renamed = candidate or (), in_default_labels(truth)
    return PageScores(
        {name: score for name, score in bcubed(blocks, truth, layout, edges).items() if score.measurable},
        correspondence(blocks, truth, width, height, layout),
        label_areas(blocks, truth, width, height),
        candidate is None,
        None if renamed == list(truth) else label_areas(blocks, renamed, width, height),
    )


def _of_tree(levels: Sequence[PageScores]) -> PageScores:
    def mean_areas(areas: Sequence[LabelAreas]) -> LabelAreas:
        return LabelAreas(*(area / len(levels) for area in astuple(pooled(areas))))

    renamed = [level.default_labels or level.labels for level in levels]
    return PageScores(
        in_order_of_types(over_levels([level.bcubed for level in levels], mean_score)),
        _joined([level.correspondence for level in levels]),
        over_levels([level.labels for level in levels], mean_areas),
        levels[0].left_out,
        over_levels(renamed, mean_areas) if any(level.default_labels for level in levels) else None,
        tuple(levels),
    )


def _joined(levels: Sequence[Correspondence]) -> Correspondence:
    """The counts add up, and the shares are means."""
    coverages = [level.text_coverage for level in levels if level.text_coverage is not None]
    counts = {outcome: sum(getattr(level, outcome) for level in levels) for outcome in OUTCOMES}
    score = fmean(level.score for level in levels)
    return Correspondence(**counts, score=score, text_coverage=fmean(coverages) if coverages else None)


def _areas_to_json(labels: Mapping[str, LabelAreas]) -> dict[str, list[float]]:
    return {label: list(astuple(areas)) for label, areas in labels.items()}


def _areas_from_json(data: Mapping[str, Sequence[float]]) -> dict[str, LabelAreas]:
    return {label: LabelAreas(*areas) for label, areas in data.items()}
