"""One try at one delivery. Safe to run twice, and on several workers at once."""

import random
import time
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from pageseg.errors import InputError
from pageseg.fetch.guard import RefusedAddress
from pageseg.fetch.request import Post, request
from repository.capturing.guard import server_guard
from webhooks import health
from webhooks.events import TEST_EVENT, may_hear
from webhooks.models import Delivery, Problem, Result, Status, Webhook
from webhooks.signature import signed_headers

TIMEOUT_SECONDS = 10.0
PAUSES = tuple(timedelta(minutes=minutes) for minutes in (0.25, 1, 5, 30, 120, 240, 480, 600))
"""After each failed try but the last. Together, a little over a day."""

_CLAIM = timedelta(minutes=2)
"""If its worker dies, it is due again after this."""


def due_deliveries() -> QuerySet[Delivery]:
    now = timezone.now()
    return Delivery.objects.filter(due_at__lte=now, webhook__free_at__lte=now, webhook__status=Status.ACTIVE)


def try_delivery(delivery: Delivery) -> None:
    """Call outside any transaction."""
    row = Delivery.objects.filter(pk=delivery.pk)
    claimed_until = timezone.now() + _CLAIM
    if not row.filter(due_at=delivery.due_at).update(due_at=claimed_until, tries=F("tries") + 1):
        return
    webhook = Webhook.objects.select_related("owner").filter(pk=delivery.webhook_id).first()
    if webhook is None or not may_hear(webhook.owner, delivery):
        # Even its line in the list of deliveries would tell of the event.
        row.delete()
        return
    status, problem = _post(webhook, delivery)
    is_last = not problem or delivery.event == TEST_EVENT or delivery.tries >= len(PAUSES)
    # Deliveries that failed together should not all return together.
    due_at = None if is_last else timezone.now() + PAUSES[delivery.tries] * random.uniform(1, 1.1)
    result = Result.WAITING if due_at else Result.FAILED if problem else Result.DELIVERED
    # A success counts even where the webhook was paused meanwhile.
    ours = row.filter(due_at=claimed_until) if problem else row
    with transaction.atomic():
        current = Webhook.objects.select_for_update().filter(pk=webhook.pk, url=webhook.url).first()
        ours.update(result=result, due_at=due_at, tried_at=timezone.now(), http_status=status, problem=problem)
        if current:
            health.note_try(current, status, has_failed=bool(problem))


def _post(webhook: Webhook, delivery: Delivery) -> tuple[int | None, str]:
    """The answer's status, and the problem if there is one."""
    body = delivery.body.encode()
    signed = signed_headers(webhook.secret, str(delivery.pk), int(time.time()), body)
    post = Post(body, {"Content-Type": "application/json", **signed})
    deadline = time.monotonic() + TIMEOUT_SECONDS
    try:
        answer = request(webhook.url, server_guard(), post=post, timeout=TIMEOUT_SECONDS, wants=lambda _type: False)
    except RefusedAddress:
        return None, Problem.REFUSED
    except InputError:
        return None, Problem.TIMEOUT if time.monotonic() >= deadline else Problem.UNREACHABLE
    return answer.status, "" if answer.is_success else Problem.REDIRECT if answer.location else Problem.STATUS
