from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.audit_log import find_entries, lines_of
from accounts.audit_vocabulary import CHANGES
from accounts.permissions import Action, requires

_LONGEST_ADDRESS = 8000


@requires(Action.MANAGE_PEOPLE)
def audit_log(request: HttpRequest) -> HttpResponse:
    query, person, action = (request.GET.get(name, "").strip()[:_LONGEST_ADDRESS] for name in ("q", "person", "change"))
    shown = Paginator(find_entries(query, person, action), 50).get_page(request.GET.get("page"))
    context = {
        "entries": shown,
        "lines": lines_of(shown),
        "query": query,
        "person": person,
        "action": action,
        "changes": sorted((str(change.title), name) for name, change in CHANGES.items()),
    }
    return render(request, "accounts/audit_log.html", context)
