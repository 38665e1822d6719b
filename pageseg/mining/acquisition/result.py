"""What acquisition found in one document."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pageseg.dom.xpath import xpath_of
from pageseg.mining.acquisition.candidate import Candidate
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.values import Normalised

RUNNERS_UP = 3
_LIST_SPREAD = 8


@dataclass(frozen=True)
class Finding:
    values: tuple[Candidate, ...]
    """In the page's order. Empty where no candidate is plausible."""
    runners_up: tuple[Candidate, ...]
    notes: tuple[str, ...] = ()
    """Why a value is missing, or less precise than its text."""


def choose(piece: Piece, best: Candidate | None, rivals: list[Candidate]) -> Finding:
    """The best candidate and, for a piece with several values, the other plausible items of its list."""
    values = [best] if best else []
    if best and piece.most != 1:
        is_labelled = any(item.kind in ("cue", "markup", "metadata") for item in best.evidence) or bool(piece.cues)
        for rival in rivals:
            is_new = all(rival.key != value.key and not rival.fragment.overlaps(value.fragment) for value in values)
            is_close = rival.odds > max(0, best.odds - _LIST_SPREAD)
            if is_new and is_close and (rival.group == best.group or not is_labelled):
                values.append(rival)
    values = sorted(values[: piece.most], key=lambda value: value.order)
    doubts = tuple(dict.fromkeys(value.doubt for value in values if value.doubt))
    values = [value for value in values if not value.is_unread]
    values = values if len(values) >= piece.least else []
    others: dict[object, Candidate] = {}
    for rival in rivals:
        if all(rival.key != value.key for value in values):
            others.setdefault(rival.key, rival)
    return Finding(tuple(values), tuple(others.values())[:RUNNERS_UP], doubts)


@dataclass(frozen=True)
class Acquired:
    document: Document
    findings: Mapping[Piece, Finding]

    @property
    def data(self) -> dict[str, str | list[str]]:
        """Each value as the page writes it. A choice is given by its name, and an empty piece is left out."""
        texts = {
            piece: [str(value.normalised) if piece.choices else value.fragment.text for value in found.values]
            for piece, found in self.findings.items()
        }
        return {piece.name: values[0] if piece.most == 1 else values for piece, values in texts.items() if values}

    @property
    def normalised(self) -> dict[str, list[Normalised]]:
        findings = self.findings.items()
        return {piece.name: [value.normalised for value in found.values] for piece, found in findings if found.values}

    @property
    def notes(self) -> list[str]:
        """Sentences on what could not be read."""
        doubts = (f"{piece.name}: {note}" for piece, found in self.findings.items() for note in found.notes)
        cards = self.document.unread_cards
        return [*([cards.note] if cards else []), *self.document.metadata.notes, *doubts]

    @property
    def evidence(self) -> dict[str, Any]:
        return {
            piece.name: {
                "values": [self._described(value) for value in found.values],
                "runners_up": [self._described(value) for value in found.runners_up],
                **({"notes": list(found.notes)} if found.notes else {}),
            }
            for piece, found in self.findings.items()
        }

    def _described(self, candidate: Candidate) -> dict[str, Any]:
        fragment = candidate.fragment
        box = self.document.box(fragment)
        return {
            "value": fragment.text,
            "normalised": None if candidate.is_unread else candidate.normalised,
            "plausibility": round(candidate.plausibility, 3),
            "xpath": xpath_of(fragment.runs[0].node) if fragment.runs else None,
            "context": fragment.line.text[max(0, fragment.start - 60) : fragment.end + 60],
            **({"box": [box.x, box.y, box.width, box.height]} if box else {}),
            "reasons": [
                {"kind": item.kind, "weight": round(item.weight, 2), **({"detail": item.detail} if item.detail else {})}
                for item in sorted(candidate.evidence, key=lambda item: -item.weight)
            ],
        }
