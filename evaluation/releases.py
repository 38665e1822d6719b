"""Freezing a collection's ground truth under a version name."""

import re
from dataclasses import asdict
from pathlib import PurePosixPath

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from evaluation import targets
from evaluation.editions import DESCRIBED, describe
from evaluation.models import Credit, Release, ReleasePage, Split
from evaluation.release_notices import rule_of, split_pages
from jobs.double_clicks import under_way
from jobs.progress import Progress
from jobs.races import unless_erased
from jobs.service import start_job
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.formats import folder, webis_pages
from pageseg.formats.records import PageRecord, UniqueNames, file_stem
from pageseg.splits import DEFAULT_TEST_PERCENT, site_name
from repository import files
from repository.captures import load_snapshot
from repository.locks import lock_capture, locked_collection
from repository.models import Capture, Collection
from segmentations.best.best_compute import voting
from segmentations.exchange.records import truth_record
from segmentations.exchange.split_history import settle_splits
from segmentations.exchange.split_rule import SITE, SplitRule
from segmentations.truth import APPROVED, Source, Truth, catch_up, ground_truth
from segmentations.truth_captures import ensure_ground_truth, no_ground_truth, segmented_captures

FREEZE_RELEASE = "evaluation.freeze_release"

_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,48}[A-Za-z0-9])?")


@transaction.atomic
def start_release(
    owner: User | None,
    collection: Collection,
    name: str,
    *,
    description: str = "",
    test_percent: int = DEFAULT_TEST_PERCENT,
    granularity: int | None = None,
    split_by: str = SITE,
) -> Release:
    if not _NAME.fullmatch(name):
        raise InputError(_("Name the release with up to 50 letters and digits, and . _ - between them, such as v1.0."))
    rule = SplitRule(split_by or SITE, test_percent)
    ensure_ground_truth(collection, granularity)
    locked_collection(collection)
    namesakes = collection.releases.filter(name__iexact=name)
    namesakes.filter(checksum="").exclude(under_way("job__")).delete()
    asked = {"description": storable(description), "granularity": granularity, **asdict(rule)}
    if same := namesakes.filter(under_way("job__"), name=name, owner=owner, **asked).first():
        return same
    if namesakes.exists():
        raise InputError(
            _("The release “%(name)s” exists, and its name is not used again. Choose another.") % {"name": name}
        )
    release = Release(collection=collection, name=name, owner=owner, **asked)
    arguments = {"release_id": str(release.pk)}
    release.job = start_job(FREEZE_RELEASE, arguments, owner=owner, collection=collection, subject=release.pk)
    release.save()
    audit.record(owner, "release.add", f"{collection.slug}/{name}")
    return release


def freeze(release: Release, progress: Progress) -> None:
    """Safe to do twice."""
    if release.checksum:
        return
    release.pages.all().delete()
    release.nested_blocks = release.collection.nested_blocks
    catch_up(release.collection)
    captures = segmented_captures(release.collection, release.granularity)
    folders = UniqueNames()
    for capture in progress.track(targets.in_batches(captures), captures.count()):
        with unless_erased(capture):
            if truth := ground_truth(capture, release.granularity):
                _add_page(release, capture, truth, folders)
    with transaction.atomic():
        locked_collection(release.collection)
        if not targets.released_pages(release, "").exists():
            raise no_ground_truth(release.collection)
        _split(release)
        people = {person for authors in release.pages.values_list("authors", flat=True) for person in authors or ()}
        still_there = User.objects.filter(pk__in=people).values_list("pk", flat=True)
        Credit.objects.bulk_create(Credit(release=release, person_id=pk, pages=0) for pk in still_there)
        describe(release)
        release.save(update_fields=[*DESCRIBED, "nested_blocks"])


def _add_page(release: Release, capture: Capture, truth: Truth, folders: UniqueNames) -> None:
    page, target = capture.page, targets.current_target(capture, truth)
    name = folders.take(_folder_name(capture))
    segmentation = truth_record(truth)
    category = page.category.name if page.category else ""
    snapshot = load_snapshot(capture, ("layout",))
    record = PageRecord(name, snapshot, (segmentation,), category, str(capture.pk), nested_blocks=release.nested_blocks)
    stored = {
        **{
            path: files.store(content, PurePosixPath(path).suffix) for path, content in webis_pages.folder_files(record)
        },
        # These are in the store already, under names that are their checksums.
        **{folder.EDGE_IMAGES[edge_type]: stored_name for edge_type, stored_name in target.edge_files.items()},
        **{folder.SCREENSHOT: capture.screenshot, folder.HTML: capture.html, folder.WARC: capture.warc},
    }
    row = ReleasePage(
        release=release,
        capture=capture,
        folder=name,
        site=site_name(page.url, page.source_id),
        split=Split.TRAIN,
        blocks=[block.to_json() for block in truth.blocks],
        truth_source=truth.source.name,
        assisted_by=list(truth.assisted_by),
        files={path: stored_name for path, stored_name in stored.items() if stored_name},
        agreement=target.agreement,
        authors=sorted(_authors(capture, truth.source)),
    )
    with transaction.atomic():
        if lock_capture(capture.pk):
            row.save()


def _folder_name(capture: Capture) -> str:
    """The page's own name stays with its main view, since results may name a page by its folder."""
    page = capture.page
    stem = file_stem(page.source_id or page.url)
    if page.cover is None or page.cover.view == capture.view:
        return stem
    return f"{stem}-{capture.device}{'-dark' * capture.dark}"


def _authors(capture: Capture, source: Source) -> set[int]:
    """An approved reference credits its reviewer, and the people whose work was reviewed."""
    authors = set()
    if source.reference_id:
        authors |= set(capture.segmentations.filter(pk=source.reference_id).values_list("author", flat=True))
    if source.reference_id is None or source.name == APPROVED:
        votes = voting().filter(capture=capture, granularity=source.granularity)
        authors |= set(votes.values_list("author", flat=True))
    return {author for author in authors if author is not None}


def _split(release: Release) -> None:
    places = [page.place for page in split_pages(release.pages.all())]
    splits = settle_splits(release.collection, rule_of(release), places)
    ids = release.pages.order_by("pk").values_list("pk", flat=True)
    tested = [ReleasePage(pk=pk, split=split) for pk, split in zip(ids, splits, strict=True) if split == Split.TEST]
    ReleasePage.objects.bulk_update(tested, ["split"], batch_size=200)
