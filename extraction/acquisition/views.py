from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest

from extraction.acquisition.models import Acquisition
from extraction.runs.visibility import visible_rows
from pageseg.mining.acquisition import read_ontology

_ROWS_SHOWN = 20


def shown_results(request: HttpRequest, run: Acquisition) -> dict[str, Any]:
    pieces, rows = read_ontology(run.ontology).pieces, visible_rows(request.user, run)
    shown = Paginator(rows, _ROWS_SHOWN).get_page(request.GET.get("page"))
    if not (lines := [(row, [(piece, row.evidence.get(name)) for name, piece in pieces.items()]) for row in shown]):
        return {}
    return {
        "pieces": list(pieces),
        "shown": shown,
        "lines": lines,
        "page_count": rows.filter(Q(item=None) | Q(item=1)).count(),
        "has_items": any(row.item for row in shown),
    }
