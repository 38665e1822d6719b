"""A segmenter's tree over the screenshot, as a tab of a capture."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.permissions import Action, requires
from evaluation.automatic.capture_tree import Nodes, tree_of
from evaluation.automatic.forms import TreeForm
from pageseg.errors import InputError
from pageseg.nesting import levels
from segmentations.overlays import Shape, shapes_of
from segmentations.visibility import capture_with_blocks_or_404


@requires(Action.READ)
def tree(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_with_blocks_or_404(request.user, capture_id)
    form = TreeForm(request.user, request.GET)
    context: dict[str, Any] = {"capture": capture, "form": form}
    try:
        if form.is_valid():
            nodes = tree_of(capture, form.choice())
            shapes, holders = _shapes(nodes), {node["parent"] for node in nodes}
            rows = [(shape, node, shape.number - 1 in holders) for shape, node in zip(shapes, nodes, strict=True)]
            context |= {"shapes": shapes, "rows": rows}
    except InputError as error:
        context["problem"] = str(error)
    return render(request, "automatic/tree.html", context)


def _shapes(nodes: Nodes) -> list[Shape]:
    """A block may fill its parent, so the levels are the tree's own. An unfolded block has no tag to make room for."""
    level_of = levels([node["parent"] for node in nodes])
    return [
        replace(shape, level=level, inside=None, tags_above=0)
        for shape, level in zip(shapes_of(nodes), level_of, strict=True)
    ]
