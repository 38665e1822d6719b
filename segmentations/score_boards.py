"""Score boards. They count only support from other people, so working alone or uploading again earns nothing."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Max, QuerySet, Sum

from accounts.models import User
from accounts.permissions import Viewer
from pageseg.view import View
from repository.models import Collection, Page
from repository.versions import first_where, in_main_view
from repository.visibility import collection_filter
from segmentations.best.methods import MAJORITY
from segmentations.models import Kind, Segmentation, Standing
from segmentations.visibility import is_blind, visible_bests, visible_segmentations

BOARD_SIZE = 100


@dataclass(frozen=True)
class Place:
    rank: int
    user: User
    points: int
    segmentations: int


def visible_standings(viewer: Viewer) -> QuerySet[Standing]:
    return Standing.objects.filter(collection_filter(viewer, "collection__"), segmentations__gt=0)


def board(viewer: Viewer, collection: Collection | None = None, size: int = BOARD_SIZE) -> list[Place]:
    standings = visible_standings(viewer).filter(collection=collection) if collection else visible_standings(viewer)
    totals = standings.values("user").annotate(total=Sum("points"), count=Sum("segmentations"))
    rows = list(totals.order_by("-total", "user")[:size])
    users = User.objects.in_bulk([row["user"] for row in rows])
    points = [row["total"] for row in rows]
    return [Place(points.index(row["total"]) + 1, users[row["user"]], row["total"], row["count"]) for row in rows]


def page_scores(viewer: Viewer, page: Page) -> list[dict[str, Any]]:
    """For each granularity: the score of the best segmentation, the top score of a person, and the viewer's."""
    current = visible_segmentations(viewer).filter(capture__page=page, kind=Kind.MANUAL, is_current=True)
    if is_blind(viewer, page.pk):
        return []
    bests = visible_bests(viewer).filter(capture__page=page, method=MAJORITY).select_related("capture").defer("votes")
    tops, mine = _top_scores(current), _top_scores(current.filter(author=viewer.pk))
    # The main view's capture with most contributors comes last, and so stands for its granularity.
    in_order = bests.order_by(first_where(in_main_view("capture__")).desc(), "contributors", "capture")
    chosen = {best.granularity: best for best in in_order if (best.granularity, best.capture.view) in tops}
    return [
        {
            "granularity": granularity,
            "capture": best.capture_id,
            "contributors": best.contributors,
            "pending": best.is_stale,
            "best": sum(block["geometric_score"] + block["semantic_score"] for block in best.blocks),
            "top": tops[granularity, best.capture.view],
            "mine": mine.get((granularity, best.capture.view)),
        }
        for granularity, best in sorted(chosen.items())
    ]


def _top_scores(work: QuerySet[Segmentation]) -> dict[tuple[int, View], int | None]:
    rows = work.values_list("granularity", "capture__device", "capture__dark").annotate(Max("score"))
    return {(granularity, View(device, dark)): score for granularity, device, dark, score in rows}
