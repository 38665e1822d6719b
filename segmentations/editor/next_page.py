"""Which page to offer a person next: the one that needs work most, among those that they have not just passed over."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from uuid import UUID

from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from accounts.models import User
from repository.models import Capture, Collection, Origin, Page
from repository.planner_hint import filter_without_index
from repository.rights import collections_to_segment_in
from repository.versions import in_main_view
from repository.visibility import is_shown, visible_pages
from segmentations.best.best_compute import voting
from segmentations.models import Kind, Segmentation
from segmentations.truth import approved
from segmentations.visibility import blocks_filter
from segmentations.worked_versions import HAS_PICTURE, captures_to_segment

QUEUE_RULES: list[Callable[[User], Mapping[int, str]]] = []
"""Each gives the address of a queue that hands the person their pages, by the id of its collection."""

TOO_LATE_RULES: list[Callable[[User], Q]] = []
"""Each matches the pages on which the person's work would not count."""

# No index orders pages by their people, so only this many are compared.
_MOST_COMPARED = 100
_MOST_PASSED = 50
_PASSED = "passed_pages"


def first_address(user: User, session: SessionBase, collection: Collection | None) -> str | None:
    queues = _queues(user)
    if collection:
        return queues.get(collection.pk) or _neediest(user, session, _waiting(user).filter(collection=collection))
    allowed = collections_to_segment_in(user).filter(Q(owner=None) | Q(owner=user)).exclude(pk__in=queues)
    waiting = _waiting(user).filter(collection__in=list(allowed.values_list("pk", flat=True)))
    return _neediest(user, session, waiting) or next(iter(queues.values()), None)


def next_address(user: User, session: SessionBase, after: Page) -> str | None:
    if queue := _queues(user).get(after.collection_id):
        return queue
    _note_passed(session, after)
    waiting = _waiting(user).filter(collection=after.collection_id).exclude(pk=after.pk)
    return _neediest(user, session, waiting, after.pk)


def has_pages_too_late(user: User, collection: Collection) -> bool:
    """Whether any is kept from the person only because their work on it would not count."""
    undone = _undone(user).filter(collection=collection)
    return any(undone.filter(rule(user)).exists() for rule in TOO_LATE_RULES)


def _note_passed(session: SessionBase, page: Page) -> None:
    earlier = [each for each in session.get(_PASSED, []) if each != page.pk.hex]
    session[_PASSED] = [*earlier, page.pk.hex][-_MOST_PASSED:]
    # Saved here, because the middleware would refuse the request on a full disk.
    with suppress(UpdateError):
        session.save()
    session.modified = False


def _queues(user: User) -> dict[int, str]:
    return {collection: address for rule in QUEUE_RULES for collection, address in rule(user).items()}


def _neediest(user: User, session: SessionBase, waiting: QuerySet[Page], after: UUID | None = None) -> str | None:
    """Pages that were passed over come again once no other is left, in the same order."""
    passed = [UUID(each) for each in session.get(_PASSED, [])]
    fresh = waiting.exclude(pk__in=passed)
    pages = _going_round(fresh, after)
    needs = _needs(user, pages)
    if len(pages) == _MOST_COMPARED and min(needs.values(), default=None) != (False, 0):
        needs |= _needs(user, _ids(fresh.filter(has_work=False).order_by("collection_id", "pk")))
    if needs:
        chosen = min(needs, key=needs.__getitem__)
    elif left := _ids(waiting.filter(pk__in=passed)):
        chosen = min(left, key=passed.index)
    else:
        return None
    capture = captures_to_segment([chosen]).get(chosen)
    return reverse("edit", args=[capture.pk]) if capture else None


def _going_round(pages: QuerySet[Page], after: UUID | None) -> list[UUID]:
    pages = pages.order_by("pk")
    if after is None:
        return _ids(pages)
    later = _ids(pages.filter(pk__gt=after))
    return later + _ids(pages.filter(pk__lt=after), len(later))


def _ids(pages: QuerySet[Page], taken: int = 0) -> list[UUID]:
    return list(pages.values_list("pk", flat=True)[: _MOST_COMPARED - taken])


def _needs(user: User, pages: list[UUID]) -> dict[UUID, tuple[bool, int]]:
    """Whether each page is approved, and its people. A blind page counts as untouched, or its turn would tell."""
    seen = Q(capture__page__in=pages) & blocks_filter(user, "capture__page__") & in_main_view("capture__")
    settled = set(approved().filter(seen).values_list("capture__page", flat=True))
    votes = voting().filter(seen).values_list("capture__page")
    people = dict(votes.annotate(Count("author", distinct=True)))
    return {page: (page in settled, people.get(page, 0)) for page in pages}


def _waiting(user: User) -> QuerySet[Page]:
    return _undone(user).filter(*(~rule(user) for rule in TOO_LATE_RULES))


def _undone(user: User) -> QuerySet[Page]:
    """Pages with something to see, which the person has not segmented in their main view."""
    work = filter_without_index(Segmentation.objects.all(), Q(author=user, kind=Kind.MANUAL))
    own = work.filter(capture__page=OuterRef("pk"))
    # In the extension, their window chose the view.
    done = own.filter(in_main_view("capture__") | Q(capture__origin=Origin.EXTENSION))
    ready = Capture.objects.filter(is_shown(), page=OuterRef("pk"))
    return visible_pages(user).filter(Exists(ready.filter(HAS_PICTURE, in_main_view())), ~Exists(done))
