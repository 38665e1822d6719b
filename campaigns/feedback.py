"""A person's blocks on a page, against its reference or its consensus."""

from dataclasses import dataclass

from accounts.models import User
from campaigns.models import Task
from campaigns.task_vote import count_votes, reference_of, votes_on
from pageseg.consensus.comparison import compare
from segmentations.models import Segmentation
from segmentations.overlays import Shape, labels_by_slug, shapes_of


@dataclass(frozen=True)
class Feedback:
    is_reference: bool
    own: list[Shape]
    truth: list[Shape]
    f1: float
    matched: int
    missed: list[Shape]
    extra: list[Shape]
    relabelled: list[tuple[Shape, Shape]]


def work_of(task: Task, user: User) -> Segmentation | None:
    """What counts, or else what was set aside."""
    aside = user.segmentations.filter(capture__page=task.page_id, granularity=task.campaign.granularity)
    return votes_on(task).filter(author=user).last() or aside.filter(is_set_aside=True).order_by("pk").last()


def feedback_on(task: Task, own: Segmentation) -> Feedback | None:
    """None while there is nothing to compare with, on the capture that they drew on."""
    if reference := reference_of(task):
        capture_id, truth = reference.capture_id, reference.as_blocks()
    else:
        count = count_votes(task)
        capture_id, truth = count.capture_id, tuple(voted.block for voted in count.result.best)
        if len(count.poll.people) < 2:
            return None
    if capture_id != own.capture_id:
        return None
    collection, labels = task.campaign.collection, labels_by_slug()
    comparison = compare(own.as_blocks(), truth, collection.tolerance, nested=collection.nested_blocks)
    ours, theirs = shapes_of(own.as_blocks(), labels), shapes_of(truth, labels)
    return Feedback(
        is_reference=reference is not None,
        own=ours,
        truth=theirs,
        f1=comparison.f1,
        matched=len(comparison.matched),
        missed=[theirs[index] for index in comparison.missed],
        extra=[ours[index] for index in comparison.extra],
        relabelled=[(ours[index], theirs[true]) for index, true in comparison.relabelled.items()],
    )
