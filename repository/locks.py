"""Row locks, which a transaction takes in one order: collections, pages, captures, then whatever hangs on a capture.

It may skip a step, and never goes back. Rows of one kind are locked in the order of their ids. A person's row, which
`accounts/locks.py` locks, comes before all of them.
"""

from uuid import UUID

from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pageseg.errors import InputError
from repository.models import Capture, Collection, Page

# Plain SQL, because every upload and every count takes it, and the ORM would need longer to write it than it takes.
_FIND_CAPTURE = "SELECT 1 FROM repository_capture WHERE id = %s"


def lock_collections(*collection_ids: int) -> dict[int, Collection]:
    """Gives those that still exist, as they are now. Adding, moving and removing pages all start here."""
    collections = Collection.objects.select_for_update(no_key=True).filter(pk__in=collection_ids).order_by("pk")
    return {collection.pk: collection for collection in collections}


def locked_collection(collection: Collection) -> Collection:
    """As it is now."""
    if current := lock_collections(collection.pk).get(collection.pk):
        return current
    raise InputError(_("The collection “%(name)s” has been deleted. Choose another.") % {"name": collection})


def lock_pages(pages: QuerySet[Page], *, to_delete: bool = False) -> list[UUID]:
    """`to_delete` also holds up whoever adds a row that points to one of them."""
    return _lock(pages, to_delete)


def lock_captures(captures: QuerySet[Capture], *, to_delete: bool = False) -> list[UUID]:
    return _lock(captures, to_delete)


def lock_capture(capture_id: UUID) -> bool:
    """False if it has been erased."""
    # A SQLite transaction already holds the whole database.
    statement = f"{_FIND_CAPTURE} FOR NO KEY UPDATE" if connection.features.has_select_for_update else _FIND_CAPTURE
    with connection.cursor() as cursor:
        cursor.execute(statement, [Capture._meta.pk.get_db_prep_value(capture_id, connection)])
        return cursor.fetchone() is not None


def lock_versions(capture_id: UUID) -> bool:
    """Its page and all that page's captures, for a change that may reach several. False if it has been erased."""
    page_ids = lock_pages(Page.objects.filter(pk__in=Capture.objects.filter(pk=capture_id).values("page")))
    return capture_id in lock_captures(Capture.objects.filter(page__in=page_ids))


def _lock(rows: QuerySet[Page] | QuerySet[Capture], to_delete: bool) -> list[UUID]:
    locking = rows.select_for_update(no_key=not to_delete, of=["self"]).order_by("pk")
    return list(locking.values_list("pk", flat=True))
