"""What the pages of one site show together: where their template puts each piece, and which texts never change."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from pageseg.mining.acquisition.candidates import Candidate, Evidence, narrowed, weighed
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.ontology import Piece

LEAST_PAGES = 3
_AGREEMENT = 3.5
_CONSTANT = 0.85

Candidates = Mapping[Piece, list[Candidate]]


class Constants:
    """The values that stand in one position on nearly all the pages that have that position."""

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

    def applied(self, piece: Piece, candidates: list[Candidate]) -> list[Candidate]:
        return [candidate.adding(Evidence("template_text", self._weight(piece, candidate))) for candidate in candidates]

    def _weight(self, piece: Piece, candidate: Candidate) -> float:
        pages = self._values[candidate.position, candidate.key]
        if pages < max(LEAST_PAGES, _CONSTANT * self._positions[candidate.position]):
            return 0.0
        if piece.distinctive:
            return -6.0 if pages > 2 * LEAST_PAGES or pages == self._positions[candidate.position] else -2.0
        # A shop's first pages may well share a maker, so a value beside its own label is left alone.
        is_labelled = any(item.kind == "cue" and item.weight >= 4 for item in candidate.evidence)
        return 0.0 if is_labelled or not piece.cues else -2.0


class Votes:
    """The position of each page's best candidate. A position belongs to one template, so sites do not mix."""

    def __init__(self, pages: Sequence[Candidates], winners: Sequence[Mapping[Piece, Candidate]]) -> None:
        self._won: defaultdict[Piece, Counter[Hashable]] = defaultdict(Counter)
        self._stood: defaultdict[Piece, Counter[Hashable]] = defaultdict(Counter)
        for page, chosen in zip(pages, winners, strict=True):
            for piece, candidates in page.items():
                self._stood[piece].update({candidate.position for candidate in candidates})
                self._won[piece].update([chosen[piece].position] if piece in chosen else [])

    def applied(self, piece: Piece, candidates: list[Candidate], context: Context) -> list[Candidate]:
        won = self._won[piece]
        candidates = [*candidates, *self._overlooked(piece, candidates, context)]
        most = max((won[candidate.position] for candidate in candidates), default=0)
        if most < LEAST_PAGES:
            return candidates
        groups = Counter(position for position, _ in {(item.position, item.group) for item in candidates})

        def support(position: Hashable) -> Evidence:
            reliability = won[position] / max(1, self._stood[piece][position])
            weight = _AGREEMENT * won[position] / most * reliability**0.5 / groups[position] ** 0.5
            return Evidence("site_agreement", weight, str(won[position]))

        return [candidate.adding(support(candidate.position)) for candidate in candidates]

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
