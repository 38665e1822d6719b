"""Keeping withdrawn work from coming back with an old export, by a hash that tells nothing without that export."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import DELETED_ACCOUNTS, User
from pageseg.formats.records import BEST, MANUAL, REFERENCE, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from repository.models import Capture
from segmentations.exchange.models import WithdrawnWork
from segmentations.exchange.records import maker_name
from segmentations.models import Best, Kind, Segmentation

# While somebody is alone on a capture, its best segmentation and its ground truth are their work under another name.
_ANYBODY = ""


def on_work_withdrawing(segmentations: QuerySet[Segmentation], **_: Any) -> None:
    """That of a deleted account was noted while it still had its name."""
    _remember(segmentations.exclude(author__data_set=DELETED_ACCOUNTS))


def on_account_closed(user: User, keep_work: bool, former_name: str, **_: Any) -> None:
    if not keep_work:
        _remember(user.segmentations.all(), former_name)


def without_withdrawn(record: PageRecord) -> tuple[PageRecord, int]:
    """Also gives how many segmentations were withdrawn. Every export of MoB's names its captures."""
    if (capture_id := _capture_id(record)) is None:
        return record, 0
    digests = [_digests_of(capture_id, item) for item in record.segmentations]
    marked = set(WithdrawnWork.objects.filter(pk__in=set().union(*digests)).values_list("pk", flat=True))
    if not marked:
        return record, 0
    standing = _standing(capture_id)
    gone = []
    for item, own in zip(record.segmentations, digests, strict=True):
        # The same blocks may have been sent again, or be somebody else's too. Each person answers for one copy.
        telling = next((digest for digest in own if standing[digest] or digest in marked), None)
        if telling and not standing[telling]:
            gone.append(item)
        elif telling and item.kind == MANUAL:
            standing[telling].pop()
    # A best segmentation that has lost a source would be kept as a reference.
    voted = {item.granularity for item in gone if item.kind == MANUAL}
    kept = [item for item in record.segmentations if not (item.kind == BEST and item.granularity in voted)]
    staying = tuple(item for item in kept if item not in gone)
    return replace(record, segmentations=staying), sum(item in gone for item in kept)


def went_with_its_work(record: PageRecord) -> bool:
    """For a record that has lost work. A capture that a person sent is erased with it, since it may be private."""
    return not record.segmentations and not Capture.objects.filter(pk=UUID(record.capture)).exists()


def unnumbered(name: str) -> str:
    """An export numbers the second of two people with one name."""
    return re.sub(r"-\d+$", "", name)


def _remember(segmentations: QuerySet[Segmentation], author_name: str = "") -> None:
    rows = (WithdrawnWork(digest=digest) for digest in sorted(set(_digests_to_keep(segmentations, author_name))))
    WithdrawnWork.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)


def _digests_to_keep(segmentations: QuerySet[Segmentation], author_name: str) -> Iterator[str]:
    for each in segmentations.select_related("author").defer("warnings").iterator(100):
        names = (author_name or each.title, _ANYBODY) if each.kind == Kind.MANUAL else (each.name,)
        yield from (_digest(each.capture_id, name, each.granularity, each.as_blocks()) for name in names)
    votes = segmentations.filter(kind=Kind.MANUAL, is_current=True)
    levels = set(votes.values_list("capture", "granularity"))
    for best in Best.objects.filter(capture__in=votes.values("capture"), contributors=1).defer("votes").iterator(100):
        if (best.capture_id, best.granularity) in levels:
            yield _digest(best.capture_id, _ANYBODY, best.granularity, best.as_blocks())


def _standing(capture_id: UUID) -> defaultdict[str, set[int | None]]:
    """The authors of the work that is still there, by its digest."""
    authors: defaultdict[str, set[int | None]] = defaultdict(set)
    stored = Segmentation.objects.filter(capture=capture_id).exclude(author__suspended=True)
    for each in stored.select_related("author"):
        for name in (maker_name(each), _ANYBODY) if each.is_current else (maker_name(each),):
            authors[_digest(capture_id, name, each.granularity, each.as_blocks())].add(each.author_id)
    return authors


def _digests_of(capture_id: UUID, item: SegmentationRecord) -> list[str]:
    """That of its own name comes first."""
    names = [item.name]
    if item.kind == MANUAL:
        names.append(unnumbered(item.name) or item.name)
    elif item.kind in (BEST, REFERENCE):
        names.append(_ANYBODY)
    return [_digest(capture_id, name, item.granularity, item.blocks) for name in dict.fromkeys(names)]


def _digest(capture_id: UUID, name: str, granularity: int, blocks: Iterable[Block]) -> str:
    """Of what every format keeps. It has no key, so that it outlasts a change of the site's secret."""
    boxes = sorted([f"{edge:z.6f}" for edge in (block.x, block.y, block.right, block.bottom)] for block in blocks)
    return hashlib.sha256(json.dumps([str(capture_id), name, granularity, boxes]).encode()).hexdigest()


def _capture_id(record: PageRecord) -> UUID | None:
    try:
        return UUID(record.capture)
    except ValueError:
        return None
