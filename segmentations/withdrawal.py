"""The one way in which segmentations are erased, where their capture may stay."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from repository.locks import lock_captures, lock_collections, lock_pages, lock_versions
from repository.models import Capture, Origin, Page
from repository.removal import erase_captures
from segmentations.best.score_write import remove_from_standings
from segmentations.best.stale_marks import mark_votes_changed
from segmentations.models import Kind, Segmentation
from segmentations.ownership import work
from segmentations.signals import segmentation_stored, segmentation_withdrawn, work_withdrawing
from segmentations.succession import close_gaps, elect_reference, history


def withdraw(segmentation: Segmentation) -> None:
    """Erases its author's revisions of it. What the extension sent goes with the last work on it: it may be private."""
    capture = segmentation.capture
    sent = Capture.objects.filter(page=capture.page_id, origin=Origin.EXTENSION)
    if not sent.exists():
        with transaction.atomic():
            lock_versions(capture.pk)
            # Otherwise a revision has just brought its own capture.
            if not sent.exists():
                _take_back(capture, history(segmentation))
                return
    page = Page.objects.filter(pk=capture.page_id)
    while collection_id := page.values_list("collection", flat=True).first():
        with transaction.atomic():
            lock_collections(collection_id)
            # Otherwise it has just been moved, and its new collection must be locked.
            if lock_pages(page.filter(collection=collection_id), to_delete=True):
                lock_captures(Capture.objects.filter(page=capture.page_id), to_delete=True)
                revisions = history(segmentation)
                worked_on = list(revisions.values_list("capture", flat=True))
                _take_back(capture, revisions)
                if unused := sent.filter(~Exists(work().filter(capture=OuterRef("pk"))), pk__in=worked_on):
                    erase_captures(collection_id, unused, keep_takedowns=True)
                return


def _take_back(capture: Capture, revisions: QuerySet[Segmentation]) -> None:
    work_withdrawing.send(Segmentation, segmentations=revisions)
    erase_segmentations(capture, revisions)


@transaction.atomic
def erase_segmentations(capture: Capture, segmentations: QuerySet[Segmentation]) -> None:
    """Of the capture's page. An earlier revision that stays counts again. Best segmentations and scores follow."""
    if not lock_versions(capture.pk):
        return
    on_page = Segmentation.objects.filter(capture__page=capture.page_id)
    chosen = segmentations.filter(capture__page=capture.page_id)
    gone = list(chosen.select_related("author", "capture__page__collection").defer("blocks", "warnings"))
    if not gone:
        return
    rows = Segmentation.objects.filter(pk__in=[each.pk for each in gone])
    remove_from_standings(gone[0].capture.page.collection_id, rows)
    rows.delete()
    count_votes_again([*gone, *close_gaps({each.pk: each.replaced_by for each in gone}, on_page)])
    elected = [elect_reference(each) for each in gone if each.kind == Kind.REFERENCE and each.is_current]
    for version, author in {(each.capture, each.author) for each in gone}:
        segmentation_withdrawn.send(Segmentation, capture=version, author=author)
    for reference in filter(None, elected):
        segmentation_stored.send(Segmentation, segmentation=reference)


def count_votes_again(changed: list[Segmentation]) -> None:
    """Call with their captures locked."""
    levels = {(each.capture_id, each.granularity): each.capture for each in changed if each.kind == Kind.MANUAL}
    for (_capture_id, granularity), capture in sorted(levels.items()):
        mark_votes_changed(capture, granularity)
