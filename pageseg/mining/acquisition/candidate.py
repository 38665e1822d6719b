"""A candidate for a piece, with the evidence for and against it.

Evidence is counted in log-odds, so it adds up, and the logistic function turns the sum into a plausibility.
"""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from pageseg.mining.acquisition.text import Fragment
from pageseg.mining.acquisition.values import Normalised, words_of

PRIOR = -3.0
"""The log-odds of a fragment about which nothing is known."""


@dataclass(frozen=True)
class Evidence:
    kind: str
    """An operator's name, or one of the kinds that `Weigher` gives."""
    weight: float
    detail: str = ""


@dataclass(frozen=True, eq=False)
class Candidate:
    fragment: Fragment
    normalised: Normalised
    evidence: tuple[Evidence, ...]
    position: Hashable
    group: Hashable
    """Shared by the items of one list."""
    doubt: str = ""
    """Why it has two readings. It competes like any other, and where it wins it gives only what they share."""
    is_inferred: bool = False

    @cached_property
    def odds(self) -> float:
        return PRIOR + sum(item.weight for item in self.evidence)

    @property
    def plausibility(self) -> float:
        return 1 / (1 + math.exp(-max(-30, self.odds)))

    @cached_property
    def key(self) -> Hashable:
        """Equal for two spellings of one value."""
        return words_of(self.normalised) if isinstance(self.normalised, str) else self.normalised

    @property
    def is_unread(self) -> bool:
        return bool(self.doubt) and self.normalised == self.fragment.text

    @property
    def order(self) -> tuple[bool, int, int]:
        """Sorts as the page reads, with metadata last."""
        return not self.fragment.runs, self.fragment.line.number, self.fragment.start

    def adding(self, *evidence: Evidence) -> Candidate:
        if not (telling := [item for item in evidence if abs(item.weight) >= 0.005]):
            return self
        together = (*self.evidence, *telling)
        return Candidate(
            self.fragment, self.normalised, together, self.position, self.group, self.doubt, self.is_inferred
        )
