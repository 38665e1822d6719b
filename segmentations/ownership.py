"""Which segmentations are somebody's work, and so keep others from removing the page."""

from collections.abc import Callable

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from segmentations.models import Kind, Segmentation

WORK_RULES: list[Callable[[], Exists]] = []
"""Each matches algorithms' results that have no author and are work all the same, such as those of an import."""


def work() -> QuerySet[Segmentation]:
    """What the built-in segmenters made is nobody's work."""
    has_maker = ~Q(kind=Kind.ALGORITHM, author=None)
    return Segmentation.objects.filter(Q(has_maker, *(rule() for rule in WORK_RULES), _connector=Q.OR))


def holds_honest_work() -> Exists:
    return Exists(work().filter(capture=OuterRef("pk")).exclude(author__suspended=True))


def worked_on_by_others(user: User) -> Exists:
    return Exists(work().filter(capture=OuterRef("pk")).exclude(author=user))
