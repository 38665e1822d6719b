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
    # The arguments of a `Journey`, where it walks a site instead of reading the collection's pages.
    journey = models.JSONField(null=True)
    notes = models.JSONField(default=list)
    # See `domain_files.write_ahead`.
    domain_files = models.JSONField(default=dict)

    @property
    def reads_collection(self) -> bool:
        return not self.journey

    def options(self) -> object:
        return [self.ontology, self.strategy, self.known, self.journey]

    def forget_quotes(self) -> bool:
        """Its notes name pages, and whoever sees its collection reads them."""
        Acquisition.objects.filter(pk=self.pk).update(notes=[], domain_files={})
        return False

    def add_row(self, capture: Capture | None, **fields: object) -> None:
        super().add_row(capture, **fields | ({"url": capture.page.url} if capture else {}))


class AcquiredPage(Row):
    acquisition = models.ForeignKey(Acquisition, models.CASCADE, related_name="rows")
    # None for a page that was reached by walking.
    capture = models.ForeignKey(Capture, models.CASCADE, null=True, related_name="+")
    url = models.TextField(blank=True)
    data = models.JSONField(default=dict)
    normalised = models.JSONField(default=dict)
    evidence = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.url or str(self.capture)
