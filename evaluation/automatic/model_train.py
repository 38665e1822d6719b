"""Training MoB's segmenter on a collection's ground truth."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from evaluation import runs, targets
from evaluation.automatic.models import TrainedModel
from evaluation.models import Release, Split, TrainingRecord
from jobs.double_clicks import under_way
from jobs.models import Job
from jobs.progress import Progress
from jobs.races import unless_erased
from jobs.service import start_job
from pageseg.layout import Layout
from pageseg.segmenters.learned import model_file
from pageseg.segmenters.learned.examples import TrainingPage, Truth, training_page
from pageseg.segmenters.learned.model_train import train
from repository import files
from repository.captures import load_layout
from repository.locks import locked_collection
from repository.models import Capture, Collection
from repository.models.collections import GroundTruth
from segmentations.models import Kind
from segmentations.truth import catch_up, read, sources_of_one
from segmentations.truth_captures import no_ground_truth, segmented_captures

TRAIN = "automatic.train"
MOST_PAGES = 2_000
"""Of a larger collection, the newest pages are taken."""

Track = Callable[[Iterable[Any], int], Iterable[Any]]
"""Shows progress over rows, given their number."""
TruePage = tuple[Capture, Layout, list[Truth]]


@transaction.atomic
def start_training(owner: User | None, collection: Collection, release: str = "") -> Job:
    """With a release it learns from that one's training pages, so that it can be ranked on the test pages."""
    frozen = _checked_release(collection, release)
    subject = frozen.pk if frozen else collection.pk
    locked_collection(collection)
    same = collection.jobs.filter(under_way(), kind=TRAIN, subject=str(subject), owner=owner).first()
    return same or start_job(TRAIN, {"release": release}, owner=owner, collection=collection, subject=subject)


def train_on(collection: Collection, release: str, owner: User | None, progress: Progress) -> TrainedModel:
    pages = training_pages(collection, release, progress)
    model = train(pages, lambda done, total: progress.update(done, total, _("Learning")))
    data = model_file.write(model)
    facts = {"pages": model.pages, "granularities": list(model.levels), "labels": list(model.labels)}
    details = {"file": files.store(data, ".npz"), "release": release, "owner": owner, **facts}
    version = model_file.version(data)
    TrainingRecord.objects.update_or_create(version=version, defaults={"fingerprints": sorted(model.fingerprints)})
    return TrainedModel.objects.get_or_create(collection=collection, version=version, defaults=details)[0]


def training_pages(collection: Collection, release: str, progress: Progress) -> list[TrainingPage]:
    frozen = runs.find_release(collection, release) if release else None
    pages = _true_pages(collection, frozen, lambda rows, total: progress.track(rows, total, _("Reading the pages")))
    return [training_page(layout, truths) for _capture, layout, truths in pages]


def ground_truth(collection: Collection, release: str, track: Track) -> Iterator[TruePage]:
    """The pages that `start_training` would learn from, with no job."""
    return _true_pages(collection, _checked_release(collection, release), track)


@transaction.atomic
def delete_model(actor: User, model: TrainedModel) -> None:
    """Its file goes. Its runs, its blocks and the record of its training pages stay."""
    audit.record(actor, "model.delete", model.version, collection=model.collection.slug)
    model.delete()


def _checked_release(collection: Collection, release: str) -> Release | None:
    frozen = runs.find_release(collection, release) if release else None
    if frozen:
        runs.check_pages(collection, frozen, Split.TRAIN, None)
    elif not segmented_captures(collection, None).exists():
        raise no_ground_truth(collection)
    return frozen


def _true_pages(collection: Collection, release: Release | None, track: Track) -> Iterator[TruePage]:
    pages = _released(release, track) if release else _current(collection, track)
    return ((capture, layout, truths) for capture, layout, truths in pages if layout and truths)


def _released(release: Release, track: Track) -> Iterator[tuple[Capture, Layout | None, list[Truth]]]:
    pages = _newest(targets.released_pages(release, Split.TRAIN))
    for target in track(targets.released_targets(pages), pages.count()):
        with unless_erased(target.capture):
            truth = Truth(target.truth, release.granularity or 0, is_nested=release.nested_blocks)
            yield target.capture, target.layout(), [truth]


def _current(collection: Collection, track: Track) -> Iterator[tuple[Capture, Layout | None, list[Truth]]]:
    catch_up(collection)
    captures = _newest(segmented_captures(collection, None).exclude(layout=""))
    for capture in track(targets.in_batches(captures), captures.count()):
        with unless_erased(capture):
            yield capture, load_layout(capture), _truths(capture)


def _newest(rows: QuerySet[targets.Row]) -> QuerySet[targets.Row]:
    first_left_out = rows.order_by("-pk")[MOST_PAGES:].first()
    return rows.filter(pk__gt=first_left_out.pk) if first_left_out else rows


def _truths(capture: Capture) -> list[Truth]:
    """At each granularity. Where nobody has chosen a reference, a page without people's work gives all its own."""
    levels = capture.segmentations.filter(is_current=True).exclude(kind=Kind.ALGORITHM).values_list("granularity")
    sources = [source for (level,) in sorted(set(levels)) if (source := sources_of_one(capture, level).truth)]
    is_undecided = not sources and capture.page.collection.ground_truth != GroundTruth.REFERENCE
    if is_undecided:
        sources = sorted(sources_of_one(capture).stand_ins, key=lambda source: source.name)
    found = filter(None, (read(capture, source) for source in sources))
    is_nested = capture.page.collection.nested_blocks
    return [
        Truth(each.blocks, each.source.granularity, each.source.name if is_undecided else "", is_nested)
        for each in found
    ]
