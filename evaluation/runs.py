"""Starting and deleting evaluation runs."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from evaluation.detected_pictures import Scope
from evaluation.lost_pages import QUOTING_ARGUMENTS
from evaluation.models import Release, Run, Split, UploadedResult
from evaluation.release_notices import notices_of
from evaluation.sources import STORED, stored_version, stores_confidences
from evaluation.targets import frozen_releases, released_pages
from evaluation.upload_read import read_upload
from evaluation.uploads import UPLOAD, keep_results, take_over_upload
from jobs.double_clicks import just_made, under_way
from jobs.service import start_job
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.formats.detections import DEFAULT_MIN_CONFIDENCE
from repository.locks import locked_collection
from repository.models import Collection
from segmentations.truth_captures import ensure_ground_truth

SCORE_RUN = "evaluation.score_run"
LONGEST_NAME = 100


@transaction.atomic
def start_run(
    owner: User | None,
    collection: Collection,
    algorithm: str,
    *,
    source: str,
    version: str = "",
    release: Release | None = None,
    split: str = "",
    granularity: int | None = None,
    arguments: Mapping[str, Any] | None = None,
    add_results: Callable[[Run], None] | None = None,
    clicked: bool = False,
) -> Run:
    """Queues the scoring. With no release it takes today's ground truth, and with no split a whole release.

    It gives the same run for the same request while that is under way, and if `clicked` also just after.
    """
    algorithm, version = storable(algorithm).strip(), storable(version).strip()
    if not algorithm or max(len(algorithm), len(version)) > LONGEST_NAME:
        raise InputError(_("Give the algorithm a name, and keep name and version to 100 characters each."))
    check_pages(collection, release, split, granularity)
    asked = {
        "collection": collection,
        "release": release,
        "split": split,
        "granularity": None if release else granularity,
        "algorithm": algorithm,
        "version": version,
        "owner": owner,
        "source": source,
    }
    run = Run(**asked, arguments=dict(arguments or {}))
    locked_collection(collection)
    recent = Run.objects.filter(under_way("job__") | just_made() if clicked else under_way("job__"), **asked)
    if same := next((each for each in recent if _unquoted(each) == _unquoted(run)), None):
        return same
    run.job = start_job(SCORE_RUN, {"run_id": str(run.pk)}, owner=owner, collection=collection, subject=run.pk)
    run.save()
    if add_results:
        add_results(run)
    return run


def _unquoted(run: Run) -> dict[str, Any]:
    return {name: value for name, value in run.arguments.items() if name not in QUOTING_ARGUMENTS}


def submit_results(
    owner: User | None,
    collection: Collection,
    paths: Iterable[tuple[Path, str]],
    *,
    algorithm: str,
    version: str = "",
    segmentation: str = "",
    release: str = "",
    split: str = "",
    granularity: int | None = None,
    trained: bool = False,
    min_confidence: float | None = None,
    clicked: bool = False,
) -> Run:
    """What the page, the API and the command call. With no paths, it scores the algorithm's stored segmentations."""
    frozen = find_release(collection, release) if release else None
    check_pages(collection, frozen, split, granularity)
    least = DEFAULT_MIN_CONFIDENCE if min_confidence is None else min_confidence
    if not 0 <= least <= 1:
        raise InputError(_("Give a minimum confidence from 0 to 1."))
    start = partial(
        start_run, owner, collection, algorithm, release=frozen, split=split, granularity=granularity, clicked=clicked
    )
    arguments: dict[str, Any] = {"trained": trained}
    if paths := list(paths):
        with read_upload(paths, Scope(collection, frozen, split, granularity), algorithm, segmentation, least) as read:
            return start(version=version, source=UPLOAD, arguments=arguments | read.arguments, add_results=read.keep)
    version = stored_version(collection, algorithm, version)
    arguments |= {"min_confidence": least} if stores_confidences(collection, algorithm, version) else {}
    return start(version=version, source=STORED, arguments=arguments)


def score_again(owner: User | None, run: Run, *, clicked: bool = False) -> Run:
    """A new run from the same results. On a release it gives the same figures, and otherwise today's."""
    take_over_upload(run)

    def copy_results(new: Run) -> None:
        # One at a time, since a detector's rows are large.
        ids = list(run.results.order_by("capture").values_list("pk", flat=True))
        rows = (run.results.filter(pk=pk).values("capture_id", "number", "title", "content").first() for pk in ids)
        keep_results(UploadedResult(run=new, **row) for row in rows if row)

    same = {name: getattr(run, name) for name in ("version", "release", "split", "granularity", "source")}
    arguments = {**run.arguments, "again": str(run.pk)}
    return start_run(
        owner, run.collection, run.algorithm, **same, arguments=arguments, add_results=copy_results, clicked=clicked
    )


@transaction.atomic
def delete_run(actor: User | None, run: Run) -> None:
    if run.job and not run.job.is_finished:
        raise InputError(_("The run is still being scored. Wait until it ends."))
    locked_collection(run.collection)
    audit.record(actor, "run.delete", run.pk, algorithm=run, collection=run.collection.slug)
    run.delete()


def find_release(collection: Collection, name: str) -> Release:
    frozen = frozen_releases(collection)
    if release := frozen.filter(name=name).first():
        return release
    names = {"name": name[:100], "names": ", ".join(frozen.values_list("name", flat=True)[:20]) or "–"}
    raise InputError(_("The collection has no release named “%(name)s”. Its releases are: %(names)s.") % names)


def check_pages(collection: Collection, release: Release | None, split: str, granularity: int | None) -> None:
    if release is None:
        if split:
            raise InputError(_("Only a release has splits. Name one, or make one with the same split as your export."))
        ensure_ground_truth(collection, granularity)
    elif granularity not in (None, release.granularity):
        raise InputError(_("A release has its own granularity. Leave the granularity out."))
    elif release.checksum and not released_pages(release, "").exists():
        raise InputError(_("The release has lost all its pages. Choose another, or make a new one."))
    elif split not in ("", *Split.values) or not release.checksum or not released_pages(release, split).exists():
        refusal = _("The release has no pages in this split. Choose another, or take all pages.")
        # Its first notice says why a side is empty.
        raise InputError(" ".join([refusal, *(notices_of(release)[:1] if split in Split.values else ())]))
