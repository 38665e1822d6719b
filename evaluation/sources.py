"""Where a run gets an algorithm's blocks. An app registers a source in its `tasks` module."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from evaluation.models import Run
from evaluation.own_models import OwnModels, model_named
from jobs.stored_text import storable
from pageseg import nesting
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from repository.models import Capture, Collection
from segmentations.models import Kind, Segmentation

STORED = "stored"
_MOST_LISTED = 20


@dataclass(frozen=True)
class Results:
    blocks_of: Callable[[Capture, Layout | None], Sequence[Block] | None]
    """None leaves the page out."""
    trained_on: Callable[[Capture], bool] = lambda capture: False
    notices: Callable[[], Sequence[str]] = tuple
    """Asked for once every page is scored."""


SOURCES: dict[str, Callable[[Run], Results]] = {
    STORED: lambda run: stored_results(run, run.version, run.granularity, at_any_granularity=True)
}


def has_nested_truth(run: Run) -> bool:
    return (run.release or run.collection).nested_blocks


def as_scored(run: Run, blocks: Sequence[Block], *, is_tree: bool) -> Sequence[Block]:
    """Against flat truth a tree gives its top level, or its inner blocks would count as overlaps."""
    return nesting.top_level(blocks) if is_tree and not has_nested_truth(run) else blocks


def stored_version(collection: Collection, algorithm: str, version: str) -> str:
    """The version of the algorithm's stored segmentations to score. Where there is only one, it need not be given."""
    stored = _algorithms_work().filter(capture__page__collection=collection).order_by("name", "version").distinct()
    versions = list(stored.filter(name=storable(algorithm)).values_list("version", flat=True))
    if version in versions:
        return version
    if not version and len(versions) == 1:
        return versions[0]
    message = _("The collection holds no segmentation by “%(name)s”. Give a file of results.")
    parts = [message % {"name": f"{algorithm} {version}".strip()}]
    if names := [" ".join(pair).strip() for pair in stored.values_list("name", "version")[:_MOST_LISTED]]:
        parts.append(_("Or give one of these names and versions: %(names)s.") % {"names": ", ".join(names)})
    raise InputError(" ".join(parts))


def stores_confidences(collection: Collection, algorithm: str, version: str) -> bool:
    stored = _algorithms_work().filter(capture__page__collection=collection, name=storable(algorithm), version=version)
    return stored.alias(text=Cast("blocks", TextField())).filter(text__contains='"confidence":').exists()


def _algorithms_work() -> QuerySet[Segmentation]:
    return Segmentation.objects.filter(kind=Kind.ALGORITHM, is_current=True)


def stored_results(run: Run, version: str, granularity: int | None, *, at_any_granularity: bool) -> Results:
    """What was made here, uploaded page by page or imported under the name. That granularity comes first."""
    stored = _algorithms_work().filter(name=run.algorithm, version=version).order_by("-pk")
    if granularity is not None and not at_any_granularity:
        stored = stored.filter(granularity=granularity)
    models, model = OwnModels(doubt_foreign=True), model_named(run.algorithm, version)

    def blocks_of(capture: Capture, layout: Layout | None) -> Sequence[Block] | None:
        found = list(stored.filter(capture=capture))
        found.sort(key=lambda segmentation: segmentation.granularity != granularity)
        return as_scored(run, found[0].as_blocks(), is_tree=found[0].is_nested) if found else None

    return Results(blocks_of, lambda capture: models.was_trained_on(model, capture), models.notices)
