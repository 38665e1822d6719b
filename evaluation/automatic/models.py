from django.db import models
from django.utils import timezone

from accounts.models import User
from repository.ids import new_id
from repository.models import Capture, Collection, NamesFiles


class TrainedModel(NamesFiles):
    """MoB's segmenter, trained on a collection's ground truth. It never changes."""

    id = models.UUIDField(primary_key=True, default=new_id)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="trained_models", db_index=False)
    # The start of the file's hash.
    version = models.CharField(max_length=20)
    file = models.CharField(max_length=100)
    # The name of the release whose training pages it learned from, if any.
    release = models.CharField(max_length=50, blank=True)
    pages = models.PositiveIntegerField()
    granularities = models.JSONField()
    labels = models.JSONField()
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "version"], name="model_in_collection")]

    def __str__(self) -> str:
        return f"{self.collection.name} {self.version}"


class VersionChange(models.Model):
    """How much a version differs from the one before it. It is worked out when somebody first asks."""

    capture = models.OneToOneField(Capture, models.CASCADE, primary_key=True, related_name="+")
    # The hash of all that it depends on. It is out of date once that differs.
    basis = models.CharField(max_length=64)
    # Null where the two cannot be compared, for the `refusal`.
    importance = models.FloatField(null=True)
    changed_blocks = models.PositiveIntegerField(default=0)
    refusal = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.capture)
