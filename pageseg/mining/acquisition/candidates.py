"""The candidates for a piece, each with the evidence for and against it.

Evidence is counted in log-odds, so it adds up, and the logistic function turns the sum into a plausibility.
"""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from pageseg.mining.acquisition import language
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.cues import FUNCTION_WORDS, Verdict
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.operators import operators
from pageseg.mining.acquisition.operators.retrieve import ANY_NUMBER, retrievers_of, with_meaning
from pageseg.mining.acquisition.text import Fragment
from pageseg.mining.acquisition.values import Normalised, words_of

PRIOR = -3.0
"""The log-odds of a fragment about which nothing is known."""
MAX_FRAGMENTS = 5_000
"""For one piece on one page, from each retrieve operator."""
LONGEST_VALUE = 2_000

_LABEL_WEIGHTS = {Verdict.CUE: 5.0, Verdict.QUALIFIED: 4.0, Verdict.WEAK: 2.6, Verdict.AGAINST: -4.0}
_SENTENCE = 160
_LONGEST_LIST = 3
_ROLE = re.compile(r"\s?\(([^)]{2,30})\)")


@dataclass(frozen=True)
class Evidence:
    kind: str
    """An operator's name, or one of the kinds that `_Weigher` gives."""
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
    def order(self) -> tuple[bool, int, int]:
        """Sorts as the page reads, with metadata last."""
        return not self.fragment.runs, self.fragment.line.number, self.fragment.start

    def adding(self, *evidence: Evidence) -> Candidate:
        return replace(self, evidence=(*self.evidence, *(item for item in evidence if abs(item.weight) >= 0.005)))


def find_candidates(piece: Piece, context: Context) -> list[Candidate]:
    fragments: dict[Fragment, None] = {}
    for name in retrievers_of(piece):
        retrieved = islice(operators("retrieve")[name].run(piece, context), MAX_FRAGMENTS)
        # A match stays as it is: its pattern may look at the text around it.
        fragments.update(dict.fromkeys(retrieved if name == "pattern_matches" else narrowed(retrieved, piece, context)))
    return _compared(list(weighed(fragments, piece, context)), piece)


def narrowed(fragments: Iterable[Fragment], piece: Piece, context: Context) -> Iterator[Fragment]:
    """The parts of the fragments that are of the piece's type."""
    pattern = piece.pattern or (ANY_NUMBER if piece.type == "number" else None)
    for fragment in fragments:
        if context.labels.is_label(fragment):
            continue
        if piece.meaning:
            parts = list(with_meaning(fragment, piece, context))
            yield from (part for part in parts if pattern is None or pattern.occurs_in(part.text))
        elif piece.type == "number" and not fragment.runs:
            yield fragment  # Metadata gives a price without its currency sign.
        elif piece.type == "number" or piece.most == 1 or (pattern and not piece.format):
            yield from (
                [fragment.part(*span).trimmed() for span in pattern.spans(fragment.text)] if pattern else [fragment]
            )
        else:
            for item in language.list_items(fragment, of_people=piece.format == "person"):
                yield from [item.part(*span) for span in pattern.spans(item.text)] if pattern else [item]


def weighed(fragments: Iterable[Fragment], piece: Piece, context: Context) -> Iterator[Candidate]:
    checks = operators("check")
    if any(checks[name].is_visual for name in piece.require):
        context.document.lay_out()
    weigher = _Weigher(piece, context)
    for fragment in fragments:
        if not 0 < len(fragment.text) <= LONGEST_VALUE or not words_of(fragment.text):
            continue
        normalised = context.knowledge.normalise(piece, fragment.text)
        if normalised is None or not all(checks[name].run(fragment, piece, context) for name in piece.require):
            continue
        candidate = Candidate(fragment, normalised, (), context.position(fragment), _group(fragment, context))
        yield candidate.adding(
            *weigher.evidence(fragment, normalised),
            *(
                Evidence(name, weight * checks[name].run(fragment, piece, context))
                for name, weight in piece.prefer.items()
            ),
        )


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
    is_sole = len({candidate.key for candidate in candidates}) == 1 and (piece.pattern or piece.meaning)
    is_sole_match = is_sole and "pattern_matches" in (piece.retrieve or ["pattern_matches"])
    crowd = crowds(candidates)
    is_listed = bool(piece.cues)
    return [
        candidate.adding(
            Evidence("sole_match", 1.5 * bool(is_sole_match)),
            Evidence("one_of_many", -1.5 * (is_listed and crowd[candidate.position] > 2)),
        )
        for candidate in candidates
    ]


