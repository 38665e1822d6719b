"""A run's report, its pages, and its comparison with another run."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.permissions import Action, requires
from evaluation import run_display
from evaluation.leaderboard import board_of
from evaluation.models import Run
from evaluation.results import comparable_runs, pair_up
from evaluation.tables import worst_first
from evaluation.visibility import (
    finished_run_or_404,
    is_in_charge,
    visible_run_pages,
    visible_runs,
)
from repository.ids import parse_id

_WORST_SHOWN = 6


@requires(Action.READ)
def report(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = get_object_or_404(visible_runs(request.user), pk=run_id)
    context = {"in_charge": is_in_charge(request.user, run), "earlier": run_display.earlier_rows(run)}
    if run.f1 is None:
        return _show(request, run, "evaluation/run_progress.html", context)
    shown = visible_run_pages(request.user, run)
    scored = shown.filter(left_out=False).select_related("capture__page").order_by("f1", "pk")
    context |= {
        "worst": run_display.side_by_side(scored[:_WORST_SHOWN]),
        "others": comparable_runs(request.user, run).order_by("-pk")[:100],
    }
    return _show(request, run, "evaluation/report.html", context | run_display.report_context(run, shown))


@requires(Action.READ)
def pages(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = finished_run_or_404(request.user, run_id)
    shown = Paginator(worst_first(visible_run_pages(request.user, run)), 100).get_page(request.GET.get("page"))
    context = {"shown": shown, **run_display.pages_context(run, list(shown))}
    return _show(request, run, "evaluation/run_pages.html", context)


@requires(Action.READ)
def page(request: HttpRequest, run_id: UUID, capture_id: UUID) -> HttpResponse:
    run = finished_run_or_404(request.user, run_id)
    shown = get_object_or_404(visible_run_pages(request.user, run).select_related("capture__page"), capture=capture_id)
    return _show(request, run, "evaluation/run_page.html", run_display.page_context(shown))


@requires(Action.READ)
def comparison(request: HttpRequest, run_id: UUID) -> HttpResponse:
    pairing = pair_up(request.user, run_id, parse_id(request.GET.get("with", "")))
    return _show(request, pairing.run, "evaluation/comparison.html", run_display.comparison_context(pairing))


def _show(request: HttpRequest, run: Run, template: str, context: run_display.Context) -> HttpResponse:
    return render(request, template, {"run": run, "collection": run.collection, "board": board_of(run), **context})
