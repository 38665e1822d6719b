"""Which page to offer a person next."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from repository.models import Capture, Collection, Page, Status
from repository.visibility import visible_captures
from segmentations.models import Kind, Segmentation


def first_capture(user: User, collection: Collection | None) -> Capture | None:
    return _waiting(user, collection).first()


def next_capture(user: User, after: Page) -> Capture | None:
    """It goes round the collection, so that a page that was passed over comes again last."""
    waiting = _waiting(user, after.collection)
    return waiting.filter(page__gt=after.pk).first() or waiting.filter(page__lt=after.pk).first()


def _waiting(user: User, collection: Collection | None) -> QuerySet[Capture]:
    """Captures with something to see, of pages that the person has not segmented. A page's newest comes first."""
    done = Segmentation.objects.filter(author=user, kind=Kind.MANUAL, capture__page=OuterRef("page"))
    captures = visible_captures(user).filter(~Exists(done), status=Status.READY).exclude(screenshot="", layout="")
    if collection:
        captures = captures.filter(page__collection=collection)
    return captures.order_by("page_id", "-created_at")
