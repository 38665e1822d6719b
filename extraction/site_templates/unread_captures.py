"""The captures that templates and search leave out, because they cannot be read."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from extraction.site_templates.models import ChangedPage, UnreadCapture
from jobs.races import unless_erased
from jobs.stored_text import storable
from pageseg.errors import InputError
from repository.models import Capture

T = TypeVar("T")


def read_capture(capture: Capture, read: Callable[[Capture], T | None]) -> T | None:
    """None where it has no text, or cannot be read. One such capture must not stop a collection's work."""
    try:
        return read(capture)
    except InputError as error:
        reason = storable(str(error))
    except FileNotFoundError:
        reason = _("Its files are missing. Capture the page again.")
    with unless_erased(capture):
        found = {"reason": reason, "node_limit": settings.MOB_LIMITS.nodes}
        UnreadCapture.objects.update_or_create(capture=capture, defaults=found)
    return None


def unread_captures(pages: Q, collection_ids: list[int]) -> QuerySet[UnreadCapture]:
    """`pages` is a condition on `page__`."""
    # With a join, SQLite would go through all the collections' captures.
    is_shown = Exists(Capture.objects.filter(pages, pk=OuterRef("capture"), page__collection__in=collection_ids))
    return UnreadCapture.objects.filter(is_shown).select_related("capture__page").order_by("pk")


def retry_under_a_higher_limit() -> None:
    for unread in UnreadCapture.objects.filter(node_limit__lt=settings.MOB_LIMITS.nodes).select_related(
        "capture__page"
    ):
        with transaction.atomic():
            ChangedPage.add([unread.capture.page_id], unread.capture.page.collection_id)
            unread.delete()
