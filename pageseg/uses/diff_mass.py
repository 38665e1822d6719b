"""How much a changed line matters. Masses add up, and an importance is 1 - exp(-mass)."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from pageseg.money import PRICE
from pageseg.uses.diff_lines import Line
from pageseg.uses.diff_phrases import DAY, LONGEST_NOTE, NEGATION, STOCK, figures_in, is_value
from pageseg.uses.diff_readouts import has_ticked, is_allowance, is_named_offer, steady_text
from pageseg.uses.diff_zones import Zone, Zones
from pageseg.uses.label_weights import label_weight
from pageseg.uses.pieces import words_of

# In an article, each of these is a mass of 1.
_WORDS = 40
_AREA = 300_000
_LINKS = 100
# The least mass of a price, a figure or a negation, and of any other statement. Both are enough to keep a version.
_FACT, _STATEMENT = 0.9, 0.45
_STATEMENT_WORDS = 3
# The archive has the old version already, so a loss matters less than a gain.
_LOSS = 0.5
# Beside the content, linked words are other pages' titles.
_TEASER = 0.25
_SAME_SPELLING = 0.8
_DIGITS = re.compile(r"\d+")


class Scales:
    def __init__(self, old: Zones, new: Zones) -> None:
        self._old, self._new = old, new

    def mass(self, old: Line | None, new: Line | None) -> float:
        """It is 0 for what passes by itself."""
        if old and new and old.key == new.key:
            return 0
        sides = [(line, zones) for line, zones in ((old, self._old), (new, self._new)) if line]
        places = [zones.of(line) for line, zones in sides]
        if any(zone is Zone.ROTATING for zone, _label in places):
            return 0
        zone, label = min(places, key=lambda place: place[0].value)
        edit = self._edit(old, new)
        mass = label_weight(label) * (
            max(len(edit.gained), _LOSS * len(edit.lost)) / _WORDS + _addresses_mass(old, new)
        )
        is_linked = all(line.is_linked for line, _zones in sides)
        if zone is not Zone.CONTENT:
            is_offer = edit.is_offer or any(is_named_offer(*side) for side in sides)
            if zone is Zone.BESIDE and old and new and is_offer and edit.changes_value:
                return max(mass, _FACT)
            return mass * (_TEASER if is_linked else 1)
        if edit.changes_facts and (len(sides) == 2 or edit.is_offer):
            return max(mass, _FACT)
        if old and new:
            is_reordered = not (edit.gained or edit.lost or is_linked) and _words(edit.before) != _words(edit.after)
            is_statement = is_reordered or not _is_respelt(edit.lost, edit.gained)
        else:
            line, zones = sides[0]
            is_own = zones.is_main_text(line) or (line.item is not None and line.item.title is line)
            # A few words that come with a counter or an age are its label.
            is_whole = line.text in (edit.before, edit.after) and bool(line.words)
            is_statement = (is_own and is_whole) or len(edit.gained or edit.lost) >= _STATEMENT_WORDS
        return max(mass, _STATEMENT) if is_statement else mass

    def _edit(self, old: Line | None, new: Line | None) -> "_Edit":
        if old and new and is_allowance(old, new, self._new):
            return _Edit(old.text, new.text)
        edit = _Edit(steady_text(old, self._old) if old else "", steady_text(new, self._new) if new else "")
        # An age turns into a date in time, and only one of the two may be known for what it is.
        is_one_passing = not (edit.before.strip() and edit.after.strip())
        if old and new and is_one_passing and not (old.is_name or new.is_name or edit.is_offer):
            return _Edit("", "")
        if old and new and has_ticked(edit.before, edit.after, new, self._new):
            return _Edit("", "")
        return edit


@dataclass(frozen=True)
class _Edit:
    before: str
    after: str

    @cached_property
    def gained(self) -> list[str]:
        return _words_beyond(self.after, self.before)

    @cached_property
    def lost(self) -> list[str]:
        return _words_beyond(self.before, self.after)

    @property
    def is_offer(self) -> bool:
        texts = (self.before, self.after)
        return any(len(text) <= LONGEST_NOTE and (PRICE.search(text) or STOCK.search(text)) for text in texts)

    @property
    def changes_facts(self) -> bool:
        return _facts(self.before) != _facts(self.after)

    @property
    def changes_value(self) -> bool:
        """It is still about the same thing, unlike one advert after another."""
        words = len(self.gained) + len(self.lost)
        is_same_subject = words <= _STATEMENT_WORDS or is_value(self.before) or is_value(self.after)
        return is_same_subject and (words > 0 or self.changes_facts)


def _words(text: str) -> tuple[str, ...]:
    return words_of(_DIGITS.sub(" ", text))


def _words_beyond(text: str, other: str) -> list[str]:
    return list((Counter(_words(text)) - Counter(_words(other))).elements())


def _facts(text: str) -> list[list[str]]:
    text = text.lower()
    return [figures_in(text), *(pattern.findall(text) for pattern in (NEGATION, STOCK, DAY))]


def _is_respelt(lost: Sequence[str], gained: Sequence[str]) -> bool:
    """Each new word is an old one with a slip put right. Another start or end makes another word: "billion"."""
    if len(lost) != len(gained) or len(lost) > _STATEMENT_WORDS:
        return False
    for word in (word for word in gained if sorted(word) not in map(sorted, lost)):
        close = get_close_matches(word[:40], [each[:40] for each in lost], 1, _SAME_SPELLING)
        if not close or word[:2] != close[0][:2] or (len(word) == len(close[0]) and word[-1] != close[0][-1]):
            return False
    return True


def _addresses_mass(old: Line | None, new: Line | None) -> float:
    def beyond(line: Line | None, other: Line | None) -> float:
        if line is None:
            return 0
        known = set(other.addresses if other else ())
        paths = {address.partition("?")[0] for address in known}
        mass = 0.0
        for piece, address in zip((each for each in line.pieces if each.kind != "text"), line.addresses, strict=True):
            if piece.kind == "picture":
                mass += piece.node.area / _AREA * (address not in known)
            else:
                mass += (address.partition("?")[0] not in paths) / _LINKS
        return mass

    return max(beyond(new, old), _LOSS * beyond(old, new))
