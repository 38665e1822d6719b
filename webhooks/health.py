"""Resting a webhook whose tries fail, and pausing one that keeps failing. Call with the webhook locked."""

from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from webhooks.models import Problem, Result, Status, Webhook

FIRST_REST, LONGEST_REST = timedelta(seconds=5), timedelta(minutes=10)
PATIENCE = timedelta(days=1)
FEWEST_FAILURES = 9
"""As many as one delivery has tries, so that two failed tests a day apart pause nothing."""


def note_try(webhook: Webhook, http_status: int | None, *, has_failed: bool) -> None:
    if not has_failed:
        start_afresh(webhook)
        return
    now = timezone.now()
    webhook.free_at = now + min(FIRST_REST * 2 ** min(webhook.failures, 10), LONGEST_REST)
    webhook.failures, webhook.failing_since = webhook.failures + 1, webhook.failing_since or now
    webhook.save(update_fields=["free_at", "failures", "failing_since"])
    is_hopeless = webhook.failures >= FEWEST_FAILURES and now - webhook.failing_since >= PATIENCE
    if not webhook.is_paused and (is_hopeless or http_status == HTTPStatus.GONE):
        pause(webhook, Status.GONE if http_status == HTTPStatus.GONE else Status.FAILING)
        transaction.on_commit(lambda: _tell_owner(webhook), robust=True)


def start_afresh(webhook: Webhook) -> None:
    webhook.free_at, webhook.failures, webhook.failing_since = timezone.now(), 0, None
    webhook.save(update_fields=["free_at", "failures", "failing_since"])


def pause(webhook: Webhook, status: Status) -> None:
    """What waited fails, and can be sent again by hand."""
    webhook.status = status
    webhook.save(update_fields=["status"])
    waiting = webhook.deliveries.filter(due_at__isnull=False)
    waiting.filter(problem="").update(problem=Problem.PAUSED)
    waiting.update(result=Result.FAILED, due_at=None)


def _tell_owner(webhook: Webhook) -> None:
    if not webhook.owner.email:
        return
    with translation.override(webhook.language):
        subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + _("A webhook of yours was paused")
        advice = _("Nothing is sent to it now. Mend the receiver, then resume the webhook on its page:")
        text = f"{webhook.host}: {webhook.get_status_display()}.\n\n{advice}\n"
        send_mail(subject, f"{text}{settings.MOB_URL}{webhook.get_absolute_url()}\n", None, [webhook.owner.email])
