from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires, user_of
from extraction.runs.lifecycle import start_run
from extraction.runs.reading import changeable_or_404, run_or_404, runs_of
from extraction.wrappers import changing, reading
from extraction.wrappers.forms import WrapperForm
from extraction.wrappers.models import StoredWrapper
from extraction.wrappers.presenting import shown_table
from pageseg.errors import InputError
from pageseg.mining.wrappers import schema_tree
from pageseg.mining.wrappers.table import PAGE, record_sets
from repository.list_pages import slice_of
from repository.visibility import collection_or_404

_PAGES_SHOWN = 10
_MISFITS_SHOWN = 20


@requires(Action.READ)
def wrappers(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    found = runs_of(StoredWrapper, request.user, collection)
    return render(request, "wrappers/list.html", {"collection": collection, "slice": slice_of(request, found)})


@requires(Action.EXTRACT)
def add_wrapper(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    form = WrapperForm(request.user, collection, request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            return redirect(changing.add_wrapper(user_of(request), collection, form.cleaned_data))
        except InputError as error:
            form.add_error(None, str(error))
    return render(request, "wrappers/add.html", {"collection": collection, "form": form})


@requires(Action.READ)
def wrapper(request: HttpRequest, wrapper_id: UUID) -> HttpResponse:
    stored = run_or_404(StoredWrapper, request.user, wrapper_id)
    context = {"collection": stored.collection, "run": stored, "may_change": stored.is_changeable_by(request.user)}
    # A page with a running job is fetched again and again, so it stays light.
    if stored.learned and (stored.job is None or stored.job.is_finished):
        sets, asked = record_sets(stored.edited), request.GET.get("records")
        table = reading.table_of(stored, asked if asked in (*sets, PAGE) else None)
        rows = reading.visible_rows(request.user, stored)
        shown = Paginator(rows.filter(error=""), _PAGES_SHOWN).get_page(request.GET.get("page"))
        context |= {
            "schema": schema_tree(stored.edited),
            "sets": sets,
            "records": table.records or PAGE,
            "shown": shown,
            "table": shown_table(stored, table, shown),
            "misfits": Paginator(rows.exclude(error=""), _MISFITS_SHOWN).page(1),
        }
    return render(request, "wrappers/wrapper.html", context)


@requires(Action.EXTRACT)
@require_POST
def edit_field(request: HttpRequest, wrapper_id: UUID) -> HttpResponse:
    stored = changeable_or_404(StoredWrapper, request.user, wrapper_id)
    field, change = request.POST.get("field", ""), request.POST.get("change")
    try:
        if change == "drop":
            changing.edit_wrapper(stored, drop=[field])
        elif change == "restore":
            changing.edit_wrapper(stored, restore=[field])
        else:
            changing.edit_wrapper(stored, rename={field: request.POST.get("name", "")})
        messages.success(request, _("The field was changed."))
    except InputError as error:
        messages.error(request, str(error))
    return redirect(f"{stored.get_absolute_url()}?{request.GET.urlencode()}")


@requires(Action.EXTRACT)
@require_POST
def apply_wrapper(request: HttpRequest, wrapper_id: UUID) -> HttpResponse:
    stored = changeable_or_404(StoredWrapper, request.user, wrapper_id)
    start_run(stored, changing.JOB, user_of(request))
    return redirect(stored)


@requires(Action.EXTRACT)
@require_POST
def delete_wrapper(request: HttpRequest, wrapper_id: UUID) -> HttpResponse:
    stored = changeable_or_404(StoredWrapper, request.user, wrapper_id)
    stored.delete()
    return redirect("wrappers", stored.collection.slug)
