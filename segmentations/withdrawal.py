"""Taking a segmentation back."""

from django.db import transaction

from repository.locks import lock_capture
from segmentations.best.scheduling import mark_votes_changed
from segmentations.models import Kind, Segmentation
from segmentations.scores.recording import remove_from_standing
from segmentations.signals import segmentation_withdrawn
from segmentations.storing import revisions


@transaction.atomic
def withdraw(segmentation: Segmentation) -> None:
    """Deletes it with all its revisions. The best segmentation and the scores follow."""
    capture = segmentation.capture
    lock_capture(capture.pk)
    gone = revisions(capture, segmentation)
    remove_from_standing(capture, gone)
    gone.delete()
    if segmentation.kind == Kind.MANUAL:
        mark_votes_changed(capture, segmentation.granularity)
    segmentation_withdrawn.send(Segmentation, capture=capture, author=segmentation.author)
