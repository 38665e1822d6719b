"""The four uses, as tabs of a capture."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.permissions import Action, requires
from evaluation.automatic.side_by_side import change_rows
from evaluation.automatic.uses import editable, other_versions, segmented
from pageseg.errors import InputError
from pageseg.geometry import Block
from repository.models import Capture
from segmentations.overlays import labels_by_slug, shapes_of
from segmentations.visibility import capture_with_blocks_or_404

Context = dict[str, Any]

_OUTCOMES = {
    "renamed": _("Its div takes the tag"),
    "wrapped": _("A new element holds it"),
    "present": _("It has the element already"),
    "left": _("Left as it is, to keep the look"),
}


def _tab(use: Callable[[HttpRequest, Capture], Context | HttpResponse]) -> Callable[..., HttpResponse]:
    """A view that shows the use's context, or its refusal, in the template of the same name, or sends its answer."""

    @requires(Action.READ)
    def view(request: HttpRequest, capture_id: UUID) -> HttpResponse:
        capture = capture_with_blocks_or_404(request.user, capture_id)
        try:
            context = use(request, capture)
        except InputError as error:
            context = {"problem": str(error)}
        if isinstance(context, HttpResponse):
            return context
        return render(request, f"automatic/{use.__name__}.html", {"capture": capture, "is_use": True, **context})

    return view


@_tab
def importance(request: HttpRequest, capture: Capture) -> Context:
    page = segmented(capture, nested=False)
    ranked = page.ranked()
    shapes = shapes_of(entry.block for entry in ranked)
    return {"segmented": page, "shapes": shapes, "rows": list(zip(shapes, ranked, strict=True))}


@_tab
def changes(request: HttpRequest, capture: Capture) -> Context:
    if not (others := other_versions(capture)):
        return {}
    other = next((each for each in others if str(each.pk) == request.GET.get("with")), others[0])
    pages = {each.pk: segmented(each) for each in (capture, other)}
    old, new = (pages[key] for key in sorted(pages))
    result = new.changes_since(old)
    return {
        "segmented": pages[capture.pk],
        "others": sorted(others, key=lambda each: each.pk, reverse=True),
        "other": other,
        "old": old.capture,
        "new": new.capture,
        "diff": result,
        "rows": change_rows(result, old.capture, new.capture),
    }


@_tab
def html5(request: HttpRequest, capture: Capture) -> Context:
    page = editable(capture)
    report, _html = page.migrated()
    drawn = zip(shapes_of(map(Block.from_json, report["steps"])), report["steps"], strict=True)
    rows = [
        (replace(shape, label=f"<{step['element']}>"), step["outcome"], _OUTCOMES[step["outcome"]])
        for shape, step in drawn
    ]
    shapes = [shape for shape, outcome, _text in rows if outcome != "left"]
    return {"segmented": page, "shapes": shapes, "rows": rows, "has_new_doctype": report["has_new_doctype"]}


@_tab
def hiding(request: HttpRequest, capture: Capture) -> Context | HttpResponse:
    page = editable(capture)
    counts, labels = Counter(block.label for block in page.blocks if block.label), labels_by_slug()
    asked = request.GET.getlist("label") if "sent" in request.GET else ["ad"]
    chosen, blank = [slug for slug in counts if slug in asked], "blank" in request.GET
    query = urlencode({"label": chosen, "blank": blank}, doseq=True) if chosen else ""
    if chosen and "download" in request.GET:
        return redirect(f"{reverse('api:hide', args=[capture.pk])}?{query}&download=true")
    if chosen:
        page.prepare_without(chosen, blank)
    return {
        "segmented": page,
        "options": [(slug, labels.get(slug, slug), count, slug in chosen) for slug, count in sorted(counts.items())],
        "blank": blank,
        "query": query,
        "lacks_a_label": "download" in request.GET,
        "shapes": shapes_of(page.blocks, labels),
    }
