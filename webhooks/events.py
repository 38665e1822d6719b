"""What webhooks tell of. An app declares an `Event`, calls `offer` in its `receivers.py`, and `announce`s it."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from jobs.quick_look import quick_look
from repository.models import Capture, Collection, Page
from repository.visibility import visible_captures, visible_collections, visible_pages
from webhooks.models import Delivery, Status, Subscription, Webhook

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LARGEST_BODY = 256 * 1024
TEST_EVENT = "webhook.test"

Data = Mapping[str, Any]


@dataclass(frozen=True)
class Event:
    name: str
    """Such as `release.finished`."""
    title: StrOrPromise
    may_hear: Callable[[User, Data], bool] = lambda _user, _data: True
    """Takes a person who sees the event's collection, page and capture, and its `data` as JSON has it.

    It is asked soon after the event and before each try. Where the body was too large, `data` has only the
    collection, the page and the capture.
    """
    may_quote_versions: bool = True
    """Its data may hold something of any version of its page, so its deliveries go when one is erased."""


EVENTS: dict[str, Event] = {}


def offer(*events: Event) -> None:
    EVENTS.update({event.name: event for event in events})


def has_subscribers(event: Event, collection_id: int) -> bool:
    """For a caller to whom it is costly to find out whether the event has happened."""
    return _is_wanted_anywhere(event.name)() and _subscribers(event, collection_id).exists()


def announce(event: Event, about: Collection | Page | Capture, data: Data, *, to: User | None = None) -> None:
    """Call in the transaction of the change. With `to`, only that person's webhooks hear of it.

    `data` gains `collection`, and `page` and `capture` where it is about one. Erasing any of these erases the
    deliveries. With no subscriber on the site this is one quick query.
    """
    if not _is_wanted_anywhere(event.name)():
        return
    capture = about if isinstance(about, Capture) else None
    page = about.page if isinstance(about, Capture) else about if isinstance(about, Page) else None
    collection_id = page.collection_id if page else int(str(about.pk))
    subscribers = _subscribers(event, collection_id).only("owner", "collection")
    webhooks = list(subscribers.filter(owner=to) if to else subscribers)
    if not webhooks or not (collection := Collection.objects.filter(pk=collection_id).first()):
        return
    names: dict[str, Any] = {"collection": collection.slug}
    names |= {"page": {"id": page.pk, "url": page.url}} if page else {}
    names |= {"capture": capture.pk} if capture else {}
    body = body_of(event.name, {**names, **data})
    if len(body) > LARGEST_BODY:
        body = body_of(event.name, {**names, "truncated": True})
    content = {"event": event.name, "body": body, "collection": collection, "page": page, "capture": capture}
    if collection.owner_id and not to:
        # An admin's webhook for all collections leaves out other people's private places, as lists do.
        webhooks = [each for each in webhooks if each.collection_id or each.owner_id == collection.owner_id]
    Delivery.objects.bulk_create(Delivery(webhook=each, is_admitted=False, due_at=None, **content) for each in webhooks)


def may_hear(user: User, delivery: Delivery) -> bool:
    """Whether the site would show them now what it tells."""
    if not user.is_active:
        return False
    if delivery.collection_id is None:
        return True
    event = EVENTS.get(delivery.event)
    return (
        event is not None
        and visible_collections(user).filter(pk=delivery.collection_id).exists()
        and _sees_page(user, delivery)
        and event.may_hear(user, json.loads(delivery.body)["data"])
    )


def body_of(name: str, data: Data) -> str:
    """In ASCII, so that its length is its size and every database takes it."""
    message = {"type": name, "timestamp": timezone.now(), "data": data}
    return json.dumps(message, cls=DjangoJSONEncoder, separators=(",", ":"))


def _sees_page(user: User, delivery: Delivery) -> bool:
    if delivery.capture_id:
        return visible_captures(user).filter(pk=delivery.capture_id).exists()
    return not delivery.page_id or visible_pages(user).filter(pk=delivery.page_id).exists()


@cache
def _is_wanted_anywhere(name: str) -> Callable[[], bool]:
    """Asked at each recomputation of a best segmentation, mostly in vain."""
    return quick_look(Subscription.objects.filter(event=name))


def _subscribers(event: Event, collection_id: int) -> QuerySet[Webhook]:
    reaches = Q(collection=None) | Q(collection=collection_id)
    return Webhook.objects.filter(reaches, subscriptions__event=event.name, status=Status.ACTIVE)
