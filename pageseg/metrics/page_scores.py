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
from pageseg.metrics.extended_bcubed import ELEMENT_TYPES, Score, bcubed
from pageseg.metrics.labels import LabelAreas, in_default_labels, label_areas

OVERALL = "overall"
_OVERALL_TYPES = ("pixels", "nodes", "chars")


def overall(by_type: Mapping[str, float]) -> float:
    """The mean over those of pixels, nodes and chars that a page has. It ranks algorithms and pages."""
    return fmean([by_type[name] for name in _OVERALL_TYPES if name in by_type] or [0])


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

    def figure(self, element_type: str, name: str = "f1") -> float | None:
        """The `precision`, `recall` or `f1` of an element type or of `OVERALL`."""
        figures = {key: getattr(score, name) for key, score in self.bcubed.items()}
        return overall(figures) if element_type == OVERALL else figures.get(element_type)

    def to_json(self) -> dict[str, Any]:
        return {
            **{name: score.to_json() for name, score in self.bcubed.items()},
            "correspondence": self.correspondence.to_json(),
            "label_areas": _areas_to_json(self.labels),
            **({"default_label_areas": _areas_to_json(self.default_labels)} if self.default_labels else {}),
            "left_out": self.left_out,
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> PageScores:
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
) -> PageScores:
    """`candidate` is None for a page that the algorithm left out."""
    blocks, renamed = candidate or (), in_default_labels(truth)
    return PageScores(
        {name: score for name, score in bcubed(blocks, truth, layout, edges).items() if score.measurable},
        correspondence(blocks, truth, width, height, layout),
        label_areas(blocks, truth, width, height),
        candidate is None,
        None if renamed == list(truth) else label_areas(blocks, renamed, width, height),
    )


def _areas_to_json(labels: Mapping[str, LabelAreas]) -> dict[str, list[float]]:
    return {label: list(astuple(areas)) for label, areas in labels.items()}


def _areas_from_json(data: Mapping[str, Sequence[float]]) -> dict[str, LabelAreas]:
    return {label: LabelAreas(*areas) for label, areas in data.items()}
