from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from extraction.runs.kinds import RunKind
from extraction.runs.run_start import add_run
from extraction.runs.visibility import changeable_or_404, run_or_404, visible_runs
from repository.list_pages import slice_of
from repository.visibility import collection_or_404


@requires(Action.READ)
def list_page(request: HttpRequest, kind: RunKind, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    runs = visible_runs(kind.model, request.user).filter(collection=collection)
    return _page(request, kind, "list", collection=collection, slice=slice_of(request, runs))


@requires(Action.EXTRACT)
def add_page(request: HttpRequest, kind: RunKind, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    form = kind.form(request, collection)
    if form.is_valid():
        with errors_shown_on(form):
            return redirect(add_run(kind, user_of(request), collection, form.cleaned_data))
    return _page(request, kind, "add", collection=collection, form=form)


@requires(Action.READ)
def run_page(request: HttpRequest, kind: RunKind, **run_id: UUID) -> HttpResponse:
    run = run_or_404(kind.model, request.user, *run_id.values())
    # A page with a running job is fetched again and again, so it stays light.
    results = {} if run.is_under_way else kind.shown_results(request, run)
    may_change = run.is_changeable_by(request.user)
    return _page(request, kind, "run", collection=run.collection, run=run, may_change=may_change, **results)


@requires(Action.EXTRACT)
@require_POST
def delete_run(request: HttpRequest, kind: RunKind, **run_id: UUID) -> HttpResponse:
    run = changeable_or_404(kind.model, request.user, *run_id.values())
    run.delete()
    return redirect(f"{run.NAME}s", run.collection.slug)


def _page(request: HttpRequest, kind: RunKind, template: str, **context: object) -> HttpResponse:
    return render(request, f"{kind.model._meta.app_label}/{template}.html", context | {"kind": kind.model.NAME})


def page_routes(kind: RunKind) -> list[URLPattern]:
    name, given = kind.model.NAME, {"kind": kind}
    return [
        path(f"collections/<slug:slug>/{name}s/", list_page, given, f"{name}s"),
        path(f"collections/<slug:slug>/{name}s/new/", add_page, given, f"add-{name}"),
        path(f"{name}s/<uuid:{name}_id>/", run_page, given, name),
        path(f"{name}s/<uuid:{name}_id>/delete/", delete_run, given, f"delete-{name}"),
    ]
