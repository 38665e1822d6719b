"""Pseudo-relevance feedback: terms from the blocks that match the query best."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import log

from pageseg.mining.search.analysis import telling_words, terms
from pageseg.mining.search.index import IndexedPages

FEEDBACK_PAGES = 10
_LONGEST_FEEDBACK_BLOCK = 10_000
_ADDED_TERMS = 25
# Blocks are taken until they hold this many words, so that small and large units give as much evidence.
_FEEDBACK_WORDS, _FEWEST_BLOCKS = 700, 3
_PAGE_SHARE_OF_TRUST = 0.6
_TRUST_EXPONENT = 4
_FEEDBACK_TO_QUERY = 2
_MOST_ADDED_WEIGHT = 0.9
_K1, _B = 1.2, 0.75


@dataclass(frozen=True, slots=True)
class Expansion:
    weights: dict[str, float]
    """The query's own terms have 1 or more, and the added ones less."""
    words: tuple[str, ...] = ()
    """The added terms, best first, as the pages most often write them."""


def score_blocks(texts: Sequence[str], weights: Mapping[str, float]) -> list[float]:
    """BM25 of each text, for terms whose weights include their rarity."""
    blocks = [terms(text) for text in texts]
    usual = sum(map(len, blocks)) / (len(blocks) or 1) or 1
    return [
        sum(
            weights[term] * _saturated(count, len(block) / usual)
            for term, count in Counter(filter(weights.__contains__, block)).items()
        )
        for block in blocks
    ]


def expand(index: IndexedPages, query: Mapping[str, float], blocks: Sequence[tuple[str, float]]) -> Expansion:
    """Adds the terms with the highest Robertson selection value. `blocks` are texts, each with its page's score."""
    holders: Counter[str] = Counter()
    spellings: Counter[tuple[str, str]] = Counter()
    evidence: defaultdict[str, float] = defaultdict(float)
    best = _best_blocks(index, query, blocks)
    for words, trust in best:
        spellings.update(words)
        relative_length = len(words) * len(best) / sum(len(each) for each, _ in best) if words else 0
        for term, count in Counter(term for term, _ in words).items():
            holders[term] += 1
            evidence[term] += trust * _saturated(count, relative_length)

    def value(term: str, pages: int) -> float:
        return evidence[term] * _relevance_weight(holders[term], len(best), pages, len(index))

    added = _most_valuable(
        index, [term for term in holders if term not in query and len(term) > 1 and not term.isdigit()], value
    )
    scale = _FEEDBACK_TO_QUERY * sum(query.values()) / (sum(evidence[term] for term in [*query, *added]) or 1)
    spelling = dict(pair for pair, _ in reversed(spellings.most_common()))
    return Expansion(
        {term: weight + scale * evidence[term] for term, weight in query.items()}
        | {term: min(scale * evidence[term], _MOST_ADDED_WEIGHT) for term in added},
        tuple(spelling[term] for term in added),
    )


def _most_valuable(index: IndexedPages, candidates: list[str], value: Callable[[str, int], float]) -> list[str]:
    """Counting a term's pages is slow, so a term is counted only if it could still be among the best."""
    best: list[tuple[float, str]] = []
    for hope in sorted((-value(term, index.least_frequency(term)), term) for term in candidates):
        if len(best) >= _ADDED_TERMS and hope > best[_ADDED_TERMS - 1]:
            break
        insort(best, (-value(hope[1], index.frequency(hope[1])), hope[1]))
    return [term for _, term in best[:_ADDED_TERMS]]


def _best_blocks(
    index: IndexedPages, query: Mapping[str, float], blocks: Sequence[tuple[str, float]]
) -> list[tuple[list[tuple[str, str]], float]]:
    """The words of each, and how far to trust it."""
    scores = score_blocks([text for text, _ in blocks], {term: query[term] * index.rarity(term) for term in query})
    best_score, best_page = max(scores, default=0), max((page for _, page in blocks), default=0)
    ranked = [
        ((1 - _PAGE_SHARE_OF_TRUST) * score / best_score + _PAGE_SHARE_OF_TRUST * page / best_page, text)
        for score, (text, page) in zip(scores, blocks, strict=True)
        if score > 0
    ]
    best: list[tuple[list[tuple[str, str]], float]] = []
    for trust, text in sorted(ranked, reverse=True):
        if len(best) >= _FEWEST_BLOCKS and sum(len(words) for words, _ in best) >= _FEEDBACK_WORDS:
            break
        best.append((list(telling_words(text[:_LONGEST_FEEDBACK_BLOCK])), trust**_TRUST_EXPONENT))
    return best


def _saturated(count: int, relative_length: float) -> float:
    return count / (count + _K1 * (1 - _B + _B * relative_length))


def _relevance_weight(relevant_holders: int, relevant: int, holders: int, pages: int) -> float:
    """Robertson and Spärck Jones's log odds, kept above zero: in a small collection the blocks outnumber the pages."""
    other_holders = max(holders - relevant_holders, 0)
    others_without = max(pages - relevant - other_holders, 0)
    odds = (relevant_holders + 0.5) / (relevant - relevant_holders + 0.5)
    return log(1 + odds * (others_without + 0.5) / (other_holders + 0.5))
