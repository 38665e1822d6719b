from __future__ import annotations

from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.geometry import Block
from repository.ids import new_id
from repository.jobs.models import Job
from repository.models import Capture, Collection

if TYPE_CHECKING:
    from pageseg.metrics.summary import Summary


class Split(models.TextChoices):
    TEST = "test", _("Test pages")
    TRAIN = "train", _("Training pages")


class EdgeImages(models.Model):
    """A capture's edge images. Once stored they never change, so that its scores do not."""

    capture = models.OneToOneField(Capture, models.CASCADE, primary_key=True, related_name="+")
    # Names in the file store, by element type.
    files = models.JSONField()

    def __str__(self) -> str:
        return f"Edges of {self.capture_id}"


class CaptureAgreement(models.Model):
    """How far people agree on a capture. It exists where two or more have worked at one granularity."""

    capture = models.ForeignKey(Capture, models.CASCADE, related_name="agreements", db_index=False)
    granularity = models.PositiveSmallIntegerField()
    contributors = models.PositiveIntegerField(default=0)
    # `f1` and `max` by measure.
    figures = models.JSONField(default=dict)
    f1 = models.FloatField(null=True)
    error = models.TextField(blank=True)
    heat_map = models.CharField(max_length=100, blank=True)
    requested = models.BigIntegerField(default=1)
    # Set while it is stale.
    due_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["capture", "granularity"], name="one_agreement")]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="stale_agreements"),
            models.Index(fields=["f1", "id"], name="agreement_by_f1"),
        ]

    def __str__(self) -> str:
        return f"Agreement on {self.capture_id}"

    def get_absolute_url(self) -> str:
        return f"{reverse('capture-agreement', args=[self.capture_id])}?granularity={self.granularity}"


class Release(models.Model):
    """A collection's ground truth under a version name. It is frozen once it has a checksum."""

    id = models.UUIDField(primary_key=True, default=new_id)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="releases", db_index=False)
    name = models.CharField(max_length=50)
    description = models.TextField(blank=True)
    granularity = models.PositiveSmallIntegerField(null=True)
    test_percent = models.PositiveSmallIntegerField()
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    checksum = models.CharField(max_length=64, blank=True)
    # `pages` and `sites` by split.
    splits = models.JSONField(default=dict)
    # The number of pages whose truth came from each method or reference.
    truth_sources = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "name"], name="release_in_collection")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.collection.slug, self.name])

    @property
    def file_stem(self) -> str:
        return f"{self.collection.slug}-{self.name}"


class ReleasePage(models.Model):
    release = models.ForeignKey(Release, models.CASCADE, related_name="pages", db_index=False)
    capture = models.ForeignKey(Capture, models.CASCADE, related_name="+")
    folder = models.CharField(max_length=100)
    site = models.TextField()
    split = models.CharField(max_length=10, choices=Split)
    blocks = models.JSONField()
    truth_source = models.CharField(max_length=100)
    # Each file of its folder, and that file's name in the store.
    files = models.JSONField()
    agreement = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "capture"], name="capture_in_release")]

    def __str__(self) -> str:
        return f"{self.split}/{self.folder}"

    @property
    def truth(self) -> tuple[Block, ...]:
        return tuple(map(Block.from_json, self.blocks))


class Credit(models.Model):
    """A person whose work is in a release. It points to the account, so it follows a change of name."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="credits")
    person = models.ForeignKey(User, models.CASCADE, related_name="+")
    pages = models.PositiveIntegerField()

    class Meta:
        ordering = ["-pages", "person_id"]

    def __str__(self) -> str:
        return f"{self.person}: {self.pages}"


class Run(models.Model):
    """One scoring of an algorithm's results. It is finished once it has an `f1`, and never changes after that."""

    id = models.UUIDField(primary_key=True, default=new_id)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="runs")
    # With no release, it is scored against the ground truth of its day.
    release = models.ForeignKey(Release, models.RESTRICT, null=True, related_name="runs")
    split = models.CharField(max_length=10, choices=Split, blank=True)
    granularity = models.PositiveSmallIntegerField(null=True)
    algorithm = models.CharField(max_length=100)
    version = models.CharField(max_length=100, blank=True)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="runs")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    source = models.CharField(max_length=50)
    arguments = models.JSONField(default=dict)
    upload = models.CharField(max_length=100, blank=True)
    f1 = models.FloatField(null=True)
    figures = models.JSONField(default=dict)
    # The people's agreement on the same pages, as an estimate by measure.
    ceiling = models.JSONField(default=dict)
    # How many of its pages the algorithm was trained on.
    trained_on = models.PositiveIntegerField(default=0)
    # Equal for runs that were scored against the same blocks on the same captures.
    truth_digest = models.CharField(max_length=64, blank=True)
    truth_sources = models.JSONField(default=dict)
    notices = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.algorithm} {self.version}".strip()

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def is_finished(self) -> bool:
        return self.f1 is not None

    @property
    def summary(self) -> Summary:
        from pageseg.metrics.summary import Summary

        return Summary.from_json(self.figures)


class RunPage(models.Model):
    """Keeps both segmentations, so that the report outlives changes to the ground truth."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="pages", db_index=False)
    capture = models.ForeignKey(Capture, models.CASCADE, related_name="+")
    truth = models.JSONField()
    candidate = models.JSONField()
    left_out = models.BooleanField()
    scores = models.JSONField()
    f1 = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "capture"], name="capture_in_run")]

    def __str__(self) -> str:
        return str(self.capture.page)

    def get_absolute_url(self) -> str:
        return reverse("run-page", args=[self.run_id, self.capture_id])
