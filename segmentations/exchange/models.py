from datetime import timedelta

from django.db import models
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from jobs.models import Job, State
from repository.ids import new_id
from repository.models import Capture, Category, Collection, Label, NamesFiles
from segmentations.models import Segmentation

IMPORT, EXPORT, UNDO = "exchange.import", "exchange.export", "exchange.undo_import"
FINISHED = (State.DONE, State.FAILED)

# A command that was killed cannot say so. One that is only slow stops at its next page once it is being undone.
_SILENCE = timedelta(minutes=1)


class Stage(models.TextChoices):
    RUNNING = "running", _("Running")
    STOPPED = "stopped", _("Stopped half-way")
    DONE = "done", _("Done")
    UNDOING = "undoing", _("Being undone")
    UNDONE = "undone", _("Undone")


class Import(models.Model):
    """One import, from its first good page on. It outlives its collection, whose pages may have been moved."""

    id = models.UUIDField(primary_key=True, default=new_id)
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="imports")
    # The slug of that collection, to which its contributors belong.
    data_set = models.CharField(max_length=50)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    file_name = models.TextField(blank=True)
    # The subject of its job. A command has none.
    subject = models.CharField(max_length=100, blank=True, db_index=True)
    # False for the one that stands for all that was imported into a collection by MoB 0.1.0.
    is_recorded = models.BooleanField(default=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.RUNNING)
    counts = models.JSONField(default=dict)
    made_collection = models.BooleanField(default=False)
    categories = models.ManyToManyField(Category, related_name="+")
    # Those that the collection gained, and those of them that were new to the site.
    labels = models.ManyToManyField(Label, related_name="+")
    made_labels = models.ManyToManyField(Label, related_name="+")
    # What undoing it has removed and kept so far.
    outcome = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.file_name if self.is_recorded else str(_("All that MoB 0.1.0 imported"))

    def get_absolute_url(self) -> str:
        return reverse("undo-import", args=[self.pk])

    @property
    def state(self) -> Stage:
        """The stage, as corrected by what has become of its job or command."""
        if self.stage not in (Stage.RUNNING, Stage.STOPPED):
            return Stage(self.stage)
        if self.subject:
            is_alive = Job.objects.filter(kind=IMPORT, subject=self.subject).exclude(state__in=FINISHED).exists()
        else:
            is_alive = self.stage == Stage.RUNNING and timezone.now() - self.seen_at < _SILENCE
        return Stage.RUNNING if is_alive else Stage.STOPPED


class ImportedCapture(NamesFiles):
    """A capture that an import added, or found there."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="captures", db_index=False)
    capture = models.ForeignKey(Capture, models.CASCADE, related_name="+")
    is_added = models.BooleanField(default=False)
    # For each part that it filled into a capture that was there: the file that this had before, or "".
    earlier_parts = models.JSONField(default=dict)
    # What else it gave: `edge_images`, `notes`, `capture_title`, and the page's `title` and `category`.
    # `page_alias` is what its file called the page, where that is not the page's id.
    gains = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "capture"], name="capture_in_import")]

    def __str__(self) -> str:
        return f"{self.capture_id} in {self.source_id}"


class ImportedSegmentation(models.Model):
    """A segmentation that an import added, or found there."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="segmentations", db_index=False)
    segmentation = models.ForeignKey(Segmentation, models.CASCADE, related_name="+")
    is_added = models.BooleanField(default=False)
    # The fields of `Annotator`, where an annotation tool's file told who drew it.
    annotator = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "segmentation"], name="segmentation_in_import")]

    def __str__(self) -> str:
        return f"{self.segmentation_id} in {self.source_id}"


class WithdrawnWork(models.Model):
    """All that is left of a withdrawn segmentation. It names no person, page or time."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest


class JobFile(NamesFiles):
    """The upload of an import, or the result of an export. A dry run shares its own with the import that follows."""

    id = models.UUIDField(primary_key=True, default=new_id)
    subject = models.CharField(max_length=100, unique=True)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    file = models.CharField(max_length=100, blank=True)
    # The accounts whose work is in an export, and those of them that it names.
    authors = models.JSONField(default=list)
    named = models.JSONField(default=list)
    # Set once nothing is left of what it held.
    is_dropped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.subject

    @property
    def jobs(self) -> QuerySet[Job]:
        return Job.objects.filter(kind__in=(IMPORT, EXPORT), subject=self.subject)


class HeldCapture(models.Model):
    """A capture in a job's file, and the work on it that is there too."""

    holder = models.ForeignKey(JobFile, models.CASCADE, related_name="captures")
    # No foreign key, so that an erasure never waits for these rows.
    capture_id = models.UUIDField(db_index=True)
    # With those whose votes made its best segmentation.
    segmentations = models.JSONField(default=list)
    # Whether it tells anything of other people's blocks.
    shows_others = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.capture_id} in {self.holder_id}"


class ExportedSide(models.Model):
    """The side on which an export or a release has put a site, or a page. Its hashes outlive the pages."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_index=False)
    split_by = models.CharField(max_length=10)
    test_percent = models.PositiveSmallIntegerField()
    site = models.CharField(max_length=32)
    # Empty in a split by site.
    page = models.CharField(max_length=32, blank=True)
    split = models.CharField(max_length=10)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["collection", "split_by", "test_percent", "site", "page"], name="one_side")
        ]

    def __str__(self) -> str:
        return f"{self.page or self.site}: {self.split}"


class Cause(models.TextChoices):
    PAGE = "page", _("A page in it has been deleted.")
    WORK = "work", _("A segmentation in it has been withdrawn.")
    ACCOUNT = "account", _("Somebody whom it names has deleted their account.")
    UNDO = "undo", _("An import of its pages has been undone.")


class Loss(models.Model):
    """Something in a job's file was erased. An erasure only adds this row, which takes no lock."""

    holder = models.ForeignKey(JobFile, models.CASCADE, related_name="losses", db_constraint=False)
    cause = models.CharField(max_length=10, choices=Cause)

    def __str__(self) -> str:
        return self.get_cause_display()
