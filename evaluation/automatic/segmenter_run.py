"""Running a segmenter on a capture, or over a collection and onto its leaderboard."""

from collections.abc import Mapping
from typing import Any, cast
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from evaluation import runs
from evaluation.automatic.choices import Choice, ModelDeleted
from evaluation.automatic.own_labels import OwnLabels
from evaluation.models import Run
from evaluation.sources import Results, has_nested_truth, stored_results
from evaluation.targets import in_batches
from jobs.double_clicks import under_way
from jobs.models import Job
from jobs.progress import Progress
from jobs.races import unless_erased
from jobs.service import start_job
from jobs.stored_text import storable
from pageseg import segmenters
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from repository.captures import load_layout
from repository.locks import locked_collection
from repository.models import Capture, Collection, Status
from repository.page_weight import is_heavy
from segmentations.models import Kind, Segmentation
from segmentations.segmentation_store import Draft, store_segmentation
from segmentations.succession import same_line
from segmentations.truth_choice import references_to_choose

SEGMENT_CAPTURE = "automatic.segment_capture"
SEGMENT_COLLECTION = "automatic.segment_collection"
SEGMENTER = "segmenter"
"""The source of the runs that MoB makes itself."""
_MOST_NOTICES = 20


def check_layout(capture: Capture) -> None:
    if not capture.layout:
        raise InputError(_("This capture has no layout. Capture the page from its address or from a file."))


def layout_of(capture: Capture) -> Layout:
    check_layout(capture)
    return cast(Layout, load_layout(capture))


def segment_or_queue(owner: User, capture: Capture, choice: Choice, labels: OwnLabels) -> Segmentation | Job:
    """A large page is left to a job."""
    if not is_heavy(capture, ("layout",)):
        return segment_capture(capture, choice, labels)
    arguments = {"capture": str(capture.pk), "choice": choice.to_json()}
    return _start_once(SEGMENT_CAPTURE, arguments, owner, capture.page.collection)


def segment_capture(capture: Capture, choice: Choice, labels: OwnLabels) -> Segmentation:
    """Stores the blocks under the algorithm's name. The same blocks again make no new revision."""
    blocks = labels.put_on(choice.segment(layout_of(capture), nested=capture.page.collection.nested_blocks))
    draft = Draft(
        blocks=blocks,
        granularity=choice.granularity,
        kind=Kind.ALGORITHM,
        name=choice.algorithm,
        version=choice.version,
    )
    stored = same_line(draft.as_row(capture)).filter(is_current=True).first()
    return stored if stored and stored.as_blocks() == blocks else store_segmentation(capture, draft)


@transaction.atomic
def start_segmenting(
    owner: User | None,
    collection: Collection,
    choice: Choice,
    *,
    release: str = "",
    split: str = "",
    truth_granularity: int | None = None,
) -> Job:
    """The keywords say what to score against. With none, a collection that has nothing to score on is not scored."""
    if not _segmentable(collection).exists():
        raise InputError(_("No page of this collection has a layout. Capture or import some pages first."))
    if release or split or truth_granularity is not None or references_to_choose(collection):
        frozen = runs.find_release(collection, release) if release else None
        runs.check_pages(collection, frozen, split, truth_granularity)
    board = {"release": release, "split": split, "granularity": truth_granularity}
    return _start_once(SEGMENT_COLLECTION, {"choice": choice.to_json(), "board": board}, owner, collection)


def segment_collection(progress: Progress, choice: Choice, board: Mapping[str, Any]) -> dict[str, Any]:
    collection = progress.job.collection
    assert collection is not None
    captures, done, failures = _segmentable(collection), 0, dict[UUID, str]()
    labels = OwnLabels(collection)
    for capture in progress.track(in_batches(captures), captures.count()):
        try:
            with unless_erased(capture):
                segment_capture(capture, choice, labels)
                done += 1
        except ModelDeleted:
            raise
        except InputError as error:
            if len(failures) < _MOST_NOTICES:
                failures[capture.pk] = f"{capture.page}: {error}"
    notices = [failures[pk] for pk in captures.filter(pk__in=failures).order_by("pk").values_list("pk", flat=True)]
    if notices and not done:
        raise InputError(notices[0])
    notices = labels.notices + notices
    result: dict[str, Any]
    try:
        run = _enter(progress.job, collection, choice, board)
        result = {"url": run.get_absolute_url(), "run": str(run.pk)}
    except InputError as error:
        result = {"url": reverse("segmenters", args=[collection.slug]), "run": None}
        notices.insert(0, str(error))
    notices = [storable(notice) for notice in notices[:_MOST_NOTICES]]
    return {**result, "segmented": done, "unmatched_labels": labels.unmatched, "notices": notices}


def results_of(run: Run) -> Results:
    """Segments each page anew, because a release has its own layouts. A deleted model has only its stored blocks."""
    choice = Choice(**run.arguments["choice"])
    if not choice.is_trained and choice.version != segmenters.algorithm_version(choice.algorithm):
        raise InputError(_("Another version of this segmenter is installed now. Start a new run with that one."))
    try:
        model = choice.model
    except ModelDeleted:
        return stored_results(run, choice.version, choice.granularity, at_any_granularity=False)

    def trained_on(capture: Capture) -> bool:
        return bool(model and capture.layout and model.was_trained_on(layout_of(capture)))

    def blocks(_capture: Capture, layout: Layout | None) -> tuple[Block, ...] | None:
        if not layout:
            return None
        return OwnLabels(run.collection).put_on(choice.segment(layout, nested=has_nested_truth(run)))

    return Results(blocks, trained_on)


@transaction.atomic
def _start_once(kind: str, arguments: dict[str, Any], owner: User | None, collection: Collection) -> Job:
    locked_collection(collection)
    recent = collection.jobs.filter(under_way(), kind=kind, owner=owner)
    same = next((job for job in recent if job.arguments == arguments), None)
    return same or start_job(kind, arguments, owner=owner, collection=collection)


def _segmentable(collection: Collection) -> QuerySet[Capture]:
    captures = Capture.objects.filter(page__collection=collection, page__taken_down=False, status=Status.READY)
    return captures.exclude(layout="").select_related("page__collection")


def _enter(job: Job, collection: Collection, choice: Choice, board: Mapping[str, Any]) -> Run:
    # A job that runs twice enters one run.
    return collection.runs.filter(source=SEGMENTER, arguments__job=str(job.pk)).first() or runs.start_run(
        job.owner,
        collection,
        choice.algorithm,
        version=f"{choice.version}, G = {choice.granularity}",
        source=SEGMENTER,
        release=runs.find_release(collection, board["release"]) if board["release"] else None,
        split=board["split"],
        granularity=board["granularity"],
        arguments={"choice": choice.to_json(), "job": str(job.pk)},
    )
