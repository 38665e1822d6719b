"""The admins' page of queues and failed jobs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.permissions import Action, requires
from jobs.failures import open_failures
from jobs.kinds import Queue
from mob.operations import health
from mob.operations.queues import queue_states
from repository.list_pages import slice_of
from repository.visible_jobs import pages_of

_PARTS = {"database": _("Database"), "files": _("File store"), "redis": "Redis", "workers": _("Workers")}
_STATES = {"ok": _("Working"), "down": _("Down"), "full": _("Full"), "missing": _("Missing"), "unknown": _("Unknown")}
_PURPOSES: dict[str, object] = {
    Queue.CONSENSUS: _("Best segmentations"),
    Queue.CAPTURES: _("Captures"),
    Queue.JOBS: _("Imports, exports and evaluations"),
    Queue.UPKEEP: _("Templates, search and agreement"),
}


@requires(Action.OPERATE)
def queues(request: HttpRequest) -> HttpResponse:
    failed = slice_of(request, open_failures().select_related("owner", "collection__owner"))
    context = {
        "parts": [(_PARTS[part], _STATES[state], state == "ok") for part, state in health.states().items()],
        "queues": [(state, _PURPOSES[state.name]) for state in queue_states()],
        "slice": failed,
        "job_pages": list(zip(failed.items, pages_of(request.user, failed.items), strict=True)),
    }
    return render(request, "operations/queues.html", context)
