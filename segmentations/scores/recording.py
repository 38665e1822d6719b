"""Writing a count's scores to the segmentations and to their authors' standings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Count, Q, QuerySet, Sum

from accounts.prepared import prepared_select
from pageseg.consensus.majority import Votes, score, support
from repository.models import Capture, Page
from segmentations.models import Kind, Segmentation

# Plain SQL, because a crowded page changes hundreds of rows, each by its own amount, which the ORM does slowly.
_SET_SCORE = "UPDATE segmentations_segmentation SET score = %s, support = %s WHERE id = %s"
_ROWS_AT_ONCE = 1000
_ADD_TO_STANDING = """
    INSERT INTO segmentations_standing (user_id, collection_id, points, segmentations) VALUES {rows}
    ON CONFLICT (user_id, collection_id) DO UPDATE SET
        points = segmentations_standing.points + excluded.points,
        segmentations = segmentations_standing.segmentations + excluded.segmentations
"""


def record_scores(capture: Capture, granularity: int, votes: Mapping[UUID, Sequence[Votes]]) -> None:
    """Call with the capture locked. A segmentation that no longer votes leaves its author's standing."""
    scores = []
    points: Counter[int] = Counter()
    counts: Counter[int] = Counter()
    for pk, author, old_score, old_support in _scores_so_far(capture.pk, granularity):
        new_score, new_support = (score(votes[pk]), support(votes[pk])) if pk in votes else (None, None)
        if (new_score, new_support) != (old_score, old_support):
            scores.append((new_score, new_support, Segmentation._meta.pk.get_db_prep_value(pk, connection)))
            points[author] += (new_support or 0) - (old_support or 0)
            counts[author] += (new_support is not None) - (old_support is not None)
    if not scores:
        return
    with connection.cursor() as cursor:
        cursor.executemany(_SET_SCORE, scores)
    # The page may have been moved while its votes were counted.
    collection_id = Page.objects.values_list("collection", flat=True).get(pk=capture.page_id)
    # In the order of the authors, so that two counts that share people cannot deadlock.
    _add_to_standings([(author, collection_id, points[author], counts[author]) for author in sorted(points)])


@prepared_select
def _scores_so_far(capture_id: UUID, granularity: int) -> QuerySet[Segmentation, tuple[UUID, int, Any, Any]]:
    involved = Segmentation.objects.filter(
        Q(is_current=True) | Q(support__isnull=False), capture=capture_id, granularity=granularity, kind=Kind.MANUAL
    )
    return involved.values_list("pk", "author", "score", "support")


def remove_from_standings(collection_id: int, segmentations: QuerySet[Segmentation]) -> None:
    """Call with their captures locked, before deleting them."""
    _add_to_standings([(author, collection_id, -points, -count) for author, points, count in _counted(segmentations)])


def move_standings(source_id: int, target_id: int, segmentations: QuerySet[Segmentation]) -> None:
    """Call with their captures locked."""
    changes = [
        (author, collection_id, sign * points, sign * count)
        for author, points, count in _counted(segmentations)
        for collection_id, sign in ((source_id, -1), (target_id, 1))
    ]
    _add_to_standings(sorted(changes))


def _counted(segmentations: QuerySet[Segmentation]) -> list[tuple[int, int, int]]:
    """Each author's id, points and number of segmentations, in the order of the authors."""
    by_author = segmentations.filter(support__isnull=False).order_by("author").values_list("author")
    return list(by_author.annotate(Sum("support"), Count("pk")))


def _add_to_standings(changes: Sequence[tuple[int, int, int, int]]) -> None:
    """Each is of another standing: the author's id, the collection's, the points and the number of segmentations."""
    with connection.cursor() as cursor:
        for start in range(0, len(changes), _ROWS_AT_ONCE):
            rows = changes[start : start + _ROWS_AT_ONCE]
            statement = _ADD_TO_STANDING.format(rows=", ".join(["(%s, %s, %s, %s)"] * len(rows)))
            cursor.execute(statement, [value for row in rows for value in row])
