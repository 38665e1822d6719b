"""A webhook and its deliveries are its owner's alone. Not even admins see them."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from webhooks.events import may_hear
from webhooks.models import Delivery, Webhook


def own_webhooks(user: User) -> QuerySet[Webhook]:
    return user.webhooks.select_related("collection").prefetch_related("subscriptions").order_by("-pk")


def webhook_or_404(user: User, webhook_id: UUID) -> Webhook:
    return get_object_or_404(own_webhooks(user), pk=webhook_id)


def listed_deliveries(webhook: Webhook) -> QuerySet[Delivery]:
    """Without their bodies, which the owner may have lost the right to see."""
    return webhook.deliveries.filter(is_admitted=True).defer("body").order_by("-pk")


def delivery_or_404(user: User, webhook_id: UUID, delivery_id: UUID) -> Delivery:
    return get_object_or_404(listed_deliveries(webhook_or_404(user, webhook_id)), pk=delivery_id)


def visible_body(user: User, delivery: Delivery) -> str | None:
    return delivery.body if may_hear(user, delivery) else None
