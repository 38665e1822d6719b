from typing import Any, ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.permissions import Action, Viewer, may
from jobs.models import Job
from repository.ids import new_id
from repository.models import Capture, Collection


class Run(models.Model):
    NAME: ClassVar[str]
    """Its word in routes."""
    JOB: ClassVar[str]
    LARGE_FIELDS: ClassVar[tuple[str, ...]]
    """Those that are read only when they are used."""
    QUOTED: ClassVar[str]
    """The path to the captures of which it holds something outside their own rows."""

    id = models.UUIDField(primary_key=True, default=new_id)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # The arguments of `selected_captures`.
    selection = models.JSONField(default=dict)
    # The arguments of a `Journey`, where it walks a site instead of reading the collection's pages.
    journey = models.JSONField(null=True)
    # What its job has to say, such as the pages that a walk skipped.
    notes = models.JSONField(default=list)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    rows: Any

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse(self.NAME, args=[self.pk])

    @property
    def is_under_way(self) -> bool:
        return self.job is not None and not self.job.is_finished

    @property
    def reads_collection(self) -> bool:
        return not self.journey

    @property
    def has_earlier_rows(self) -> bool:
        """Whether its rows are whole, even if its last job has failed."""
        return False

    def is_changeable_by(self, viewer: Viewer) -> bool:
        return may(viewer, Action.MANAGE_REPOSITORY) or (may(viewer, Action.EXTRACT) and viewer.pk == self.owner_id)

    def options(self) -> object:
        """What was asked besides the name, the selection and the journey, as JSON values. It tells a double click."""
        raise NotImplementedError

    def forget_quotes(self) -> bool:
        """One of the `QUOTED` captures is lost. True if it must run again."""
        raise NotImplementedError

    def expect_new_page(self) -> None:
        """It is about to run again, because its selection has gained a page."""

    def add_row(self, capture: Capture | None, **fields: object) -> None:
        self.rows.create(capture=capture, **fields)


class Row(models.Model):
    LARGE_FIELDS: ClassVar[tuple[str, ...]] = ()
    """Those that no record has."""

    id = models.UUIDField(primary_key=True, default=new_id)
    # None for a page that was reached by walking.
    capture = models.ForeignKey(Capture, models.CASCADE, null=True, related_name="+")
    url = models.TextField(blank=True)
    error = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.address

    @property
    def address(self) -> str:
        """What names its page in records and downloads. A page that came from a file has the file's name."""
        return (self.capture.page.url or self.capture.page.source_id) if self.capture else self.url
