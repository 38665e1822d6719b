"""The values that a page's data gives a piece, each with how much that counts."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from pageseg.mining.acquisition.knowledge import Knowledge
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.statements import Source, Statement
from pageseg.mining.acquisition.text import Fragment, Line
from pageseg.mining.acquisition.values import Normalised, words_of
from pageseg.mining.values import MACHINE, AmbiguousValueError, Conventions

_TRUST = {Source.JSON_LD: 1.0, Source.MICRODATA: 1.0, Source.TAG: 0.95, Source.JSON: 0.75, Source.ATTRIBUTE: 0.65}
_SECOND_SOURCE = 0.4
_ID_OF_THE_ADDRESS = 3.4
_MACHINE_WRITTEN = re.compile(r"-?\d+(?:\.\d+)?")
_LIKE_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


@dataclass(frozen=True)
class Stated:
    fragment: Fragment
    normalised: Normalised | AmbiguousValueError
    weight: float
    detail: str
    needs_showing: bool = False
    """Scripts often count money in cents, so their whole numbers only confirm a price that the page shows."""


def comparable(value: Normalised) -> Hashable:
    """`002.937.72` and `00293772` are one code."""
    return "".join(words_of(value)) if isinstance(value, str) else value


def stated_values(
    piece: Piece, statements: Iterable[Statement], knowledge: Knowledge, page: Conventions, codes: set[str]
) -> dict[Hashable, Stated]:
    """By their `comparable` form. `codes` are the ids in the page's address."""
    found = list(_readings(piece, statements, knowledge, page, codes))
    first = next(iter(piece.choices), None)
    if any(each.normalised == first and statement.variant is not None for statement, each in found):
        found = [
            (statement, each) for statement, each in found if each.normalised == first or statement.variant is None
        ]
    by_value: defaultdict[Hashable, list[tuple[Statement, Stated]]] = defaultdict(list)
    for statement, each in found:
        value = each.normalised
        by_value[each.fragment if isinstance(value, Exception) else comparable(value)].append((statement, each))
    merged = {}
    for key, group in by_value.items():
        best = max((each for _, each in group), key=lambda each: (not each.needs_showing, each.weight))
        others = min(2, len({statement.source for statement, _ in group}) - 1)
        weight = best.weight + _SECOND_SOURCE * others
        merged[key] = Stated(best.fragment, best.normalised, weight, best.detail, best.needs_showing)
    return merged


def _readings(
    piece: Piece, statements: Iterable[Statement], knowledge: Knowledge, page: Conventions, codes: set[str]
) -> Iterator[tuple[Statement, Stated]]:
    cues = knowledge.cues[piece.name]
    codes = codes if "address_codes" in piece.retrieve else set()
    for statement in statements:
        is_private = statement.source in (Source.JSON, Source.ATTRIBUTE)
        weight = cues.weight_of_key(statement.key)
        if is_private and codes and len(statement.key) == 1 and statement.value.lower() in codes:
            weight = max(weight, _ID_OF_THE_ADDRESS)
        if weight <= 0 or (value := _reading(piece, statement, knowledge, page)) is None:
            continue
        weight *= _TRUST[statement.source] * _share(piece, statement.variant)
        fragment, detail = Line(-1, statement.value).fragment(), f"{statement.source.value}: {'.'.join(statement.key)}"
        may_be_cents = piece.type == "price" and is_private and statement.value.isdecimal()
        yield statement, Stated(fragment, value, weight, detail, may_be_cents)
        if may_be_cents and isinstance(value, int):
            yield statement, Stated(fragment, value / 100, weight, detail, needs_showing=True)


def _share(piece: Piece, variant: int | None) -> float:
    """What one of several variants says counts for less, and for little where it tells them apart."""
    if variant is None or piece.choices:
        return 1.0
    return (0.75 if piece.distinctive else 0.95) - 0.1 * bool(variant)


def _reading(
    piece: Piece, statement: Statement, knowledge: Knowledge, page: Conventions
) -> Normalised | AmbiguousValueError | None:
    text = statement.value
    if piece.choices:
        return knowledge.choices[piece.name].stated_by(statement.key[-1], text)
    if text in ("true", "false", "null", "undefined") or (text.startswith("http") and piece.format):
        return None
    # Some templates put a number into their data as they print it.
    is_printed = not _MACHINE_WRITTEN.fullmatch(text) or (piece.type == "price" and _LIKE_THOUSANDS.fullmatch(text))
    try:
        return knowledge.normalise(piece, text, page if is_printed else MACHINE)
    except AmbiguousValueError as error:
        return knowledge.normalise(piece, text, MACHINE) if _MACHINE_WRITTEN.fullmatch(text) else error
