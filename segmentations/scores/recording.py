"""Writing a count's scores to the segmentations and to their authors' standings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Q, QuerySet

from accounts.prepared import prepared_select
from pageseg.consensus.majority import Votes, score, support
from repository.models import Capture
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
    # In the order of the authors, so that two counts that share people cannot deadlock.
    standings = [(author, capture.page.collection_id, points[author], counts[author]) for author in sorted(points)]
    if scores:
        with connection.cursor() as cursor:
            cursor.executemany(_SET_SCORE, scores)
        _add_to_standings(standings)


@prepared_select
def _scores_so_far(capture_id: UUID, granularity: int) -> QuerySet[Segmentation, tuple[UUID, int, Any, Any]]:
    involved = Segmentation.objects.filter(
        Q(is_current=True) | Q(support__isnull=False), capture=capture_id, granularity=granularity, kind=Kind.MANUAL
    )
    return involved.values_list("pk", "author", "score", "support")


def remove_from_standing(capture: Capture, segmentations: QuerySet[Segmentation]) -> None:
    """Call with the capture locked, before deleting them."""
    counted = segmentations.filter(support__isnull=False).order_by("author").values_list("author", "support")
    for author, points in counted:
        _add_to_standings([(author, capture.page.collection_id, -(points or 0), -1)])


def _add_to_standings(changes: Sequence[tuple[int, int, int, int]]) -> None:
    """Each is of another author: their id, the collection's, the points and the number of segmentations."""
    with connection.cursor() as cursor:
        for start in range(0, len(changes), _ROWS_AT_ONCE):
            rows = changes[start : start + _ROWS_AT_ONCE]
            statement = _ADD_TO_STANDING.format(rows=", ".join(["(%s, %s, %s, %s)"] * len(rows)))
            cursor.execute(statement, [value for row in rows for value in row])
