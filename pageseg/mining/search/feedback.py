"""Pseudo-relevance feedback: terms from the blocks that match the query best."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log

from pageseg.mining.search.analysis import telling_words, terms
from pageseg.mining.search.index import SearchIndex

FEEDBACK_PAGES = 10
_FEEDBACK_BLOCKS = 5
_ADDED_TERMS = 25
_BEST_ADDED_WEIGHT = 0.6
_K1, _B = 1.2, 0.75


@dataclass(frozen=True, slots=True)
class AddedTerm:
    term: str
    word: str
    """As the pages most often write it."""
    weight: float
    """Each word of the query has 1."""


def score_blocks(texts: Sequence[str], weights: Mapping[str, float]) -> list[float]:
    """BM25 of each text, for terms whose weights include their rarity."""
    blocks = [terms(text) for text in texts]
    usual = sum(map(len, blocks)) / (len(blocks) or 1) or 1
    return [
        sum(
            weights[term] * count / (count + _K1 * (1 - _B + _B * len(block) / usual))
            for term, count in Counter(term for term in block if term in weights).items()
        )
        for block in blocks
    ]


def expand(index: SearchIndex, query: Mapping[str, float], blocks: Sequence[str]) -> list[AddedTerm]:
    """The terms of the best blocks with the highest Robertson selection value."""
    scores = score_blocks(blocks, {term: weight * index.rarity(term) for term, weight in query.items()})
    ranked = sorted(zip(scores, blocks, strict=True), key=lambda pair: -pair[0])
    best = [Counter(telling_words(text)) for score, text in ranked[:_FEEDBACK_BLOCKS] if score > 0]
    holders = Counter(term for block in best for term in {term for term, _ in block})
    values = {
        term: count * _relevance_weight(count, len(best), index.frequency(term), len(index))
        for term, count in holders.items()
        if term not in query and len(term) > 1 and not term.isdigit()
    }
    chosen = sorted((term for term in values if values[term] > 0), key=lambda term: (-values[term], term))[
        :_ADDED_TERMS
    ]
    words = dict(spelling for spelling, _ in reversed(sum(best, Counter()).most_common()))
    return [AddedTerm(term, words[term], _BEST_ADDED_WEIGHT * values[term] / values[chosen[0]]) for term in chosen]


def _relevance_weight(relevant_holders: int, relevant: int, holders: int, pages: int) -> float:
    """Robertson and Spärck Jones's log odds. Blocks of one page can outnumber the pages, hence the bounds."""
    other_holders = max(holders - relevant_holders, 0)
    others_without = max(pages - relevant - other_holders, 0)
    odds = (relevant_holders + 0.5) / (relevant - relevant_holders + 0.5)
    return log(odds * (others_without + 0.5) / (other_holders + 0.5))
