"""Keeping a collection's reliabilities current. It follows the majority, so uploads do no work for it."""

import time
from datetime import timedelta
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from campaigns.models import Learning, StoredPoll
from campaigns.reliability.crowds import store_crowd
from campaigns.reliability.polls import majorities, stored_polls, update_polls
from jobs.derived import Derived
from jobs.progress import batches
from pageseg.consensus.weighted import Crowd, Poll, learn, vote
from repository.models import Collection
from repository.models.collections import GroundTruth
from segmentations.best.best_compute import recompute_now
from segmentations.best.methods import MAJORITY
from segmentations.best.stale_marks import mark_stale
from segmentations.models import Best

# Learning reads the whole collection, so while uploads keep coming it takes at most a quarter of a worker.
_REST_PER_SECOND = 3


def request_learning(collection_id: int) -> None:
    Learning.objects.filter(pk=collection_id).update(requested=F("requested") + 1)


def on_best_computed(best: Best, **_: Any) -> None:
    if best.method == MAJORITY:
        request_learning(best.capture.page.collection_id)


def behind() -> QuerySet[Learning]:
    return Learning.objects.filter(counted__lt=F("requested"))


def _rested() -> QuerySet[Learning, int]:
    return behind().exclude(rests_until__gt=timezone.now()).values_list("pk", flat=True)


# Each learning takes up every poll that is missing.
LEARNING = Derived(
    "campaigns.learn_reliability", _rested, lambda _, collection_id: request_learning(collection_id), priority=1
)


def is_behind(collection_id: int) -> bool:
    """In the order in which an upload travels, so that none slips between the two questions."""
    uncounted = Best.objects.filter(due_at__isnull=False).values("pk")
    return majorities(collection_id).filter(pk__in=uncounted).exists() or behind().filter(pk=collection_id).exists()


def learn_collection(collection_id: int) -> None:
    """Safe to run twice, and on several workers at once."""
    learning = behind().select_related("collection").filter(pk=collection_id).first()
    if learning is None:
        return
    update_polls(learning.collection)
    start = time.thread_time()
    crowd = learn(stored_polls(collection_id))
    if store_crowd(collection_id, crowd, learning.requested):
        _mark_changed_bests(collection_id, crowd)
        rest = timedelta(seconds=int((time.thread_time() - start) * _REST_PER_SECOND))
        not_later = Learning.objects.filter(pk=collection_id, counted__lt=learning.requested)
        not_later.update(counted=learning.requested, rests_until=timezone.now() + rest)


def catch_up(collection: Collection) -> None:
    """Counts every upload so far, here and now."""
    Learning.objects.get_or_create(collection=collection)
    if is_behind(collection.pk):
        recompute_now(majorities(collection.pk))
        learn_collection(collection.pk)


def _mark_changed_bests(collection_id: int, crowd: Crowd) -> None:
    """New weights change few pages, and voting in memory is far cheaper than recomputing each."""
    weighted = Best.objects.filter(capture__page__collection=collection_id, method=GroundTruth.WEIGHTED)
    poll = StoredPoll.objects.filter(capture=OuterRef("capture"), granularity=OuterRef("granularity")).values("poll")
    for ids in batches(list(weighted.values_list("pk", flat=True))):
        rows = Best.objects.filter(pk__in=ids)
        changed = [
            pk
            for pk, due_at, blocks, data in rows.values_list("pk", "due_at", "blocks", Subquery(poll))
            # One that is stale may be half way through a vote with the old weights.
            if due_at or data is None or blocks != [each.to_json() for each in vote(Poll.from_json(data), crowd).best]
        ]
        for pk in changed:
            mark_stale(Best.objects.filter(pk=pk))
