"""Which page to offer a person next."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from repository.models import Capture, Collection, Origin, Page, Status, Trust
from repository.rights import collections_to_segment_in
from repository.versions import in_main_view
from repository.visibility import visible_captures
from segmentations.models import Kind, Segmentation
from segmentations.worked_versions import HAS_PICTURE, captures_to_segment


def first_capture(user: User, collection: Collection | None) -> Capture | None:
    return _version_to_segment(_waiting(user, collection).first())


def next_capture(user: User, after: Page) -> Capture | None:
    """It goes round the collection, so that a page that was passed over comes again last."""
    waiting = _waiting(user, after.collection)
    return _version_to_segment(waiting.filter(page__gt=after.pk).first() or waiting.filter(page__lt=after.pk).first())


def _version_to_segment(found: Capture | None) -> Capture | None:
    return captures_to_segment([found.page_id]).get(found.page_id) if found else None


def _waiting(user: User, collection: Collection | None) -> QuerySet[Capture]:
    """Captures with something to see, of pages that the person has not segmented in their main view."""
    own = Segmentation.objects.filter(author=user, kind=Kind.MANUAL, capture__page=OuterRef("page"))
    # In the extension, their window chose the view.
    done = own.filter(in_main_view("capture__") | Q(capture__origin=Origin.EXTENSION))
    captures = visible_captures(user).filter(~Exists(done), HAS_PICTURE, in_main_view(), status=Status.READY)
    captures = captures.filter(trust__lt=Trust.HIDDEN)
    if collection:
        captures = captures.filter(page__collection=collection)
    else:
        allowed = collections_to_segment_in(user).filter(Q(owner=None) | Q(owner=user))
        captures = captures.filter(page__collection__in=allowed.order_by().values("pk"))
    return captures.order_by("page_id")
