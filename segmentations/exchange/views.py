"""The pages that import and export a collection."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from jobs.models import Job, State
from jobs.service import latest_job
from pageseg.errors import InputError
from repository import files
from repository.list_pages import slice_of
from repository.models import Collection
from repository.visibility import collection_or_404, visible_captures
from repository.visible_jobs import visible_jobs
from segmentations.exchange import jobs
from segmentations.exchange.collection_export import TEXT_FORMATS, ExportOptions
from segmentations.exchange.export_contents import export_file
from segmentations.exchange.forms import ExportForm, ImportForm, TextExportForm
from segmentations.exchange.job_files import loss_of
from segmentations.exchange.models import EXPORT, IMPORT, UNDO, Import, Stage
from segmentations.exchange.undo import imports_of, start_undo, undo_summary


@requires(Action.IMPORT_DATA_SET)
def import_page(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        upload, key = form.cleaned_data["file"], form.cleaned_data["key"]
        try:
            return redirect(jobs.start_import(user_of(request), collection, upload, form.options(), key))
        except (InputError, PermissionDenied) as error:
            form.add_error(None, str(error))
    context = {
        "collection": collection,
        "form": form,
        "jobs": _own_jobs(request, collection, IMPORT),
        "slice": slice_of(request, imports_of(collection)),
        "limit": settings.MOB_LIMITS.upload_bytes,
    }
    return render(request, "exchange/import.html", context)


@requires(Action.IMPORT_DATA_SET)
def import_report(request: HttpRequest, job_id: UUID) -> HttpResponse:
    """Posting to the report of a dry run starts the import itself."""
    job = get_object_or_404(visible_jobs(request.user), pk=job_id, kind=IMPORT, state=State.DONE)
    if request.method == "POST":
        try:
            return redirect(jobs.confirm_import(user_of(request), job))
        except (InputError, PermissionDenied) as error:
            messages.error(request, str(error))
            return redirect("import", job.result["collection"])
    source = Import.objects.filter(subject=job.subject).first()
    if source and source.stage in (Stage.UNDOING, Stage.UNDONE):
        return redirect(source)
    context = {"collection": job.collection, "job": job, "report": job.result, "loss": loss_of(job.subject)}
    return render(request, "exchange/report.html", {**context, "mapped_labels": job.result["mapped_labels"].items()})


@requires(Action.IMPORT_DATA_SET)
def undo_import(request: HttpRequest, import_id: UUID) -> HttpResponse:
    """Asks first, then shows the progress, and in the end what went and what stayed."""
    source = get_object_or_404(Import, pk=import_id)
    if request.method == "POST":
        try:
            start_undo(user_of(request), source)
        except InputError as error:
            messages.error(request, str(error))
        return redirect(source)
    job = latest_job(UNDO, source.pk) if source.stage == Stage.UNDOING else None
    summary = {} if job else undo_summary(source)
    kept = visible_captures(request.user).filter(pk__in=summary.get("kept", [])).select_related("page").order_by("pk")
    context = {"source": source, "state": source.state, "job": job, "summary": summary, "kept": kept}
    return render(request, "exchange/undo.html", context)


@requires(Action.EXPORT_DATA_SET)
def export_page(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    is_text = request.POST.get("format") in TEXT_FORMATS
    form = ExportForm(collection, request.POST if request.method == "POST" and not is_text else None)
    text_form = TextExportForm(request.POST if is_text else None, auto_id="text_%s")
    sent = text_form if is_text else form
    if sent.is_valid():
        with errors_shown_on(sent):
            options = ExportOptions(**sent.cleaned_data)
            return redirect(jobs.start_export(user_of(request), collection, options, clicked=True))
    exports = [(job, _refusal(request, job)) for job in _own_jobs(request, collection, EXPORT)]
    context = {"collection": collection, "form": form, "text_form": text_form, "exports": exports}
    return render(request, "exchange/export.html", context)


@requires(Action.EXPORT_DATA_SET)
def download_export(request: HttpRequest, job_id: UUID) -> HttpResponseBase:
    """One that no longer downloads leads back to the list, which says why."""
    job = get_object_or_404(visible_jobs(request.user), pk=job_id, kind=EXPORT, state=State.DONE)
    try:
        return files.serve(request, export_file(job, user_of(request)), "application/zip", job.result["name"])
    except InputError as error:
        messages.error(request, str(error))
        return redirect(job.result["url"])


def _refusal(request: HttpRequest, export: Job) -> str:
    if export.state == State.DONE:
        try:
            export_file(export, user_of(request))
        except InputError as error:
            return str(error)
    return ""


def _own_jobs(request: HttpRequest, collection: Collection, kind: str) -> QuerySet[Job]:
    own = Job.objects.filter(kind=kind, collection=collection, owner=user_of(request))
    return own.order_by("-pk")[: jobs.MOST_KEPT_EXPORTS]
