"""Whether a label or a class name speaks for a piece or against it."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import lru_cache

from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.text import Element
from pageseg.mining.acquisition.values import Words, without_accents
from pageseg.mining.phrases import label_words

# "About the author" and "Sort by price" hold a cue, and announce no value.
FUNCTION_WORDS = frozenset(
    {"a", "an", "the", "this", "these", "about", "from", "by", "of", "for", "to", "in", "on", "with", "more", "all"}
)
_LEVELS = 4
_SMALL = 2
_BRACKETS = re.compile(r"\([^)]*\)")


class Verdict(Enum):
    CUE = "cue"
    QUALIFIED = "qualified"
    """The label ends in a cue, as `Our price` does."""
    WEAK = "weak"
    AGAINST = "against"
    UNRELATED = "unrelated"


@lru_cache(maxsize=16_384)
def stems(text: str) -> Words:
    return label_words(without_accents(text))


def holds(words: Words, phrase: Words) -> bool:
    return bool(phrase) and f" {' '.join(phrase)} " in f" {' '.join(words)} "


class Cues:
    """The cues of one piece."""

    def __init__(self, piece: Piece, synonyms: Iterable[str] = ()) -> None:
        named = piece.cues or (piece.name.replace("_", " "),)
        self.weak = {stems(cue) for cue in piece.weak_cues} - {()}
        self.strong = {stems(cue) for cue in (*named, *synonyms)} - self.weak - {()}
        self._against = {stems(word) for word in piece.against}
        self._nouns = {cue for cue in self.strong if cue[-1] not in FUNCTION_WORDS}
        self._property = re.split(r"[/#]", piece.property)[-1].lower()
        self._judge_names = lru_cache(maxsize=4096)(self._judge_new_names)
        self.judge_label = lru_cache(maxsize=4096)(self._judge_new_label)

    def announces(self, label: str) -> bool:
        return self.judge_label(label) in (Verdict.CUE, Verdict.QUALIFIED, Verdict.WEAK)

    def is_opposed(self, text: str) -> bool:
        words = stems(text)
        return any(holds(words, phrase) for phrase in self._against)

    def _judge_new_label(self, label: str) -> Verdict:
        whole = stems(label)
        wordings = [whole, *(stems(part) for part in _BRACKETS.sub(" ", label).split("/"))]
        if whole in self.strong:
            return Verdict.CUE
        if whole not in self.weak and self.is_opposed(label):
            return Verdict.AGAINST
        if not self.strong.isdisjoint(wordings):
            return Verdict.CUE
        if not self.weak.isdisjoint(wordings):
            return Verdict.WEAK
        for words in wordings:
            for cue in self._nouns:
                if words[-len(cue) :] == cue and len(words) <= 4 and FUNCTION_WORDS.isdisjoint(words[: -len(cue)]):
                    return Verdict.QUALIFIED
        return Verdict.UNRELATED

    def judge_elements(self, element: Element | None) -> tuple[Verdict, Element | None]:
        """By the nearest of the small elements around a text that has a telling id, class or item property."""
        for _ in range(_LEVELS):
            if element is None or element.line_count > _SMALL:
                break
            if element.property and self.is_property(element.property):
                return Verdict.CUE, element
            if element.names and (verdict := self._judge_names(element.names)) is not Verdict.UNRELATED:
                return verdict, element
            element = element.parent
        return Verdict.UNRELATED, None

    def _judge_new_names(self, names: Words) -> Verdict:
        """`names` are the words of an id and classes, which are often run together: `listprice`."""
        words, joined = stems(" ".join(names)), "".join(names)

        def is_named(phrase: Words) -> bool:
            return holds(words, phrase) or (len(run_together := "".join(phrase)) > 3 and run_together in joined)

        if any(map(is_named, self._against)):
            return Verdict.AGAINST
        return Verdict.CUE if any(map(is_named, self._nouns)) else Verdict.UNRELATED

    def is_property(self, name: str) -> bool:
        """Whether a key of microdata, RDFa, Open Graph or JSON-LD names the piece."""
        parts = [part for part in re.split(r"[:./]", name) if part not in ("amount", "")]
        last = parts[-1] if parts else ""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", last)
        return bool(last) and (last.lower() == self._property or stems(spaced) in self._nouns)


def cue_finder(cues: Mapping[str, Cues]) -> re.Pattern[str]:
    """Finds any piece's cues in running text, the longest first."""
    phrases = sorted({cue for own in cues.values() for cue in own.strong | own.weak}, key=lambda cue: (-len(cue), cue))
    spellings = [r"[\W_]{0,3}".join(re.escape(word) + r"(?:s|\(s\))?" for word in phrase) for phrase in phrases]
    return re.compile(rf"(?<!\w)(?:{'|'.join(spellings) or '(?!)'})(?!\w)\.?(?: \([^)]{{1,15}}\))?", re.IGNORECASE)
