from typing import cast

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.view import Device, View
from repository.ids import new_id
from repository.models.collections import Category, Collection
from repository.models.names_files import NamesFiles


class Page(models.Model):
    """An address in a collection. An imported page with no address has its data set's id instead."""

    id = models.UUIDField(primary_key=True, default=new_id)
    collection = models.ForeignKey(Collection, models.PROTECT, related_name="pages", db_index=False)
    category = models.ForeignKey(Category, models.SET_NULL, null=True, blank=True, related_name="pages", db_index=False)
    url = models.TextField(blank=True)
    source_id = models.TextField(blank=True)
    # The hash of the address or id, which can be longer than PostgreSQL lets an index entry be.
    key = models.CharField(max_length=64)
    title = models.TextField(blank=True)
    search_text = models.TextField(blank=True)
    # `repository.versions` chooses the cover and the title, and withholds a page that has no capture for everybody.
    cover = models.ForeignKey("Capture", models.SET_NULL, null=True, related_name="+")
    is_withheld = models.BooleanField(default=False)
    taken_down = models.BooleanField(default=False)
    # Set once a person's segmentation is counted, so that finding the pages with none need not visit all others.
    has_work = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "collection"], name="page_in_collection")]
        indexes = [
            models.Index(fields=["collection", "id"], name="page_by_collection"),
            models.Index(fields=["category", "id"], name="page_by_category"),
            models.Index(fields=["collection", "id"], condition=models.Q(has_work=False), name="page_without_work"),
            models.Index(fields=["collection", "id"], condition=models.Q(is_withheld=True), name="page_withheld"),
        ]

    def __str__(self) -> str:
        return self.title or self.url or self.source_id or str(_("An erased page"))


class Status(models.TextChoices):
    PENDING = "pending", _("Pending")
    READY = "ready", _("Ready")
    FAILED = "failed", _("Failed")


class Origin(models.TextChoices):
    SERVER = "server", _("Captured by the server")
    EXTENSION = "extension", _("Sent by the extension")
    FILE = "file", _("Uploaded as a file")
    IMPORT = "import", _("Imported")
    SIZE = "size", _("Uploaded with only a size")


class Trust(models.IntegerChoices):
    """`repository.claims` gives it. The lowest is trusted most."""

    LEADING = 0
    # A claim on a page that was somebody else's already.
    YIELDING = 1
    # A suspended person's claim, which stays in sight for the sake of others' work on it.
    DISOWNED = 2
    HIDDEN = 3


DEVICE_NAMES = {"desktop": _("Desktop"), "tablet": _("Tablet"), "phone": _("Phone")}


class Capture(NamesFiles):
    """One frozen version of a page in one view. Its parts are names in the file store, and empty where missing."""

    id = models.UUIDField(primary_key=True, default=new_id)
    page = models.ForeignKey(Page, models.CASCADE, related_name="captures")
    status = models.CharField(max_length=10, choices=Status, default=Status.READY)
    reason = models.TextField(blank=True)
    origin = models.CharField(max_length=10, choices=Origin)
    supplier = models.ForeignKey(User, models.SET_NULL, null=True, related_name="captures")
    trust = models.PositiveSmallIntegerField(choices=Trust, default=Trust.LEADING)
    title = models.TextField(blank=True)
    # What counts against the supplier's quota. Null until it is measured.
    stored_bytes = models.PositiveBigIntegerField(null=True)
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    device = models.CharField(max_length=10, choices=DEVICE_NAMES, default="desktop")
    dark = models.BooleanField(default=False)
    screenshot = models.CharField(max_length=100, blank=True)
    layout = models.CharField(max_length=100, blank=True)
    html = models.CharField(max_length=100, blank=True)
    warc = models.CharField(max_length=100, blank=True)
    # The file that it is made from: an upload, or an imported folder's MHTML.
    source = models.CharField(max_length=100, blank=True)
    # An imported layout has no style cues, and gains them once if its page can be rendered.
    layout_is_bare = models.BooleanField(default=False)
    # Lets an import recognise a capture that it has loaded before.
    fingerprint = models.CharField(max_length=64, blank=True)
    notes = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["changed_at"], condition=models.Q(status="failed"), name="capture_failed")]

    def __str__(self) -> str:
        return f"{self.page} ({self.created_at:%Y-%m-%d})"

    def get_absolute_url(self) -> str:
        return reverse("capture", args=[self.pk])

    @property
    def is_ready(self) -> bool:
        return self.status == Status.READY

    @property
    def is_hidden(self) -> bool:
        return self.trust == Trust.HIDDEN

    @property
    def view(self) -> View:
        return View(cast(Device, self.device), self.dark)

    @view.setter
    def view(self, view: View) -> None:
        self.device, self.dark = view.device, view.dark

    @property
    def view_name(self) -> str:
        device = self.get_device_display()
        return _("%(device)s, dark") % {"device": device} if self.dark else device

    @property
    def picture_url(self) -> str:
        """Of the screenshot, or else of a sketch of the layout. Empty with neither."""
        if self.screenshot or self.layout:
            return reverse("api:screenshot" if self.screenshot else "sketch", args=[self.pk])
        return ""

    @property
    def thumbnail_url(self) -> str:
        return reverse("thumbnail", args=[self.pk]) if self.screenshot else self.picture_url
