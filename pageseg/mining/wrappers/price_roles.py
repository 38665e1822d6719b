"""Which of the prices that stand together is the one to pay, and which the former one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pageseg.dom.elements import name_words
from pageseg.dom.struck import names_old_price, names_price
from pageseg.mining.values import NUMBER, PRICE, AmbiguousValueError, Conventions, read_number
from pageseg.mining.wrappers.name_choice import is_for_screen_readers, telling_words
from pageseg.mining.wrappers.page_node import STRUCK_MARK, PageNode
from pageseg.mining.wrappers.price_words import Says, label_says, strongest

_LONGEST = 60
_DEEPEST_CUT = 0.25
_TAIL = re.compile(
    r"\W*|\s*(?:[/(*+]|(?:each|ea|per|[ie]n?x?[ck]l?\w*|ttc|ht|iva|vat|tax|net|netto|brutto)\b)\D{0,20}", re.IGNORECASE
)
_RANGE_JOINT = re.compile(r"\s*(?:[-–—~]|to|bis|à|a)\s*")
_ANY_CONVENTIONS = (Conventions(decimal="."), Conventions(decimal=","))


class Written(NamedTuple):
    price: str
    """Without its label."""
    says: Says | None
    """By a label in the same piece of text."""
    is_rate: bool

    @property
    def amount(self) -> float:
        """Good for comparing the prices of one page, and no more."""
        return _amount(self.price)


@lru_cache(maxsize=16_384)
def written_price(text: str, *, is_expected: bool = False) -> Written | None:
    """For a text that is a price or a range of them, with a label at most. An expected one may have any words."""
    found = PRICE.search(text) if len(text) <= _LONGEST else None
    if found is None:
        is_sum = is_expected and NUMBER.fullmatch(text) and re.search(r"\d[.,]\d\d$", text)
        return Written(text, None, False) if is_sum else None
    label, tail = text[: found.start()].strip(" (*"), text[found.end() :]
    if (joint := _RANGE_JOINT.match(tail)) and (high := PRICE.match(tail, joint.end())):
        tail = tail[high.end() :]
    says = label_says(label) if label else None
    if found["minus"] or (strongest(name_words(tail)) is Says.OTHER and not _TAIL.fullmatch(tail)):
        return Written(found[0], Says.OTHER, False)
    if not is_expected and ((label and not says) or not _TAIL.fullmatch(tail)):
        return None
    return Written(found[0], says, "/" in tail or " per " in tail)


@lru_cache(maxsize=1024)
def _amount(text: str) -> float:
    """Of `1.299`, the larger reading."""
    amounts = [0.0]
    for conventions in _ANY_CONVENTIONS:
        try:
            amounts.append(read_number(text, conventions) or 0)
        except AmbiguousValueError:
            continue
    return max(amounts)


@dataclass(eq=False)
class Showing:
    """One place where a price stands. Pages repeat it for small screens and for screen readers."""

    leaf: PageNode
    written: Written
    names: frozenset[str]
    """The marks of the elements around it."""
    label: Says | None


class Roles(NamedTuple):
    current: list[Showing]
    """The one that people see comes first."""
    former: list[Showing]
    are_peers: bool = False
    """They are several prices of one kind, as those of a list are."""


def find_roles(showings: list[Showing], *, share_a_box: bool) -> Roles:
    if len(showings) == 1:
        said_of_it = _says(showings[0], frozenset())
        if Says.OTHER in said_of_it and STRUCK_MARK not in showings[0].leaf.marks:
            return Roles([], [])
        return Roles([], showings) if Says.FORMER in said_of_it else Roles(showings, [])
    # What is said of them all, as by `on-sale` on their box, tells none from the others.
    is_one = len({showing.written.amount for showing in showings}) == 1
    shared = frozenset() if is_one else frozenset.intersection(*(showing.names for showing in showings))
    says = {showing: _says(showing, shared) for showing in showings}
    copies: defaultdict[float, list[Showing]] = defaultdict(list)
    for showing in sorted(showings, key=lambda showing: is_for_screen_readers(showing.names)):
        if Says.OTHER not in says[showing] or STRUCK_MARK in showing.leaf.marks:
            copies[showing.written.amount].append(showing)

    def said(same: list[Showing], what: Says) -> bool:
        return any(what in says[showing] for showing in same)

    former = [same for same in copies.values() if said(same, Says.FORMER)]
    current = [same for same in copies.values() if same not in former]
    current = [same for same in current if not same[0].written.is_rate] or current
    if not current and (unstruck := [same for same in former if any(Says.FORMER not in says[each] for each in same)]):
        # Themes write the price in the place of the former one too, and hide that by a style sheet.
        lowest = min(unstruck, key=lambda same: same[0].written.amount)
        former.remove(lowest)
        current = [sorted(lowest, key=lambda showing: Says.FORMER in says[showing])]
    elif len(current) == 2 and not former:
        low, high = sorted(current, key=lambda same: same[0].written.amount)
        if (
            (said(low, Says.SALE) and not said(high, Says.SALE))
            or (said(high, Says.USUAL) and not said(low, Says.USUAL))
            or (
                share_a_box
                and not any(says[each] - {None, Says.PRICE} for each in low + high)
                and _differ_by_looks(low[0], high[0])
            )
        ):
            current, former = [low], [high]
    if any(len({same[0].names for same in kind}) < len(kind) for kind in (current, former)):
        return Roles([], [], are_peers=True)
    current.sort(key=lambda same: not said(same, Says.SALE))
    return Roles(next(iter(current), []), next(iter(former), []))


def _differ_by_looks(low: Showing, high: Showing) -> bool:
    """With no word to tell them apart, a reader can only be shown that the higher is struck out."""
    differences = low.names ^ high.names
    is_named = any(mark[0] != "<" and telling_words(mark) for mark in differences)
    return bool(differences) and not is_named and low.written.amount >= _DEEPEST_CUT * high.written.amount


def _says(showing: Showing, shared: frozenset[str]) -> set[Says | None]:
    says = {showing.label, showing.written.says, *map(mark_says, showing.names - shared)}
    if STRUCK_MARK in showing.leaf.marks:
        says.add(Says.FORMER)
    parent = showing.leaf.source.parent
    if parent is not None and (spoken := written_price(parent.attrs.get("aria-label") or "")):
        says.add(spoken.says)
    return says


@lru_cache(maxsize=8192)
def mark_says(mark: str) -> Says | None:
    if mark[0] == "<":
        return Says.SALE if mark == "<ins>" else None
    if names_old_price(mark[1:]):
        return Says.FORMER
    words = name_words(mark)
    if not {"has", "no", "non", "not", "with", "without", "show"}.isdisjoint(words) or ":" in mark:
        return Says.USUAL if "non" in words and "sale" in words else None
    says = strongest(words)
    if says is Says.OTHER:
        return says if telling_words(mark) and not is_for_screen_readers(frozenset([mark])) else None
    if names_price(mark) or label_says(" ".join(words)):
        return Says.USUAL if says is Says.FORMER else says or Says.PRICE
    return None


def are_named_price(marks: Iterable[str]) -> bool:
    return any(map(mark_says, marks)) and any(map(names_price, marks))
