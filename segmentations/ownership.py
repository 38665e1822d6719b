"""Which segmentations are somebody's work, and so keep others from removing the page."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from segmentations.models import Kind, Segmentation


def work() -> QuerySet[Segmentation]:
    """What the built-in segmenters made is nobody's work."""
    return Segmentation.objects.exclude(kind=Kind.ALGORITHM, author=None)


def holds_honest_work() -> Exists:
    return Exists(work().filter(capture=OuterRef("pk")).exclude(author__suspended=True))


def worked_on_by_others(user: User) -> Exists:
    return Exists(work().filter(capture=OuterRef("pk")).exclude(author=user))
