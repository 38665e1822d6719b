"""A failed capture is erased after a week, with the file that was sent and the address that was asked for."""

from datetime import timedelta

from django.utils import timezone

from jobs.sweep import chore
from repository.models import Capture, Status
from repository.removal import BATCH, erase_everywhere

KEPT_FOR = timedelta(days=7)


@chore
def expire_failed_captures() -> None:
    """A page that is taken down keeps its own, for without a capture it would go, and could be added again."""
    due = timezone.now() - KEPT_FOR
    expired = Capture.objects.filter(status=Status.FAILED, changed_at__lt=due, page__taken_down=False)
    if batch := list(expired.values_list("pk", flat=True)[:BATCH]):
        erase_everywhere(expired.filter(pk__in=batch))
