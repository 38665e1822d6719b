"""An upload: finding the capture that it joins, storing it there, and making a retry safe."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from jobs.request_keys import KeyReused
from pageseg.rules import Problem, Refusal
from repository.captures import StoredSnapshot, add_capture, capture_of_size, fill_capture, store_snapshot
from repository.collections import find_category
from repository.destinations import find_destination
from repository.models import Collection, Origin, Page
from repository.pages import get_or_add_page
from repository.rights import collections_to_segment_in, ensure_may_segment
from repository.visibility import find_capture
from segmentations.extension.capture_join import CaptureSearch
from segmentations.extension.parts import SentCapture
from segmentations.large_uploads import leaving_a_gap
from segmentations.models import Kind, Segmentation
from segmentations.segmentation_store import Draft, lock_for, store_segmentation


@dataclass(frozen=True)
class NamedPage:
    url: str
    width: float
    height: float
    title: str = ""
    collection: str = Collection.DEFAULT_SLUG
    category: str = ""


def upload(user: User, draft: Draft, target: UUID | NamedPage, sent: SentCapture | None = None) -> Segmentation:
    """To a capture, or to a page, which may bring its capture. It is stored whole, and once for each key."""
    if earlier := _earlier_upload(user, draft):
        return earlier
    search = None
    if sent and isinstance(target, NamedPage):
        search = CaptureSearch(draft, sent, target.title)
        search.look_ahead(find_destination(user, target.collection))
    try:
        with leaving_a_gap(len(draft.blocks)), transaction.atomic():
            if isinstance(target, UUID):
                return _store_on_capture(user, target, draft)
            page = _locked_page(user, target, draft)
            if search:
                return _store_by_structure(user, page, search, draft)
            return _store_by_size(user, page, target, draft)
    except IntegrityError:
        # The retry overtook the first attempt.
        if earlier := _earlier_upload(user, draft):
            return earlier
        raise


def _store_on_capture(user: User, capture_id: UUID, draft: Draft) -> Segmentation:
    # Locked first, so that the page is not moved between the check of the rights and the storing.
    lock_for(draft, capture_id)
    capture = find_capture(user, capture_id)
    if capture is None:
        message = _("There is no such capture that you may see. Its page may have been moved, taken down or deleted.")
        raise Refusal(Problem("not_found", message, field="capture"))
    _ensure_may_send(user, capture.page.collection, draft)
    return store_segmentation(capture, draft)


def _store_by_size(user: User, page: Page, named: NamedPage, draft: Draft) -> Segmentation:
    capture = capture_of_size(page, named.width, named.height)
    if capture is None:
        size_only = StoredSnapshot(round(named.width), round(named.height), named.title, {}, False, [])
        capture = add_capture(page, size_only, Origin.SIZE, user)
    return store_segmentation(capture, draft, drawn_on=(named.width, named.height))


def _store_by_structure(user: User, page: Page, search: CaptureSearch, draft: Draft) -> Segmentation:
    """On the most trusted capture of the same structure, or else on the one that was sent, as a new version."""
    if found := search.among(page):
        capture, blocks = found
        return store_segmentation(capture, replace(draft, blocks=blocks))
    capture = add_capture(page, StoredSnapshot.without_parts(search.snapshot()), Origin.EXTENSION, user)
    segmentation = store_segmentation(capture, draft)
    # Files are not rolled back, so they are written once nothing can refuse the upload.
    fill_capture(capture, store_snapshot(search.snapshot(), user))
    return segmentation


def _locked_page(user: User, named: NamedPage, draft: Draft) -> Page:
    collection = _destination(user, named.collection, draft)
    category = find_category(collection, named.category) if named.category else None
    if named.category and category is None:
        message = _("The collection has no such category. Choose one of its own, or ask an admin to add it.")
        raise Refusal(Problem("not_found", message, field="page.category"))
    return get_or_add_page(collection, url=named.url, title=named.title, category=category, adder=user)


def _destination(user: User, slug: str, draft: Draft) -> Collection:
    # This answers most uploads in one query.
    if allowed := collections_to_segment_in(user).filter(slug=slug).first():
        return allowed
    collection = find_destination(user, slug)
    if collection is None:
        message = _("There is no such collection that you may see. Check its slug, or ask to be made a member.")
        raise Refusal(Problem("not_found", message, field="page.collection"))
    _ensure_may_send(user, collection, draft)
    return collection


def _ensure_may_send(user: User, collection: Collection, draft: Draft) -> None:
    """An algorithm's blocks do not vote, and its sender's role is enough."""
    if draft.kind == Kind.MANUAL:
        ensure_may_segment(user, collection)


def _earlier_upload(user: User, draft: Draft) -> Segmentation | None:
    if not draft.idempotency_key:
        return None
    # The first condition is that of the index.
    earlier = user.segmentations.filter(idempotency_key__gt="", idempotency_key=draft.idempotency_key).first()
    if earlier and earlier.request_digest != draft.request_digest:
        raise KeyReused
    return earlier
