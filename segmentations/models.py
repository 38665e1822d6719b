from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.geometry import Block
from repository.ids import new_id
from repository.models import Capture, Collection, Page
from repository.models.names_files import NamesFiles


class Kind(models.TextChoices):
    MANUAL = "manual", _("Manual")
    ALGORITHM = "algorithm", _("Algorithm")
    REFERENCE = "reference", _("Reference")


class Segmentation(models.Model):
    """One revision of somebody's blocks for a capture. Its blocks never change."""

    id = models.UUIDField(primary_key=True, default=new_id)
    capture = models.ForeignKey(Capture, models.PROTECT, related_name="segmentations", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MANUAL)
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="segmentations", db_index=False)
    # These two tell algorithms' and reference segmentations apart.
    name = models.CharField(max_length=100, blank=True)
    version = models.CharField(max_length=100, blank=True)
    granularity = models.PositiveSmallIntegerField()
    blocks = models.JSONField()
    warnings = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=1)
    is_current = models.BooleanField(default=True)
    # The revision that took its place, on the same page. No foreign key: `succession.close_gaps` mends it.
    replaced_by = models.UUIDField(null=True)
    # A store rule kept it from counting, so it never becomes current.
    is_set_aside = models.BooleanField(default=False, db_default=False)
    # It is a tree, stored where blocks may nest. Blocks that merely overlap in a flat collection are none.
    is_nested = models.BooleanField(default=False, db_default=False)
    # The segmenters whose blocks its author was given to start from. Sorted.
    assisted_by = models.JSONField(default=list)
    seconds = models.FloatField(null=True)
    score = models.IntegerField(null=True)
    # The part of the score that comes from other people. A person's highest on a page is in their standing.
    support = models.IntegerField(null=True)
    idempotency_key = models.CharField(max_length=64, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["capture", "granularity", "author"],
                condition=Q(is_current=True, kind="manual"),
                name="one_current_of_a_person",
            ),
            models.UniqueConstraint(
                fields=["capture", "granularity", "kind", "name", "version"],
                condition=Q(is_current=True) & ~Q(kind="manual"),
                name="one_current_of_a_name",
            ),
            models.UniqueConstraint(
                fields=["author", "idempotency_key"], condition=Q(idempotency_key__gt=""), name="one_upload_of_a_key"
            ),
        ]
        indexes = [
            models.Index(fields=["capture", "granularity", "author"], name="segmentation_by_capture"),
            models.Index(fields=["author", "id"], name="segmentation_by_author"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"{reverse('capture', args=[self.capture_id])}?granularity={self.granularity}&show={self.pk}"

    @property
    def title(self) -> str:
        if self.kind == Kind.MANUAL:
            return self.author.name if self.author else ""
        return f"{self.name} {self.version}".strip()

    def as_blocks(self) -> tuple[Block, ...]:
        return tuple(map(Block.from_json, self.blocks))


def at_granularity(granularity: int | None) -> Q:
    """None stands for any."""
    return Q() if granularity is None else Q(granularity=granularity)


class Best(models.Model):
    """The best segmentation by one method. It is current when `computed` has reached `requested`."""

    capture = models.ForeignKey(Capture, models.CASCADE, related_name="bests", db_index=False)
    granularity = models.PositiveSmallIntegerField()
    method = models.CharField(max_length=20)
    blocks = models.JSONField(default=list)
    # For `majority`: the two scores of each block of each segmentation, by the segmentation's id.
    votes = models.JSONField(default=dict)
    contributors = models.PositiveIntegerField(default=0)
    # Of all the votes that were counted.
    assisted_by = models.JSONField(default=list)
    coverage = models.FloatField(default=0)
    error = models.TextField(blank=True)
    requested = models.BigIntegerField(default=1)
    computed = models.BigIntegerField(default=0)
    # While it is stale: when a sweep should take it, if no task has.
    due_at = models.DateTimeField(null=True)
    computed_at = models.DateTimeField(null=True)
    # Its votes were too many for the quick lane when they were last read.
    is_large = models.BooleanField(default=False)
    # Until then, other workers leave it to the one that computes it.
    claimed_until = models.DateTimeField(null=True)
    # The claims since its last result.
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["capture", "granularity", "method"], name="one_best")]
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="stale_bests")]

    def __str__(self) -> str:
        return f"{self.method} at granularity {self.granularity}"

    @property
    def is_stale(self) -> bool:
        return self.computed < self.requested

    def as_blocks(self) -> tuple[Block, ...]:
        return tuple(map(Block.from_json, self.blocks))


class Assist(models.Model):
    """A person had a segmenter's blocks for a page. It outlasts their drafts and their work there."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    segmenter = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "page", "segmenter"], name="one_assist")]

    def __str__(self) -> str:
        return f"{self.user}: {self.segmenter}"


class Standing(models.Model):
    """A person's support in a collection, once for each page. It spares score boards reading every segmentation."""

    user = models.ForeignKey(User, models.CASCADE, related_name="standings", db_index=False)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="standings")
    points = models.BigIntegerField(default=0)
    segmentations = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "collection"], name="one_standing")]

    def __str__(self) -> str:
        return f"{self.user}: {self.points}"


class EdgeImages(NamesFiles):
    """A capture's edge images. Once stored they never change, so that its scores do not."""

    capture = models.OneToOneField(Capture, models.CASCADE, primary_key=True, related_name="+")
    # Names in the file store, by element type.
    files = models.JSONField()

    class Meta:
        # Its table and its migrations are that app's, but imports and exports need it too.
        app_label = "evaluation"

    def __str__(self) -> str:
        return f"Edges of {self.capture_id}"
