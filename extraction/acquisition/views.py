from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires, user_of
from extraction.acquisition import reading, starting
from extraction.acquisition.forms import AcquisitionForm
from extraction.acquisition.models import Acquisition
from extraction.runs.reading import changeable_or_404, run_or_404, runs_of
from pageseg.errors import InputError
from repository.ids import parse_id
from repository.list_pages import slice_of
from repository.visibility import collection_or_404

_PAGES_SHOWN = 20


@requires(Action.READ)
def acquisitions(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    found = runs_of(Acquisition, request.user, collection)
    return render(request, "acquisition/list.html", {"collection": collection, "slice": slice_of(request, found)})


@requires(Action.EXTRACT)
def add_acquisition(request: HttpRequest, slug: str) -> HttpResponse:
    """The form starts from an example, or from what an earlier acquisition was asked."""
    collection = collection_or_404(request.user, slug)
    form = AcquisitionForm(request.user, collection, request.POST or None, request.FILES or None)
    examples = starting.example_ontologies()
    if earlier_id := parse_id(request.GET.get("like", "")):
        earlier = run_or_404(Acquisition, request.user, earlier_id)
        form.initial = {"name": earlier.name, "ontology": earlier.ontology, "strategy": earlier.strategy}
        form.initial |= earlier.selection
        if journey := earlier.journey:
            form.initial |= journey | {"hosts": " ".join(journey["hosts"])}
    elif (example := request.GET.get("example", "book")) in examples:
        form.initial = {"name": example, "ontology": examples[example]}
    if form.is_valid():
        try:
            return redirect(starting.add_acquisition(user_of(request), collection, form.cleaned_data))
        except InputError as error:
            form.add_error(None, str(error))
    return render(request, "acquisition/add.html", {"collection": collection, "form": form, "examples": examples})


@requires(Action.READ)
def acquisition(request: HttpRequest, acquisition_id: UUID) -> HttpResponse:
    from pageseg.mining.acquisition import read_ontology

    run = run_or_404(Acquisition, request.user, acquisition_id)
    context = {"collection": run.collection, "run": run, "may_change": run.is_changeable_by(request.user)}
    if run.job is None or run.job.is_finished:
        pieces = list(read_ontology(run.ontology).pieces)
        rows = reading.visible_rows(request.user, run).select_related("capture__page")
        shown = Paginator(rows, _PAGES_SHOWN).get_page(request.GET.get("page"))
        lines = [(row, [row.evidence.get(piece) for piece in pieces]) for row in shown]
        context |= {"pieces": pieces, "shown": shown, "lines": lines}
    return render(request, "acquisition/acquisition.html", context)


@requires(Action.EXTRACT)
@require_POST
def delete_acquisition(request: HttpRequest, acquisition_id: UUID) -> HttpResponse:
    run = changeable_or_404(Acquisition, request.user, acquisition_id)
    run.delete()
    return redirect("acquisitions", run.collection.slug)
