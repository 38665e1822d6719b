"""A collection's leaderboard and runs, and starting and deleting a run."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from evaluation import runs as service
from evaluation.leaderboard import Board, board_of, boards, rank
from evaluation.run_display import board_context
from evaluation.run_form import RunForm
from evaluation.uploads import on_disk
from evaluation.visibility import ensure_in_charge, finished_run_or_404, finished_runs, visible_runs
from repository.list_pages import slice_of
from repository.visibility import collection_or_404


@requires(Action.READ)
def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    finished = finished_runs(request.user, collection)
    offered = boards(finished)
    asked = {name: request.GET.get(name) for name in ("release", "split", "granularity")}
    if asked["release"]:
        service.find_release(collection, asked["release"])
    board = next((each for each in offered if each.parameters == asked), offered[0] if offered else Board())
    standings = rank(finished, board)
    context = {
        "collection": collection,
        "boards": offered,
        "board": board,
        "edition": max((standing.run.edition or 0 for standing in standings), default=0),
        "is_pending": any(standing.run.is_pending for standing in standings),
        "unfinished": visible_runs(request.user)
        .filter(collection=collection, f1=None, truth_digest="")
        .order_by("-pk")[:5],
    }
    return render(request, "evaluation/leaderboard.html", context | board_context(standings))


@requires(Action.READ)
def runs(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    shown = slice_of(request, visible_runs(request.user).filter(collection=collection), 50)
    rows = [(run, board_of(run)) for run in shown.items]
    return render(request, "evaluation/runs.html", {"collection": collection, "slice": shown, "rows": rows})


@requires(Action.EVALUATE)
def add_run(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    initial = {name: request.GET[name] for name in ("release", "split", "granularity") if name in request.GET}
    form = RunForm(collection, request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        options = dict(form.cleaned_data)
        with errors_shown_on(form), on_disk(*options.pop("file")) as paths:
            return redirect(service.submit_results(user_of(request), collection, paths, clicked=True, **options))
    return render(request, "evaluation/add_run.html", {"collection": collection, "form": form})


@requires(Action.EVALUATE)
@require_POST
def score_again(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = finished_run_or_404(request.user, run_id)
    ensure_in_charge(request.user, run)
    return redirect(service.score_again(user_of(request), run, clicked=True))


@requires(Action.EVALUATE)
@require_POST
def delete_run(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = get_object_or_404(visible_runs(request.user), pk=run_id)
    ensure_in_charge(request.user, run)
    service.delete_run(user_of(request), run)
    messages.success(request, _("The run is deleted."))
    return redirect("evaluation", run.collection.slug)
