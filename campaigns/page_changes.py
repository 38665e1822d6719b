"""What becomes of campaigns when pages are erased or moved. The collections, pages and captures are locked."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.enrolment import enrol
from campaigns.locks import locked
from campaigns.models import Campaign, Example, Report, StoredPoll, Task
from campaigns.reliability.crowd_refresh import request_learning
from campaigns.task_stage import judge
from repository.models import Capture, Collection
from repository.versions import in_view, main_view_first
from repository.visibility import is_shown


def on_captures_erasing(collection: Collection, capture_ids: list[UUID], page_ids: list[UUID], **_: Any) -> None:
    """Polls and examples go with their captures. The segmentations have gone already."""
    _drop(Task.objects.filter(page__in=page_ids))
    staying = Capture.objects.filter(pk__in=capture_ids).exclude(page__in=page_ids).values("page")
    for task in locked(Task.objects.filter(page__in=staying)):
        _keep_without(task, capture_ids)
    request_learning(collection.pk)


def on_pages_moved(page_ids: list[UUID], source: Collection, target: Collection, **_: Any) -> None:
    """A gold page arrives as an approved one, since the people of the target's campaign may have seen its answer."""
    _drop(Task.objects.filter(page__in=page_ids))
    StoredPoll.objects.filter(capture__page__in=page_ids).delete()
    Example.objects.filter(capture__page__in=page_ids).delete()
    for campaign in Campaign.objects.filter(collection=target, is_running=True).order_by("pk"):
        enrol(campaign, page_ids)
    for collection_id in sorted((source.pk, target.pk)):
        request_learning(collection_id)


def on_collection_closing(collection: Collection, **_: Any) -> None:
    Campaign.objects.filter(collection=collection).update(is_running=False)


def _drop(tasks: QuerySet[Task]) -> None:
    # Locked first, so that no lease is added between the deletion of the turns and that of the tasks.
    if ids := list(locked(tasks).values_list("pk", flat=True)):
        Task.objects.filter(pk__in=ids).delete()


def _keep_without(task: Task, erased: list[UUID]) -> None:
    """The page keeps its turns, and stays blind, as long as it has another capture."""
    if task.capture_id in erased:
        others = Capture.objects.filter(is_shown(), page=task.page_id)
        others = main_view_first(others.exclude(pk__in=erased))
        newest = others.filter(in_view(task.capture.view)).first() or others.first()
        if newest is None:
            task.delete()
            return
        task.capture = newest
        task.turns.exclude(report=Report.NONE).update(report=Report.ANSWERED, reason="")
    judge(task, rescore=True)
