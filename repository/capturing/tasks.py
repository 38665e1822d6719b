from typing import Any

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from pageseg.errors import InputError
from repository.capturing import ordering
from repository.capturing.controls import Controls
from repository.jobs.kinds import Queue, job_kind
from repository.jobs.models import Job
from repository.jobs.progress import Progress
from repository.models import Capture, Page, Status
from repository.pages import with_url
from repository.versions import in_view

STAGES = {
    "starting": _("Starting the browser"),
    "loading": _("Loading the page"),
    "scrolling": _("Scrolling through it"),
    "reading": _("Reading its layout"),
    "screenshot": _("Taking the screenshot and the archive"),
}


def _mark_failed(job: Job) -> None:
    unready = Capture.objects.filter(pk=job.arguments["capture_id"]).exclude(status=Status.READY)
    unready.update(status=Status.FAILED, reason=job.error)


@job_kind(ordering.CAPTURE_JOB, _("Capturing a page"), Queue.CAPTURES, on_failure=_mark_failed)
def capture_page(progress: Progress, capture_id: str, file_name: str = "page", **controls: Any) -> dict[str, str]:
    from repository.capturing.making import make

    def show(stage: str) -> None:
        progress.update(list(STAGES).index(stage), len(STAGES), str(STAGES[stage]))

    capture = Capture.objects.filter(pk=capture_id, page__taken_down=False).first()
    if capture is None:
        raise InputError(_("The page has been removed. Choose another page."))
    if not capture.is_ready:
        show("starting")
        make(capture, file_name, Controls.among(controls), show)
    return {"url": f"{capture.get_absolute_url()}edit/"}


@job_kind(ordering.FILL_JOB, _("Completing an imported page"), Queue.CAPTURES)
def fill_imported(progress: Progress, capture_id: str) -> None:
    from repository.capturing.making import fill_from_source

    capture = Capture.objects.filter(pk=capture_id).first()
    if capture and ordering.lacks_parts(capture):
        fill_from_source(capture)


@job_kind(ordering.LIST_JOB, _("Adding a list of pages"))
def add_list(
    progress: Progress, addresses: list[str], category_id: int | None, again: bool = True, **controls: Any
) -> dict[str, str]:
    job = progress.job
    assert job.collection is not None
    category = job.collection.categories.filter(pk=category_id).first() if category_id else None
    order = ordering.Order(
        job.owner, job.collection, category, Controls.among(controls), ordering.LIST_PRIORITY, joins_pending=True
    )
    # A second run of this job finds the captures of the first.
    is_enough = Q(created_at__gte=job.created_at) | (Q() if again else Q(status=Status.READY))
    for address in progress.track(addresses, len(addresses)):
        page = with_url(Page.objects.filter(collection=job.collection), address).first()
        if not (page and (page.taken_down or page.captures.filter(in_view(order.view), is_enough).exists())):
            ordering.order_address(order, address)
    return {"url": reverse("manage-captures")}
