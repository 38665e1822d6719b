"""Pages that are left out or reported as broken have no ground truth, in any version of the campaign's view."""

from django.db.models import Exists, OuterRef, Q

from campaigns.models import Stage, Task
from repository.versions import versions_of
from segmentations.signals import truth_changed

STAGES = (Stage.BROKEN, Stage.LEFT_OUT)


def left_out_captures() -> Q:
    view = {"capture__device": OuterRef("device"), "capture__dark": OuterRef("dark")}
    return Q(Exists(Task.objects.filter(page=OuterRef("page"), stage__in=STAGES, **view)))


def announce(task: Task) -> None:
    """Call when it enters or leaves those stages."""
    for capture in versions_of(task.capture).select_related("page"):
        truth_changed.send(Task, capture=capture)
