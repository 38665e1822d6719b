"""Score boards. They count only support from other people, so working alone or uploading again earns nothing."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Max, QuerySet, Sum

from accounts.models import User
from accounts.permissions import Viewer
from repository.models import Collection, Page
from repository.visibility import collection_filter
from segmentations.best.methods import MAJORITY
from segmentations.models import Kind, Standing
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
    tops = dict(current.values_list("granularity").annotate(Max("score")))
    mine = dict(current.filter(author=viewer.pk).values_list("granularity").annotate(Max("score")))
    bests = visible_bests(viewer).filter(capture__page=page, method=MAJORITY).defer("votes")
    # The capture with most contributors comes last, and so stands for its granularity.
    chosen = {best.granularity: best for best in bests.order_by("contributors", "capture")}
    return [
        {
            "granularity": granularity,
            "capture": best.capture_id,
            "contributors": best.contributors,
            "pending": best.is_stale,
            "best": sum(block["geometric_score"] + block["semantic_score"] for block in best.blocks),
            "top": tops[granularity],
            "mine": mine.get(granularity),
        }
        for granularity, best in sorted(chosen.items())
        if granularity in tops
    ]
