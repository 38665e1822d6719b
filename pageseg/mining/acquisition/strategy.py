"""Choosing among hypotheses: assignments of fragments to the pieces of one part of the ontology."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pageseg.mining.acquisition.candidate import Candidate, Evidence
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.ontology import Piece, Relation
from pageseg.mining.acquisition.operators import operators
from pageseg.mining.acquisition.text import Fragment

_FILL = 0.5
"""What filling a piece is worth to a hypothesis, besides its odds. Twice that for a piece that must be there."""
_MOST_CANDIDATES = 60
_MOST_CONSTRAINED = 500
_MAY_OVERLAP = ("named_in", "part_of")
_REQUIRED = 2.5
"""The evidence of a required relation that holds."""


@dataclass(frozen=True)
class Hypothesis:
    chosen: Mapping[Piece, Candidate]

    @cached_property
    def score(self) -> float:
        """Its plausibility, as log-odds, and how much it fills."""
        return sum(candidate.odds + _FILL * (1 + bool(piece.least)) for piece, candidate in self.chosen.items())


@dataclass(frozen=True)
class RetrievePiece:
    piece: Piece


@dataclass(frozen=True)
class CheckRelation:
    relation: Relation


@dataclass(frozen=True)
class InsertHypotheses:
    keep: int


Decision = RetrievePiece | CheckRelation | InsertHypotheses


@dataclass(frozen=True)
class Strategy:
    """Keeps the `width` best hypotheses after each piece. A subclass may take its decisions in another order."""

    width: int

    def decisions(self, pieces: Sequence[Piece], relations: Sequence[Relation]) -> Iterator[Decision]:
        retrieved: set[str] = set()
        for piece in pieces:
            # What is only a part or a state of another piece has no say in the choice of that piece.
            if piece.default or any((each.piece, each.operator) == (piece.name, "part_of") for each in relations):
                yield InsertHypotheses(1)
            yield RetrievePiece(piece)
            retrieved.add(piece.name)
            for relation in relations:
                if piece.name in (relation.piece, relation.other) and {relation.piece, relation.other} <= retrieved:
                    yield CheckRelation(relation)
            yield InsertHypotheses(self.width)


STRATEGIES = {"beam": Strategy(8), "greedy": Strategy(1)}


class Search:
    def __init__(self, pieces: Sequence[Piece], context: Context, page: Mapping[Piece, list[Candidate]]) -> None:
        self._pieces = {piece.name: piece for piece in pieces}
        self._context = context
        self._page = page
        self._relations = [
            relation
            for relation in context.knowledge.ontology.relations
            if relation.piece in self._pieces and relation.other in self._pieces
        ]
        self._supported: dict[tuple[Relation, Candidate, Fragment], Candidate | None] = {}
        self._nested = {
            frozenset((relation.piece, relation.other))
            for relation in self._relations
            if relation.operator in _MAY_OVERLAP
        }

    def run(self, strategy: Strategy) -> Hypothesis:
        hypotheses = [Hypothesis({})]
        for decision in strategy.decisions(list(self._pieces.values()), self._relations):
            match decision:
                case RetrievePiece(piece):
                    candidates = self._hopeful(piece)
                    hypotheses = [wider for known in hypotheses for wider in self._extended(known, piece, candidates)]
                case CheckRelation(relation):
                    hypotheses = [checked for known in hypotheses if (checked := self._checked(known, relation))]
                case InsertHypotheses(keep):
                    plausible = [known for known in hypotheses if all(each.odds > 0 for each in known.chosen.values())]
                    hypotheses = sorted(plausible, key=lambda known: -round(known.score, 6))[:keep]
        return max(hypotheses, key=lambda known: round(known.score, 6), default=Hypothesis({}))

    def rivals(self, best: Hypothesis, piece: Piece) -> list[Candidate]:
        """The piece's candidates as they fare beside the best hypothesis's other pieces, the best first."""
        others = Hypothesis({other: chosen for other, chosen in best.chosen.items() if other is not piece})
        relations = [relation for relation in self._relations if piece.name in (relation.piece, relation.other)]
        rivals = []
        for hypothesis in self._extended(others, piece, self._shortlist(piece)):
            checked: Hypothesis | None = hypothesis
            for relation in relations:
                checked = checked and self._checked(checked, relation)
            if checked and piece in checked.chosen:
                rivals.append(checked.chosen[piece])
        return sorted(rivals, key=lambda candidate: -round(candidate.odds, 6))

    def _hopeful(self, piece: Piece) -> list[Candidate]:
        """Those that their relations could make plausible."""
        weights = (
            _REQUIRED if each.weight is None else each.weight for each in self._relations if each.piece == piece.name
        )
        gain = sum(weight for weight in weights if weight > 0)
        return [candidate for candidate in self._shortlist(piece) if candidate.odds + gain > 0]

    def _shortlist(self, piece: Piece) -> list[Candidate]:
        is_constrained = any(relation.weight is None for relation in self._relations) or piece.most != 1
        ranked = sorted(self._page[piece], key=lambda item: (-round(item.odds, 6), *item.order))
        return ranked[: _MOST_CONSTRAINED if is_constrained else _MOST_CANDIDATES]

    def _extended(self, hypothesis: Hypothesis, piece: Piece, candidates: list[Candidate]) -> Iterator[Hypothesis]:
        taken = [
            chosen.fragment
            for other, chosen in hypothesis.chosen.items()
            if frozenset((piece.name, other.name)) not in self._nested
        ]
        may_infer = piece.default and any(other.name == piece.default.given for other in hypothesis.chosen)
        for candidate in candidates:
            if (may_infer or not candidate.is_inferred) and not any(map(candidate.fragment.overlaps, taken)):
                yield Hypothesis({**hypothesis.chosen, piece: candidate})
        yield hypothesis

    def _checked(self, hypothesis: Hypothesis, relation: Relation) -> Hypothesis | None:
        """None where a required relation fails. A relation to an empty piece says nothing."""
        piece = self._pieces[relation.piece]
        candidate, other = hypothesis.chosen.get(piece), hypothesis.chosen.get(self._pieces[relation.other])
        if candidate is None or other is None:
            return hypothesis
        if (key := (relation, candidate, other.fragment)) not in self._supported:
            self._supported[key] = self._related(relation, candidate, other)
        supported = self._supported[key]
        if supported is candidate:
            return hypothesis
        return Hypothesis({**hypothesis.chosen, piece: supported}) if supported else None

    def _related(self, relation: Relation, candidate: Candidate, other: Candidate) -> Candidate | None:
        operator = operators("relate")[relation.operator]
        if operator.is_visual and relation.weight is None:
            self._context.document.lay_out()
        degree = operator.run(candidate.fragment, other.fragment, self._context)
        if not degree:
            return None if relation.weight is None else candidate
        weight = _REQUIRED if relation.weight is None else relation.weight
        return candidate.adding(Evidence(relation.operator, weight * degree, relation.other))
