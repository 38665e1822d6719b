"""Telling whether a run's algorithm helped to draw the ground truth that it is scored against."""

from collections.abc import Collection

from evaluation.models import Run
from pageseg.assistance import is_among


def assisted(run: Run, names: Collection[str]) -> bool:
    """`names` is the `assisted_by` of one page's truth."""
    return bool(names) and any(is_among(name, names) for name in run.known_names)
