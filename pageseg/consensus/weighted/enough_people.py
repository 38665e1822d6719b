"""When a page has had enough people."""

from dataclasses import dataclass
from enum import Enum, auto

from pageseg.consensus.weighted.crowd import Crowd
from pageseg.consensus.weighted.page_vote import Result
from pageseg.consensus.weighted.poll import Poll

FEWEST_PEOPLE = 2

# The doubt with which a page always closes, and the most with which one ever does.
_SURE = 0.001
_GOOD_ENOUGH = 0.08
# Most pages close well under the bar, so it lies above the doubt that they should leave on average.
_BAR_OVER_MEAN = 6


class Verdict(Enum):
    OPEN = auto()
    AGREED = auto()
    DISPUTED = auto()


@dataclass(frozen=True, slots=True)
class Quota:
    usual: int
    most: int
    closes_early: bool = True

    @property
    def fewest(self) -> int:
        return min(FEWEST_PEOPLE, self.usual) if self.closes_early else self.usual

    def judge(self, poll: Poll, result: Result, crowd: Crowd) -> Verdict:
        people = len(poll.people)
        if people < self.fewest:
            return Verdict.OPEN
        if people == 1 or poll.is_unanimous or result.doubt <= self._bar(people, crowd):
            return Verdict.AGREED
        return Verdict.DISPUTED if people >= self.most else Verdict.OPEN

    def _bar(self, people: int, crowd: Crowd) -> float:
        """A page closes early when it is about as sure as the usual number of this crowd would make it."""
        if people >= self.usual:
            return _GOOD_ENOUGH
        return min(_SURE + _BAR_OVER_MEAN * (1 - crowd.recall) ** self.usual, _GOOD_ENOUGH)
