from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.crawler.plan import Plan
from repository.ids import new_id
from repository.models.captures import Page
from repository.models.collections import Category, Collection


class CrawlStatus(models.TextChoices):
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    # By a person.
    STOPPED = "stopped", _("Stopped")
    # By a cause, which `reason` names.
    HALTED = "halted", _("Halted")


class Crawl(models.Model):
    """A site that somebody asked to have added to a collection."""

    id = models.UUIDField(primary_key=True, default=new_id)
    owner = models.ForeignKey(User, models.CASCADE, related_name="crawls")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="crawls")
    category = models.ForeignKey(Category, models.SET_NULL, null=True, related_name="+")
    starts = models.JSONField()
    max_pages = models.PositiveIntegerField()
    max_depth = models.PositiveIntegerField(null=True)
    include = models.JSONField(default=list)
    exclude = models.JSONField(default=list)
    controls = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=CrawlStatus, default=CrawlStatus.RUNNING)
    reason = models.TextField(blank=True)
    # Rises with every change, so that a step that was overtaken is not saved.
    revision = models.PositiveIntegerField(default=0)
    # How often the next step was begun and never came to an end, as when its page killed the worker.
    broken_steps = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return str(self.starts[0]).partition("://")[2].removesuffix("/")

    def get_absolute_url(self) -> str:
        return reverse("crawl", args=[self.pk])

    @property
    def is_running(self) -> bool:
        return self.status == CrawlStatus.RUNNING

    @property
    def plan(self) -> Plan:
        return Plan(tuple(self.starts), self.max_pages, self.max_depth, tuple(self.include), tuple(self.exclude))


class CrawlLead(models.Model):
    """A `pageseg.crawler.leads.Lead`, and what the collection made of it."""

    id = models.BigAutoField(primary_key=True)
    crawl = models.ForeignKey(Crawl, models.CASCADE, related_name="leads", db_index=False)
    key = models.CharField(max_length=32)
    # Empty once its page is erased. The key still keeps the crawl from taking it again.
    url = models.TextField(blank=True)
    kind = models.CharField(max_length=10)
    state = models.CharField(max_length=20)
    depth = models.IntegerField()
    home = models.TextField(blank=True)
    steps = models.IntegerField()
    hollow_steps = models.IntegerField()
    tries = models.IntegerField()
    not_before = models.FloatField()
    detail = models.TextField(blank=True)
    rank = models.IntegerField()
    # Its state, or why a page that was taken was not added.
    outcome = models.CharField(max_length=20)
    page = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="crawl_leads")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["crawl", "key"], name="lead_in_crawl")]
        indexes = [
            models.Index(fields=["crawl", "state", "rank", "tries", "id"], name="lead_by_turn"),
            models.Index(fields=["crawl", "outcome", "id"], name="lead_by_outcome"),
        ]

    def __str__(self) -> str:
        return self.url


class CrawlNote(models.Model):
    """What the crawler remembers besides addresses."""

    id = models.BigAutoField(primary_key=True)
    crawl = models.ForeignKey(Crawl, models.CASCADE, related_name="notes", db_index=False)
    name = models.CharField(max_length=32)
    value = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["crawl", "name"], name="note_in_crawl")]

    def __str__(self) -> str:
        return self.name
