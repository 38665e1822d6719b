"""Finding the candidates for a piece on a page."""

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from pageseg.mining.acquisition import language
from pageseg.mining.acquisition.candidate import Candidate, Evidence
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.evidence import Weigher
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.operators import operators
from pageseg.mining.acquisition.operators.retrieve import retrievers_of, with_meaning
from pageseg.mining.acquisition.rivalry import compared
from pageseg.mining.acquisition.text import Fragment, Line
from pageseg.mining.acquisition.value_spans import has_spans, prices_between, spans_of
from pageseg.mining.acquisition.values import words_of
from pageseg.mining.values import NUMBER, AmbiguousValueError

MAX_FRAGMENTS = 5_000
"""For one piece on one page, from each retrieve operator."""
LONGEST_VALUE = 2_000

_UNKNOWN_SIGN = re.compile(r" ?(?:[^\W\d]{1,4}\.?)?[ *]?")
_INFERRED = 4.0
_EXACT = ("pattern_matches", "currency_signs", "choice_words")
"""What these retrieve stays as it is: a pattern may look at the text around its match."""


def find_candidates(piece: Piece, context: Context) -> list[Candidate]:
    fragments: dict[Fragment, None] = {}
    for name in retrievers_of(piece):
        retrieved = islice(operators("retrieve")[name].run(piece, context), MAX_FRAGMENTS)
        fragments.update(dict.fromkeys(retrieved if name in _EXACT else narrowed(retrieved, piece, context)))
    candidates = compared(list(weighed(fragments, piece, context)), piece)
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
            yield from _prices_at(fragment)
        elif piece.is_numeric() or piece.most == 1 or piece.format == "date" or (pattern and not piece.format):
            spans = spans_of(piece, fragment.text, context.document) if is_typed else None
            yield from [fragment] if spans is None else [fragment.part(*span).trimmed() for span in spans]
        else:
            for item in language.list_items(fragment, of_people=piece.format == "person"):
                yield from [item.part(*span) for span in pattern.spans(item.text)] if pattern else [item]


def _prices_at(fragment: Fragment) -> list[Fragment]:
    """A text node may be only a part of its line's price. A style sheet may draw the sign, or MoB may not know it."""
    line = fragment.line
    if prices := prices_between(line.text, fragment.start, fragment.end):
        return [line.fragment(*span) for span in prices]
    for short in (each for each in (line.fragment(), fragment) if each.end - each.start < 30):
        if (number := NUMBER.search(short.text)) and _UNKNOWN_SIGN.fullmatch(short.text.replace(number[0], "", 1)):
            return [short.part(*number.span())]
    return []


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
