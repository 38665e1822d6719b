"""Whether a page was made from a wrapper's template."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from pageseg.errors import InputError
from pageseg.mining.wrappers.pattern import Kind
from pageseg.mining.wrappers.places import Place
from pageseg.translation import gettext as _

LEAST_FIT = 0.4
_FEWEST_BEYOND_CHANCE = 20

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


class Samples:
    """What each sample page had. A page is held against the sample most like it, so a rare layout fits too."""

    def __init__(self, root: Place, count: int) -> None:
        expected = list(_expected(root, 1.0, frozenset(range(count))))
        self._samples = [
            [weights for kind in (Kind.TEMPLATE, Kind.FIELD) if (weights := _weights(expected, sample, kind))]
            for sample in range(count)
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
            own = _Expected(place, weight * place.share / max(1, fields), samples.intersection(*place.seen_on))
            yield own
            yield from _expected(*own)


def _weights(expected: list[_Expected], sample: int, kind: Kind) -> Weights:
    weights: defaultdict[Hashable, float] = defaultdict(float)
    for place, weight, samples in expected:
        if place.part.kind is kind and sample in samples:
            weights[place.content] += weight
    total = sum(weights.values())
    return {content: weight / total for content, weight in weights.items()}


def _share(weights: Weights, found: Mapping[Hashable, float]) -> float:
    return round(sum([weight * found[content] for content, weight in weights.items() if content in found]), 6)
