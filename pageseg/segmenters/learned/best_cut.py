"""The cut that is expected to agree best with people's blocks and with the page's landmarks."""

import numpy as np

from pageseg.learners.arrays import Floats
from pageseg.segmenters.learned.evidence import Evidence
from pageseg.segmenters.learned.expectation import SHORTLIST, Expectation
from pageseg.segmenters.learned.landmarks import ASIDE, BELIEF, FOOTER, HEADER, NAV
from pageseg.segmenters.learned.openings import Openings
from pageseg.segmenters.learned.parts import Parts
from pageseg.segmenters.learned.sums import WEIGHT

_CANDIDATES_FOR_A_BLOCK = 5
_LANDMARK_PARTS = 6
_PRICE_OF_A_BLOCK = 0.003
_COARSE_SAY = {HEADER: 0.5, FOOTER: 0.5}
_FINE_SAY = {NAV: 0.35, ASIDE: 0.15}


def best_cut(
    parts: Parts, openings: Openings, evidence: Evidence, level: int, opened: set[int], limits: "Limits"
) -> set[int]:
    """The parts to open, `opened` among them."""
    candidates, chances = evidence.contents.candidates, evidence.chances[level]
    own = np.where(parts.candidates >= 0, chances[parts.candidates], 0)
    shares = candidates.shares[parts.candidates]
    bonuses = _landmark_gains(parts, _COARSE_SAY if level == max(evidence.chances) else _FINE_SAY)
    most = min(_CANDIDATES_FOR_A_BLOCK * limits.budget, SHORTLIST)
    likely = np.argsort(-own * np.sqrt(shares), kind="stable")[: most // 2]
    marked = np.argsort(-bonuses, axis=0, kind="stable")[:_LANDMARK_PARTS].ravel()
    openable = openings.above([*likely.tolist(), *marked[bonuses[marked].any(axis=1)].tolist()]) - opened
    # Items are whole down to their own granularity.
    is_item = openings.runs > 0
    openable -= set(np.flatnonzero(parts.tree.sum_above(is_item) + is_item).tolist())
    listed = sorted({*openings.cut(opened), *(child for part in openable for child in openings.children[part])})
    place = {part: at for at, part in enumerate(listed)}
    parents = [place.get(openings.parents[part], -1) for part in listed]
    added = [openings.added_blocks([part]) if part in openable else 0 for part in listed]

    def opened_by(chosen: list[int]) -> set[int]:
        return opened | openings.above(listed[at] for at in chosen)

    def choose(gains: Floats) -> list[int]:
        """Where the best choice has too many blocks, each is charged the least price that makes it fit."""
        values = gains.tolist()
        chosen = best_cover(parents, values, [_PRICE_OF_A_BLOCK * count for count in added])
        if limits.allow(opened_by(chosen)):
            return chosen
        # Opening what the items need anyway takes no room from them.
        costs = [count * (0.3 if part in limits.reserved else 1) for part, count in zip(listed, added, strict=True)]
        low, high, chosen = _PRICE_OF_A_BLOCK, 3.0, [at for at, parent in enumerate(parents) if parent < 0]
        for _ in range(9):
            price = (low * high) ** 0.5
            trial = best_cover(parents, values, [price * cost for cost in costs])
            low, high, chosen = (low, price, trial) if limits.allow(opened_by(trial)) else (price, high, chosen)
        return chosen

    starts = [(own * shares**exponent)[listed] for exponent in (0.75, 1.25)]
    expectation = Expectation(candidates, chances, parts.edges[listed], most=most)
    return opened_by(expectation.climb(starts, choose, bonuses[listed].max(axis=1))[0])


class Limits:
    """How many blocks a cut may have, and how many once the reserved parts are opened too."""

    def __init__(self, openings: Openings, budget: int, reserved: set[int], later_budget: int) -> None:
        self._openings, self.budget, self.reserved, self.later_budget = openings, budget, reserved, later_budget

    def allow(self, opened: set[int]) -> bool:
        count = self._openings.block_count(opened)
        later = count + self._openings.added_blocks(self.reserved - opened)
        return count <= self.budget and later <= self.later_budget


def _landmark_gains(parts: Parts, say: dict[int, float]) -> Floats:
    """Parts × the landmarks that have a say: about what each would add to that landmark's F1."""
    columns = list(say)
    shares, weights = parts.landmarks[:, columns], parts.sums[:, WEIGHT, None]
    surplus = np.maximum(shares - BELIEF, 0) * weights
    is_leaf = parts.tree.ends == np.arange(len(parts)) + 1
    likely = (shares * weights * (surplus > 0))[is_leaf].sum(axis=0)
    return surplus / np.maximum(likely, 10) * list(say.values())


def best_cover(parents: list[int], gains: list[float], prices: list[float]) -> list[int]:
    """The cut with the greatest sum of gains, less the prices of what it opens. A root's parent is -1."""
    below: list[float | None] = [None] * (len(gains) + 1)
    is_opened = [False] * len(gains) + [True]
    for index in reversed(range(len(gains))):
        value, inner = gains[index], below[index]
        if inner is not None and inner - prices[index] > value:
            value, is_opened[index] = inner - prices[index], True
        below[parents[index]] = (below[parents[index]] or 0) + value
    chosen = []
    for index, parent in enumerate(parents):
        if not is_opened[parent]:
            is_opened[index] = False
        elif not is_opened[index]:
            chosen.append(index)
    return chosen
