"""The one way in which segmentations are erased, where their capture may stay."""

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet

from repository.locks import lock_capture, lock_captures, lock_collections, lock_pages
from repository.models import Capture, Origin, Page
from repository.removal import erase_captures
from segmentations.best.scheduling import mark_votes_changed
from segmentations.models import Kind, Segmentation
from segmentations.ownership import work
from segmentations.scores.recording import remove_from_standings
from segmentations.signals import segmentation_withdrawn
from segmentations.storing import revisions


def withdraw(segmentation: Segmentation) -> None:
    """Erases it with all its revisions. What the extension sent goes with the last work on it: it may be private."""
    capture = segmentation.capture
    if capture.origin != Origin.EXTENSION:
        erase_segmentations(capture, revisions(capture, segmentation))
        return
    page = Page.objects.filter(pk=capture.page_id)
    while collection_id := page.values_list("collection", flat=True).first():
        with transaction.atomic():
            lock_collections(collection_id)
            # Otherwise it has just been moved, and its new collection must be locked.
            if lock_pages(page.filter(collection=collection_id), to_delete=True):
                lock_captures(Capture.objects.filter(page=capture.page_id), to_delete=True)
                erase_segmentations(capture, revisions(capture, segmentation))
                unused = Capture.objects.filter(~Exists(work().filter(capture=OuterRef("pk"))), pk=capture.pk)
                erase_captures(collection_id, unused, keep_takedowns=True)
                return


@transaction.atomic
def erase_segmentations(capture: Capture, segmentations: QuerySet[Segmentation]) -> None:
    """Of one capture. An earlier revision that stays counts again. The best segmentation and the scores follow."""
    if not lock_capture(capture.pk):
        return
    capture = Capture.objects.select_related("page__collection").get(pk=capture.pk)
    gone = list(segmentations.filter(capture=capture).select_related("author").defer("blocks", "warnings"))
    rows = Segmentation.objects.filter(pk__in=[each.pk for each in gone])
    remove_from_standings(capture.page.collection_id, rows)
    rows.delete()
    for superseding in (each for each in gone if each.is_current):
        earlier = revisions(capture, superseding).filter(is_set_aside=False)
        if latest := earlier.aggregate(latest=Max("revision"))["latest"]:
            earlier.filter(revision=latest).update(is_current=True)
    for granularity in sorted({each.granularity for each in gone if each.kind == Kind.MANUAL}):
        mark_votes_changed(capture, granularity)
    for author in {each.author for each in gone}:
        segmentation_withdrawn.send(Segmentation, capture=capture, author=author)
