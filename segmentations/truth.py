"""The one rule for a capture's ground truth. Callers check visibility first."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, When

from pageseg.geometry import Block
from repository.models import Capture, Collection
from repository.models.collections import GroundTruth
from segmentations.best.best_compute import voting
from segmentations.best.best_read import current_best
from segmentations.best.methods import MAJORITY, METHODS
from segmentations.models import Kind, Segmentation

APPROVED = "approved"
"""The name of the reference that a reviewer approved."""

TRUTH_NAME = "ground-truth"
"""The name that it has in releases and exports, whatever its source."""

LEFT_OUT_RULES: list[Callable[[], Q]] = []
"""Each matches captures that have no ground truth, whatever work they hold."""

_MOST_PAGES_TO_WAIT_FOR = 1000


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


def references() -> QuerySet[Segmentation]:
    """Those that count."""
    return Segmentation.objects.filter(kind=Kind.REFERENCE, is_current=True).exclude(author__suspended=True)


def approved() -> QuerySet[Segmentation]:
    return references().filter(name=APPROVED)


def left_out() -> Q:
    """For captures."""
    return Q(*(rule() for rule in LEFT_OUT_RULES), Q(pk__in=[]), _connector=Q.OR)


def sources_of(captures: QuerySet[Capture], granularity: int | None = None) -> dict[UUID, Sources]:
    """What a reviewer approved, else the collection's choice, in three queries however many captures there are.

    With no granularity, the newest reference of that name, or the granularity at which most people worked.
    """
    rows = captures.order_by().values_list(
        "pk",
        "page__collection__ground_truth",
        "page__collection__reference_name",
        Case(When(left_out(), then=True), default=False),
    )
    choices = {pk: (choice, name, is_left_out) for pk, choice, name, is_left_out in rows}
    asked = Q(capture__in=list(choices)) & (Q() if granularity is None else Q(granularity=granularity))
    named: dict[UUID, list[Source]] = defaultdict(list)
    newest_first = references().filter(asked).order_by("-pk")
    for capture_id, name, level, pk in newest_first.values_list("capture", "name", "granularity", "pk"):
        named[capture_id].append(Source(name, level, pk))
    votes = voting().filter(asked).values_list("capture", "granularity").annotate(people=Count("pk"))
    usual = {capture_id: (level, people) for capture_id, level, people in votes.order_by("people", "-granularity")}
    found = {}
    for pk, (choice, name, is_left_out) in choices.items():
        level, people = usual.get(pk, (None, 0))
        stand_ins = named[pk] if level is None else [Source(MAJORITY, level), *named[pk]]
        truth = _chosen(choice, name, named[pk], level)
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
    if source.reference_id:
        reference = Segmentation.objects.filter(pk=source.reference_id).first()
        blocks = reference.as_blocks() if reference else ()
    else:
        blocks = current_best(capture, source.granularity, source.name).as_blocks()
    return Truth(blocks, source) if blocks else None


def with_a_source(collection: Collection, granularity: int | None = None) -> QuerySet[Capture]:
    """The collection's captures to which `sources_of` gives a truth."""
    own = Q(capture=OuterRef("pk")) & (Q() if granularity is None else Q(granularity=granularity))
    if collection.ground_truth == GroundTruth.REFERENCE:
        chosen = references().filter(name=collection.reference_name)
    else:
        chosen = voting()
    has_source = Exists(approved().filter(own)) | Exists(chosen.filter(own))
    return Capture.objects.filter(has_source, page__collection=collection, page__taken_down=False).exclude(left_out())


def catch_up(collection: Collection) -> None:
    """Call once before reading much of its ground truth: a method may depend on all the collection's pages."""
    if collection.ground_truth in METHODS:
        METHODS[collection.ground_truth].catch_up(collection)


def catch_up_if_small(collection: Collection, method: str) -> None:
    """For one page. In a larger collection, the method uses what the workers have learnt so far."""
    if method in METHODS and collection.page_count <= _MOST_PAGES_TO_WAIT_FOR:
        METHODS[method].catch_up(collection)


def _chosen(choice: str, reference_name: str, named: list[Source], level: int | None) -> Source | None:
    if approval := next((source for source in named if source.name == APPROVED), None):
        return approval
    if choice == GroundTruth.REFERENCE:
        return next((source for source in named if source.name == reference_name), None)
    return None if level is None else Source(choice, level)
