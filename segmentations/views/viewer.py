"""The viewer on a capture's page: one or two segmentations over the screenshot, chosen by the address."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.permissions import Action, requires
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.rules import MOST_LEVELS
from repository.ids import parse_id
from repository.models import Capture
from repository.visibility import capture_or_404
from segmentations.best.best_read import is_pending, stored_best
from segmentations.best.methods import MAJORITY, METHODS
from segmentations.block_contents import contents_of
from segmentations.models import Best, Kind, Segmentation
from segmentations.overlays import Shape, in_tree_order, labels_by_slug, shapes_of
from segmentations.succession import same_line
from segmentations.truth import Source, Sources, sources_of_one
from segmentations.visibility import look_at_blocks, visible_segmentations

_MOST_LISTED = 500


@dataclass(frozen=True)
class Consensus:
    title: str
    best: Best
    pending: bool

    @property
    def percent(self) -> int:
        return round(self.best.coverage * 100)


@dataclass(frozen=True)
class Pane:
    """`key` is what the address calls it: a method, or a segmentation's id."""

    key: str
    title: str
    shapes: list[Shape]
    consensus: Consensus | None = None
    segmentation: Segmentation | None = None
    deepest: int | None = None
    """The last level that shows, or None for all."""

    @property
    def assisted_by(self) -> list[str]:
        work = self.consensus.best if self.consensus else self.segmentation
        return work.assisted_by if work else []

    @property
    def shown(self) -> list[Shape]:
        return in_tree_order([shape for shape in self.shapes if self.deepest is None or shape.level <= self.deepest])


def pane_context(request: HttpRequest, panes: list[Pane]) -> dict[str, Any]:
    """The panes down to the level that the address asks for, and the levels that it may ask for."""
    depth = max((shape.level for pane in panes for shape in pane.shapes), default=1)
    outer_levels = range(1, min(depth, MOST_LEVELS))
    deepest = next((level for level in outer_levels if str(level) == request.GET.get("levels")), None)
    return {"panes": [replace(pane, deepest=deepest) for pane in panes], "outer_levels": outer_levels}


def viewer_context(request: HttpRequest, capture: Capture) -> dict[str, Any]:
    blind = not look_at_blocks(request.user, capture.page_id)
    visible = visible_segmentations(request.user).filter(capture=capture).select_related("author")
    # What was replaced or set aside may be alone at its granularity.
    offered = visible.filter(Q(is_current=True) | Q(pk=parse_id(request.GET.get("show", ""))))
    counts = offered.values_list("granularity").annotate(count=Count("pk", filter=Q(is_current=True)))
    levels = dict(counts.order_by("granularity"))
    context: dict[str, Any] = {"capture": capture, "levels": levels, "blind": blind}
    if not levels:
        return context
    asked = request.GET.get("granularity", "")
    granularity = next((level for level in levels if str(level) == asked), None)
    sources = Sources() if blind else sources_of_one(capture, granularity)
    leading = sources.truth or next(iter(sources.stand_ins), None)
    if granularity is None:
        granularity = leading.granularity if leading else max(levels, key=levels.__getitem__)
    at_level = visible.filter(granularity=granularity)
    listed = list(offered.filter(granularity=granularity).defer("blocks", "warnings")[:_MOST_LISTED])
    if not listed:
        # The last of them was withdrawn this moment.
        return {**context, "levels": {}}
    listed.sort(key=lambda each: (each.kind != Kind.REFERENCE, each.kind, -(each.score or 0), each.title))
    has_votes = not blind and any(each.kind == Kind.MANUAL and each.is_current for each in listed)
    bests = {name: stored_best(capture, granularity, name) for name in METHODS} if has_votes else {}
    methods = {name: Consensus(str(METHODS[name].title), best, is_pending(best)) for name, best in bests.items()}
    labels = labels_by_slug()

    def pane(key: str) -> Pane | None:
        if key in methods:
            return Pane(key, methods[key].title, shapes_of(bests[key].blocks, labels), consensus=methods[key])
        segmentation_id = parse_id(key)
        segmentation = at_level.filter(pk=segmentation_id).first() if segmentation_id else None
        if segmentation is None:
            return None
        shapes = shapes_of(_with_votes(segmentation, bests.get(MAJORITY)), labels)
        return Pane(key, segmentation.title, shapes, segmentation=segmentation)

    usual = [*([_key(leading)] if leading else []), *methods, str(listed[0].pk)]
    first = next(filter(None, map(pane, [request.GET.get("show", ""), *usual])), None)
    if first is None:
        return {**context, "levels": {}}
    truth = sources.truth
    if truth and not truth.reference_id and not (truth.name in bests and bests[truth.name].blocks):
        truth = None
    panes = [each for each in (first, pane(request.GET.get("compare", ""))) if each]
    shown = first.segmentation
    return {
        **context,
        "granularity": granularity,
        "methods": methods,
        "truth_key": _key(truth) if truth else None,
        "is_left_out": sources.is_left_out,
        "segmentations": [each for each in listed if each.is_current],
        **pane_context(request, panes),
        "revisions": same_line(shown).defer("blocks").order_by("-revision")[:20] if shown else (),
        "pending": any(method.pending for method in methods.values()),
    }


@requires(Action.READ)
def viewer(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    """The viewer alone, which the page fetches to stay current."""
    return render(
        request, "segmentations/viewer.html", viewer_context(request, capture_or_404(request.user, capture_id))
    )


@requires(Action.READ)
def content(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    """What one block of the viewer's first pane holds."""
    capture = capture_or_404(request.user, capture_id)
    blocks: dict[str, Block] = {
        str(shape.number): shape.block
        for pane in viewer_context(request, capture).get("panes", [])[:1]
        for shape in pane.shapes
    }
    if request.GET.get("block") not in blocks:
        raise InputError(_("There is no such block. Reload the page."))
    held = contents_of(capture, list(blocks.values()), only=list(blocks).index(request.GET["block"]))
    return render(request, "segmentations/block_content.html", {"content": held[0] if held else None})


def _key(source: Source) -> str:
    return str(source.reference_id or source.name)


def _with_votes(segmentation: Segmentation, majority: Best | None) -> list[dict[str, Any]]:
    votes = majority.votes.get(str(segmentation.pk)) if majority else None
    if votes is None:
        return segmentation.blocks
    pairs = zip(segmentation.blocks, votes, strict=True)
    return [{**block, "geometric_score": drew, "semantic_score": agreed} for block, (drew, agreed) in pairs]
