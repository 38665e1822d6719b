"""A receiver of webhooks on loopback, which checks signatures with the library of Standard Webhooks."""

import contextlib
from datetime import timedelta

import pytest
import standardwebhooks
from django.utils import timezone

from tests.support.loopback_site import Site
from webhooks.models import Delivery, Webhook
from webhooks.senders import send_due
from webhooks.webhook_write import add_webhook


class Receiver(Site):
    def __init__(self):
        super().__init__()
        self.posts = []
        """Each with its path, its headers and its body."""

    def listen(self, path="/hook", status=204, headers=None):
        def keep(handler):
            self.posts.append((path, dict(handler.headers), handler.posted))
            handler.send_response(status)
            for name, value in (headers or {}).items():
                handler.send_header(name, value)
            handler.end_headers()

        return self.add(path, keep, status=0)

    def messages(self, secret, path="/hook"):
        """Raises on one whose signature is wrong."""
        check = standardwebhooks.Webhook(secret)
        return [check.verify(body, headers) for to, headers, body in self.posts if to == path]

    def subscribe(self, user, *events, collection=None):
        return add_webhook(user, self.listen(f"/{user.username}"), events, collection and collection.slug)

    def heard_by(self, webhook):
        """Sends what is due, and gives the data of all that this webhook has had."""
        send_due()
        return [message["data"] for message in self.messages(webhook.secret, f"/{webhook.owner.username}")]


def let_time_pass():
    """Moves every stored time back, until the next try is due. Gives how long that took."""
    waiting = Delivery.objects.filter(due_at__isnull=False)
    passed = max(min(max(each.due_at, each.webhook.free_at) for each in waiting) - timezone.now(), timedelta())
    for each in waiting:
        Delivery.objects.filter(pk=each.pk).update(due_at=each.due_at - passed)
    for each in Webhook.objects.all():
        since = each.failing_since and each.failing_since - passed
        Webhook.objects.filter(pk=each.pk).update(free_at=each.free_at - passed, failing_since=since)
    return passed


@pytest.fixture
def receiver(settings):
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = True
    with contextlib.closing(Receiver()) as running:
        yield running
