from django.db import models

from jobs.models import Job
from repository.models.captures import Capture
from repository.models.names_files import NamesFiles


class PageAnswer(NamesFiles):
    """What a job works out on a large page for whoever asks. It goes with the job, an hour after that has ended."""

    # The hash of all that the answer depends on.
    key = models.CharField(max_length=64, primary_key=True)
    job = models.ForeignKey(Job, models.CASCADE, related_name="+")
    capture = models.ForeignKey(Capture, models.CASCADE, related_name="+")
    # The capture that it is compared with.
    other = models.ForeignKey(Capture, models.CASCADE, null=True, related_name="+")
    work = models.CharField(max_length=200)
    arguments = models.JSONField()
    file = models.CharField(max_length=100, blank=True)
    refusal = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.work
