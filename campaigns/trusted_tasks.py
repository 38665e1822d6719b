"""Keeping tasks on versions that are trusted, when a sender is suspended or reinstated."""

from typing import Any
from uuid import UUID

from campaigns.enrolment import on_capture_changed
from campaigns.locks import locked
from campaigns.models import Campaign, Stage, Task
from campaigns.task_stage import judge
from repository.models import Collection
from segmentations.worked_versions import captures_to_segment


def on_trust_changed(collection: Collection, page_ids: list[UUID], **_: Any) -> None:
    """A task that people have begun stays where it is, unless they may no longer see that version."""
    if not Campaign.objects.filter(collection=collection).exists():
        return
    tasks = Task.objects.filter(page__in=page_ids)
    for task in locked(tasks):
        best = captures_to_segment([task.page_id], task.campaign.granularity).get(task.page_id)
        if best is None:
            task.delete()
        elif task.capture.is_hidden or (best.trust < task.capture.trust and _is_unused(task)):
            task.capture = best
            judge(task)
    returned = set(page_ids) - set(tasks.values_list("page", flat=True))
    for capture in captures_to_segment(returned).values():
        on_capture_changed(capture)


def _is_unused(task: Task) -> bool:
    is_held = task.turns.filter(expires_at__isnull=False).exists()
    return not task.done and task.stage in (Stage.OPEN, Stage.BROKEN) and not is_held
