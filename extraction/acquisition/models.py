from django.db import models

from extraction.runs.models import Row, Run
from repository.models import Capture


class Acquisition(Run):
    NAME = "acquisition"
    JOB = "acquisition.run"
    LARGE_FIELDS = ("ontology", "known", "domain_files")
    QUOTED = "rows__capture"

    ontology = models.TextField()
    strategy = models.CharField(max_length=20)
    # The instances known beforehand, as Turtle or JSON-LD.
    known = models.TextField(blank=True)
    # See `domain_files.write_ahead`.
    domain_files = models.JSONField(default=dict)

    def options(self) -> object:
        return [self.ontology, self.strategy, self.known]

    def forget_quotes(self) -> bool:
        """Its notes name pages, and whoever sees its collection reads them."""
        Acquisition.objects.filter(pk=self.pk).update(notes=[], domain_files={})
        return False

    def add_row(self, capture: Capture | None, **fields: object) -> None:
        super().add_row(capture, **fields | ({"url": capture.page.url} if capture else {}))


class AcquiredPage(Row):
    acquisition = models.ForeignKey(Acquisition, models.CASCADE, related_name="rows")
    # Its number from 1 and its own address, where the row is one item of a list page.
    item = models.PositiveIntegerField(null=True)
    item_url = models.TextField(blank=True)
    data = models.JSONField(default=dict)
    normalised = models.JSONField(default=dict)
    evidence = models.JSONField(default=dict)
    notes = models.JSONField(default=list)

    @property
    def item_link(self) -> str:
        """An uploaded page's items may have relative addresses, which lead nowhere from here."""
        return self.item_url if self.item_url.lower().startswith(("http://", "https://")) else ""
