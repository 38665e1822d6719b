from datetime import datetime
from urllib.parse import urlsplit

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from repository.ids import new_id
from repository.models import Capture, Collection, Page
from webhooks.signature import new_secret

LONGEST_ADDRESS = 2000


class Status(models.TextChoices):
    ACTIVE = "active", _("Active")
    PAUSED = "paused", _("Paused")
    FAILING = "failing", _("Paused, because it kept failing")
    GONE = "gone", _("Paused, because the address answered 410 Gone")


class Webhook(models.Model):
    id = models.UUIDField(primary_key=True, default=new_id)
    owner = models.ForeignKey(User, models.CASCADE, related_name="webhooks")
    url = models.CharField(max_length=LONGEST_ADDRESS)
    # None stands for all that its owner sees.
    collection = models.ForeignKey(Collection, models.CASCADE, null=True, related_name="+")
    secret = models.CharField(max_length=100, default=new_secret)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    # Tries that failed since the last one that did not.
    failures = models.PositiveIntegerField(default=0)
    failing_since = models.DateTimeField(null=True)
    # Its last try, or after a failure the end of its rest. The one that has been free for longest goes first.
    free_at = models.DateTimeField(default=timezone.now)
    # Events that found its backlog full.
    missed = models.PositiveIntegerField(default=0)
    # Of the mail that says it was paused.
    language = models.CharField(max_length=10, default="en")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        """Not its address, which often holds a key."""
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("webhook", args=[self.pk])

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def collection_slug(self) -> str | None:
        """Its owner chose it, so may know it even after losing sight of the collection."""
        return self.collection.slug if self.collection else None

    @property
    def is_paused(self) -> bool:
        return self.status != Status.ACTIVE

    @property
    def events(self) -> list[str]:
        return sorted(subscription.event for subscription in self.subscriptions.all())


class Subscription(models.Model):
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="subscriptions")
    event = models.CharField(max_length=50)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "webhook"], name="one_subscription_to_an_event")]

    def __str__(self) -> str:
        return self.event


class Result(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    DELIVERED = "delivered", _("Delivered")
    FAILED = "failed", _("Failed")


class Problem(models.TextChoices):
    """Only these words are kept of a failure, since an error's own text may quote what the server sent."""

    STATUS = "status", _("The answer's status was not 2xx.")
    REDIRECT = "redirect", _("The answer was a redirect, which is not followed. Give the final address.")
    REFUSED = "refused", _("The address is private or local. Give a public one, or ask an admin to allow it.")
    TIMEOUT = "timeout", _("No answer came in time. Answer first, and do the work afterwards.")
    UNREACHABLE = "unreachable", _("No usable answer came. Check the address, the server and its certificate.")
    PAUSED = "paused", _("The webhook was paused.")


class Delivery(models.Model):
    """One event for one webhook, through all its tries."""

    id = models.UUIDField(primary_key=True, default=new_id)
    # No constraints: they would lock these rows out of order, and fail a change whose webhook is deleted just then.
    # A row that has lost one of them is never sent, and expires.
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_constraint=False, db_index=False)
    collection = models.ForeignKey(Collection, models.CASCADE, null=True, related_name="+", db_constraint=False)
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+", db_constraint=False)
    capture = models.ForeignKey(Capture, models.CASCADE, null=True, related_name="+", db_constraint=False)
    event = models.CharField(max_length=50)
    body = models.TextField()
    result = models.CharField(max_length=10, choices=Result, default=Result.WAITING)
    # Until then nobody has asked whether the owner may hear of it, so it is neither shown nor sent.
    is_admitted = models.BooleanField(default=True)
    # None unless it is in its webhook's backlog.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    tries = models.PositiveIntegerField(default=0)
    tried_at = models.DateTimeField(null=True)
    http_status = models.PositiveSmallIntegerField(null=True)
    problem = models.CharField(max_length=20, choices=Problem, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["webhook", "id"], name="delivery_by_webhook"),
            models.Index(fields=["due_at"], name="delivery_by_due_time", condition=models.Q(due_at__isnull=False)),
            models.Index(fields=["webhook", "due_at"], name="delivery_in_backlog"),
            models.Index(fields=["id"], name="delivery_to_admit", condition=models.Q(is_admitted=False)),
        ]

    def __str__(self) -> str:
        return f"{self.event} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("webhook-delivery", args=[self.webhook_id, self.pk])

    @property
    def next_try_at(self) -> datetime | None:
        """It also waits for the end of its webhook's rest."""
        return max(self.due_at, self.webhook.free_at) if self.due_at else None

    @property
    def is_on_its_way(self) -> bool:
        """It waits for its first try, or has it now."""
        return self.result == Result.WAITING and not self.problem
