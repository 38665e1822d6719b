"""The deliveries that a person asks for: a test, or an earlier one again."""

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from pageseg.errors import InputError
from webhooks.admission import has_room
from webhooks.events import TEST_EVENT, body_of, may_hear
from webhooks.models import Delivery, Result, Webhook
from webhooks.webhook_write import locked

MOST_A_MINUTE = 10
"""Of one person, so that nobody can make the site flood an address."""


@transaction.atomic
def send_test(webhook: Webhook) -> Delivery:
    """Where a test still waits, gives that one."""
    webhook = locked(webhook)
    if waiting := webhook.deliveries.filter(event=TEST_EVENT, due_at__isnull=False).first():
        return waiting
    _allow(webhook, needs_room=False)
    return webhook.deliveries.create(event=TEST_EVENT, body=body_of(TEST_EVENT, {"webhook": webhook.pk}))


@transaction.atomic
def send_again(delivery: Delivery) -> Delivery:
    """With the same id and body. One that waits for its next try has it now."""
    webhook = locked(delivery.webhook)
    current = webhook.deliveries.select_for_update().filter(pk=delivery.pk).first()
    if current is None or not may_hear(webhook.owner, current):
        raise InputError(_("What this delivery tells of is gone, or you may no longer see it. It cannot be sent."))
    if current.is_on_its_way:
        return current
    _allow(webhook, needs_room=current.due_at is None)
    current.result, current.due_at, current.tries = Result.WAITING, timezone.now(), 0
    current.http_status, current.problem = None, ""
    current.save()
    return current


def _allow(webhook: Webhook, *, needs_room: bool) -> None:
    """Call with it locked. Also ends its rest, since the person may have mended the receiver."""
    if webhook.is_paused:
        raise InputError(_("This webhook is paused. Resume it first."))
    if needs_room and not has_room(webhook):
        raise InputError(_("Too many deliveries wait for this webhook. Try again when they have gone."))
    if _count(f"webhook-tests:{webhook.owner_id}") > MOST_A_MINUTE:
        message = _("You may ask for %(most)d deliveries a minute. Wait a minute, then try again.")
        raise InputError(message % {"most": MOST_A_MINUTE})
    webhook.free_at = min(webhook.free_at, timezone.now())
    webhook.save(update_fields=["free_at"])


def _count(key: str) -> int:
    try:
        return 1 if cache.add(key, 1, timeout=60) else cache.incr(key)
    except ValueError:
        # The minute ended between the two calls.
        return 1
