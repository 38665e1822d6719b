"""What becomes of the work on pages that are erased or moved."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef

from accounts.models import User
from repository.models import Capture, Collection, Label
from segmentations.best.score_write import move_standings, remove_from_standings
from segmentations.best.stale_marks import count_again
from segmentations.models import Segmentation
from segmentations.succession import close_gaps
from segmentations.withdrawal import count_votes_again


def on_captures_erasing(collection: Collection, capture_ids: list[UUID], **_: Any) -> None:
    gone = Segmentation.objects.filter(capture__in=capture_ids)
    remove_from_standings(collection.pk, gone)
    on_pages = Segmentation.objects.filter(capture__page__in=Capture.objects.filter(pk__in=capture_ids).values("page"))
    staying = on_pages.exclude(capture__in=capture_ids)
    # Work on an erased version may have replaced work on one that stays.
    is_bereft = staying.filter(replaced_by__in=gone.values("pk")).exists()
    successors = dict(gone.values_list("pk", "replaced_by")) if is_bereft else {}
    gone.only("pk").delete()
    if successors:
        count_votes_again(close_gaps(successors, staying))


def on_pages_moved(page_ids: list[UUID], source: Collection, target: Collection, **_: Any) -> None:
    """The points go along, the target gains the labels that the blocks have, and its own tolerance applies."""
    moved = Segmentation.objects.filter(capture__page__in=page_ids)
    move_standings(source.pk, target.pk, moved)
    used = {block.get("label") for blocks in moved.values_list("blocks", flat=True).iterator(100) for block in blocks}
    target.labels.add(*Label.objects.filter(slug__in=used - {None}))
    count_again(page_ids)


def on_collection_deleted(instance: Collection, **_: Any) -> None:
    """Its imported contributors go too, unless work of theirs was moved elsewhere."""
    has_work = Exists(Segmentation.objects.filter(author=OuterRef("pk")))
    User.objects.filter(~has_work, data_set=instance.slug).delete()
