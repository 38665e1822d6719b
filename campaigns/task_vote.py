"""The weighted vote on a task's page, taken in memory so that it never waits for a worker."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Stage, Task
from campaigns.models.campaigns import MOST_PEOPLE
from campaigns.reliability.crowds import stored_crowd
from pageseg.consensus.weighted import Crowd, Poll, Result, take_poll, vote
from pageseg.geometry import Block
from repository.models import Origin
from repository.versions import in_view
from segmentations.best.best_compute import voting
from segmentations.models import Segmentation
from segmentations.truth import approved


@dataclass(frozen=True)
class Count:
    capture_id: UUID
    poll: Poll
    crowd: Crowd
    result: Result


def votes_on(task: Task) -> QuerySet[Segmentation]:
    """On any version of the page in the task's view, oldest first.

    In the extension a narrow window makes another view. Whoever was handed the page has then still done it.
    """
    votes = voting().filter(capture__page=task.page_id, granularity=task.campaign.granularity)
    in_own_window = Q(capture__origin=Origin.EXTENSION, author__in=task.turns.values("user"))
    return votes.filter(in_view(task.capture.view, "capture__") | in_own_window).order_by("pk")


def reference_of(task: Task) -> Segmentation | None:
    return approved().filter(capture=task.capture_id, granularity=task.campaign.granularity).order_by("-pk").first()


def count_votes(task: Task) -> Count:
    """On the capture that most people drew on: the extension makes a new one where the live page has changed."""
    counted = votes_on(task).filter(in_view(task.capture.view, "capture__"))
    votes = list(counted.values_list("capture", "author", "blocks")[:MOST_PEOPLE])
    people = Counter(capture_id for capture_id, _, _ in votes)
    has_reference = task.stage in (Stage.APPROVED, Stage.GOLD)
    chosen = task.capture_id if has_reference else max([task.capture_id, *people], key=people.__getitem__)
    work = {
        str(author): [Block.from_json(block) for block in blocks]
        for capture_id, author, blocks in votes
        if capture_id == chosen
    }
    collection = task.campaign.collection
    poll = take_poll(work, collection.tolerance, nested=collection.nested_blocks, granularity=task.campaign.granularity)
    crowd = stored_crowd(task.campaign.collection_id, poll.people)
    return Count(chosen, poll, crowd, vote(poll, crowd))
