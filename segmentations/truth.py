"""The one rule for a capture's ground truth. Callers check visibility first."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When

from pageseg.geometry import Block
from repository.models import Capture, Collection
from repository.models.collections import GroundTruth
from segmentations.best.best_compute import voting
from segmentations.best.best_read import current_best, most_worked
from segmentations.best.methods import MAJORITY, METHODS
from segmentations.models import Best, Kind, Segmentation, at_granularity

APPROVED = "approved"
"""The name of the reference that a reviewer approved."""

TRUTH_NAME = "ground-truth"
"""The name that it has in releases and exports, whatever its source."""

LEFT_OUT_RULES: list[Callable[[], Q]] = []
"""Each matches captures that have no ground truth, whatever work they hold."""

_MOST_PAGES_TO_WAIT_FOR = 1000

_BY_REFERENCE = Q(capture__page__collection__ground_truth=GroundTruth.REFERENCE)
IS_CHOSEN = Q(_BY_REFERENCE, kind=Kind.REFERENCE, name=F("capture__page__collection__reference_name")) | Q(
    ~_BY_REFERENCE, kind=Kind.MANUAL
)
"""Matches the work that its collection takes as ground truth: the reference that it names, or else people's."""


@dataclass(frozen=True)
class Source:
    name: str
    """A consensus method, or a reference's name."""
    granularity: int
    reference_id: UUID | None = None


@dataclass(frozen=True)
class Sources:
    """Of one capture."""

    truth: Source | None = None
    stand_ins: Sequence[Source] = ()
    """For where any good blocks beat none: the majority, and then the references."""
    people: int = 0
    """At the granularity that most chose."""
    is_left_out: bool = False


@dataclass(frozen=True)
class Truth:
    blocks: tuple[Block, ...]
    source: Source
    assisted_by: tuple[str, ...] = ()
    """The segmenters from whose blocks any of the work behind it began."""


def references() -> QuerySet[Segmentation]:
    """Those that count."""
    return Segmentation.objects.filter(kind=Kind.REFERENCE, is_current=True).exclude(author__suspended=True)


def approved() -> QuerySet[Segmentation]:
    return references().filter(name=APPROVED)


def chosen_work() -> QuerySet[Segmentation]:
    return (references() | voting()).filter(IS_CHOSEN)


def left_out() -> Q:
    """For captures."""
    return Q(*(rule() for rule in LEFT_OUT_RULES), Q(pk__in=[]), _connector=Q.OR)


def sources_of(captures: QuerySet[Capture], granularity: int | None = None) -> dict[UUID, Sources]:
    """What a reviewer approved, else the collection's choice, in three queries however many captures there are.

    With no granularity, the newest reference of that name, or the granularity at which most people worked.
    """
    rows = captures.order_by().values_list("pk", "page__collection__ground_truth", _holds(left_out()))
    choices = {pk: (choice, is_left_out) for pk, choice, is_left_out in rows}
    named: dict[UUID, list[Source]] = defaultdict(list)
    chosen: dict[UUID, Source] = {}
    newest_first = references().filter(at_granularity(granularity), capture__in=list(choices)).order_by("-pk")
    for capture_id, is_chosen, *source in newest_first.values_list(
        "capture", _holds(IS_CHOSEN), "name", "granularity", "pk"
    ):
        named[capture_id].append(Source(*source))
        if is_chosen:
            chosen.setdefault(capture_id, Source(*source))
    usual = most_worked(list(choices), granularity)
    found = {}
    for pk, (choice, is_left_out) in choices.items():
        level, people = usual.get(pk, (None, 0))
        stand_ins = named[pk] if level is None else [Source(MAJORITY, level), *named[pk]]
        voted = Source(choice, level) if choice != GroundTruth.REFERENCE and level is not None else None
        truth = next((source for source in named[pk] if source.name == APPROVED), chosen.get(pk, voted))
        found[pk] = Sources(people=people, is_left_out=True) if is_left_out else Sources(truth, stand_ins, people)
    return found


def sources_of_one(capture: Capture, granularity: int | None = None) -> Sources:
    return sources_of(Capture.objects.filter(pk=capture.pk), granularity).get(capture.pk, Sources())


def ground_truth(capture: Capture, granularity: int | None = None) -> Truth | None:
    """With every upload so far counted. People who agree on no block give none."""
    return read(capture, sources_of_one(capture, granularity).truth)


def truth_or_stand_in(capture: Capture) -> tuple[Truth | None, bool]:
    """And whether it is the ground truth. Of the references that may stand in, the one with most blocks."""
    sources = sources_of_one(capture)
    if truth := read(capture, sources.truth):
        return truth, True
    found = filter(None, (read(capture, source) for source in sources.stand_ins))
    return max(found, key=lambda each: (each.source.reference_id is None, len(each.blocks)), default=None), False


def read(capture: Capture, source: Source | None) -> Truth | None:
    if source is None:
        return None
    found: Segmentation | Best | None
    if source.reference_id:
        found = Segmentation.objects.filter(pk=source.reference_id).first()
    else:
        found = current_best(capture, source.granularity, source.name)
    return Truth(found.as_blocks(), source, tuple(found.assisted_by)) if found and found.blocks else None


def with_a_source(collection: Collection, granularity: int | None = None) -> QuerySet[Capture]:
    """The collection's captures to which `sources_of` gives a truth."""
    own = Q(at_granularity(granularity), capture=OuterRef("pk"))
    has_source = Exists(approved().filter(own)) | Exists(chosen_work().filter(own))
    return Capture.objects.filter(has_source, page__collection=collection, page__taken_down=False).exclude(left_out())


def catch_up(collection: Collection) -> None:
    """Call once before reading much of its ground truth: a method may depend on all the collection's pages."""
    if collection.ground_truth in METHODS:
        METHODS[collection.ground_truth].catch_up(collection)


def catch_up_if_small(collection: Collection, method: str) -> None:
    """For one page. In a larger collection, the method uses what the workers have learnt so far."""
    if method in METHODS and collection.page_count <= _MOST_PAGES_TO_WAIT_FOR:
        METHODS[method].catch_up(collection)


def _holds(condition: Q) -> Case:
    return Case(When(condition, then=True), default=False)
