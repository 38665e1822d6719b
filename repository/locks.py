"""Row locks. Take a page's before its capture's, and a capture's before changing its segmentations."""

from uuid import UUID

from django.db import connection

# Plain SQL, because every upload and every count takes it, and the ORM would need longer to write it than it takes.
_LOCK_CAPTURE = "SELECT 1 FROM repository_capture WHERE id = %s FOR NO KEY UPDATE"


def lock_capture(capture_id: UUID) -> None:
    # A SQLite transaction already holds the whole database.
    if connection.features.has_select_for_update:
        with connection.cursor() as cursor:
            cursor.execute(_LOCK_CAPTURE, [capture_id])
