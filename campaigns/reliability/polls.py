"""A collection's polls. One is taken again when its majority was counted again, or its approved reference changed."""

from collections.abc import Iterator
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from campaigns.models import Outcome, StoredPoll, Turn
from jobs.progress import batches
from jobs.set_aside import set_aside_on_failure
from pageseg.consensus.weighted import Poll, take_poll
from pageseg.geometry import Block
from repository.locks import lock_captures
from repository.models import Capture, Collection
from segmentations.best.best_compute import voting
from segmentations.best.methods import MAJORITY
from segmentations.models import Best, Segmentation
from segmentations.truth import approved


def majorities(collection_id: int) -> QuerySet[Best]:
    """One for each capture and granularity that anybody has worked on."""
    return Best.objects.filter(capture__page__collection=collection_id, method=MAJORITY)


def update_polls(collection: Collection) -> None:
    same_work = {"capture": OuterRef("capture"), "granularity": OuterRef("granularity")}
    stored = StoredPoll.objects.filter(**same_work, majority_count=OuterRef("computed"))
    rows = majorities(collection.pk).values_list(
        "capture",
        "granularity",
        "computed",
        Subquery(approved().filter(**same_work).order_by("-pk").values("pk")[:1]),
        Exists(stored),
        Subquery(stored.values("reference")),
    )
    outdated = [row[:4] for row in rows if not row[4] or row[3] != row[5]]
    for batch in batches(outdated):
        polls = []
        for row in batch:
            with set_aside_on_failure(row[0]):
                polls.append(_taken(collection, *row))
        _store(collection, polls)
        # An outdated poll may hold votes that were withdrawn.
        for capture_id, granularity in {row[:2] for row in batch} - {(p.capture_id, p.granularity) for p in polls}:
            StoredPoll.objects.filter(capture=capture_id, granularity=granularity).delete()


def stored_polls(collection_id: int) -> Iterator[Poll]:
    rows = StoredPoll.objects.filter(capture__page__collection=collection_id)
    for ids in batches(list(rows.order_by("pk").values_list("pk", flat=True))):
        batch = StoredPoll.objects.filter(pk__in=ids).order_by("pk")
        yield from map(Poll.from_json, batch.values_list("poll", flat=True))


@transaction.atomic
def _store(collection: Collection, polls: list[StoredPoll]) -> None:
    """Without those whose capture has been erased or moved since its votes were read."""
    ids = lock_captures(Capture.objects.filter(pk__in=[poll.capture_id for poll in polls]))
    standing = set(Capture.objects.filter(pk__in=ids, page__collection=collection).values_list("pk", flat=True))
    StoredPoll.objects.bulk_create(
        [poll for poll in polls if poll.capture_id in standing],
        update_conflicts=True,
        unique_fields=["capture", "granularity"],
        update_fields=["majority_count", "reference", "poll"],
    )


def _stand_ins(reference: Segmentation) -> dict[str, list[Block]]:
    """For each withdrawn training page or check, as many of the true blocks as give no more than its score."""
    task = {"task__capture": reference.capture_id, "campaign__granularity": reference.granularity}
    withdrawn = Turn.objects.filter(**task, outcome=Outcome.WITHDRAWN, user__suspended=False)
    truth = [replace(block, label=None) for block in reference.as_blocks()]
    # A page on which nothing is drawn would teach nothing.
    stray = [Block(0, 0, 1, 1)]
    scores = ((user, f1) for user, f1 in withdrawn.values_list("user", "f1") if f1 is not None)
    return {str(user): truth[: int(len(truth) * f1 / (2 - f1))] or stray for user, f1 in scores}


def _taken(
    collection: Collection, capture_id: UUID, granularity: int, majority_count: int, reference_id: UUID | None
) -> StoredPoll:
    votes = voting().filter(capture=capture_id, granularity=granularity).values_list("author", "blocks")
    work = {str(author): [Block.from_json(block) for block in blocks] for author, blocks in votes}
    reference = approved().filter(pk=reference_id).first() if reference_id else None
    if reference:
        work = _stand_ins(reference) | work
    truth = reference.as_blocks() if reference else None
    poll = take_poll(work, collection.tolerance, truth, nested=collection.nested_blocks, granularity=granularity)
    return StoredPoll(
        capture_id=capture_id,
        granularity=granularity,
        majority_count=majority_count,
        reference=reference_id,
        poll=poll.to_json(),
    )