class _Weigher:
    """The evidence that counts for every piece: its label, its markup, its type and its surroundings."""

    def __init__(self, piece: Piece, context: Context) -> None:
        self._piece = piece
        self._context = context
        self._cues = context.knowledge.cues[piece.name]
        stated = (context.knowledge.normalise(piece, value.text) for value in context.statements[piece.name])
        self._stated = {words_of(value) if isinstance(value, str) else value for value in stated}

    def evidence(self, fragment: Fragment, normalised: Normalised) -> Iterator[Evidence]:
        piece = self._piece
        if not piece.cues and not piece.prefer and (piece.pattern or piece.require or piece.retrieve):
            yield Evidence("type", 3.5)  # The ontology offers nothing else to go by.
        elif piece.meaning or piece.type == "number" or piece.format in ("isbn", "date"):
            yield Evidence("type", 1.0)
        elif piece.pattern and "pattern_matches" in retrievers_of(piece):
            yield Evidence("type", 1.75)
        if (words_of(normalised) if isinstance(normalised, str) else normalised) in self._stated:
            yield Evidence("metadata", 3.5)
        if fragment.element is not None:
            yield from self._label(fragment)
            yield from self._markup(fragment)

    def _label(self, fragment: Fragment) -> Iterator[Evidence]:
        label = self._context.labels.of(fragment)
        after = fragment.line.text[fragment.end : fragment.end + 40]
        if role := _ROLE.match(after):
            verdict = self._cues.judge_label(role[1])
            if verdict is Verdict.AGAINST:
                yield Evidence("other_label", -1.0, role[1])
            elif verdict is Verdict.CUE and label is None:
                yield Evidence("cue", 4.0, role[1])
        if label is None:
            around = fragment.line.text[fragment.runs[0].start : fragment.runs[-1].end]
            is_opposed = self._piece.type == "number" and self._cues.is_opposed(around[:_SENTENCE])
            yield Evidence("other_words", -2.5 * is_opposed, around[:60])
            return
        verdict = self._cues.judge_label(label.text)
        if verdict is Verdict.UNRELATED:
            all_cues = self._context.knowledge.cues.values()
            is_another_piece = any(cues.judge_label(label.text) is Verdict.CUE for cues in all_cues)
            # A date or a figure may share the line of another piece: "Publisher: Knopf (May 2010)".
            is_tail = self._piece.pattern is not None and fragment.start > label.values[0].start
            yield Evidence("other_label", 0.0 if is_tail else -3.0 if is_another_piece else -1.0, label.text)
            return
        weight = _LABEL_WEIGHTS[verdict]
        value = next(value for value in label.values if value.line is fragment.line)
        gap = len(words_of(fragment.line.text[value.start : fragment.start]))
        if weight > 0 and not label.is_set_off:
            # "Brand New" and "Author Biography" read as a label with its value, too.
            is_compound = fragment.text[0].isalpha() and self._piece.format != "date"
            is_compound = is_compound and words_of(label.text)[-1] not in FUNCTION_WORDS
            weight *= 0.35 if is_compound else 0.85 if label.source.start == 0 else 0.7
        if weight > 0 and self._piece.most == 1 and len(label.values) > _LONGEST_LIST:
            weight = -1.0  # It heads a menu, such as one of all the brands.
        if weight > 0 and gap and self._piece.most == 1:
            weight *= 0.85 if gap <= 4 else 0.4
        yield Evidence("cue" if weight > 0 else "other_label", weight, label.text)

    def _markup(self, fragment: Fragment) -> Iterator[Evidence]:
        verdict, named = self._cues.judge_elements(fragment.element)
        if named and self._cues.is_property(named.property):
            yield Evidence("markup", 3.5, named.property)
        elif named and verdict is Verdict.CUE:
            yield Evidence("markup", 2.2, " ".join(named.names))
        elif named:
            yield Evidence("other_markup", -2.0, " ".join(named.names))
        element = fragment.element
        yield Evidence("struck_out", -5.0 * bool(element and element.struck))
        yield Evidence("hidden", -0.8 * bool(element and element.hidden))
        if region := self._context.regions[fragment.line.number]:
            yield Evidence("aside", -3.0 if self._piece.cues else -0.25, region)
        is_in_sentence = len(fragment.line.text) > _SENTENCE and fragment.runs[0].end - fragment.runs[0].start > max(
            _SENTENCE / 2, 2 * len(fragment.text)
        )
        if is_in_sentence and self._piece.cues and not (element and element.heading):
            yield Evidence("in_prose", -1.5)
