"""Writing a count's scores to the segmentations and to their authors' standings.

A standing takes one segmentation of each page: the best supported, of any granularity, version or view.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from uuid import UUID

from django.db import connection
from django.db.models import Max, Q, QuerySet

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
    before: dict[int, int] = {}
    after: dict[int, int] = {}
    here = Q(capture=capture.pk, granularity=granularity)
    involved = Segmentation.objects.filter(here, Q(is_current=True) | Q(support__isnull=False), kind=Kind.MANUAL)
    for pk, author, old_score, old_support in involved.values_list("pk", "author", "score", "support"):
        new_score, new_support = (score(votes[pk]), support(votes[pk])) if pk in votes else (None, None)
        if (new_score, new_support) != (old_score, old_support):
            scores.append((new_score, new_support, Segmentation._meta.pk.get_db_prep_value(pk, connection)))
        _keep_highest(before, author, old_support)
        _keep_highest(after, author, new_support)
    if not scores:
        return
    with connection.cursor() as cursor:
        cursor.executemany(_SET_SCORE, scores)
    authors = sorted({author for author, _support in before.items() ^ after.items()})
    if not authors:
        return
    # The page may have been moved while its votes were counted.
    collection_id = Page.objects.values_list("collection", flat=True).get(pk=capture.page_id)
    _lock_standings(collection_id, authors)
    elsewhere = Segmentation.objects.filter(~here, capture__page=capture.page_id, support__isnull=False)
    for author, other_support in elsewhere.values_list("author", "support"):
        _keep_highest(before, author, other_support)
        _keep_highest(after, author, other_support)
    _add_to_standings(
        [
            (
                author,
                collection_id,
                after.get(author, 0) - before.get(author, 0),
                (author in after) - (author in before),
            )
            for author in authors
        ]
    )


def _keep_highest(highest: dict[int, int], author: int, value: int | None) -> None:
    if value is not None:
        highest[author] = max(value, highest.get(author, value))


def remove_from_standings(collection_id: int, segmentations: QuerySet[Segmentation]) -> None:
    """Call with every capture of their pages locked, before deleting them. A person's next best takes their place."""
    counted = segmentations.filter(support__isnull=False)
    on_pages = Segmentation.objects.filter(
        capture__page__in=counted.values("capture__page"), author__in=counted.values("author")
    )
    points, counts = _totals(on_pages)
    points_left, counts_left = _totals(on_pages.exclude(pk__in=counted.values("pk")))
    _add_to_standings(
        [
            (author, collection_id, points_left[author] - points[author], counts_left[author] - counts[author])
            for author in sorted(counts)
        ]
    )


def move_standings(source_id: int, target_id: int, segmentations: QuerySet[Segmentation]) -> None:
    """Call with all the work on some pages, and their captures locked."""
    points, counts = _totals(segmentations)
    changes = [
        (author, collection_id, sign * points[author], sign * counts[author])
        for author in counts
        for collection_id, sign in ((source_id, -1), (target_id, 1))
    ]
    _add_to_standings(sorted(changes))


def _totals(segmentations: QuerySet[Segmentation]) -> tuple[Counter[int], Counter[int]]:
    """The points and the number of pages, by author."""
    points, counts = Counter[int](), Counter[int]()
    by_page = segmentations.filter(support__isnull=False).order_by().values_list("author", "capture__page")
    for author, _page, highest in by_page.annotate(Max("support")):
        points[author] += highest
        counts[author] += 1
    return points, counts


def _lock_standings(collection_id: int, authors: Sequence[int]) -> None:
    """Two versions of a page may be counted at once. The second waits here, and then reads what the first wrote.

    The authors are in order, so that two counts that share people cannot deadlock.
    """
    _add_to_standings([(author, collection_id, 0, 0) for author in authors])


def _add_to_standings(changes: Sequence[tuple[int, int, int, int]]) -> None:
    """Each is of another standing: the author's id, the collection's, the points and the number of pages."""
    with connection.cursor() as cursor:
        for start in range(0, len(changes), _ROWS_AT_ONCE):
            rows = changes[start : start + _ROWS_AT_ONCE]
            statement = _ADD_TO_STANDING.format(rows=", ".join(["(%s, %s, %s, %s)"] * len(rows)))
            cursor.execute(statement, [value for row in rows for value in row])
