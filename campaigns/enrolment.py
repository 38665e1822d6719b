"""Giving each ready page of a campaign's collection its task."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from campaigns.locks import locked
from campaigns.models import Campaign, Lane, Stage, Task, Turn
from campaigns.task_stage import judge
from jobs.progress import Progress
from jobs.service import start_job
from repository.locks import lock_collections
from repository.models import Capture, Origin, Page, Status, Trust
from segmentations.models import Segmentation
from segmentations.worked_versions import captures_to_segment

ENROL = "campaigns.enrol"

_BATCH = 250


def start_enrolling(campaign: Campaign) -> None:
    """Call with the collection locked. Also applies changed settings.

    The first pages are there at once, and a job does the rest.
    """
    first = list(_ready_pages(campaign)[: _BATCH + 1])
    _enrol(campaign, first)
    if len(first) > _BATCH:
        arguments = {"campaign_id": str(campaign.pk)}
        start_job(ENROL, arguments, owner=campaign.owner, collection=campaign.collection, subject=campaign.pk)


def enrol_all(progress: Progress, campaign_id: str) -> None:
    if not (campaign := Campaign.objects.filter(pk=campaign_id).first()):
        return
    pages = list(_ready_pages(campaign))
    for start in range(0, len(pages), _BATCH):
        with transaction.atomic():
            lock_collections(campaign.collection_id)
            # Meanwhile the campaign may have changed or gone, and so may the pages.
            if not (current := Campaign.objects.filter(pk=campaign.pk).first()):
                return
            enrol(current, pages[start : start + _BATCH])
        progress.update(min(start + _BATCH, len(pages)), len(pages))


def enrol(campaign: Campaign, page_ids: list[UUID]) -> None:
    """Those that are ready and in its collection. Call with that locked."""
    _enrol(campaign, list(_ready_pages(campaign).filter(pk__in=page_ids)))


def on_capture_changed(capture: Capture, **_: Any) -> None:
    """A new page joins the running campaigns. One that nobody has worked on moves to a better picture of it."""
    for campaign in Campaign.objects.filter(collection__pages=capture.page_id, is_running=True):
        task = campaign.tasks.filter(page=capture.page_id).first()
        if task is None:
            _enrol(campaign, [capture.page_id])
        elif capture.screenshot and capture.origin != Origin.EXTENSION and _supersedes(capture, task.capture):
            unused = campaign.tasks.filter(pk=task.pk, done=0, stage__in=[Stage.OPEN, Stage.BROKEN])
            unused.exclude(turns__expires_at__isnull=False).update(capture=capture)


def _supersedes(new: Capture, old: Capture) -> bool:
    """A newer version does, and so does the page's main view where the task had to start on another."""
    if new.trust != Trust.LEADING:
        return False
    if new.view == old.view:
        return old.pk < new.pk
    return new.page.cover_id == new.pk


def _ready_pages(campaign: Campaign) -> QuerySet[Page, UUID]:
    pages = Page.objects.filter(collection=campaign.collection_id, cover__status=Status.READY)
    return pages.order_by("pk").values_list("pk", flat=True)


@transaction.atomic(savepoint=False)
def _enrol(campaign: Campaign, pages: list[UUID]) -> None:
    """Work that a page has already counts, so its task starts on the version that has it."""
    fewest, captures = campaign.quota.fewest, captures_to_segment(pages, campaign.granularity)
    new = (Task(campaign=campaign, page_id=page, capture=each, vacancies=fewest) for page, each in captures.items())
    Task.objects.bulk_create(new, ignore_conflicts=True)
    rows = Task.objects.filter(page__in=pages).values_list("pk", "campaign", "page")
    tasks = {pk: page for pk, campaign_id, page in rows if campaign_id == campaign.pk}
    touched = _touched(campaign, tasks)
    untouched = Task.objects.filter(pk__in=tasks.keys() - set(touched), stage=Stage.OPEN, done=0)
    untouched.exclude(lane=Lane.NONE).exclude(vacancies=fewest).update(vacancies=fewest)
    for task in locked(Task.objects.filter(pk__in=touched)):
        judge(task, is_joining=True)


def _touched(campaign: Campaign, tasks: dict[int, UUID]) -> Sequence[int]:
    work = Segmentation.objects.filter(capture__page__in=list(tasks.values()), granularity=campaign.granularity)
    worked_on = set(work.values_list("capture__page", flat=True))
    handed_out = set(Turn.objects.filter(task__in=list(tasks)).values_list("task", flat=True))
    return [pk for pk, page in tasks.items() if pk in handed_out or page in worked_on]
