"""Noting the releases and runs that lose a page or get one back. The sender holds the page."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from evaluation.models import Release, ReleasePage, Run, RunPage
from jobs.derived import Derived
from jobs.double_clicks import under_way
from jobs.models import Job, State
from repository.models import Capture, Collection, Page

FOLLOW_PAGES = "evaluation.follow_pages"
QUOTING_ARGUMENTS = ("notices", "unmatched")
"""The arguments of a run that quote its upload."""

_QUIET = timedelta(seconds=8)
_LONGEST_WAIT = timedelta(minutes=10)


def on_captures_erasing(collection: Collection, capture_ids: Sequence[UUID], **_: object) -> None:
    _note_change(collection.pk, Capture.objects.filter(pk__in=capture_ids))
    _erase_notices(collection)


def on_parts_erased(capture: Capture, since: datetime, **_: object) -> None:
    """It leaves the releases that were frozen while it had them, and the runs on those."""
    is_later = Q(release__created_at__gte=since) | Q(release__job__seen_at__gte=since) | Q(release__checksum="")
    holding = ReleasePage.objects.filter(is_later, capture=capture)
    if holding.exists():
        on_captures_erasing(capture.page.collection, [capture.pk])
        RunPage.objects.filter(capture=capture, run__release__in=holding.values("release")).delete()
        holding.delete()


def on_pages_moved(page_ids: Sequence[UUID], source: Collection, target: Collection, **_: object) -> None:
    for collection in (source, target):
        _note_change(collection.pk, Capture.objects.filter(page__in=page_ids))
    _erase_notices(source)


def on_takedown_changed(page: Page, **_: object) -> None:
    _note_change(page.collection_id, page.captures.all())


def on_trust_changed(collection: Collection, page_ids: Sequence[UUID], **_: object) -> None:
    _note_change(collection.pk, Capture.objects.filter(page__in=page_ids))


def _collections_behind() -> set[int]:
    releases, runs = Release.objects.all(), Run.objects.exclude(job__state=State.RUNNING)
    due = (rows.filter(changed_at__isnull=False).values_list("collection", flat=True) for rows in (releases, runs))
    return {pk for rows in due for pk in rows}


EDITIONS = Derived(FOLLOW_PAGES, _collections_behind, gathering_seconds=_QUIET.total_seconds(), priority=1)


def erase_error(jobs: QuerySet[Job]) -> None:
    """For jobs whose error may name a page."""
    message = _("Its message was erased with a page that it may have named. Start it again to learn the cause.")
    jobs.filter(state=State.FAILED).update(error=message)


def _note_change(collection_id: int, captures: QuerySet[Capture]) -> None:
    now = timezone.now()
    in_release = ReleasePage.objects.filter(capture__in=captures)
    releases = Release.objects.filter(Exists(in_release.filter(release=OuterRef("pk"))), collection=collection_id)
    # One that is being frozen counts its pages when it ends.
    releases = releases.exclude(checksum="")
    scored = Exists(RunPage.objects.filter(run=OuterRef("pk"), capture__in=captures))
    runs = Run.objects.filter(Q(release__in=releases) | scored | under_way("job__"), collection=collection_id)
    if releases.update(changed_at=now) + runs.update(changed_at=now):
        # Each batch of a large removal puts the job off, so that they all make one edition.
        job = EDITIONS.queue(collection_id, _QUIET.total_seconds())
        waiting = Job.objects.filter(pk=job.pk, created_at__gt=now - _LONGEST_WAIT)
        waiting.update(not_before=now + _QUIET)


def _erase_notices(collection: Collection) -> None:
    """All of them, since an upload may spell a page's name in any way."""
    quoting = ~Q(notices=[]) | Q(arguments__has_any_keys=QUOTING_ARGUMENTS) | Q(truth_digest="", f1=None)
    for run in collection.runs.filter(quoting).only("arguments", "notices", "f1", "truth_digest", "notices_erased"):
        run.notices_erased = run.notices_erased or bool(run.notices) or not run.is_finished
        run.notices = []
        run.arguments = {name: value for name, value in run.arguments.items() if name not in QUOTING_ARGUMENTS}
        run.save(update_fields=["notices", "notices_erased", "arguments"])
    erase_error(Job.objects.filter(pk__in=collection.runs.values("job")))
