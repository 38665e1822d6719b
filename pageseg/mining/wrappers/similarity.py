"""The normalised tree-matching score.

Two subtrees match by the kinds of node that they hold, each kind counted once, so a list of two records scores 1
against a list of twenty.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain

_WEIGHTS = {"#": 3.0, "@": 3.0, "=": 2.0, ".": 2.0}
_REMEMBERED = 64


def _weight(feature: str) -> float:
    return _WEIGHTS.get(feature[0], 1.0)


@lru_cache(maxsize=4096)
def _total_weight(features: frozenset[str]) -> float:
    return sum(map(_weight, features))


class Profile:
    """The features of a group of subtrees, each with the share of the group that has it."""

    def __init__(self, shares: Mapping[str, float]) -> None:
        self.shares = shares
        self._names = frozenset(shares)
        self._weighted = {feature: _weight(feature) * share for feature, share in shares.items()}
        self._expected = sum(self._weighted.values())
        self._matches: dict[frozenset[str], float] = {}

    @classmethod
    def of(cls, members: Sequence[frozenset[str]]) -> "Profile":
        counts = Counter(chain.from_iterable(members))
        return cls({feature: count / len(members) for feature, count in counts.items()})

    def match(self, features: frozenset[str]) -> float:
        """From 0 to 1: the mean of how much of the subtree is known here, and how much of what is expected it has."""
        if (score := self._matches.get(features)) is None:
            known = features & self._names
            found = sum(map(self._weighted.__getitem__, known))
            score = (_total_weight(known) / _total_weight(features) + found / self._expected) / 2 if known else 0.0
            # The pages of one template show the same few subtrees again and again.
            if len(self._matches) < _REMEMBERED:
                self._matches[features] = score
        return score

    def overlap(self, other: "Profile") -> float:
        """From 0 to 1, and the same both ways."""
        common = sum(min(self._weighted[name], other._weighted[name]) for name in self._names & other._names)
        return 2 * common / (self._expected + other._expected) if common else 0.0
