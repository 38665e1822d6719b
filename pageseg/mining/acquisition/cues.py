"""Whether a label or a class name speaks for a piece or against it."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import lru_cache

from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.phrase_sets import Finder, Phrases, stems
from pageseg.mining.acquisition.text import Element
from pageseg.mining.acquisition.values import Words

# "About the author" and "Sort by price" hold a cue, and announce no value.
FUNCTION_WORDS = frozenset(
    {"a", "an", "the", "this", "these", "about", "from", "by", "of", "for", "to", "in", "on", "with", "more", "all"}
)
_STATED = 3.5
_SURE_KEY = 3.0
"""A key of less weight, such as `id`, tells something only at the top of the data."""
_NEW_WORD = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LEVELS = 4
SMALL = 2
_BRACKETS = re.compile(r"\([^)]*\)")


class Verdict(Enum):
    CUE = "cue"
    QUALIFIED = "qualified"
    """The label ends in a cue, as `Our price` does."""
    WEAK = "weak"
    AGAINST = "against"
    UNRELATED = "unrelated"


def holds(words: Words, phrase: Words) -> bool:
    return bool(phrase) and f" {' '.join(phrase)} " in f" {' '.join(words)} "


class Cues:
    """The cues of one piece."""

    def __init__(self, piece: Piece, synonyms: Iterable[str] = ()) -> None:
        named = piece.cues or (piece.name.replace("_", " "),)
        self.weak = Phrases(piece.weak_cues)
        strong = [cue for cue in (*named, *synonyms) if stems(cue) and stems(cue) not in self.weak.words]
        self.strong = Phrases(strong)
        self.against = Phrases(piece.against)
        self.against_after = Phrases(piece.against_after)
        nouns = [cue for cue in strong if stems(cue)[-1] not in FUNCTION_WORDS]
        self._nouns = Phrases(nouns)
        self._names = _Names(piece.names or nouns)
        self._against_names = _Names(piece.against_names or piece.against)
        self._has_own_names = bool(piece.against_names)
        self._property = re.split(r"[/#]", piece.property)[-1].lower()
        self._keys = {"".join(stems(key)): weight for key, weight in piece.stated_as.items()}
        self._judge_names = lru_cache(maxsize=4096)(self._judge_new_names)
        self.judge_label = lru_cache(maxsize=4096)(self._judge_new_label)
        self.weight_of_key = lru_cache(maxsize=4096)(self._weight_of_new_key)

    def announces(self, label: str) -> bool:
        return self.judge_label(label) in (Verdict.CUE, Verdict.QUALIFIED, Verdict.WEAK)

    def is_opposed(self, text: str) -> bool:
        return self.against.occur_in(stems(text))

    def _judge_new_label(self, label: str) -> Verdict:
        whole = stems(label)
        wordings = [whole, *(stems(part) for part in _BRACKETS.sub(" ", label).split("/"))]
        if whole in self.strong:
            return Verdict.CUE
        if whole not in self.weak and self.is_opposed(label):
            return Verdict.AGAINST
        if any(words in self.strong for words in wordings):
            return Verdict.CUE
        if any(words in self.weak for words in wordings):
            return Verdict.WEAK
        for words in wordings:
            for start, end in self._nouns.spans(words) if len(words) <= 4 else ():
                if end == len(words) and FUNCTION_WORDS.isdisjoint(words[:start]):
                    return Verdict.QUALIFIED
        return Verdict.UNRELATED

    def judge_elements(self, element: Element | None) -> tuple[Verdict, Element | None]:
        """By the nearest of the small elements around a text that has a telling id, class or item property."""
        found: tuple[Verdict, Element | None] = Verdict.UNRELATED, None
        for _ in range(_LEVELS):
            if element is None or element.line_count > SMALL:
                break
            verdict = self._judge_names(element.names) if element.names else Verdict.UNRELATED
            if element.property and self.is_property(element.property) and not self._has_own_names:
                return Verdict.CUE, element
            # Names that were chosen for markup are sure enough to count from further out: `.old-price .price`.
            if verdict is Verdict.AGAINST or (verdict is Verdict.CUE and not self._has_own_names):
                return verdict, element
            if found[1] is None and (
                verdict is Verdict.CUE or (element.property and self.is_property(element.property))
            ):
                found = Verdict.CUE, element
            element = element.parent
        return found

    def is_named_by(self, names: Words) -> bool:
        return self._names.occur_in(names)

    def _judge_new_names(self, names: Words) -> Verdict:
        if self._against_names.occur_in(names):
            return Verdict.AGAINST
        return Verdict.CUE if self._names.occur_in(names) else Verdict.UNRELATED

    def is_property(self, name: str) -> bool:
        """Whether a property of microdata or RDFa names the piece."""
        return bool(name) and self.weight_of_key((re.split(r"[:./]", name)[-1],)) >= _SURE_KEY

    def _weight_of_new_key(self, key: tuple[str, ...]) -> float:
        """For the way to a value in a page's data, such as `("pricing", "salePrice")`. 0 for another's."""
        parts = [stems(_NEW_WORD.sub(" ", part)) for part in key]
        weight = self._keys.get("".join(word for part in parts for word in part)) or self._weight_of_name(parts[-1])
        if len(key) == 1 or not weight:
            return weight
        whole = tuple(word for part in parts for word in part)
        if weight < _SURE_KEY or self.against.occur_in(whole) or self._against_names.occur_in(whole):
            return 0.0
        # Another thing's name or id lies under that thing's key, and a piece's parts under a key like its own.
        is_own = "".join(whole) in self._keys or any(word[:4] == own[:4] for word in parts[0] for own in parts[-1])
        return weight if is_own else 0.5 * weight

    def _weight_of_name(self, words: Words) -> float:
        joined = "".join(words)
        is_named = (joined and joined == "".join(stems(self._property))) or (not self._keys and words in self._nouns)
        return self._keys.get(joined, _STATED * bool(is_named))


class _Names:
    """Words of ids and classes, which are often run together: `listprice`."""

    def __init__(self, phrases: Iterable[str]) -> None:
        spellings = {"".join(stems(phrase)) for phrase in phrases}
        self._short = {form for text in spellings if len(text) <= 3 for form in (text, f"{text}s")}
        joined = sorted(text for text in spellings if len(text) > 3)
        self._run_together = re.compile("|".join(map(re.escape, joined)) or "(?!)")

    def occur_in(self, names: Words) -> bool:
        return not self._short.isdisjoint(names) or bool(self._run_together.search("".join(names)))


def cue_finder(cues: Mapping[str, Cues]) -> Finder:
    """Finds any piece's cues in running text, and the opposed phrases that end in one, such as `sold by`."""
    phrases = {cue for own in cues.values() for cue in own.strong.words | own.weak.words}
    opposed = {words for own in cues.values() for words in own.against.words if words[-1:] in phrases}
    return Finder(phrases | {words for words in opposed if words[-1] in FUNCTION_WORDS})
