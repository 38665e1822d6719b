"""Pointing at the blocks to watch or to ignore."""

import json
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.permissions import Action, requires
from pageseg.errors import InputError
from pageseg.uses.block_marks import Mark
from pageseg.uses.mark_json import read_mark, write_mark
from repository.models import Capture
from segmentations.overlays import Shape, in_tree_order, shapes_of
from watches.baselines import baseline_of
from watches.focus_edit import MOST_OFFERED, change_marks, choices_in, offered_blocks
from watches.models import Watch
from watches.views.forms import sent_marks
from watches.views.lists import chosen_page, pages_of
from watches.visibility import watch_or_404
from watches.watch_settings import focus_of

_CHOICES = {"neither": gettext_lazy("Neither"), "watched": gettext_lazy("Watched"), "ignored": gettext_lazy("Ignored")}


@dataclass(frozen=True)
class Row:
    mark: Mark
    text: str
    choice: str
    stored_choice: str
    """Its button sends nothing, so that a form which was left open undoes no later choice."""
    shape: Shape | None = None

    @property
    def written(self) -> str:
        return json.dumps(write_mark(self.mark), separators=(",", ":"), ensure_ascii=False)


@requires(Action.CAPTURE)
def blocks(request: HttpRequest, watch_id: UUID) -> HttpResponse:
    watch = watch_or_404(request.user, watch_id)
    if not watch.is_in_sight:
        raise Http404
    sent, problem = sent_marks(request.POST), ""
    if request.method == "POST":
        try:
            change_marks(watch, sent, request.build_absolute_uri("/"))
        except InputError as error:
            problem = str(error)
        else:
            messages.success(request, _("The blocks are saved. They count from the next check."))
            return redirect(request.get_full_path())
    pages = pages_of(request, watch).order_by("pk")
    watched = chosen_page(request, watch) or pages.exclude(baseline=None).first() or pages.first()
    capture, finer = baseline_of(watched) if watched else None, "finer" in request.GET
    context = {"watch": watch, "capture": capture, "finer": finer, "problem": problem, "most": MOST_OFFERED}
    context |= _rows(watch, capture, finer, sent)
    return render(request, "watches/blocks.html", context, status=400 if problem else 200)


def _rows(watch: Watch, capture: Capture | None, finer: bool, sent: dict[Mark, str]) -> dict[str, Any]:
    stored = choices_in(focus_of(watch))
    offered: dict[str, Any] = (
        offered_blocks.answer(("layout",), capture, focus=watch.focus, finer=finer)
        if capture
        else {"blocks": [], "all": True}
    )

    def row(mark: Mark, text: str, shape: Shape | None = None) -> Row:
        stored_choice = stored.get(mark, "neither")
        return Row(mark, text, sent.get(mark, stored_choice), stored_choice, shape)

    entries = offered["blocks"]
    shapes = shapes_of(entry["block"] for entry in entries)
    rows = [
        row(read_mark(entries[shape.number - 1]["mark"]), entries[shape.number - 1]["text"], shape)
        for shape in in_tree_order(shapes)
    ]
    drawn = {each.mark for each in rows}
    undrawn = [row(mark, mark.text) for mark in stored if mark not in drawn]
    return {"shapes": shapes, "rows": [*undrawn, *rows], "choices": _CHOICES, "is_cut_short": not offered["all"]}
