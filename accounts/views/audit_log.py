from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.audit import name_members
from accounts.models import AuditEntry
from accounts.permissions import Action, requires


@requires(Action.MANAGE_PEOPLE)
def audit_log(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:200]
    entries = AuditEntry.objects.select_related("actor").order_by("-pk")
    if query:
        entries = entries.filter(
            Q(action__icontains=query) | Q(target__icontains=query) | Q(actor__username__icontains=query)
        )
    shown = Paginator(entries, 50).get_page(request.GET.get("page"))
    name_members(shown)
    return render(request, "accounts/audit_log.html", {"entries": shown, "query": query})
