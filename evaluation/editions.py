"""A release's editions. It becomes a new one whenever it has lost a page, or got one back."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from uuid import UUID

from django.db import OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from evaluation.models import Credit, Release, ReleasePage, Split
from evaluation.targets import in_batches, released_pages
from jobs.kinds import Queue
from jobs.models import Job, State
from repository.locks import lock_collections
from repository.removal import ERASURE_PRIORITY
from segmentations.models import Kind, Segmentation

Contents = list[tuple[str, str]]
"""Each file's path in the download, and its name in the store."""

DESCRIBED = ["checksum", "splits", "truth_sources", "assisted_by"]


def contents_of(pages: QuerySet[ReleasePage]) -> Contents:
    rows = in_batches(pages.select_related(None).only("split", "folder", "files", "release"))
    return [(f"{page}/{name}", stored) for page in rows for name, stored in sorted(page.files.items())]


def checksum_lines(contents: Contents) -> Iterator[bytes]:
    """The file SHA256SUMS. A stored file's name starts with its checksum."""
    for path, stored in contents:
        yield f"{PurePosixPath(stored).name.partition('.')[0]}  {path}\n".encode()


def checksum_of(contents: Contents) -> str:
    """The SHA-256 of SHA256SUMS."""
    return hashlib.sha256(b"".join(checksum_lines(contents))).hexdigest()


def describe(release: Release) -> None:
    """Sets the fields in `DESCRIBED`, and stores the credits, from the pages that it has now. Lock its collection."""
    pages = released_pages(release, "")
    rows = list(pages.values_list("split", "site", "truth_source"))
    sites = {split: [site for own, site, _ in rows if own == split] for split in Split.values}
    release.splits = {split: {"pages": len(own), "sites": len(set(own))} for split, own in sites.items()}
    release.truth_sources = dict(Counter(source for _, _, source in rows))
    marks = pages.values_list("assisted_by", flat=True)
    release.assisted_by = dict(Counter(name for names in marks for name in names))
    release.checksum = checksum_of(contents_of(pages))
    counts = Counter(person for authors in pages.values_list("authors", flat=True) for person in authors or ())
    credits = list(release.credits.all())
    for credit in credits:
        credit.pages = counts[credit.person_id]
    Credit.objects.bulk_update(credits, ["pages"], batch_size=200)


def renew(release: Release) -> None:
    """Makes the edition that is due, if one is. Changes that undo each other make none."""
    if not (release.checksum and release.changed_at):
        return
    with transaction.atomic():
        # Whoever removes, moves or restores one of its pages holds the collection too.
        if not lock_collections(release.collection_id):
            return
        # Whoever hides a capture holds only this row.
        locking = Release.objects.select_for_update(no_key=True)
        release.refresh_from_db(
            fields=[*DESCRIBED, "edition", "edition_at", "earlier_editions", "changed_at"], from_queryset=locking
        )
        if release.changed_at is None:
            return
        if checksum_of(contents_of(released_pages(release, ""))) != release.checksum:
            release.earlier_editions = [*release.earlier_editions, edition_facts(release)]
            release.edition, release.edition_at = release.edition + 1, timezone.now()
            _find_authors(release)
            describe(release)
        release.changed_at = None
        release.save(update_fields=[*DESCRIBED, "edition", "edition_at", "earlier_editions", "changed_at"])


def renew_for_reader(releases: Iterable[Release]) -> None:
    """Not amid a large removal, whose batches are to make one edition, and not where the disk is full."""
    due = [release for release in releases if release.checksum and release.changed_at]
    if due and not Job.objects.filter(state=State.RUNNING, queue=Queue.JOBS, priority__gte=ERASURE_PRIORITY).exists():
        for release in due:
            with suppress(OperationalError):
                renew(release)


def edition_facts(release: Release) -> dict[str, Any]:
    made = release.edition_at or release.created_at
    return {"edition": release.edition, "created_at": made.isoformat()} | {
        name: getattr(release, name) for name in DESCRIBED
    }


def _find_authors(release: Release) -> None:
    """A release of MoB 0.1.0 knows whom it credits, and not for which pages."""
    unknown = release.pages.filter(authors__isnull=True)
    work = Segmentation.objects.filter(
        capture__in=unknown.values("capture"),
        author__in=release.credits.values("person"),
        created_at__lte=release.created_at,
    ).exclude(kind=Kind.ALGORITHM)
    if release.granularity is not None:
        work = work.filter(granularity=release.granularity)
    authors: dict[UUID, set[int]] = defaultdict(set)
    for capture_id, author_id in work.values_list("capture", "author"):
        authors[capture_id].add(author_id)
    found = [
        ReleasePage(pk=pk, authors=sorted(authors[capture])) for pk, capture in unknown.values_list("pk", "capture")
    ]
    ReleasePage.objects.bulk_update(found, ["authors"], batch_size=200)
