from django.db import models
from django.urls import reverse

from extraction.notes import Note
from repository.ids import new_id
from repository.models import Capture, Collection, Page


class SiteTemplate(models.Model):
    """A template that two or more different pages of a collection share."""

    id = models.UUIDField(primary_key=True, default=new_id)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="site_templates")
    learned = models.JSONField()
    # How many distinct pages it had when it was learned. 0 once it has lost one, until it is learned again.
    learned_at_size = models.PositiveIntegerField()

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("site-template", args=[self.pk])


class PageContent(models.Model):
    """What is left of a page's newest capture without its template. It is all derived."""

    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="content")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    capture = models.ForeignKey(Capture, models.CASCADE, related_name="+")
    template = models.ForeignKey(SiteTemplate, models.SET_NULL, null=True, related_name="contents")
    duplicate_of = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="+")
    # What clustering and I-Match need, so that they read no capture twice. The hashes are little-endian 32-bit.
    paths = models.BinaryField()
    terms = models.BinaryField()
    domain = models.TextField(blank=True)
    title_ends = models.JSONField(default=list)
    # False until it has been through a clustering of the whole collection.
    is_clustered = models.BooleanField(default=False)
    # False while the next two wait to be computed.
    is_stripped = models.BooleanField(default=False)
    page_type = models.CharField(max_length=20, blank=True)
    areas = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.page)


class UnreadCapture(models.Model):
    """One that templates and search leave out, as for having too many elements."""

    capture = models.OneToOneField(Capture, models.CASCADE, primary_key=True, related_name="unread")
    reason = models.TextField()
    node_limit = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return self.reason


class ChangedPage(Note):
    """Its captures changed."""
