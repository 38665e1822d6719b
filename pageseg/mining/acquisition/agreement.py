"""What the pages of one site show together: where their template puts each piece, and which texts never change."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from pageseg.mining.acquisition.candidate import Candidate, Evidence
from pageseg.mining.acquisition.candidates import narrowed, weighed
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.rivalry import crowds

LEAST_PAGES = 3
_AGREEMENT = 3.5
_DISAGREEMENT = 3.0
_CONSTANT = 0.85
_SELDOM = 0.35
_MANY_PAGES = 8

Candidates = Mapping[Piece, list[Candidate]]


def _listing(candidates: list[Candidate]) -> list[Hashable]:
    return [position for position, count in crowds(candidates).items() if count > 1]


def _is_placed(piece: Piece) -> bool:
    """A state has a place for each of its values, and a currency goes where its price is."""
    return not piece.choices and piece.format != "currency"


class Constants:
    """The positions that hold one value on nearly all the pages that have them, and those that hold lists."""

    def __init__(self, pages: Sequence[Candidates]) -> None:
        self._positions: Counter[Hashable] = Counter()
        self._values: Counter[Hashable] = Counter()
        # A page given several times is one witness.
        distinct = {
            frozenset((item.position, item.key) for candidates in page.values() for item in candidates)
            for page in pages
        }
        for values in distinct:
            self._positions.update({position for position, _ in values})
            self._values.update(values)
        self._lists = Counter(
            position for page in pages for position in {each for found in page.values() for each in _listing(found)}
        )

    def applied(self, piece: Piece, candidates: list[Candidate]) -> list[Candidate]:
        if not _is_placed(piece):
            return candidates
        return [
            candidate.adding(
                Evidence("template_text", self._weight(piece, candidate)),
                Evidence("site_list", -2.0 * (bool(piece.cues) and self._holds_lists(candidate.position))),
            )
            for candidate in candidates
        ]

    def _holds_lists(self, position: Hashable) -> bool:
        return self._lists[position] >= max(LEAST_PAGES, _SELDOM * self._positions[position])

    def _weight(self, piece: Piece, candidate: Candidate) -> float:
        pages = self._values[candidate.position, candidate.key]
        if pages < max(LEAST_PAGES, _CONSTANT * self._positions[candidate.position]):
            return 0.0
        if piece.distinctive:
            return -6.0 if pages > 2 * LEAST_PAGES or pages == self._positions[candidate.position] else -2.0
        # A shop's first pages may well share a maker, so a value beside its own label is left alone.
        is_labelled = any(item.kind == "cue" and item.weight >= 4 for item in candidate.evidence)
        if not piece.cues or (is_labelled and not any(item.kind == "aside" for item in candidate.evidence)):
            return 0.0
        if piece.stated_as and any(item.kind == "metadata" for item in candidate.evidence):
            return 0.0
        is_own = any(item.kind == "in_metadata" for item in candidate.evidence)
        return -2.0 if is_own or pages < _MANY_PAGES else -5.0


class Votes:
    """The position of each page's best candidate. A position belongs to one template, so sites do not mix."""

    def __init__(self, pages: Sequence[Candidates], winners: Sequence[Mapping[Piece, Candidate]]) -> None:
        self._won: defaultdict[Piece, Counter[Hashable]] = defaultdict(Counter)
        self._stood: defaultdict[Piece, Counter[Hashable]] = defaultdict(Counter)
        self._agreed: defaultdict[Piece, Counter[Hashable]] = defaultdict(Counter)
        for page, chosen in zip(pages, winners, strict=True):
            for piece, candidates in page.items():
                self._stood[piece].update({candidate.position for candidate in candidates})
                if winner := chosen.get(piece):
                    self._won[piece][winner.position] += 1
                    self._agreed[piece].update({item.position for item in candidates if item.key == winner.key})

    def applied(self, piece: Piece, candidates: list[Candidate], context: Context) -> list[Candidate]:
        if not _is_placed(piece):
            return candidates
        won = self._won[piece]
        candidates = [*candidates, *self._overlooked(piece, candidates, context)]
        most = max((won[candidate.position] for candidate in candidates), default=0)
        candidates = [candidate.adding(self._doubt(piece, candidate.position)) for candidate in candidates]
        if most < LEAST_PAGES:
            return candidates
        groups = Counter(position for position, _ in {(item.position, item.group) for item in candidates})

        def support(position: Hashable) -> Evidence:
            reliability = won[position] / max(1, self._stood[piece][position])
            weight = _AGREEMENT * won[position] / most * reliability**0.5 / groups[position] ** 0.5
            return Evidence("site_agreement", weight, str(won[position]))

        return [candidate.adding(support(candidate.position)) for candidate in candidates]

    def _doubt(self, piece: Piece, position: Hashable) -> Evidence:
        """A position whose value loses on most pages holds something else, also where the piece is missing."""
        stood, agreed = self._stood[piece][position], self._agreed[piece][position]
        shortfall = max(0.0, 1 - agreed / stood / _SELDOM) if stood >= _MANY_PAGES and self._won[piece] else 0.0
        return Evidence("site_disagreement", -_DISAGREEMENT * shortfall)

    def _overlooked(self, piece: Piece, candidates: list[Candidate], context: Context) -> Iterator[Candidate]:
        """The text in an agreed position that no operator retrieved on this page, such as an unknown maker."""
        agreed = {position for position, count in self._won[piece].items() if count >= LEAST_PAGES}
        agreed -= {candidate.position for candidate in candidates}
        paths = {position[0] for position in agreed if isinstance(position, tuple)}
        found = defaultdict(list)
        for run in context.runs if paths else ():
            if run.element and run.element.path in paths and (position := context.position(run)) in agreed:
                found[position].append(run)
        lone = [runs[0] for runs in found.values() if len(runs) == 1]
        return weighed(narrowed(lone, piece, context), piece, context)
