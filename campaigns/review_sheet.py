"""The variants of a page's blocks, laid out for a reviewer, and the picks that come back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.models import User
from jobs.stored_text import storable
from pageseg.consensus.weighted import Result, Variant
from pageseg.consensus.weighted.choices import Clash, assemble, by_place
from pageseg.errors import InputError
from pageseg.formats.json_text import is_number
from pageseg.geometry import Block
from repository.labels import offered_labels
from repository.models import Collection, Label
from segmentations.overlays import Shape, labels_by_slug, shapes_of

MOST_VARIANTS = 400
"""Each is two fields of a form, of which Django takes 1,000."""

_MARGIN = 40


@dataclass(frozen=True)
class Option:
    name: str
    """Its place's number, a point and its own, such as 3.2."""
    shape: Shape
    voters: list[tuple[str, str]]
    """Each one's name, and the label that they gave."""
    chance: float
    is_picked: bool
    label: str

    @property
    def box(self) -> str:
        """The form sends the box itself, so that a pick stays what the reviewer saw when more work arrives."""
        return _box(self.shape.block)


@dataclass(frozen=True)
class Place:
    number: int
    options: list[Option]
    is_settled: bool

    @property
    def view_box(self) -> str:
        blocks = [option.shape.block for option in self.options]
        left, top = min(block.x for block in blocks) - _MARGIN, min(block.y for block in blocks) - _MARGIN
        right, bottom = max(block.right for block in blocks) + _MARGIN, max(block.bottom for block in blocks) + _MARGIN
        return f"{left:g} {top:g} {right - left:g} {bottom - top:g}"


def places_of(result: Result, picks: Mapping[str, Block] | None = None) -> list[Place]:
    """The consensus is picked, unless a form that was sent back has its own picks."""
    variants = sorted(result.variants, key=lambda variant: not variant.is_kept)[:MOST_VARIANTS]
    people = User.objects.in_bulk({int(name) for variant in variants for name in variant.labels})
    labels = labels_by_slug()
    picked = None if picks is None else {_box(block): block for block in picks.values()}

    def option(name: str, variant: Variant) -> Option:
        voters = [
            (people[int(person)].name, str(labels.get(label or "", label or _("No label"))))
            for person, label in variant.labels.items()
        ]
        pick = (variant.block if variant.is_kept else None) if picked is None else picked.get(_box(variant.block))
        shape = shapes_of([variant.block], labels)[0]
        return Option(name, shape, sorted(voters), variant.chance, bool(pick), (pick or variant.block).label or "")

    return [
        Place(number, [option(f"{number}.{own}", each) for own, each in enumerate(place, 1)], _is_settled(place))
        for number, place in enumerate(by_place(variants), 1)
    ]


def labels_for(collection: Collection, places: Sequence[Place]) -> list[Label]:
    """Also those that a variant has and that are no longer offered, since a form would send no label for them."""
    offered = list(offered_labels(collection))
    given = {option.label for place in places for option in place.options} - {label.slug for label in offered}
    return [*offered, *Label.objects.filter(slug__in=map(storable, given))]


def read_picks(form: QueryDict) -> dict[str, Block]:
    picks = {}
    for value in form.getlist("pick"):
        name, _space, box = value.partition(" ")
        try:
            x, y, width, height = sides = [float(side) for side in box.split()]
        except ValueError:
            sides = []
        if not sides or not all(map(is_number, sides)) or min(width, height) <= 0:
            raise InputError(_("A picked block has no valid box. Reload the page, and pick again."))
        picks[name[:20]] = Block(x, y, width, height, form.get(f"label-{name}") or None)
    return picks


def assemble_picks(picks: dict[str, Block]) -> list[Block]:
    try:
        return assemble(picks)
    except Clash as clash:
        message = _("The variants %(first)s and %(second)s cover the same part of the page. Keep one, or redraw them.")
        raise InputError(message % {"first": clash.first, "second": clash.second}) from clash


def _is_settled(place: Sequence[Variant]) -> bool:
    return len(place) == 1 and place[0].is_kept and len(set(place[0].labels.values())) == 1


def _box(block: Block) -> str:
    return " ".join(f"{side:.10g}" for side in (block.x, block.y, block.width, block.height))
