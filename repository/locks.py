"""Row locks. Take a page's before its capture's, and a capture's before changing its segmentations."""

from uuid import UUID

from django.db import connection

from repository.models import Capture


def lock_capture(capture_id: UUID) -> None:
    # A SQLite transaction already holds the whole database.
    if connection.features.has_select_for_update:
        list(Capture.objects.select_for_update(no_key=True).filter(pk=capture_id).values_list("pk"))
