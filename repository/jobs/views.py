from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires
from repository.jobs.models import Job, State
from repository.jobs.service import retry_jobs, visible_jobs


@requires(Action.MANAGE_OWN_ACCOUNT)
def job(request: HttpRequest, job_id: UUID) -> HttpResponse:
    shown = get_object_or_404(visible_jobs(request.user), pk=job_id)
    if shown.state == State.DONE and "url" in shown.result:
        return redirect(shown.result["url"])
    return render(request, "jobs/job.html", {"job": shown})


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_POST
def retry(request: HttpRequest, job_id: UUID) -> HttpResponse:
    failed = get_object_or_404(visible_jobs(request.user), pk=job_id)
    retry_jobs(Job.objects.filter(pk=failed.pk))
    return redirect(failed)
