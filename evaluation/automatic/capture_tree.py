"""A segmenter's tree of a stored capture. For a large page, it raises `NotReady` until its job is done."""

from typing import Any

from evaluation.automatic.choices import Choice
from evaluation.automatic.segmenter_run import check_layout, layout_of
from pageseg.segmenters import segment_tree, vips
from repository.models import Capture
from repository.page_work import PageWork

Nodes = list[dict[str, Any]]


def tree_of(capture: Capture, choice: Choice) -> Nodes:
    """By MoB's segmenter or VIPS. Each block has a `parent` and `granularities`, so one answer serves them all."""
    check_layout(capture)
    return labelled_tree.answer(("layout",), capture, choice=choice.to_json() | {"granularity": 0})


@PageWork
def labelled_tree(capture: Capture, choice: dict[str, Any]) -> Nodes:
    layout, model = layout_of(capture), Choice(**choice).model
    return segment_tree(layout, model).to_json() if model else vips.tree_with_cuts(layout)
