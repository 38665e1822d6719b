"""What undoing an import removes, and what stays because others have built on it."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from repository.models import Capture, Page
from segmentations.exchange.models import Import, ImportedCapture, ImportedSegmentation
from segmentations.models import Segmentation
from segmentations.ownership import work

COUNTED = ("pages", "captures", "segmentations", "filled_captures", "kept_captures", "kept_segmentations")


class UndoPlan:
    """Queries, which answer for the moment at which they are asked. Under the captures' locks the answer holds."""

    def __init__(self, source: Import, links: QuerySet[ImportedCapture] | None = None) -> None:
        self.links = source.captures.all() if links is None else links
        marks = ImportedSegmentation.objects.filter(segmentation=OuterRef("pk"))
        is_own, is_shared = Exists(marks.filter(source=source, is_added=True)), Exists(marks.exclude(source=source))
        own = Segmentation.objects.filter(is_own, capture__in=self.links.values("capture"))
        self.segmentations, self.kept_segmentations = own.filter(~is_shared), own.filter(is_shared)

        others_work = work().filter(~is_own, capture=OuterRef("capture"))
        others_links = ImportedCapture.objects.exclude(source=source).filter(capture=OuterRef("capture"))
        is_used = Q(Exists(others_work)) | Q(Exists(others_links))
        later = {"created_at__gt": OuterRef("created_at")}
        is_used_since = Q(Exists(others_work.filter(**later))) | Q(Exists(others_links.filter(**later)))
        is_added, is_filled = Q(is_added=True), Q(is_added=False) & ~Q(earlier_parts={})

        self.erased = self.links.filter(is_added, ~is_used)
        self.unused_since = self.links.filter(~is_used_since, is_added=False)
        """Of captures that were there before. They lose what the import gave them."""
        self.filled = self.unused_since.filter(is_filled)
        self.kept = self.links.filter((is_added & is_used) | (is_filled & is_used_since))

    @property
    def captures(self) -> QuerySet[Capture]:
        return Capture.objects.filter(pk__in=self.erased.values("capture"))

    def counts(self) -> dict[str, int]:
        staying = Capture.objects.filter(page=OuterRef("pk")).exclude(pk__in=self.erased.values("capture"))
        pages = Page.objects.filter(~Exists(staying), pk__in=self.captures.values("page"))
        counted = (pages, self.erased, self.segmentations, self.filled, self.kept, self.kept_segmentations)
        return {name: rows.count() for name, rows in zip(COUNTED, counted, strict=True)}
