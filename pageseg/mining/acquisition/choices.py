"""Which of a piece's choices a text names."""

import re

from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.phrase_sets import Phrases, stems

_REACH = 3
"""How many words before a phrase its negation may stand."""
_NEW_WORD = re.compile(r"(?<=[a-z])(?=[A-Z])")
_CLAUSE_END = re.compile(r"[.,;:!?|–—()]\s|\s-\s")


class Choices:
    def __init__(self, piece: Piece) -> None:
        self.names = list(piece.choices)
        self._phrases = {name: Phrases((_NEW_WORD.sub(" ", name), *words)) for name, words in piece.choices.items()}
        self._negations = Phrases(piece.negations)

    def occur_in(self, text: str) -> bool:
        words = stems(text)
        return any(phrases.occur_in(words) for phrases in self._phrases.values())

    def named_by(self, text: str, before: str = "", after: str = "") -> str | None:
        """By its first phrase, and of those that overlap by the longest. `before` and `after` are its line's rest."""
        words = stems(text)
        found = sorted((span, name) for name, phrases in self._phrases.items() for span in phrases.spans(words))
        if not found:
            return None
        first_end = max(end for (start, end), _ in found if start == found[0][0][0])
        (start, end), name = max((each for each in found if each[0][0] < first_end), key=lambda e: e[0][1] - e[0][0])
        opening = [stems(clause) for clause in _CLAUSE_END.split(f"{before} {text}")]
        clause = _clause_of(len(stems(before)) + start, opening)
        # In "item no 12 in stock", the figure ends what "no" is about.
        clause = clause[max((at + 1 for at, word in enumerate(clause) if word.strip("0").isdigit()), default=0) :]
        # "In stock: no" answers it, where "in stock, no delivery fee" goes on.
        is_negated = self._negations.occur_in(clause[-_REACH:]) or (words[end:] + stems(after)) in self._negations
        return self.opposite(name) if is_negated else name

    def is_denial(self, text: str) -> bool:
        """It is a bare "no", or a count of none, as in "0 pcs"."""
        words = stems(text)
        return words in self._negations or (len(words) == 2 and words[0] == "0")

    def stated_by(self, key: str, value: str) -> str | None:
        """Data gives a term, such as `https://schema.org/InStock`, or a truth about its key, such as `soldOut`."""
        if value.lower() in ("true", "false", "1", "0"):
            name = self.named_by(_NEW_WORD.sub(" ", key))
            return self.opposite(name) if name and value.lower() in ("false", "0") else name
        return self.named_by(_NEW_WORD.sub(" ", value.rstrip("/").rpartition("/")[2]))

    def opposite(self, name: str) -> str | None:
        """Only one of two choices has one."""
        return self.names[name == self.names[0]] if len(self.names) == 2 else None


def _clause_of(index: int, clauses: list[tuple[str, ...]]) -> tuple[str, ...]:
    """The words of the clause that come before the word of that number."""
    for clause in clauses:
        if index < len(clause):
            return clause[:index]
        index -= len(clause)
    return ()
