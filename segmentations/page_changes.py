"""What becomes of the work on pages that are erased or moved."""

from typing import Any
from uuid import UUID

from repository.models import Collection
from segmentations.models import Segmentation
from segmentations.scores.recording import remove_from_standings


def on_captures_erasing(collection: Collection, capture_ids: list[UUID], **_: Any) -> None:
    gone = Segmentation.objects.filter(capture__in=capture_ids)
    remove_from_standings(collection.pk, gone)
    gone.delete()
