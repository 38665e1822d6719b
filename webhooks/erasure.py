"""Deliveries go with what they quote, and webhooks with their owner. Other deletions cascade."""

from uuid import UUID

from django.db.models import Q

from accounts.models import User
from repository.models import Capture, Collection, Status
from webhooks.events import EVENTS
from webhooks.models import Delivery, Webhook
from webhooks.webhook_write import delete_webhook


def on_captures_erasing(collection: Collection, capture_ids: list[UUID], page_ids: list[UUID], **_: object) -> None:
    _lock_webhooks(collection)
    # The row of a page that is taken down may stay. A capture that failed has nothing to quote.
    quotable = Capture.objects.filter(pk__in=capture_ids, status=Status.READY)
    Delivery.objects.filter(Q(page__in=page_ids) | Q(_may_quote(), page__in=quotable.values("page"))).delete()


def on_parts_erased(capture: Capture, **_: object) -> None:
    Delivery.objects.filter(_may_quote(), page=capture.page_id).delete()


def on_collection_deleting(instance: Collection, **_: object) -> None:
    _lock_webhooks(instance)


def on_account_closed(user: User, **_: object) -> None:
    for webhook in user.webhooks.order_by("pk"):
        delete_webhook(webhook)


def _lock_webhooks(collection: Collection) -> None:
    """They may go later in this transaction, and a sender locks a webhook before its deliveries."""
    list(Webhook.objects.select_for_update().filter(collection=collection).order_by("pk").values_list("pk"))


def _may_quote() -> Q:
    return ~Q(event__in=[name for name, event in EVENTS.items() if not event.may_quote_versions])
