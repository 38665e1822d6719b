"""Starting and deleting evaluation runs."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from pageseg.errors import InputError
from repository.jobs.service import start_job
from repository.models import Collection
from repository.pages import storable
from segmentations.evaluation.models import Release, Run, Split
from segmentations.evaluation.sources import STORED, stored_version
from segmentations.evaluation.targets import ensure_ground_truth, frozen_releases, released_pages
from segmentations.evaluation.uploads import UPLOAD, store_results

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
    upload: str = "",
) -> Run:
    """Queues the scoring. With no release it takes today's ground truth, and with no split a whole release."""
    algorithm, version = storable(algorithm).strip(), storable(version).strip()
    if not algorithm or max(len(algorithm), len(version)) > LONGEST_NAME:
        raise InputError(_("Give the algorithm a name, and keep name and version to 100 characters each."))
    check_pages(collection, release, split, granularity)
    run = Run(
        collection=collection,
        release=release,
        split=split,
        granularity=None if release else granularity,
        algorithm=algorithm,
        version=version,
        owner=owner,
        source=source,
        arguments=dict(arguments or {}),
        upload=upload,
    )
    run.job = start_job(SCORE_RUN, {"run_id": str(run.pk)}, owner=owner, collection=collection, subject=run.pk)
    run.save()
    return run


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
) -> Run:
    """What the page, the API and the command call. With no paths, it scores the algorithm's stored segmentations."""
    frozen = find_release(collection, release) if release else None
    check_pages(collection, frozen, split, granularity)
    if paths := list(paths):
        upload = store_results(paths, algorithm, segmentation)
        source, name, notices = UPLOAD, upload.name, upload.notices
    else:
        source, name, notices, version = STORED, "", [], stored_version(collection, algorithm, version)
    return start_run(
        owner,
        collection,
        algorithm,
        version=version,
        release=frozen,
        split=split,
        granularity=granularity,
        source=source,
        arguments={"trained": trained, "notices": notices},
        upload=name,
    )


def score_again(owner: User | None, run: Run) -> Run:
    """A new run from the same results. On a release it gives the same figures, and otherwise today's."""
    same = ("version", "release", "split", "granularity", "source", "arguments", "upload")
    return start_run(owner, run.collection, run.algorithm, **{name: getattr(run, name) for name in same})


@transaction.atomic
def delete_run(actor: User | None, run: Run) -> None:
    if run.job and not run.job.is_finished:
        raise InputError(_("The run is still being scored. Wait until it ends."))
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
            raise InputError(_("Only a release has splits. Name a release, or take all pages."))
        ensure_ground_truth(collection, granularity)
    elif granularity not in (None, release.granularity):
        raise InputError(_("A release has its own granularity. Leave the granularity out."))
    elif split not in ("", *Split.values) or not release.checksum or not released_pages(release, split).exists():
        raise InputError(_("The release has no pages in this split. Choose another, or take all pages."))
