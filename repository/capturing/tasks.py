from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from jobs.kinds import Queue, job_kind
from jobs.models import Job
from jobs.progress import Progress
from pageseg.errors import InputError
from repository.capturing import capture_order, expiry, list_jobs  # noqa: F401 - workers learn of the last two here
from repository.capturing.capture_make import fill_from_source, make
from repository.models import Capture, Status
from repository.page_batches import actor_of
from repository.rights import ensure_may_add, may_segment
from repository.versions import versions_of

STAGES = {
    "starting": _("Starting the browser"),
    "loading": _("Loading the page"),
    "scrolling": _("Scrolling through it"),
    "reading": _("Reading its layout"),
    "screenshot": _("Taking the screenshot and the archive"),
}


def _mark_failed(job: Job) -> None:
    unready = Capture.objects.filter(pk=job.arguments["capture_id"]).exclude(status=Status.READY)
    unready.update(status=Status.FAILED, reason=job.error, changed_at=timezone.now())


def _versions(job: Job) -> list[str]:
    """Adding an address again makes another capture of its page."""
    if (capture := Capture.objects.filter(pk=job.arguments["capture_id"]).first()) is None:
        return []
    versions = versions_of(capture).filter(source=capture.source)
    return [str(pk) for pk in versions.values_list("pk", flat=True)]


@job_kind(capture_order.CAPTURE_JOB, _("Capturing a page"), Queue.CAPTURES, _mark_failed, _versions)
def capture_page(progress: Progress, capture_id: str, **_asked: Any) -> dict[str, str]:
    def show(stage: str) -> None:
        progress.update(list(STAGES).index(stage), len(STAGES), str(STAGES[stage]))

    capture = Capture.objects.filter(pk=capture_id, page__taken_down=False).select_related("page__collection").first()
    if capture is None:
        raise InputError(_("The page has been removed. Choose another page."))
    if capture.status == Status.FAILED:
        # The job itself was queued again, which asks for no right to add.
        ensure_may_add(actor_of(progress.job), capture.page.collection)
    if not capture.is_ready:
        show("starting")
        if make(capture, progress.job, show):
            # The capture's own page has the note on the file's other pages.
            return {"url": capture.get_absolute_url()}
    owner = progress.job.owner
    opens_editor = owner and may_segment(owner, capture.page.collection)
    return {"url": capture.get_absolute_url() + ("edit/" if opens_editor else "")}


@job_kind(capture_order.FILL_JOB, _("Completing an imported page"), Queue.CAPTURES, same_subjects=_versions)
def fill_imported(progress: Progress, capture_id: str) -> None:
    capture = Capture.objects.filter(pk=capture_id).first()
    if capture and capture_order.lacks_parts(capture):
        fill_from_source(capture)
