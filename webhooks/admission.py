"""Letting new deliveries into their webhooks' backlogs, so that the change behind an event pays for no check."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Count, F
from django.utils import timezone

from jobs.quick_look import quick_look
from webhooks.events import may_hear
from webhooks.models import Delivery, Problem, Result, Webhook

logger = logging.getLogger(__name__)

MOST_WAITING = 1000
"""Deliveries of one webhook."""

_BATCH = 100

_any_new = quick_look(Delivery.objects.filter(is_admitted=False))


def admit_some() -> bool:
    """The oldest new ones. False if there were none. Safe on several workers at once."""
    if not _any_new():
        return False
    batch = list(Delivery.objects.filter(is_admitted=False).order_by("pk")[:_BATCH])
    webhooks = Webhook.objects.select_related("owner").in_bulk({each.webhook_id for each in batch})
    heard = defaultdict(list)
    for delivery in batch:
        if (webhook := webhooks.get(delivery.webhook_id)) and _is_heard(webhook, delivery):
            heard[webhook.pk].append(delivery.pk)
    with transaction.atomic():
        current = list(Webhook.objects.select_for_update().filter(pk__in=list(heard)).order_by("pk"))
        waiting = _backlogs(current)
        for webhook in current:
            _admit(webhook, heard[webhook.pk], room=max(0, MOST_WAITING - waiting[webhook.pk]))
        Delivery.objects.filter(pk__in=[each.pk for each in batch], is_admitted=False).delete()
    return True


def has_room(webhook: Webhook) -> bool:
    return _backlogs([webhook])[webhook.pk] < MOST_WAITING


def _is_heard(webhook: Webhook, delivery: Delivery) -> bool:
    try:
        return may_hear(webhook.owner, delivery)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        # It would otherwise stand before everybody's deliveries for a week.
        logger.exception("A delivery of %s is dropped, as its check failed", delivery.event)
        return False


def _backlogs(webhooks: Iterable[Webhook]) -> Counter[UUID]:
    waiting = Delivery.objects.filter(webhook__in=webhooks, due_at__isnull=False)
    return Counter(dict(waiting.values_list("webhook").annotate(Count("due_at"))))


def _admit(webhook: Webhook, ids: list[UUID], room: int) -> None:
    new = Delivery.objects.filter(is_admitted=False)
    if webhook.is_paused:
        new.filter(pk__in=ids).update(is_admitted=True, result=Result.FAILED, problem=Problem.PAUSED)
        return
    new.filter(pk__in=ids[:room]).update(is_admitted=True, due_at=timezone.now())
    if missed := new.filter(pk__in=ids[room:]).count():
        Webhook.objects.filter(pk=webhook.pk).update(missed=F("missed") + missed)
