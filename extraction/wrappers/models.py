from dataclasses import asdict
from functools import cached_property
from typing import Any

from django.db import models, transaction
from django.utils.translation import gettext as _

from extraction.runs.models import Row, Run
from extraction.wrappers.kept_edits import EDITS, Edits, renamed_data
from pageseg.errors import InputError
from pageseg.mining.values import Conventions
from pageseg.mining.wrappers import Wrapper
from pageseg.mining.wrappers.data_keys import dropped_names
from pageseg.mining.wrappers.wrapper_json import read_wrapper
from repository.models import Capture


class StoredWrapper(Run):
    NAME = "wrapper"
    JOB = "wrappers.run"
    LARGE_FIELDS = ("learned",)
    QUOTED = "learned_on"

    samples = models.PositiveIntegerField(default=10)
    addresses = models.BooleanField(default=False)
    # Whether a walk reads each item's own page.
    joins_items = models.BooleanField(default=True)
    # When the walk that gave its rows ended. None while they are incomplete.
    walked_at = models.DateTimeField(null=True)
    # The wrapper's file, empty until it is learned. Rows go by its names, so an edit is instant.
    learned = models.TextField(blank=True)
    came_as_file = models.BooleanField(default=False)
    # Empty for one that came as a file, or from a walk.
    learned_on = models.ManyToManyField(Capture, related_name="+")
    renamed = models.JSONField(default=dict)
    dropped = models.JSONField(default=list)
    types = models.JSONField(default=dict)
    # The fields that somebody named or kept. With `only_picked`, the others are dropped, also after a later learning.
    picked = models.JSONField(default=list)
    only_picked = models.BooleanField(default=False)
    # What a row is: `PAGE` or a set's name. Empty where the file's word holds.
    row_unit = models.TextField(blank=True)
    # The edits of fields that it lacks at present. See `kept_edits`.
    shelved = models.JSONField(default=dict)

    @cached_property
    def edited(self) -> Wrapper:
        if not self.learned:
            raise InputError(_("The wrapper is not learned yet. Wait for its job to end."))
        return self.edits.applied_to(read_wrapper(self.learned))

    @property
    def edits(self) -> Edits:
        return Edits(**{name: getattr(self, name) for name in EDITS})

    @property
    def learned_names(self) -> dict[str, str]:
        """Of the fields that were renamed, by their present names."""
        return {now: first for first, now in self.renamed.items()}

    @cached_property
    def _dropped_names(self) -> frozenset[str]:
        firsts = self.learned_names
        return frozenset(firsts.get(name, name) for name in dropped_names(self.edited))

    def as_edited(self, stored: Any) -> Any:
        """A row's data or boxes under today's names, without what is dropped."""
        return stored and renamed_data(stored, self.renamed, self._dropped_names)

    @property
    def has_earlier_rows(self) -> bool:
        return self.walked_at is not None

    def options(self) -> object:
        asked = [self.learned, self.dropped] if self.came_as_file else [self.samples, self.addresses]
        return [*asked, self.joins_items]

    def forget_quotes(self) -> bool:
        """It is learned again on the pages that remain."""
        row = StoredWrapper.objects.filter(pk=self.pk)
        with transaction.atomic():
            if now := row.select_for_update().exclude(learned="").first():
                row.update(learned="", notes=[], **asdict(now.edits.shelved_from(read_wrapper(now.learned))))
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

    @property
    def reading(self) -> tuple[Conventions, str]:
        """Its conventions and its base. A row of MoB 0.1.0 has neither, so what is ambiguous in it gets no value."""
        return Conventions(**self.conventions), self.base or (self.capture.page.url if self.capture else self.url)
