"""Which segmentations are somebody's work, and so keep others from removing the page."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from segmentations.exchange.models import ImportedSegmentation
from segmentations.models import Kind, Segmentation


def work() -> QuerySet[Segmentation]:
    """What the built-in segmenters made is nobody's work. An algorithm's result that an import brought is work."""
    is_imported = Exists(ImportedSegmentation.objects.filter(segmentation=OuterRef("pk"), is_added=True))
    return Segmentation.objects.filter(~Q(kind=Kind.ALGORITHM, author=None) | is_imported)


def holds_honest_work() -> Exists:
    return Exists(work().filter(capture=OuterRef("pk")).exclude(author__suspended=True))


def worked_on_by_others(user: User) -> Exists:
    return Exists(work().filter(capture=OuterRef("pk")).exclude(author=user))
