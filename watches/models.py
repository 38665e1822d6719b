import secrets
from datetime import timedelta
from typing import cast

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.uses.diff import KEEP_FROM
from pageseg.view import Device, View
from repository.ids import new_id
from repository.models import Capture, Collection, Page
from repository.models.captures import DEVICE_NAMES
from watches.vocabulary import News, Outcome, State

LONGEST_SITE = 300
"""No host that has an address is longer."""


def new_feed_secret() -> str:
    return secrets.token_urlsafe(32)


class Watcher(models.Model):
    """What a person's watches have in common."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="watcher")
    feed_secret = models.CharField(max_length=64, unique=True, default=new_feed_secret)
    language = models.CharField(max_length=10, default="en")
    # Where they reach the site, for the links in mail where MOB_URL is not set.
    origin = models.CharField(max_length=300, blank=True)
    # Of their latest check. People take turns, so that one's large collection holds up nobody else.
    served_at = models.DateTimeField(default=timezone.now)
    mailed_at = models.DateTimeField(null=True)
    mail_failures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.user)


class Watch(models.Model):
    """Of one page in one view, or else of a whole collection."""

    id = models.UUIDField(primary_key=True, default=new_id)
    owner = models.ForeignKey(User, models.CASCADE, related_name="watches")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="watches")
    device = models.CharField(max_length=10, choices=DEVICE_NAMES, default="desktop")
    dark = models.BooleanField(default=False)
    collection = models.ForeignKey(Collection, models.CASCADE, null=True, related_name="watches")
    interval_minutes = models.PositiveIntegerField(default=24 * 60)
    threshold = models.FloatField(default=KEEP_FROM)
    sends_mail = models.BooleanField(default=True)
    # `Focus.to_json()`, or empty.
    focus = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE)
    stop_reason = models.TextField(blank=True)
    # Some of the collection's pages are left out, because its owner watches as many as a person may.
    is_full = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    # Its rounds of checks are counted from here.
    scheduled_at = models.DateTimeField(default=timezone.now)

    is_in_sight = False
    """Whether its owner still sees what it watches. `visible_watches` sets it."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "page", "device", "dark"], name="one_watch_of_page"),
            models.UniqueConstraint(fields=["owner", "collection"], name="one_watch_of_collection"),
            models.CheckConstraint(
                condition=Q(page__isnull=True, collection__isnull=False)
                | Q(page__isnull=False, collection__isnull=True),
                name="watch_has_one_subject",
            ),
        ]

    def __str__(self) -> str:
        if self.is_in_sight:
            return str(self.page or self.collection)
        return str(_("A page that you no longer see") if self.page_id else _("A collection that you no longer see"))

    def get_absolute_url(self) -> str:
        return reverse("watch", args=[self.pk])

    @property
    def interval(self) -> timedelta:
        return timedelta(minutes=self.interval_minutes)

    @property
    def is_active(self) -> bool:
        return self.state == State.ACTIVE

    @property
    def view(self) -> View:
        return View(cast(Device, self.device), self.dark)


class WatchedPage(models.Model):
    """A page's place in a watch's schedule, and what the watch knows of it."""

    watch = models.ForeignKey(Watch, models.CASCADE, related_name="pages", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="watched")
    # The scheme, host and port of its address.
    site = models.CharField(max_length=LONGEST_SITE)
    device = models.CharField(max_length=10, choices=DEVICE_NAMES, default="desktop")
    dark = models.BooleanField(default=False)
    # `Controls.to_json()`. Empty for a collection's page until a version is kept: it is captured as its baseline was.
    controls = models.JSONField(default=dict)
    # The last version that this watch kept, or started from.
    baseline = models.ForeignKey(Capture, models.SET_NULL, null=True, related_name="+")
    # From 0 to 1: how far into each round its check comes.
    phase = models.FloatField(default=0)
    # Null while it is not checked.
    due_at = models.DateTimeField(null=True, db_index=True)
    # Somebody asked for the check, or it is a second try.
    is_urgent = models.BooleanField(default=False)
    # Of the check under way, and how many in a row have begun and never ended.
    claimed_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Of the latest check.
    checked_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)
    answered_at = models.DateTimeField(null=True)
    down_since = models.DateTimeField(null=True)
    # What is wrong with the page itself, as its watcher was told.
    trouble = models.CharField(max_length=12, choices=Outcome, blank=True)
    trouble_since = models.DateTimeField(null=True)
    # Of all that the latest comparison depended on, where the page can change only with its HTML.
    digest = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["watch", "page"], name="page_in_watch")]

    def __str__(self) -> str:
        return str(self.page)

    @property
    def view(self) -> View:
        return View(cast(Device, self.device), self.dark)


class Check(models.Model):
    """A line of the log. Those that kept a version last as long as it does, and of the others only the latest."""

    id = models.UUIDField(primary_key=True, default=new_id)
    watched = models.ForeignKey(WatchedPage, models.CASCADE, related_name="checks")
    created_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=12, choices=Outcome)
    # Null where nothing was compared.
    importance = models.FloatField(null=True)
    reason = models.TextField(blank=True)
    # What the page was compared with, and the version that was kept.
    baseline = models.ForeignKey(Capture, models.SET_NULL, null=True, related_name="+")
    capture = models.ForeignKey(Capture, models.CASCADE, null=True, related_name="checks")

    def __str__(self) -> str:
        return self.get_outcome_display()


class Notice(models.Model):
    """What a watcher is told, by mail, feed and webhook. It goes with either version that it quotes."""

    id = models.UUIDField(primary_key=True, default=new_id)
    watch = models.ForeignKey(Watch, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=12, choices=News)
    # Null for news of the watch itself.
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    old = models.ForeignKey(Capture, models.CASCADE, null=True, related_name="+")
    new = models.ForeignKey(Capture, models.CASCADE, null=True, related_name="+")
    importance = models.FloatField(null=True)
    # The most important of `change_count`, each with `kind`, `label`, `importance`, `before` and `after`.
    changes = models.JSONField(default=list)
    change_count = models.PositiveIntegerField(default=0)
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Null once it is mailed, or if it is not to be.
    mail_due_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return self.get_kind_display()


class Outage(models.Model):
    """A site that a person was told is down, and not yet that it is back."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    site = models.CharField(max_length=LONGEST_SITE)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "site"], name="one_outage_of_site")]

    def __str__(self) -> str:
        return self.site


class SitePause(models.Model):
    """No page of the site is checked before this time."""

    site = models.CharField(max_length=LONGEST_SITE, primary_key=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.site
