"""How far each of a page's captures is trusted. Nothing proves that what a person sends is the page at its address."""

from collections.abc import Callable, Sequence
from uuid import UUID

from django.db.models import Exists, Q, QuerySet

from accounts.models import Role
from repository.models import Capture, Origin, Trust

_FETCHED = (Origin.SERVER, Origin.IMPORT)

IS_SENT = ~Q(origin__in=_FETCHED) & Q(fingerprint="")
"""The captures whose content a person sent. `mob add` gives its files a fingerprint."""

HONEST_WORK_RULES: list[Callable[[], Exists]] = []
"""Each matches the captures that hold work by somebody who is not suspended."""


def with_senders(captures: QuerySet[Capture]) -> QuerySet[Capture]:
    """Oldest first, with what `judge` and `title_of` read."""
    fields = ["page_id", "status", "origin", "fingerprint", "device", "dark", "title", "trust"]
    sender = ["supplier__role", "supplier__suspended", "supplier__data_set"]
    return captures.select_related("supplier").only(*fields, *sender).order_by("pk")


def judge(captures: Sequence[Capture]) -> dict[UUID, Trust]:
    """Takes all of one page's. A claim leads only while every leading version before it is its own sender's claim."""
    trust = dict.fromkeys((capture.pk for capture in captures), Trust.LEADING)
    holders: set[int | str | None] = set()
    for capture in (each for each in captures if each.is_ready):
        if _is_disowned(capture):
            trust[capture.pk] = _trust_when_disowned(capture)
        elif not is_claim(capture):
            holders.add("site")
        elif holders - {capture.supplier_id}:
            trust[capture.pk] = Trust.YIELDING
        else:
            holders.add(capture.supplier_id)
    return trust


def title_of(captures: Sequence[Capture]) -> str:
    """The first that the most trusted captures bring. A stranger never names a page that the site vouches for."""
    usable = [capture for capture in captures if capture.is_ready and capture.trust <= Trust.YIELDING]
    if not all(map(is_claim, usable)):
        usable = [capture for capture in usable if capture.trust == Trust.LEADING]
    ranked = sorted(usable, key=lambda capture: (capture.trust, is_claim(capture)))
    return next((capture.title for capture in ranked if capture.title), "")


def _is_sent(capture: Capture) -> bool:
    return capture.origin not in _FETCHED and not capture.fingerprint


def is_claim(capture: Capture) -> bool:
    return _is_sent(capture) and not (capture.supplier and capture.supplier.role == Role.ADMIN)


def _is_disowned(capture: Capture) -> bool:
    """An account that is being deleted is suspended too, but its captures are erased or stay for good."""
    sender = capture.supplier
    return _is_sent(capture) and sender is not None and sender.suspended and not sender.is_imported


def _trust_when_disowned(capture: Capture) -> Trust:
    own = Capture.objects.filter(pk=capture.pk)
    return Trust.DISOWNED if any(own.filter(rule()).exists() for rule in HONEST_WORK_RULES) else Trust.HIDDEN
