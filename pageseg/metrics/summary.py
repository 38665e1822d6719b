"""An algorithm's figures over many pages. Pages that it left out count as 0."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any, TypeVar

from pageseg.default_labels import DEFAULT_LABELS
from pageseg.metrics.average_precision import BoxPrecision, box_precision
from pageseg.metrics.estimates import Estimate, PairedComparison, compare_paired, estimate
from pageseg.metrics.extended_bcubed import ELEMENT_TYPES, Score
from pageseg.metrics.labels import LabelAreas, label_scores, pooled
from pageseg.metrics.page_scores import OUTCOMES, OVERALL, PageScores
from pageseg.metrics.tree_levels import LEVEL_MEASURES

MEASURES = (OVERALL, *ELEMENT_TYPES)
FIGURES = ("precision", "recall", "f1")

Page = TypeVar("Page", bound=Hashable)


@dataclass(frozen=True)
class Summary:
    pages: int
    left_out: int
    means: Mapping[str, Mapping[str, Estimate]]
    """By measure and figure, over the pages that have that measure."""
    correspondence: Estimate
    outcomes: Mapping[str, int]
    """The blocks of all pages, by their outcome in block correspondence."""
    text_coverage: float | None
    labels: Mapping[str, Score]
    """Empty unless both the truth and the algorithm give labels."""
    all_labels: Score | None
    levels: Sequence[Summary] = ()
    """Against trees, the figures at each level, over the pages whose truth has it."""
    boxes: BoxPrecision | None = None
    """COCO's average precision. None in a level, and where any page was scored before MoB gave it."""

    @property
    def map(self) -> float | None:
        return self.boxes.map if self.boxes else None

    def to_json(self) -> dict[str, Any]:
        return {
            **{name: value for name, value in asdict(self).items() if name not in ("levels", "boxes")},
            **({"levels": [level.to_json() for level in self.levels]} if self.levels else {}),
            **({"boxes": self.boxes.to_json()} if self.boxes else {}),
            "labels": {label: score.to_json() for label, score in self.labels.items()},
            "all_labels": self.all_labels and self.all_labels.to_json(),
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> Summary:
        means, labels, all_labels = data["means"], data["labels"], data["all_labels"]
        return Summary(
            data["pages"],
            data["left_out"],
            {
                name: {figure: Estimate(**means[name][figure]) for figure in FIGURES}
                for name in (*MEASURES, *LEVEL_MEASURES)
                if name in means
            },
            Estimate(**data["correspondence"]),
            {outcome: data["outcomes"][outcome] for outcome in OUTCOMES},
            data["text_coverage"],
            {label: Score(labels[label]["precision"], labels[label]["recall"]) for label in sorted(labels)},
            all_labels and Score(all_labels["precision"], all_labels["recall"]),
            tuple(map(Summary.from_json, data.get("levels", ()))),
            BoxPrecision.from_json(data["boxes"]) if "boxes" in data else None,
        )


def summarise(pages: Sequence[PageScores]) -> Summary:
    means: dict[str, Mapping[str, Estimate]] = {}
    for measure in MEASURES:
        columns = {name: [page.figure(measure, name) for page in pages] for name in FIGURES}
        if any(value is not None for value in columns["f1"]):
            means[measure] = {
                name: estimate([value for value in column if value is not None]) for name, column in columns.items()
            }
    depths = range(max((len(page.levels) for page in pages), default=0))
    levels = tuple(summarise([page.levels[at] for page in pages if at < len(page.levels)]) for at in depths)
    means |= {measure: level.means[OVERALL] for measure, level in zip(LEVEL_MEASURES, levels, strict=False)}
    coverages = [page.correspondence.text_coverage for page in pages if page.correspondence.text_coverage is not None]
    labels = comparable_labels(pages)
    all_labels = pooled(areas for page in labels for areas in page.values())
    boxes = [page.boxes for page in pages if page.boxes]
    return Summary(
        len(pages),
        sum(page.left_out for page in pages),
        means,
        estimate([page.correspondence.score for page in pages]),
        {outcome: sum(getattr(page.correspondence, outcome) for page in pages) for outcome in OUTCOMES},
        fmean(coverages) if coverages else None,
        label_scores(labels) if all_labels.candidate else {},
        all_labels.score if all_labels.candidate else None,
        levels,
        box_precision(boxes) if len(boxes) == len(pages) else None,
    )


def level_measures(pages: Iterable[PageScores]) -> tuple[str, ...]:
    return LEVEL_MEASURES[: max((len(page.levels) for page in pages), default=0)]


def comparable_labels(pages: Sequence[PageScores]) -> list[Mapping[str, LabelAreas]]:
    """Each page's label areas. An algorithm that gives only MoB's default labels meets the truth in those terms."""
    given = {label for page in pages for label, areas in page.labels.items() if areas.candidate}
    if given.issubset(DEFAULT_LABELS):
        return [page.default_labels or page.labels for page in pages]
    return [page.labels for page in pages]


def compare(first: Mapping[Page, PageScores], second: Mapping[Page, PageScores]) -> dict[str, PairedComparison]:
    """The paired comparison of F1 by measure, on the pages on which both were scored."""
    comparisons = {}
    for measure in (*MEASURES, *level_measures(first.values())):
        figures = ((first[page].figure(measure), second[page].figure(measure)) for page in first if page in second)
        pairs = [(ours, theirs) for ours, theirs in figures if ours is not None and theirs is not None]
        if pairs:
            comparisons[measure] = compare_paired(*zip(*pairs, strict=True))
    return comparisons
