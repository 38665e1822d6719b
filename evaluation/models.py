from __future__ import annotations

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from jobs.models import Job
from pageseg import segmenters
from pageseg.geometry import Block
from pageseg.metrics.summary import Summary
from pageseg.segmenters.learned import shipped_fingerprints
from repository.ids import new_id
from repository.models import Capture, Collection, NamesFiles


class Split(models.TextChoices):
    TEST = "test", _("Test pages")
    TRAIN = "train", _("Training pages")


class SplitBy(models.TextChoices):
    SITE = "site", _("By site")
    PAGE = "page", _("By page")


class CaptureAgreement(NamesFiles):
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
    """A collection's ground truth under a version name. It is frozen once it has a checksum.

    Its checksum, splits, sources and credits are those of its present edition.
    """

    id = models.UUIDField(primary_key=True, default=new_id)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="releases", db_index=False)
    name = models.CharField(max_length=50)
    description = models.TextField(blank=True)
    granularity = models.PositiveSmallIntegerField(null=True)
    test_percent = models.PositiveSmallIntegerField()
    split_by = models.CharField(max_length=10, choices=SplitBy, default=SplitBy.SITE)
    # As its collection was when it was made, so that it is always scored alike.
    nested_blocks = models.BooleanField(default=False)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    checksum = models.CharField(max_length=64, blank=True)
    # `pages` and `sites` by split.
    splits = models.JSONField(default=dict)
    # The number of pages whose truth came from each method or reference.
    truth_sources = models.JSONField(default=dict)
    # The number of pages whose truth began from each segmenter's blocks.
    assisted_by = models.JSONField(default=dict)
    edition = models.PositiveIntegerField(default=1)
    # None for the first.
    edition_at = models.DateTimeField(null=True)
    earlier_editions = models.JSONField(default=list)
    # Set from when it loses a page, or gets one back, until its next edition is made.
    changed_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "name"], name="release_in_collection")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.collection.slug, self.name])

    @property
    def is_pending(self) -> bool:
        return self.changed_at is not None

    @property
    def page_count(self) -> int:
        return sum(split["pages"] for split in self.splits.values())

    @property
    def file_stem(self) -> str:
        return f"{self.collection.slug}-{self.name}"


class ReleasePage(NamesFiles):
    release = models.ForeignKey(Release, models.CASCADE, related_name="pages", db_index=False)
    capture = models.ForeignKey(Capture, models.CASCADE, related_name="+")
    folder = models.CharField(max_length=100)
    site = models.TextField()
    split = models.CharField(max_length=10, choices=Split)
    blocks = models.JSONField()
    truth_source = models.CharField(max_length=100)
    # The segmenters from whose blocks any work behind its truth began.
    assisted_by = models.JSONField(default=list)
    # Each file of its folder, and that file's name in the store.
    files = models.JSONField()
    agreement = models.JSONField(default=dict)
    # The ids of the people whom it credits. None in a release of MoB 0.1.0.
    authors = models.JSONField(null=True)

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
    # In the present edition, so it may be 0.
    pages = models.PositiveIntegerField()

    class Meta:
        ordering = ["-pages", "person_id"]

    def __str__(self) -> str:
        return f"{self.person}: {self.pages}"


class Run(NamesFiles):
    """One scoring of an algorithm's results. Once finished, its figures change only when it loses or regains pages."""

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
    # Where MoB 0.1.0 kept the uploaded results, until they are taken over as rows.
    upload = models.CharField(max_length=100, blank=True)
    f1 = models.FloatField(null=True)
    figures = models.JSONField(default=dict)
    # The people's agreement on the same pages, as an estimate by measure.
    ceiling = models.JSONField(default=dict)
    # How many of its pages the algorithm was trained on.
    trained_on = models.PositiveIntegerField(default=0)
    # On how many of its pages the truth began from the algorithm's own blocks.
    assisted_on = models.PositiveIntegerField(default=0)
    # Equal for runs that were scored against the same blocks on the same captures.
    truth_digest = models.CharField(max_length=64, blank=True)
    truth_sources = models.JSONField(default=dict)
    notices = models.JSONField(default=list)
    notices_erased = models.BooleanField(default=False)
    # The release's edition that the figures are of. None with no release, or between two editions.
    edition = models.PositiveIntegerField(null=True)
    earlier_figures = models.JSONField(default=list)
    # Set from when it loses a page, or gets one back, until it is scored again.
    changed_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["collection"], condition=Q(changed_at__isnull=False), name="changed_runs")]

    def __str__(self) -> str:
        return f"{self.algorithm} {self.version}".strip()

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def is_finished(self) -> bool:
        """One that has lost all its pages is finished, and has no `f1`."""
        return self.f1 is not None or bool(self.truth_digest)

    @property
    def is_pending(self) -> bool:
        return self.is_finished and self.changed_at is not None

    @property
    def shown_notices(self) -> list[str]:
        erased = gettext("Its notices were erased, because they may have named a page that has been deleted or moved.")
        return [*self.notices, erased] if self.notices_erased and self.is_finished else self.notices

    @property
    def summary(self) -> Summary:
        return Summary.from_json(self.figures)

    @cached_property
    def known_names(self) -> set[str]:
        """Its algorithm's name, and those that its results give away. Ask once they are stored."""
        names = {self.algorithm}
        for author, model in self.results.values_list("content__author", "content__model").distinct():
            names |= {str(author or self.algorithm), segmenters.OWN if model else self.algorithm}
        version = self.version.partition(",")[0]
        if shipped_fingerprints(version) or TrainingRecord.objects.filter(version=version).exists():
            names.add(segmenters.OWN)
        return names


class UploadedResult(models.Model):
    """What a run's upload gives for a capture. It is a row of its own, so that it goes with the capture."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="results", db_index=False)
    capture = models.ForeignKey(Capture, models.CASCADE, related_name="+")
    # Its place in the upload. One result may serve several captures.
    number = models.PositiveIntegerField()
    title = models.TextField()
    # `size`, `blocks`, `author` and `model`.
    content = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "capture"], name="one_uploaded_result")]

    def __str__(self) -> str:
        return self.title


class RunPage(models.Model):
    """Keeps both segmentations, so that the report outlives changes to the ground truth."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="pages", db_index=False)
    capture = models.ForeignKey(Capture, models.CASCADE, related_name="+")
    truth = models.JSONField()
    candidate = models.JSONField()
    # These three are empty in a run of MoB 0.1.0.
    truth_source = models.CharField(max_length=100, blank=True)
    agreement = models.JSONField(default=dict)
    trained_on = models.BooleanField(null=True)
    assisted = models.BooleanField(default=False)
    left_out = models.BooleanField()
    scores = models.JSONField()
    f1 = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "capture"], name="capture_in_run")]

    def __str__(self) -> str:
        return str(self.capture.page)

    def get_absolute_url(self) -> str:
        return reverse("run-page", args=[self.run_id, self.capture_id])


class TrainingRecord(models.Model):
    """Which pages a model learned from. It is never deleted, since the model's blocks may come back from an export."""

    version = models.CharField(max_length=20, primary_key=True)
    # Short hashes of the pages. None where MoB 0.1.0 deleted them with the model.
    fingerprints = models.JSONField(null=True)

    class Meta:
        # That app made the table. It trains the models, and every run asks about them.
        app_label = "automatic"

    def __str__(self) -> str:
        return self.version
