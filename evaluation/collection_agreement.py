"""Agreement over a collection, from the captures that a viewer may see."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar, cast

from django.core.cache import cache
from django.db.models import Aggregate, Avg, Count, F, FloatField, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Floor

from accounts.permissions import Viewer
from evaluation.models import CaptureAgreement
from evaluation.visibility import visible_agreements
from pageseg.metrics.measure_names import measure_names
from pageseg.metrics.tree_levels import LEVEL_MEASURES
from repository.models import Collection

T = TypeVar("T")

_BINS = 10
_MOST_PAGES_READ_EACH_TIME = 2000
_KEPT_SECONDS = 300


@dataclass(frozen=True)
class CollectionAgreement:
    captures: int
    pending: int
    figures: dict[str, dict[str, float]]
    """The mean `f1` and `max` by measure, and the number of `captures` that have it."""


def most_disputed(viewer: Viewer, collection: Collection) -> QuerySet[CaptureAgreement]:
    measured = visible_agreements(viewer).filter(capture__page__collection=collection, f1__isnull=False)
    return measured.select_related("capture__page").order_by("f1", "pk")


def _kept_where_large(summarise: Callable[[Viewer, Collection], T]) -> Callable[[Viewer, Collection], T]:
    """A summary reads every capture, so that of a large collection may be five minutes old."""

    @wraps(summarise)
    def kept(viewer: Viewer, collection: Collection) -> T:
        if collection.page_count <= _MOST_PAGES_READ_EACH_TIME:
            return summarise(viewer, collection)
        # Viewers share a summary only if the same conditions choose their captures.
        conditions = hashlib.sha256(str(most_disputed(viewer, collection).query).encode()).hexdigest()
        key = f"{summarise.__name__}:{conditions}"
        return cast(T, cache.get_or_set(key, lambda: summarise(viewer, collection), _KEPT_SECONDS))

    return kept


@_kept_where_large
def collection_agreement(viewer: Viewer, collection: Collection) -> CollectionAgreement:
    columns: dict[str, Aggregate] = {}
    measures = [measure for measure in measure_names() if collection.nested_blocks or measure not in LEVEL_MEASURES]
    for number, measure in enumerate(measures):
        f1, greater = (Cast(KT(f"figures__{measure}__{figure}"), FloatField()) for figure in ("f1", "max"))
        columns |= {f"f1_{number}": Avg(f1), f"max_{number}": Avg(greater), f"captures_{number}": Count(f1)}
    rows = visible_agreements(viewer).filter(capture__page__collection=collection)
    totals = rows.aggregate(measured=Count("f1"), waiting=Count("pk", filter=Q(due_at__isnull=False)), **columns)
    figures = {
        measure: {name: totals[f"{name}_{number}"] for name in ("f1", "max", "captures")}
        for number, measure in enumerate(measures)
        if totals[f"captures_{number}"]
    }
    return CollectionAgreement(totals["measured"], totals["waiting"], figures)


@_kept_where_large
def distribution(viewer: Viewer, collection: Collection) -> list[int]:
    """The number of captures in each tenth of overall F1."""
    counts = [0] * _BINS
    tenths = most_disputed(viewer, collection).order_by().values_list(Floor(F("f1") * _BINS)).annotate(Count("pk"))
    for tenth, count in tenths:
        counts[min(int(tenth), _BINS - 1)] += count
    return counts
