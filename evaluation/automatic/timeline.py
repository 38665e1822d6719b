"""A page's versions, each with its importance against the one before. Callers check visibility first.

A request reads only what is stored, since a screenful of versions is many diffs. A job works out the rest.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from evaluation.automatic import page_works
from evaluation.automatic.models import VersionChange
from evaluation.automatic.segmenter_run import layout_of
from jobs.double_clicks import under_way
from jobs.models import Job
from jobs.progress import Progress
from jobs.service import latest_job, start_job
from jobs.stored_messages import in_readers_language
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.segmenters import OWN, algorithm_version
from pageseg.uses.diff import KEEP_FROM, diff
from repository.locks import lock_capture
from repository.models import Capture
from repository.page_work import EDITION, MOST_WAITING, refuse_if_just_failed
from repository.versions import versions_of
from repository.visibility import is_shown
from segmentations.models import Kind, Segmentation
from segmentations.truth import truth_or_stand_in

WEIGH_VERSIONS = "automatic.weigh_versions"
# Anybody may ask, so one job must not hold the queue for long.
_MOST_IN_A_JOB = 10


@dataclass(frozen=True)
class Entry:
    capture: Capture
    before_id: UUID | None
    """None for the first version, and for one with no layout."""
    basis: str
    change: VersionChange | None

    @property
    def is_pending(self) -> bool:
        return self.before_id is not None and self.change is None

    @property
    def importance(self) -> float | None:
        return self.change.importance if self.change else None

    @property
    def matters(self) -> bool:
        return (self.importance or 0) >= KEEP_FROM

    @property
    def problem(self) -> str:
        return in_readers_language(self.change.refusal) if self.change else ""


def shown_versions(capture: Capture) -> QuerySet[Capture]:
    return versions_of(capture).filter(is_shown())


def stored_entries(capture: Capture, versions: Sequence[Capture]) -> list[Entry]:
    """For some of the capture's versions, in their order, in three queries."""
    comparable = shown_versions(capture).exclude(layout="")
    earlier = comparable.filter(pk__lt=OuterRef("pk")).order_by("-pk")[:1]
    rows = comparable.filter(pk__in=[each.pk for each in versions]).values_list(
        "pk", Subquery(earlier.values("pk")), Subquery(earlier.values("layout"))
    )
    before = {pk: (before_id, layout) for pk, before_id, layout in rows if before_id}
    work = _work_on({*before, *(before_id for before_id, _layout in before.values())})
    stored = VersionChange.objects.in_bulk(list(before))
    collection = capture.page.collection
    rules = [EDITION, algorithm_version(OWN), collection.ground_truth, collection.reference_name]
    entries = []
    for version in versions:
        before_id, layout = before.get(version.pk, (None, ""))
        read = [rules, layout, work.get(before_id), version.layout, work.get(version.pk)]
        basis, change = hashlib.sha256(json.dumps(read).encode()).hexdigest(), stored.get(version.pk)
        entries.append(Entry(version, before_id, basis, change if change and change.basis == basis else None))
    return entries


def asked_entries(capture: Capture, versions: Sequence[Capture]) -> list[Entry]:
    """As `stored_entries`, and a job starts on those that are pending. Ask again until none is."""
    entries = stored_entries(capture, versions)
    if pending := [str(entry.capture.pk) for entry in entries if entry.is_pending]:
        refuse_if_just_failed(latest_job(WEIGH_VERSIONS, capture.page_id))
        busy = list(Job.objects.filter(under_way(), kind=WEIGH_VERSIONS).values_list("subject", flat=True))
        if str(capture.page_id) not in busy and len(busy) < MOST_WAITING:
            start_job(WEIGH_VERSIONS, {"captures": pending[:_MOST_IN_A_JOB]}, subject=capture.page_id, priority=-1)
    return entries


def weigh_versions(progress: Progress, capture_ids: list[str]) -> None:
    """They are versions of one view."""
    versions = list(Capture.objects.filter(pk__in=capture_ids).select_related("page__collection").order_by("-pk"))
    blocks: dict[Capture, Sequence[Block]] = {}
    for entry in progress.track(stored_entries(versions[0], versions) if versions else (), len(versions)):
        if entry.change or not entry.before_id or not (old := Capture.objects.filter(pk=entry.before_id).first()):
            continue
        new, change = entry.capture, VersionChange(capture=entry.capture, basis=entry.basis)
        try:
            blocks = {each: blocks[each] if each in blocks else _blocks_of(each) for each in (old, new)}
            result = diff(layout_of(old), blocks[old], layout_of(new), blocks[new])
            change.importance, change.changed_blocks = result.importance, len(result.changes)
        except InputError as error:
            change.refusal = storable(str(error))
        with transaction.atomic():
            if lock_capture(new.pk):
                change.save()


def _blocks_of(capture: Capture) -> Sequence[Block]:
    """Those of `uses.segmented`, which would pass a large page to another job."""
    if found := truth_or_stand_in(capture)[0]:
        return found.blocks
    return [Block.from_json(block) for block in page_works.own_blocks.function(capture, nested=True)]


def _work_on(capture_ids: set[UUID]) -> dict[UUID | None, list[str]]:
    """A comparison uses people's blocks where there are any, so it changes with them."""
    current = Segmentation.objects.filter(capture__in=capture_ids, is_current=True).exclude(kind=Kind.ALGORITHM)
    work: dict[UUID | None, list[str]] = defaultdict(list)
    for capture_id, pk in current.exclude(author__suspended=True).order_by("pk").values_list("capture", "pk"):
        work[capture_id].append(str(pk))
    return work
