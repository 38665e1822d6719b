from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires, user_of
from jobs import recovery
from jobs.models import Job, State
from jobs.stored_messages import in_readers_language
from pageseg.errors import InputError
from repository.visible_jobs import pages_of, visible_jobs


@requires(Action.MANAGE_OWN_ACCOUNT)
def job(request: HttpRequest, job_id: UUID) -> HttpResponse:
    shown = _find(request, job_id)
    if shown.state == State.DONE and "url" in shown.result:
        for notice in shown.result.get("notices", ())[:3]:
            messages.warning(request, in_readers_language(notice))
        return redirect(shown.result["url"])
    return render(request, "jobs/job.html", {"job": shown, "capture": pages_of(request.user, [shown])[0]})


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_POST
def retry(request: HttpRequest, job_id: UUID) -> HttpResponse:
    failed = _find(request, job_id)
    try:
        recovery.retry(user_of(request), failed)
    except InputError as error:
        messages.info(request, str(error))
    return redirect(failed)


@requires(Action.OPERATE)
@require_POST
def retry_failed(request: HttpRequest, job_id: UUID | None = None) -> HttpResponse:
    """One failed job, or all."""
    try:
        count = recovery.retry(user_of(request), _find(request, job_id) if job_id else None)
    except InputError as error:
        messages.info(request, str(error))
    else:
        message = ngettext("%(count)d job will run again.", "%(count)d jobs will run again.", count)
        messages.success(request, message % {"count": count})
    return redirect("manage-queues")


@requires(Action.OPERATE)
@require_POST
def dismiss_failed(request: HttpRequest, job_id: UUID | None = None) -> HttpResponse:
    """One failed job, or all."""
    try:
        count = recovery.dismiss(user_of(request), _find(request, job_id) if job_id else None)
    except InputError as error:
        messages.info(request, str(error))
    else:
        message = ngettext("%(count)d job is dismissed.", "%(count)d jobs are dismissed.", count)
        messages.success(request, message % {"count": count})
    return redirect("manage-queues")


def _find(request: HttpRequest, job_id: UUID) -> Job:
    return get_object_or_404(visible_jobs(request.user), pk=job_id)
