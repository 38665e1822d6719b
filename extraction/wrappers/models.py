from functools import cached_property
from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from extraction.runs.models import Row, Run
from pageseg.errors import InputError
from pageseg.mining.wrappers import Wrapper, edit_fields
from pageseg.mining.wrappers.wrapper_json import read_wrapper
from repository.models import Capture


class StoredWrapper(Run):
    NAME = "wrapper"
    JOB = "wrappers.run"
    LARGE_FIELDS = ("learned",)
    QUOTED = "learned_on"

    samples = models.PositiveIntegerField(default=10)
    addresses = models.BooleanField(default=False)
    # The wrapper's file, empty until it is learned. Rows go by its names, so an edit is instant.
    learned = models.TextField(blank=True)
    # Empty for one that came as a file.
    learned_on = models.ManyToManyField(Capture, related_name="+")
    renamed = models.JSONField(default=dict)
    dropped = models.JSONField(default=list)
    types = models.JSONField(default=dict)
    # Where only some fields were picked, their names: a field that a later learning finds is dropped.
    picked = models.JSONField(null=True)
    # What a row is: `PAGE` or a set's name. Empty where the file's word holds.
    row_unit = models.TextField(blank=True)
    # The edits of fields that it lacks at present. See `kept_edits`.
    shelved = models.JSONField(default=dict)

    @cached_property
    def edited(self) -> Wrapper:
        if not self.learned:
            raise InputError(_("The wrapper is not learned yet. Wait for its job to end."))
        return edit_fields(read_wrapper(self.learned), rename=self.renamed, drop=self.dropped)

    def as_edited(self, stored: Any) -> Any:
        """A row's data or boxes under today's names, without what is dropped."""
        if isinstance(stored, list):
            return [kept for item in stored if (kept := self.as_edited(item)) != {}]
        if not isinstance(stored, dict):
            return stored
        return {
            self.renamed.get(name, name): kept
            for name, value in stored.items()
            if name not in self.dropped and (kept := self.as_edited(value)) != []
        }

    def options(self) -> object:
        came_as_file = self.learned and not self.learned_on.exists()
        return [self.learned, self.dropped] if came_as_file else [self.samples, self.addresses]

    def forget_quotes(self) -> bool:
        """It is learned again on the pages that remain."""
        StoredWrapper.objects.filter(pk=self.pk).update(learned="")
        self.learned_on.clear()
        # Their keys are the names of fields, which come from the pages' labels.
        self.rows.all().delete()
        return True

    def expect_new_page(self) -> None:
        """It is learned again if it was short of samples, or of a field that somebody had edited."""
        if (samples := self.learned_on.count()) and (samples < self.samples or self.shelved):
            self.forget_quotes()


class ExtractedPage(Row):
    LARGE_FIELDS = ("boxes",)

    wrapper = models.ForeignKey(StoredWrapper, models.CASCADE, related_name="rows")
    data = models.JSONField(null=True)
    # The shape of `data`, with "x y width height" for each value, or "" where it is not drawn.
    boxes = models.JSONField(null=True)
    # How the page writes numbers and dates, and what its links are relative to. A change of type needs no more.
    conventions = models.JSONField(default=dict)
    base = models.TextField(blank=True)
