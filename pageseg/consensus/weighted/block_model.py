"""Which candidates are true blocks. A person draws each true block with their recall, and adds strays."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pageseg.consensus.weighted.crowd import Crowd, Person
from pageseg.consensus.weighted.evidence import Evidence, Numbers
from pageseg.consensus.weighted.poll import NO_BLOCK, UNKNOWN

# How many blocks of their own it takes to outweigh what is assumed of a stranger.
_PRIOR_BLOCKS = 4
_PRIOR_PAIRS = 10
_LEAST_WEIGHT = 0.05
_COINCIDENCE_RANGE = (0.02, 1.0)
# Keeps the odds of a crowded page within a float.
_MOST_LOG_ODDS = 600


@dataclass(frozen=True)
class BlockModel:
    recall: Numbers
    strays: Numbers
    coincidence: float

    @staticmethod
    def of(crowd: Crowd, evidence: Evidence) -> BlockModel:
        people = [crowd.person(name) for name in evidence.people]
        recall, strays = np.array([each.recall for each in people]), np.array([each.strays for each in people])
        return BlockModel(recall, strays, crowd.coincidence)

    @property
    def silence(self) -> Numbers:
        """The log odds that a person adds to a candidate by not drawing it."""
        return np.log1p(-self.recall) - np.log1p(-np.minimum(self.strays * self.coincidence, self.recall))

    @property
    def weights(self) -> Numbers:
        """The log odds that they add by drawing it instead. However poor they are, that counts for something."""
        return np.maximum(np.log(self.recall / (self.strays * self.coincidence)) - self.silence, _LEAST_WEIGHT)

    def odds(self, evidence: Evidence) -> Numbers:
        """Of each candidate being true, by its votes alone."""
        log_odds = (
            np.log(self.coincidence)
            + evidence.by_page(evidence.seat_page, self.silence[evidence.seat_person])[evidence.candidate_page]
            + evidence.by_candidate(evidence.vote_candidate, self.weights[evidence.vote_person])
        )
        return np.exp(log_odds.clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS))

    def chances(self, evidence: Evidence) -> Numbers:
        """Of each candidate being true, given that its rivals then are not."""
        odds = self.odds(evidence)
        chances = odds / (1 + odds + evidence.by_candidate(evidence.rivalry_candidate, odds[evidence.rivalry_rival]))
        return np.where(evidence.candidate_answer == UNKNOWN, chances, evidence.candidate_answer != NO_BLOCK)

    def unseen(self, evidence: Evidence) -> Numbers:
        """For each page, the share of true blocks that nobody draws."""
        return np.exp(evidence.by_page(evidence.seat_page, np.log1p(-self.recall)[evidence.seat_person]))

    def refitted(self, evidence: Evidence, chances: Numbers) -> BlockModel:
        stranger = Person()
        seen = evidence.by_page(evidence.candidate_page, chances)
        true = np.where(evidence.page_is_known, seen + evidence.page_undrawn, seen / (1 - self.unseen(evidence)))
        met = evidence.by_person(evidence.seat_person, true[evidence.seat_page]) + _PRIOR_BLOCKS
        right = chances[evidence.vote_candidate]
        recall = (evidence.by_person(evidence.vote_person, right) + _PRIOR_BLOCKS * stranger.recall) / met
        strays = (evidence.by_person(evidence.vote_person, 1 - right) + _PRIOR_BLOCKS * stranger.strays) / met
        return BlockModel(recall, strays, _coincidence(evidence, chances, true, strays))


def _coincidence(evidence: Evidence, chances: Numbers, true: Numbers, strays: Numbers) -> float:
    """The pairs of people who drew the same false block, over those that could have."""
    sizes = np.bincount(evidence.vote_candidate, minlength=len(chances))
    shared = ((1 - chances) * sizes * (sizes - 1)).sum() / 2
    rates = strays[evidence.seat_person]
    pairs = (evidence.by_page(evidence.seat_page, rates) ** 2 - evidence.by_page(evidence.seat_page, rates**2)) / 2
    estimate = (shared + _PRIOR_PAIRS * Crowd().coincidence) / ((true * pairs).sum() + _PRIOR_PAIRS)
    return float(np.clip(estimate, *_COINCIDENCE_RANGE))
