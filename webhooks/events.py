"""What webhooks tell of. An app declares an `Event`, calls `offer` in its `receivers.py`, and `announce`s it."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from repository.models import Capture, Collection, Page
from repository.visibility import listed_collections, visible_captures, visible_collections, visible_pages
from webhooks.models import Delivery, Status, Webhook

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LARGEST_BODY = 256 * 1024
MOST_WAITING = 1000
"""Deliveries of one webhook."""

Data = Mapping[str, Any]


@dataclass(frozen=True)
class Event:
    name: str
    """Such as `release.finished`."""
    title: StrOrPromise
    may_hear: Callable[[User, Data], bool] = lambda _user, _data: True
    """Takes a person who sees the event's collection, page and capture, and its `data` as JSON has it.

    It is asked when the event happens and before each try. Where the body was too large, `data` has only the
    collection, the page and the capture.
    """


EVENTS: dict[str, Event] = {}


def offer(*events: Event) -> None:
    EVENTS.update({event.name: event for event in events})


def has_subscribers(event: Event, collection_id: int) -> bool:
    """For a caller to whom it is costly to find out whether the event has happened."""
    return _subscribers(event, collection_id).exists()


def announce(event: Event, about: Collection | Page | Capture, data: Data, *, to: User | None = None) -> None:
    """Call in the transaction of the change. With `to`, only that person's webhooks hear of it.

    `data` gains `collection`, and `page` and `capture` where it is about one. Erasing any of these, or any other
    capture of the page, erases the deliveries. With no subscriber this is one query, given the capture's `page`.
    """
    capture = about if isinstance(about, Capture) else None
    page = about.page if isinstance(about, Capture) else about if isinstance(about, Page) else None
    collection_id = page.collection_id if page else int(str(about.pk))
    subscribers = _subscribers(event, collection_id).select_related("owner")
    webhooks = list(subscribers.filter(owner=to) if to else subscribers)
    if not webhooks:
        return
    names: dict[str, Any] = {"collection": Collection.objects.values_list("slug", flat=True).get(pk=collection_id)}
    names |= {"page": {"id": page.pk, "url": page.url}} if page else {}
    names |= {"capture": capture.pk} if capture else {}
    body = body_of(event.name, {**names, **data})
    if len(body) > LARGEST_BODY:
        body = body_of(event.name, {**names, "truncated": True})
    content = {"event": event.name, "body": body, "collection_id": collection_id, "page": page, "capture": capture}

    @cache
    def is_heard(owner: User, of_all: bool) -> bool:
        # An admin's webhook for all collections leaves out other people's private places, as lists do.
        is_listed = not of_all or to or listed_collections(owner).filter(pk=collection_id).exists()
        return bool(is_listed) and may_hear(owner, Delivery(**content))

    for webhook in webhooks:
        if not is_heard(webhook.owner, webhook.collection_id is None):
            continue
        if has_room(webhook):
            Delivery.objects.create(webhook=webhook, **content)
        else:
            # Not here: this transaction would hold the row, and two such could wait for each other.
            transaction.on_commit(partial(_count_missed, webhook))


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
        and (not delivery.page_id or visible_pages(user).filter(pk=delivery.page_id).exists())
        and (not delivery.capture_id or visible_captures(user).filter(pk=delivery.capture_id).exists())
        and event.may_hear(user, json.loads(delivery.body)["data"])
    )


def has_room(webhook: Webhook) -> bool:
    return webhook.deliveries.filter(due_at__isnull=False).count() < MOST_WAITING


def body_of(name: str, data: Data) -> str:
    """In ASCII, so that its length is its size and every database takes it."""
    message = {"type": name, "timestamp": timezone.now(), "data": data}
    return json.dumps(message, cls=DjangoJSONEncoder, separators=(",", ":"))


def _count_missed(webhook: Webhook) -> None:
    Webhook.objects.filter(pk=webhook.pk).update(missed=F("missed") + 1)


def _subscribers(event: Event, collection_id: int) -> QuerySet[Webhook]:
    reaches = Q(collection=None) | Q(collection=collection_id)
    return Webhook.objects.filter(reaches, subscriptions__event=event.name, status=Status.ACTIVE)
