"""The variants of a page's blocks, laid out for a reviewer, and the picks that come back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.models import User
from jobs.stored_text import storable
from pageseg.consensus.box_relations import are_rivals, lies_mostly_in
from pageseg.consensus.weighted import Result, Variant
from pageseg.consensus.weighted.choices import Clash, assemble, by_place
from pageseg.errors import InputError
from pageseg.formats.json_text import is_number
from pageseg.geometry import Block, edges_of
from repository.labels import offered_labels
from repository.models import Collection, Label
from segmentations.overlays import Shape, in_tree_order, labels_by_slug, shapes_of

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
    rivals: list[str]
    """The names of the options that a tick on this one unticks."""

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


def places_of(result: Result, picks: Mapping[str, Block] | None = None, *, nested: bool = False) -> list[Place]:
    """The consensus is picked, unless a form that was sent back has its own picks."""
    variants = sorted(result.variants, key=lambda variant: not variant.is_kept)[:MOST_VARIANTS]
    people = User.objects.in_bulk({int(name) for variant in variants for name in variant.labels})
    labels = labels_by_slug()
    picked = None if picks is None else {_box(block): block for block in picks.values()}

    places = by_place(variants, nested=nested)
    leaders = in_tree_order(shapes_of([place[0].block for place in places], labels))
    places = [places[leader.number - 1] for leader in leaders]
    leaders = shapes_of([leader.block for leader in leaders], labels)
    rivals = _rivals(places, nested)

    def option(name: str, variant: Variant, leader: Shape) -> Option:
        voters = [
            (people[int(person)].name, str(labels.get(label or "", label or _("No label"))))
            for person, label in variant.labels.items()
        ]
        pick = (variant.block if variant.is_kept else None) if picked is None else picked.get(_box(variant.block))
        own = shapes_of([variant.block], labels)[0]
        shape = replace(leader, block=own.block, label=own.label, colour=own.colour)
        label = (pick or variant.block).label or ""
        return Option(name, shape, sorted(voters), variant.chance, bool(pick), label, rivals[name])

    return [
        Place(
            leader.number,
            [option(f"{leader.number}.{own}", each, leader) for own, each in enumerate(place, 1)],
            _is_settled(place),
        )
        for leader, place in zip(leaders, places, strict=True)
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


def assemble_picks(picks: dict[str, Block], *, nested: bool = False) -> list[Block]:
    try:
        return assemble(picks, nested=nested)
    except Clash as clash:
        message = _("The variants %(first)s and %(second)s cover the same part of the page. Keep one, or redraw them.")
        raise InputError(message % {"first": clash.first, "second": clash.second}) from clash


def _rivals(places: Sequence[Sequence[Variant]], nested: bool) -> dict[str, list[str]]:
    """A variant that fills most of another is a version of it only in one place, and if nobody drew both."""
    listed = [(number, own, each) for number, place in enumerate(places, 1) for own, each in enumerate(place, 1)]
    names, edges = [f"{number}.{own}" for number, own, _each in listed], edges_of(each.block for *_name, each in listed)
    clash = are_rivals(edges[:, None], edges[None], nested=nested)
    np.fill_diagonal(clash, False)
    if nested:
        for inner, outer in np.argwhere(clash & lies_mostly_in(edges[:, None], edges[None])).tolist():
            (place, _own, one), (other_place, _own, other) = listed[inner], listed[outer]
            if place != other_place or one.labels.keys() & other.labels.keys():
                clash[inner, outer] = clash[outer, inner] = False
    return {name: [names[other] for other in np.flatnonzero(row)] for name, row in zip(names, clash, strict=True)}


def _is_settled(place: Sequence[Variant]) -> bool:
    return len(place) == 1 and place[0].is_kept and len(set(place[0].labels.values())) == 1


def _box(block: Block) -> str:
    return " ".join(f"{side:.10g}" for side in (block.x, block.y, block.width, block.height))
