from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from jobs.kinds import KINDS
from repository.ids import new_id


class State(models.TextChoices):
    QUEUED = "queued", _("Waiting")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")


class Job(models.Model):
    id = models.UUIDField(primary_key=True, default=new_id)
    kind = models.CharField(max_length=50)
    arguments = models.JSONField(default=dict)
    # What it works on, such as a capture's id. One job of a kind waits for each subject.
    subject = models.CharField(max_length=100, blank=True)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="jobs")
    collection = models.ForeignKey("repository.Collection", models.CASCADE, null=True, related_name="jobs")
    # Of the person who started it, who reads its messages.
    language = models.CharField(max_length=10, default="en")
    queue = models.CharField(max_length=20)
    priority = models.IntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    attempts = models.IntegerField(default=0)
    done = models.IntegerField(default=0)
    total = models.IntegerField(default=0)
    message = models.TextField(blank=True)
    error = models.TextField(blank=True)
    # A failure that needs nobody's attention any more. The row stays, since a retry takes its arguments.
    dismissed = models.BooleanField(default=False)
    # Of derived data: how often its work has failed in a row, and when it is tried again.
    failures = models.IntegerField(default=0)
    retry_at = models.DateTimeField(null=True)
    result = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    not_before = models.DateTimeField(default=timezone.now)
    # While it runs, its worker's last sign of life. Afterwards, its end.
    seen_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["state", "queue", "-priority", "id"], name="job_by_state"),
            models.Index(fields=["kind", "subject"], name="job_by_subject"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def title(self) -> str:
        return str(KINDS[self.kind].title) if self.kind in KINDS else self.kind

    @property
    def is_finished(self) -> bool:
        return self.state in (State.DONE, State.FAILED)

    @property
    def is_pausing(self) -> bool:
        return self.retry_at is not None and self.retry_at > timezone.now()


class RequestKey(models.Model):
    """The Idempotency-Key of a request that this job answered. It goes with the job, and holds only hashes."""

    key = models.CharField(primary_key=True, max_length=64)
    request_digest = models.CharField(max_length=64)
    job = models.ForeignKey(Job, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.key
