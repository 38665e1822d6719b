from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from repository.ids import new_id
from repository.models import Capture


class EditorDraft(models.Model):
    """Unsent blocks from one sitting: one editor, from opening to closing. Two sittings never write the same row."""

    id = models.UUIDField(primary_key=True, default=new_id)
    author = models.ForeignKey(User, models.CASCADE, related_name="drafts", db_index=False)
    capture = models.ForeignKey(Capture, models.CASCADE, related_name="drafts")
    # `Assignment.draft_name`, and the path of the editor that it belongs to.
    name = models.CharField(max_length=64, blank=True)
    path = models.CharField(max_length=200, blank=True)
    sitting = models.CharField(max_length=64)
    version = models.PositiveIntegerField()
    # The version of each earlier sitting's draft that this one goes on from.
    covers = models.JSONField(default=dict)
    granularity = models.PositiveSmallIntegerField()
    blocks = models.JSONField()
    # What only the editor reads: the time spent, and how the draft stands to the sent work.
    notes = models.JSONField(default=dict)
    # The first release did not note it.
    edited_at = models.DateTimeField(null=True)
    stored_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["author", "capture", "sitting"], name="one_draft_of_a_sitting")]

    def __str__(self) -> str:
        return f"{self.author}: {self.capture_id}"

    def get_absolute_url(self) -> str:
        if not self.name:
            return reverse("edit", args=[self.capture_id])
        return f"{self.path}?draft={self.name}" if self.path else reverse("capture", args=[self.capture_id])
