"""Whether a page was made from a wrapper's template."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

from pageseg.errors import InputError
from pageseg.mining.wrappers.page_node import COLUMN
from pageseg.mining.wrappers.pattern import Part
from pageseg.mining.wrappers.places import Place
from pageseg.mining.wrappers.texts import PLAIN
from pageseg.translation import gettext as _

LEAST_FIT = 0.4
_FEWEST_BEYOND_CHANCE = 25
_LIST_FOR_CONSTANTS = 0.25

Weights = dict[Hashable, float]
"""By the `content` of places: another variant of the template may have the same field, or write the same text."""


class MisfitError(InputError):
    """The page was made from another template."""

    def __init__(self, fit: float) -> None:
        super().__init__(
            _(
                "The page does not fit the wrapper: it has %(fit)s of what the template always shows. "
                "Learn a wrapper on pages of its own template."
            )
            % {"fit": f"{fit:.0%}"}
        )
        self.fit = fit


class _Expected(NamedTuple):
    place: Place
    weight: float
    samples: frozenset[int]
    is_named: bool
    """It has a class or a label, or the element around it has."""
    is_headline: bool


class Samples:
    """What each sample page had. A page is held against the sample most like it, so a rare layout fits too."""

    def __init__(self, root: Place, count: int, *, are_lists: bool) -> None:
        expected = list(_expected(root, 1.0, frozenset(range(count))))
        listed = _main_list(root.part, count) if are_lists else set()
        self._samples = [
            _measures([each for each in expected if sample in each.samples], listed) for sample in range(count)
        ]

    def fit(self, found: Mapping[Hashable, float]) -> float:
        """The share of a sample's constant parts, or of its fields if that is less, that were found."""
        return max(min((_share(weights, found) for weights in kinds), default=0.0) for kinds in self._samples)


def check_fit(fit: float, parts: int, placed: int, unplaced: int) -> None:
    """A few `parts` may be found by chance. Then the more of its texts have no field, the more a page must show."""
    doubt = unplaced / (placed + unplaced) if unplaced and parts < _FEWEST_BEYOND_CHANCE else 0
    if fit < LEAST_FIT + doubt / 2:
        raise MisfitError(fit)


def _expected(parent: Place, weight: float, samples: frozenset[int]) -> Iterator[_Expected]:
    """A part weighs as often as it occurs. A set counts as one field, and the window's title as none."""
    for place in parent.children:
        if place.tag != "title":
            fields = len(place.sets[0].fields()) if place.sets else 1
            is_named = any(each.names or each.anchors for each in (place, parent))
            own = _Expected(
                place,
                weight * place.share / max(1, fields),
                samples.intersection(*place.seen_on),
                is_named,
                parent.tag == "h1",
            )
            yield own
            yield from _expected(place, own.weight, own.samples)


def _measures(expected: list[_Expected], listed: set[Part]) -> list[Weights]:
    """What a page must show: constant text, fields, and what tells the template from others of its site."""
    fields = [each for each in expected if each.place.is_field]
    of_list = _weights(each for each in fields if each.place.part in listed)
    others = _weights(each for each in fields if each.place.part not in listed)
    constant = _weights(each for each in expected if each.place.is_template)
    # A list's filters and introduction pass for template on few samples, so its records make up for some of that.
    measures = [_mixed(of_list, constant, _LIST_FOR_CONSTANTS) if of_list and constant else constant]
    if of_list and others:
        # A last page lacks the links to further ones, and a page of another kind has the site's menus.
        measures.append(_mixed(of_list, others))
    elif fields:
        own = {} if of_list else _weights(_own_part(expected))
        headline = _weights([each for each in fields if each.is_headline and each.weight == 1][:1])
        measures += [of_list or others, own, _mixed(headline, others) if headline and _is_small(fields) else {}]
    return [weights for weights in measures if weights]


def _mixed(first: Weights, second: Weights, share: float = 0.5) -> Weights:
    return {content: share * first.get(content, 0) + (1 - share) * second.get(content, 0) for content in first | second}


def _is_small(parts: list[_Expected]) -> bool:
    return len(parts) < _FEWEST_BEYOND_CHANCE


def _own_part(expected: list[_Expected]) -> Iterator[_Expected]:
    """What lies between the site's header and its footer. Any page has a bare paragraph."""
    places = [index for index, each in enumerate(expected) if each.place.is_field]
    between = expected[places[0] : places[-1] + 1]
    # A missing row counts once, by its value and not by its label too.
    own = [each for each in between if each.place.is_field or (each.place.is_template and not each.place.labels)]
    for each in own if _is_small(own) else ():
        is_bare = each.place.is_field and not (each.is_named or each.is_headline) and each.place.part.shape == PLAIN
        yield each._replace(weight=each.weight / 2) if is_bare else each


def _main_list(root: Part, samples: int) -> set[Part]:
    """The fields of the cards that the pages are about, which come first, or of a lone page's tables."""
    if root.children and root.children[0].holds:
        return set(root.children[0].fields())
    return {field for part in root.walk() if samples == 1 and part.tag.startswith(COLUMN) for field in part.fields()}


def _weights(expected: Iterable[_Expected]) -> Weights:
    weights: defaultdict[Hashable, float] = defaultdict(float)
    for each in expected:
        weights[each.place.content] += each.weight
    total = sum(weights.values())
    return {content: weight / total for content, weight in weights.items()}


def _share(weights: Weights, found: Mapping[Hashable, float]) -> float:
    return round(sum([weight * found[content] for content, weight in weights.items() if content in found]), 6)
