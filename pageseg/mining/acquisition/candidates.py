"""The candidates for a piece, each with the evidence for and against it.

Evidence is counted in log-odds, so it adds up, and the logistic function turns the sum into a plausibility.
"""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from pageseg.mining.acquisition import language
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.evidence import Evidence, Weigher
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.operators import operators
from pageseg.mining.acquisition.operators.retrieve import retrievers_of, with_meaning
from pageseg.mining.acquisition.text import Fragment, Line
from pageseg.mining.acquisition.value_spans import has_spans, spans_of
from pageseg.mining.acquisition.values import Normalised, words_of
from pageseg.mining.values import AmbiguousValueError, is_number

PRIOR = -3.0
"""The log-odds of a fragment about which nothing is known."""
MAX_FRAGMENTS = 5_000
"""For one piece on one page, from each retrieve operator."""
LONGEST_VALUE = 2_000

_MOST_NET_PRICES = 3
_INFERRED = 4.0
_EXACT = ("pattern_matches", "currency_signs", "choice_words")
"""What these retrieve stays as it is: a pattern may look at the text around its match."""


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


def find_candidates(piece: Piece, context: Context) -> list[Candidate]:
    fragments: dict[Fragment, None] = {}
    for name in retrievers_of(piece):
        retrieved = islice(operators("retrieve")[name].run(piece, context), MAX_FRAGMENTS)
        fragments.update(dict.fromkeys(retrieved if name in _EXACT else narrowed(retrieved, piece, context)))
    candidates = _compared(list(weighed(fragments, piece, context)), piece)
    if default := piece.default:
        reason = Evidence("default", _INFERRED, default.given)
        candidates.append(
            Candidate(Line(-1, default.choice).fragment(), default.choice, (reason,), None, None, is_inferred=True)
        )
    return candidates


def narrowed(fragments: Iterable[Fragment], piece: Piece, context: Context) -> Iterator[Fragment]:
    """The parts of the fragments that are of the piece's type."""
    pattern, is_typed = piece.pattern, has_spans(piece)
    for fragment in fragments:
        if piece.choices or (piece.is_numeric() and not fragment.runs):
            yield fragment  # Metadata gives a price without its currency sign.
        elif context.labels.is_label(fragment):
            continue
        elif piece.meaning:
            parts = list(with_meaning(fragment, piece, context))
            yield from (part for part in parts if pattern is None or pattern.occurs_in(part.text))
        elif piece.type == "price" and not pattern:
            # A text node may be only a part of the price that its line holds.
            prices = (fragment.line.fragment(*span) for span in spans_of(piece, fragment.line.text))
            numbers = [each for each in (fragment.line.fragment(), fragment) if is_number(each.text)]
            yield from list(filter(fragment.overlaps, prices)) or numbers[:1]
        elif piece.is_numeric() or piece.most == 1 or piece.format == "date" or (pattern and not piece.format):
            spans = spans_of(piece, fragment.text) if is_typed else None
            yield from [fragment] if spans is None else [fragment.part(*span).trimmed() for span in spans]
        else:
            for item in language.list_items(fragment, of_people=piece.format == "person"):
                yield from [item.part(*span) for span in pattern.spans(item.text)] if pattern else [item]


def weighed(fragments: Iterable[Fragment], piece: Piece, context: Context) -> Iterator[Candidate]:
    checks = operators("check")
    if any(checks[name].is_visual for name in piece.require):
        context.document.lay_out()
    weigher = Weigher(piece, context)
    for fragment in fragments:
        if not 0 < len(fragment.text) <= LONGEST_VALUE or not (words_of(fragment.text) or piece.format == "currency"):
            continue
        reading = context.reading(piece, fragment)
        doubt = str(reading) if isinstance(reading, AmbiguousValueError) else ""
        required = (name for name in piece.require if not (doubt and name in ("in_range", "is_integer")))
        if reading is None or not all(checks[name].run(fragment, piece, context) for name in required):
            continue
        normalised = _undoubted(fragment, piece) if isinstance(reading, AmbiguousValueError) else reading
        candidate = Candidate(fragment, normalised, (), context.position(fragment), _group(fragment, context), doubt)
        yield candidate.adding(
            *weigher.evidence(fragment, normalised),
            *(
                Evidence(name, weight * checks[name].run(fragment, piece, context))
                for name, weight in piece.prefer.items()
            ),
        )


def _undoubted(fragment: Fragment, piece: Piece) -> str:
    """Both readings of `01/02/2010` lie in 2010. Those of a number share nothing, so it stays text."""
    year = re.search(r"\d{4}$", fragment.text) if piece.format == "date" else None
    return year[0] if year else fragment.text


def _group(fragment: Fragment, context: Context) -> Hashable:
    element = fragment.element
    if element is None:
        return None
    if label := context.labels.of(fragment):
        return label
    while element.parent and element.line_count <= 1 and element.tag != "li":
        element = element.parent
    return element.parent if element.tag == "li" else fragment.line


def crowds(candidates: list[Candidate]) -> dict[Hashable, int]:
    """For each position, how many different values or lists of values stand in it."""
    at_position: defaultdict[Hashable, dict[Hashable, Hashable]] = defaultdict(dict)
    for candidate in candidates:
        at_position[candidate.position].setdefault(candidate.group, candidate.key)
    return {position: len(set(groups.values())) for position, groups in at_position.items()}


def _compared(candidates: list[Candidate], piece: Piece) -> list[Candidate]:
    """Adds what only the other candidates show."""
    is_sole = len({candidate.key for candidate in candidates}) == 1 and (
        piece.pattern or piece.meaning or piece.format == "date"
    )
    is_sole_match = is_sole and "pattern_matches" in (piece.retrieve or ["pattern_matches"])
    crowd = crowds(candidates)
    shown = [candidate for candidate in candidates if candidate.fragment.runs]
    # A page's data may still give the price that the page strikes out.
    former = {each.key for each in shown if any(item.kind == "struck_out" for item in each.evidence)}
    former -= {each.key for each in shown if all(item.kind != "struck_out" for item in each.evidence)}
    keys = {candidate.key for candidate in shown}
    unshown = [each for each in candidates if piece.type == "price" and each.key not in keys][:_MOST_NET_PRICES]
    is_listed = bool(piece.cues) and piece.format != "currency"
    return [
        candidate.adding(
            Evidence("sole_match", 1.5 * bool(is_sole_match)),
            Evidence("struck_out", -3.0 * (candidate.key in former and not candidate.fragment.runs)),
            Evidence("with_tax", 3.0 * any(_is_with_tax(candidate, net) for net in unshown)),
            Evidence("one_of_many", -1.5 * (is_listed and crowd[candidate.position] > 2)),
        )
        for candidate in candidates
    ]


def _is_with_tax(shown: Candidate, stated: Candidate) -> bool:
    """Some shops state the net price in their data: 5 to 27% less, in halves of a per cent, than the one they show."""
    gross, net = shown.normalised, stated.normalised
    if isinstance(gross, str) or isinstance(net, str) or net < 1 or not shown.fragment.runs:
        return False
    rate = round(200 * (gross / net - 1)) / 200
    return 0.05 <= rate <= 0.27 and abs(net * (1 + rate) - gross) <= 0.012
