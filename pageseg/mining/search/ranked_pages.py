"""Answering a query: the ranked pages, and the block of each that matches."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from pageseg.boxes import enclosing
from pageseg.errors import InputError
from pageseg.mining.outline.boxes import Box
from pageseg.mining.search.analysis import query_terms, tokens
from pageseg.mining.search.feedback import FEEDBACK_PAGES, expand, score_blocks
from pageseg.mining.search.index import Load, SearchIndex
from pageseg.mining.search.passages import UNITS, Passage, SearchPage
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MAX_QUERY_LENGTH = 1_000
_EXCERPT, _EXCERPT_LEAD = 320, 60
_MOST_SCANNED = 20_000
_TALLEST_BLOCK = 360


@dataclass(frozen=True, slots=True)
class Match:
    text: str
    label: str
    box: Box | None
    excerpt: tuple[tuple[str, bool], ...]
    """Pieces of the text around the first match, and whether each is a term of the query."""


@dataclass(frozen=True, slots=True)
class Hit:
    key: int
    score: float
    match: Match


class Search:
    """One query over some scopes of an index. `allowed` picks, of some keys, those that the asker may see."""

    def __init__(
        self,
        index: SearchIndex,
        load: Load,
        query: str,
        scopes: Collection[str],
        *,
        label: str = "",
        feedback: str | None = None,
        allowed: Callable[[list[int]], Collection[int]] = set,
    ) -> None:
        if len(query) > MAX_QUERY_LENGTH:
            raise InputError(
                _("The query is longer than %(limit)s characters. Shorten it.") % {"limit": grouped(MAX_QUERY_LENGTH)}
            )
        if feedback is not None and feedback not in UNITS:
            raise InputError(
                _("There is no unit of feedback %(feedback)r. Choose from %(choices)s.")
                % {"feedback": feedback, "choices": ", ".join(UNITS)}
            )
        self._index, self._load, self._label, self._allowed = index.within(scopes), load, label, allowed
        self._weights: dict[str, float] = dict(Counter(query_terms(query)))
        self.added_words: tuple[str, ...] = ()
        if feedback:
            scores = dict(self.ranking(FEEDBACK_PAGES))
            pages = load(list(scores))
            blocks = [(_text(block), scores[key]) for key in pages for block in pages[key].blocks(feedback, label)]
            expansion = expand(self._index, self._weights, blocks)
            self._weights, self.added_words = expansion.weights, expansion.words

    def ranking(self, count: int) -> list[tuple[int, float]]:
        """The keys and scores of the best pages."""
        asked = count
        while self._weights and len(self._index):
            found = self._index.top(self._weights, asked, self._label)
            allowed = self._allowed([key for key, _ in found])
            if len(allowed) >= count or len(found) < asked:
                return [(key, score) for key, score in found if key in allowed][:count]
            asked *= 4
        return []

    def hits(self, ranking: list[tuple[int, float]]) -> list[Hit]:
        pages = self._load([key for key, _ in ranking])
        weights = {term: weight * self._index.rarity(term) for term, weight in self._weights.items()}
        return [Hit(key, score, _match(pages[key], weights, self._label)) for key, score in ranking if key in pages]


def _text(block: list[Passage]) -> str:
    return "\n".join(passage.text for passage in block)


def _match(page: SearchPage, weights: Mapping[str, float], label: str) -> Match:
    blocks = page.blocks("vips", label) or [[Passage(page.title)]]
    scores = score_blocks([_text(block) for block in blocks], weights)
    block = blocks[scores.index(max(scores))]
    scores = score_blocks([passage.text for passage in block], weights)
    best = scores.index(max(scores))
    return Match(_text(block), block[best].label, _box(block, best), _excerpt(_text(block[best:]), weights))


def _box(block: list[Passage], best: int) -> Box | None:
    """The block, or of a tall one the part around its best passage."""
    if (box := block[best].box) is None:
        return None
    for index in sorted(range(len(block)), key=lambda index: abs(index - best)):
        grown = enclosing([box, block[index].box or box])
        if grown[3] - grown[1] <= _TALLEST_BLOCK:
            box = grown
    return box


def _excerpt(text: str, weights: Mapping[str, float]) -> tuple[tuple[str, bool], ...]:
    spans = sorted((start, end) for term, start, end in tokens(text[:_MOST_SCANNED]) if term in weights)
    first = spans[0][0] if spans else 0
    at = 0 if first < 2 * _EXCERPT_LEAD else text.find(" ", first - _EXCERPT_LEAD, first) + 1 or first - _EXCERPT_LEAD
    stop = min(at + _EXCERPT, len(text))
    pieces = [("… " if at else "", False)]
    for start, end in spans:
        if at < end <= stop:
            pieces += [(text[at:start], False), (text[max(start, at) : end], True)]
            at = end
    pieces.append((text[at:stop] + ("…" if stop < len(text) else ""), False))
    return tuple(piece for piece in pieces if piece[0])
