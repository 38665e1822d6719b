from functools import cached_property

from django.db import models
from django.urls import reverse

from extraction.runs.models import Run
from pageseg.mining.wrappers import Wrapper, edit_fields
from pageseg.mining.wrappers.wrapper_json import read_wrapper
from repository.ids import new_id
from repository.models import Capture


class StoredWrapper(Run):
    LARGE_FIELDS = ("learned",)

    samples = models.PositiveIntegerField(default=10)
    addresses = models.BooleanField(default=False)
    # The wrapper's file, empty until it is learned. Rows go by its names, so an edit is instant.
    learned = models.TextField(blank=True)
    # Empty for one that came as a file.
    learned_on = models.ManyToManyField(Capture, related_name="+")
    renamed = models.JSONField(default=dict)
    dropped = models.JSONField(default=list)
    # The edits of fields that it lacks at present. See `kept_edits`.
    shelved = models.JSONField(default=dict)

    def get_absolute_url(self) -> str:
        return reverse("wrapper", args=[self.pk])

    @cached_property
    def edited(self) -> Wrapper:
        return edit_fields(read_wrapper(self.learned), rename=self.renamed, drop=self.dropped)


class ExtractedPage(models.Model):
    id = models.UUIDField(primary_key=True, default=new_id)
    wrapper = models.ForeignKey(StoredWrapper, models.CASCADE, related_name="rows")
    capture = models.ForeignKey(Capture, models.CASCADE, related_name="+")
    data = models.JSONField(null=True)
    # The shape of `data`, with "x y width height" for each value, or "" where it is not drawn.
    boxes = models.JSONField(null=True)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.capture)
