"""The admins' page of queues and failed jobs."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts import audit
from accounts.permissions import Action, requires, user_of
from mob.operations import health
from mob.operations.queues import queue_states
from repository.jobs.kinds import Queue
from repository.jobs.models import Job, State
from repository.jobs.service import retry_jobs
from repository.paging import slice_of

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
    context = {
        "parts": [(_PARTS[part], _STATES[state], state == "ok") for part, state in health.states().items()],
        "queues": [(state, _PURPOSES[state.name]) for state in queue_states()],
        "slice": slice_of(request, Job.objects.filter(state=State.FAILED).select_related("owner", "collection")),
    }
    return render(request, "operations/queues.html", context)


@requires(Action.OPERATE)
@require_POST
@transaction.atomic
def retry(request: HttpRequest, job_id: UUID | None = None) -> HttpResponse:
    """One failed job, or all."""
    count = retry_jobs(Job.objects.filter(pk=job_id) if job_id else Job.objects.all())
    audit.record(user_of(request), "job.retry", job_id or "all", count=count)
    message = ngettext("%(count)d job will run again.", "%(count)d jobs will run again.", count)
    messages.success(request, message % {"count": count})
    return redirect("manage-queues")
