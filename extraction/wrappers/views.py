from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires, user_of
from extraction.runs.run_start import start_run
from extraction.runs.visibility import changeable_or_404, visible_rows
from extraction.wrappers.models import StoredWrapper
from extraction.wrappers.shown_fields import TYPE_NAMES, shown_fields
from extraction.wrappers.shown_gaps import shown_gaps
from extraction.wrappers.shown_picture import shown_picture
from extraction.wrappers.shown_table import shown_table
from extraction.wrappers.wrapper_edit import Edit, edit_of
from pageseg.errors import InputError
from pageseg.mining.wrappers import schema_tree
from pageseg.mining.wrappers.data_keys import record_sets
from pageseg.mining.wrappers.field_names import LONGEST_NAME
from pageseg.mining.wrappers.pattern import PAGE, Kind
from pageseg.mining.wrappers.table import Table
from repository.ids import parse_id

_PAGES_SHOWN = 10
_MISFITS_SHOWN = 20


def shown_results(request: HttpRequest, stored: StoredWrapper) -> dict[str, Any]:
    if not stored.learned:
        return {}
    asked, fields = request.GET.get("records"), shown_fields(stored)
    table = Table(stored.edited, asked if asked in (*record_sets(stored.edited), PAGE) else None)
    rows = visible_rows(request.user, stored)
    fitting = rows.filter(error="").defer(None)
    shown = Paginator(fitting, _PAGES_SHOWN).get_page(request.GET.get("page"))
    return {
        "schema": schema_tree(stored.edited),
        "fields": fields,
        "named": next((line for line in fields.lines if line.key == request.GET.get("field")), None),
        "type_names": TYPE_NAMES,
        "longest_name": LONGEST_NAME,
        "records": table.records or PAGE,
        "shown": shown,
        "picture": shown_picture(fitting, parse_id(request.GET.get("capture", "")), next(iter(shown), None)),
        "table": shown_table(stored, table, list(shown)),
        "gaps": shown_gaps(stored, table, fitting, list(shown)),
        "misfits": Paginator(rows.exclude(error=""), _MISFITS_SHOWN).page(1),
    }


@requires(Action.EXTRACT)
@require_POST
def edit_fields(request: HttpRequest, wrapper_id: UUID) -> HttpResponse:
    """Leads back to the wrapper's page. A script gets a refusal as text, to show it where it was asked."""
    stored = changeable_or_404(StoredWrapper, request.user, wrapper_id)
    query = request.GET.copy()
    for name in ("field", "name", *(["records"] if request.POST.get("change") == "rows" else [])):
        query.pop(name, None)
    try:
        with edit_of(stored) as edit:
            _make_change(edit, request.POST)
    except InputError as error:
        if request.headers.get("X-Requested-With") == "fetch":
            return HttpResponseBadRequest(str(error), content_type="text/plain; charset=utf-8")
        messages.error(request, str(error))
        query.update(
            {name: request.POST[name][: 2 * LONGEST_NAME] for name in ("field", "name") if name in request.POST}
        )
    return redirect(f"{stored.get_absolute_url()}?{query.urlencode()}".rstrip("?"))


def _make_change(edit: Edit, form: QueryDict) -> None:
    change = form.get("change")
    if change == "keep-all":
        edit.keep_all()
    elif change == "rows":
        rows = form.get("records", "")
        edit.change(rows=PAGE if rows == PAGE else edit.present_names([rows])[0])
    elif "field" in form:
        _change_one(edit, form)
    else:
        _change_listed(edit, form)


def _change_one(edit: Edit, form: QueryDict) -> None:
    """From the name box. A set is no column, so to pick it only renames it."""
    change, name, field_type = form.get("change"), form.get("name", ""), form.get("type")
    (field,) = edit.present_names([form.get("field", "")])
    if field_type:
        edit.change(types={field: field_type})
    if change == "pick" and edit.wrapper.named_parts()[field][0].kind is Kind.FIELD:
        edit.pick({field: name})
    elif change == "drop":
        edit.change(drop=[field])
    elif change == "restore":
        edit.change(restore=[field])
    else:
        edit.change(rename={field: name})


def _change_listed(edit: Edit, form: QueryDict) -> None:
    """From the list of fields. A type's control is named `type:SHOWN:KEY`, so only those that were changed count."""
    change = form.get("change")
    controls = (name.split(":", 2) for name in form if name.startswith("type:") and name.count(":") > 1)
    types = {key: chosen for _type, shown, key in controls if (chosen := form.get(f"type:{shown}:{key}", "")) != shown}
    ticked = edit.present_names(key for value in form.getlist("ticked") for key in value.split("\n") if key)
    if change != "types" and not ticked:
        raise InputError(_("No field is ticked. Tick some first."))
    edit.change(
        types=dict(zip(edit.present_names(types), types.values(), strict=True)),
        keep=ticked if change == "keep" else None,
        drop=ticked if change == "drop" else (),
        restore=ticked if change == "restore" else (),
    )


@requires(Action.EXTRACT)
@require_POST
def apply_wrapper(request: HttpRequest, wrapper_id: UUID) -> HttpResponse:
    stored = changeable_or_404(StoredWrapper, request.user, wrapper_id)
    start_run(stored, user_of(request))
    return redirect(stored)
