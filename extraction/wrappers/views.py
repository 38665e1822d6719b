from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires, user_of
from extraction.runs.run_start import start_run
from extraction.runs.visibility import changeable_or_404, visible_rows
from extraction.wrappers.models import StoredWrapper
from extraction.wrappers.shown_table import shown_table
from extraction.wrappers.wrapper_edit import edit_wrapper
from pageseg.errors import InputError
from pageseg.mining.wrappers import schema_tree
from pageseg.mining.wrappers.table import PAGE, Table, chosen_records, record_sets

_PAGES_SHOWN = 10
_MISFITS_SHOWN = 20


def shown_results(request: HttpRequest, stored: StoredWrapper) -> dict[str, Any]:
    if not stored.learned:
        return {}
    sets, asked = record_sets(stored.edited), request.GET.get("records")
    table = Table(stored.edited, chosen_records(stored.edited, asked if asked in (*sets, PAGE) else None))
    rows = visible_rows(request.user, stored)
    shown = Paginator(rows.filter(error="").defer(None), _PAGES_SHOWN).get_page(request.GET.get("page"))
    return {
        "schema": schema_tree(stored.edited),
        "sets": sets,
        "records": table.records or PAGE,
        "shown": shown,
        "table": shown_table(stored, table, shown),
        "misfits": Paginator(rows.exclude(error=""), _MISFITS_SHOWN).page(1),
    }


@requires(Action.EXTRACT)
@require_POST
def edit_field(request: HttpRequest, wrapper_id: UUID) -> HttpResponse:
    stored = changeable_or_404(StoredWrapper, request.user, wrapper_id)
    field, change = request.POST.get("field", ""), request.POST.get("change")
    try:
        if change == "drop":
            edit_wrapper(stored, drop=[field])
        elif change == "restore":
            edit_wrapper(stored, restore=[field])
        else:
            edit_wrapper(stored, rename={field: request.POST.get("name", "")})
        messages.success(request, _("The field was changed."))
    except InputError as error:
        messages.error(request, str(error))
    return redirect(f"{stored.get_absolute_url()}?{request.GET.urlencode()}")


@requires(Action.EXTRACT)
@require_POST
def apply_wrapper(request: HttpRequest, wrapper_id: UUID) -> HttpResponse:
    stored = changeable_or_404(StoredWrapper, request.user, wrapper_id)
    start_run(stored, user_of(request))
    return redirect(stored)
