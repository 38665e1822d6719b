"""An upload: finding the capture that it joins, and making a retry safe."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.rules import Problem, Refusal
from repository.captures import StoredSnapshot, add_capture, capture_of_size
from repository.collections import find_category
from repository.destinations import find_destination
from repository.models import Collection, Origin, Page
from repository.pages import get_or_add_page
from repository.rights import ensure_may_segment
from repository.visibility import find_capture
from segmentations.large_uploads import leaving_a_gap
from segmentations.models import Kind, Segmentation
from segmentations.segmentation_store import Draft, lock_for, store_segmentation


class KeyReused(Exception):
    """The Idempotency-Key belongs to an earlier upload with another body."""


@dataclass(frozen=True)
class NamedPage:
    url: str
    width: float
    height: float
    title: str = ""
    collection: str = Collection.DEFAULT_SLUG
    category: str = ""


def upload_once(draft: Draft, store: Callable[[], Segmentation]) -> Segmentation:
    """Runs `store` in one transaction, unless an upload with the draft's key is there already."""
    if earlier := _earlier_upload(draft):
        return earlier
    try:
        with leaving_a_gap(len(draft.blocks)), transaction.atomic():
            return store()
    except IntegrityError:
        # The retry overtook the first attempt.
        if earlier := _earlier_upload(draft):
            return earlier
        raise


def store_on_capture(user: User, capture_id: UUID, draft: Draft) -> Segmentation:
    # Locked first, so that the page is not moved between the check of the rights and the storing.
    lock_for(draft, capture_id)
    capture = find_capture(user, capture_id)
    if capture is None:
        message = _("There is no such capture that you may see. Its page may have been moved, taken down or deleted.")
        raise Refusal(Problem("not_found", message, field="capture"))
    _ensure_may_send(user, capture.page.collection, draft)
    return store_segmentation(capture, draft)


def store_on_page(user: User, named: NamedPage, draft: Draft) -> Segmentation:
    page = locked_page(user, named, draft)
    capture = capture_of_size(page, named.width, named.height)
    if capture is None:
        size_only = StoredSnapshot(round(named.width), round(named.height), named.title, {}, False, [])
        capture = add_capture(page, size_only, Origin.SIZE, user)
    return store_segmentation(capture, draft, drawn_on=(named.width, named.height))


def locked_page(user: User, named: NamedPage, draft: Draft) -> Page:
    collection = find_destination(user, named.collection)
    if collection is None:
        message = _("There is no such collection that you may see. Check its slug, or ask to be made a member.")
        raise Refusal(Problem("not_found", message, field="page.collection"))
    category = find_category(collection, named.category) if named.category else None
    if named.category and category is None:
        message = _("The collection has no such category. Choose one of its own, or ask an admin to add it.")
        raise Refusal(Problem("not_found", message, field="page.category"))
    _ensure_may_send(user, collection, draft)
    return get_or_add_page(collection, url=named.url, title=named.title, category=category, adder=user)


def _ensure_may_send(user: User, collection: Collection, draft: Draft) -> None:
    """An algorithm's blocks do not vote, and its sender's role is enough."""
    if draft.kind == Kind.MANUAL:
        ensure_may_segment(user, collection)


def _earlier_upload(draft: Draft) -> Segmentation | None:
    if not (draft.idempotency_key and draft.author):
        return None
    # The first condition is that of the index.
    earlier = draft.author.segmentations.filter(idempotency_key__gt="", idempotency_key=draft.idempotency_key).first()
    if earlier and earlier.request_digest != draft.request_digest:
        raise KeyReused
    return earlier
