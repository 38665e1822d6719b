from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from extraction.acquisition.models import Acquisition
from extraction.runs.visibility import visible_rows
from pageseg.mining.acquisition import read_ontology

_PAGES_SHOWN = 20


def shown_results(request: HttpRequest, run: Acquisition) -> dict[str, Any]:
    pieces = list(read_ontology(run.ontology).pieces)
    shown = Paginator(visible_rows(request.user, run), _PAGES_SHOWN).get_page(request.GET.get("page"))
    lines = [(row, [row.evidence.get(piece) for piece in pieces]) for row in shown]
    return {"pieces": pieces, "shown": shown, "lines": lines} if lines else {}
