from django.db import models
from django.urls import reverse

from extraction.runs.models import Run
from repository.ids import new_id
from repository.models import Capture


class Acquisition(Run):
    LARGE_FIELDS = ("ontology", "known")

    ontology = models.TextField()
    strategy = models.CharField(max_length=20)
    # The instances known beforehand, as Turtle.
    known = models.TextField(blank=True)
    # The arguments of a `Journey`, where it walks a site instead of reading the collection's pages.
    journey = models.JSONField(null=True)
    notes = models.JSONField(default=list)

    def get_absolute_url(self) -> str:
        return reverse("acquisition", args=[self.pk])


class AcquiredPage(models.Model):
    id = models.UUIDField(primary_key=True, default=new_id)
    acquisition = models.ForeignKey(Acquisition, models.CASCADE, related_name="rows")
    # None for a page that was reached by walking.
    capture = models.ForeignKey(Capture, models.CASCADE, null=True, related_name="+")
    url = models.TextField(blank=True)
    data = models.JSONField(default=dict)
    normalised = models.JSONField(default=dict)
    evidence = models.JSONField(default=dict)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.url or str(self.capture)
