"""The pages that import and export a collection."""

from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.permissions import Action, requires, user_of
from pageseg.errors import InputError
from repository.jobs.models import Job, State
from repository.jobs.service import visible_jobs
from repository.models import Collection
from repository.visibility import collection_or_404
from segmentations.exchange import jobs
from segmentations.exchange.exporting import ExportOptions
from segmentations.exchange.forms import ExportForm, ImportForm


@requires(Action.IMPORT_DATA_SET)
def import_page(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        return redirect(jobs.start_import(user_of(request), collection, form.cleaned_data["file"], form.options()))
    context = {"collection": collection, "form": form, "jobs": _own_jobs(request, collection, jobs.IMPORT)}
    return render(request, "exchange/import.html", {**context, "limit": settings.MOB_LIMITS.upload_bytes})


@requires(Action.IMPORT_DATA_SET)
def import_report(request: HttpRequest, job_id: UUID) -> HttpResponse:
    """Posting to the report of a dry run starts the import itself."""
    job = get_object_or_404(visible_jobs(request.user), pk=job_id, kind=jobs.IMPORT, state=State.DONE)
    if request.method == "POST":
        return redirect(jobs.confirm_import(user_of(request), job))
    context = {"collection": job.collection, "job": job, "report": job.result}
    return render(request, "exchange/report.html", {**context, "mapped_labels": job.result["mapped_labels"].items()})


@requires(Action.EXPORT_DATA_SET)
def export_page(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    form = ExportForm(request.POST) if request.method == "POST" else ExportForm()
    if form.is_valid():
        try:
            return redirect(jobs.start_export(user_of(request), collection, ExportOptions(**form.cleaned_data)))
        except InputError as error:
            form.add_error(None, str(error))
    context = {"collection": collection, "form": form, "jobs": _own_jobs(request, collection, jobs.EXPORT)}
    return render(request, "exchange/export.html", context)


def _own_jobs(request: HttpRequest, collection: Collection, kind: str) -> QuerySet[Job]:
    own = Job.objects.filter(kind=kind, collection=collection, owner=user_of(request))
    return own.order_by("-pk")[: jobs.MOST_KEPT_EXPORTS]
