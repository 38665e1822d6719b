"""The evidence that only a piece's other candidates on the page give."""

import math
from collections import defaultdict
from collections.abc import Hashable

from pageseg.mining.acquisition.candidate import Candidate, Evidence
from pageseg.mining.acquisition.ontology import Piece

_MOST_NET_PRICES = 3


def crowds(candidates: list[Candidate]) -> dict[Hashable, int]:
    """For each position, how many different values or lists of values stand in it."""
    at_position: defaultdict[Hashable, dict[Hashable, Hashable]] = defaultdict(dict)
    for candidate in candidates:
        at_position[candidate.position].setdefault(candidate.group, candidate.key)
    return {position: len(set(groups.values())) for position, groups in at_position.items()}


def compared(candidates: list[Candidate], piece: Piece) -> list[Candidate]:
    is_sole = len({candidate.key for candidate in candidates}) == 1 and (
        piece.pattern or piece.meaning or piece.format == "date"
    )
    is_sole_match = is_sole and "pattern_matches" in (piece.retrieve or ["pattern_matches"])
    crowd = crowds(candidates)
    shown = [candidate for candidate in candidates if candidate.fragment.runs]
    former = _former_values(shown) if piece.type == "price" else set()
    keys = {candidate.key for candidate in shown}
    unshown = [each for each in candidates if piece.type == "price" and each.key not in keys][:_MOST_NET_PRICES]
    is_listed = bool(piece.cues) and piece.format != "currency"
    return [
        candidate.adding(
            Evidence("sole_match", 1.5 * bool(is_sole_match)),
            Evidence("stated_but_former", -3.0 * (candidate.key in former and _has(candidate, "metadata"))),
            Evidence("with_tax", 3.0 * any(_is_with_tax(candidate, net) for net in unshown)),
            Evidence("one_of_many", -1.5 * (is_listed and crowd[candidate.position] > 2)),
        )
        for candidate in candidates
    ]


def _has(candidate: Candidate, *kinds: str) -> bool:
    return any(item.kind in kinds for item in candidate.evidence)


def _former_values(shown: list[Candidate]) -> set[Hashable]:
    """Those that show only struck out or marked as another price, beside a lower one. The data may still state them."""
    current = [each for each in shown if not _has(each, "struck_out", "other_markup", "aside")]
    lowest: dict[int, float] = {}
    for each in current:
        if not isinstance(each.normalised, str):
            number = each.fragment.line.number
            lowest[number] = min(each.normalised, lowest.get(number, math.inf))
    former = {
        each.key
        for each in shown
        if not isinstance(each.normalised, str) and _has(each, "struck_out", "other_markup")
        if any(lowest.get(each.fragment.line.number + step, math.inf) < each.normalised for step in range(-2, 3))
    }
    return former - {each.key for each in current}


def _is_with_tax(shown: Candidate, stated: Candidate) -> bool:
    """Some shops state the net price in their data: 5 to 27% less, in halves of a per cent, than the one they show."""
    gross, net = shown.normalised, stated.normalised
    if isinstance(gross, str) or isinstance(net, str) or net < 1 or not shown.fragment.runs:
        return False
    rate = round(200 * (gross / net - 1)) / 200
    return 0.05 <= rate <= 0.27 and abs(net * (1 + rate) - gross) <= 0.012
