"""Every metric for one page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from statistics import fmean
from typing import Any

from pageseg.block_clip import clipped
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.metrics.atoms import EdgeImages
from pageseg.metrics.average_precision import PageMatches, match_page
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
    boxes: PageMatches | None = field(default=None, repr=False)
    """For average precision, which takes a tree whole. None in a level, and in scores from before MoB gave it."""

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
            **({"boxes": self.boxes.to_json()} if self.boxes else {}),
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> PageScores:
        boxes = PageMatches.from_json(data["boxes"]) if "boxes" in data else None
        if "levels" in data:
            return replace(_of_tree([PageScores.from_json(level) for level in data["levels"]]), boxes=boxes)
        return PageScores(
            {name: Score(data[name]["precision"], data[name]["recall"]) for name in ELEMENT_TYPES if name in data},
            Correspondence(**data["correspondence"]),
            _areas_from_json(data["label_areas"]),
            data["left_out"],
            _areas_from_json(data.get("default_label_areas", {})) or None,
            boxes=boxes,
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
    min_confidence: float = 0,
    image_id: int = 0,
) -> PageScores:
    """`candidate` is None for a page that the algorithm left out.

    With `nested`, both are trees, which are compared at each of the truth's levels. Otherwise blocks merely overlap.
    Average precision takes every block, and the other metrics the `confident_blocks`.
    """
    blocks = confident_blocks(candidate or (), min_confidence, width, height)
    page = (width, height, layout, edges, candidate is None)
    if nested:
        levels = flat_levels([blocks, truth], as_deep_as=1)
        scores = _of_tree([_score_flat(ours, theirs, *page) for ours, theirs in levels])
    else:
        scores = _score_flat(blocks, truth, *page)
    return replace(scores, boxes=match_page(candidate or (), truth, image_id))


def confident_blocks(blocks: Sequence[Block], min_confidence: float, width: float, height: float) -> list[Block]:
    """Those with no confidence or enough of it. A detector's boxes may pass the page's edge, and are cut there."""
    sure = (block for block in blocks if block.certainty >= min_confidence)
    cut = (block if block.confidence is None else clipped(block, width, height) for block in sure)
    return [block for block in cut if block.confidence is None or min(block.width, block.height) > 0]


def _score_flat(
    blocks: Sequence[Block],
    truth: Sequence[Block],
    width: float,
    height: float,
    layout: Layout | None,
    edges: EdgeImages | None,
    left_out: bool,
) -> PageScores:
    renamed = in_default_labels(truth)
    return PageScores(
        {name: score for name, score in bcubed(blocks, truth, layout, edges).items() if score.measurable},
        correspondence(blocks, truth, width, height, layout),
        label_areas(blocks, truth, width, height),
        left_out,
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
