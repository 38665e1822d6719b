"""An acquisition ontology: the documents to visit, the pieces to find in them, and how the pieces relate."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

import regex

from pageseg.errors import InputError
from pageseg.translation import gettext as _

_MATCH_SECONDS = 2


class PatternTimeoutError(InputError):
    """A pattern backtracks without end."""


@dataclass(frozen=True)
class Pattern:
    """A user's regular expression. Where it has a group named `value`, that is the match."""

    compiled: regex.Pattern[str]
    place: str
    """Where the ontology states it, for messages."""

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        group = "value" if "value" in self.compiled.groupindex else 0
        try:
            for match in self.compiled.finditer(text, timeout=_MATCH_SECONDS):
                if match.end(group) > match.start(group):
                    yield match.span(group)
        except TimeoutError as error:
            raise PatternTimeoutError(
                _("%(place)s: the pattern takes over %(seconds)s s on one line of a page. Simplify its repeats.")
                % {"place": self.place, "seconds": _MATCH_SECONDS}
            ) from error

    def occurs_in(self, text: str) -> bool:
        return next(self.spans(text), None) is not None


@dataclass(frozen=True)
class Meaning:
    synset: str
    """Such as `color.n.01`."""
    synonyms: bool = True
    hyponyms: bool = False
    place: str = ""


@dataclass(frozen=True)
class Default:
    choice: str
    given: str
    """The piece that must have a value for the choice to be inferred."""


@dataclass(frozen=True, eq=False)
class Piece:
    name: str
    type: Literal["string", "number", "price", "meaning"]
    least: int = 0
    most: int | None = 1
    """None for any number of values."""
    pattern: Pattern | None = None
    minimum: float | None = None
    maximum: float | None = None
    meaning: Meaning | None = None
    format: str = ""
    """How the value is normalised: a key of `values.FORMATS`."""
    cues: tuple[str, ...] = ()
    """The labels that announce the piece."""
    weak_cues: tuple[str, ...] = ()
    """Labels that often announce something else."""
    cue_meanings: tuple[Meaning, ...] = ()
    against: tuple[str, ...] = ()
    """Words in a label or a class name which say that the value is another thing."""
    against_after: tuple[str, ...] = ()
    """Words that say so where they follow the value, as a unit does."""
    names: tuple[str, ...] = ()
    """Words of the ids and classes that mark the piece. Without any, its cues serve."""
    against_names: tuple[str, ...] = ()
    stated_as: Mapping[str, float] = field(default_factory=dict)
    """The keys under which a page's data gives it, with their weights."""
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The names that it may have as its value, each with the phrases that mean it."""
    negations: tuple[str, ...] = ()
    default: Default | None = None
    known: tuple[str, ...] = ()
    distinctive: bool = False
    """Pages about different things never share the value."""
    retrieve: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    prefer: Mapping[str, float] = field(default_factory=dict)
    property: str = ""
    """Its IRI in the domain ontology."""
    entity: str = ""
    """The IRI of a class, where each value is an instance of its own."""

    def is_numeric(self) -> bool:
        return self.type in ("number", "price")


@dataclass(frozen=True)
class Relation:
    piece: str
    operator: str
    other: str
    weight: float | None = None
    """None makes it a requirement."""


@dataclass(frozen=True)
class Step:
    """A way from one kind of document to another."""

    operator: str
    target: str
    text: Pattern | None = None
    """What a link says."""
    address: Pattern | None = None
    """Where a link or a form leads."""
    listed: bool = False
    """Only the main link of each record of the page's list."""
    next: bool = False
    """Only the link to the list's next page."""
    fields: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class DocumentKind:
    name: str
    pieces: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    scripts: bool = False


@dataclass(frozen=True, eq=False)
class Ontology:
    name: str
    pieces: Mapping[str, Piece]
    relations: tuple[Relation, ...] = ()
    documents: Mapping[str, DocumentKind] = field(default_factory=dict)
    """Navigation starts at the first."""
    asides: tuple[str, ...] = ()
    """Words that head or name the parts of a page which are about other things."""
    options: tuple[str, ...] = ()
    """Words that name the parts in which a visitor picks a variant."""
    entity: str = ""
    """The IRI of the class of what a page is about."""
    keys: tuple[tuple[str, ...], ...] = ()
    """Sets of pieces that identify an instance, the surest first."""

    def independent_parts(self) -> list[list[Piece]]:
        """The groups of pieces that relations join. In each, a piece follows those that it is related to."""
        groups = {name: {name} for name in self.pieces}
        links = [(relation.piece, relation.other) for relation in self.relations]
        links += [(name, piece.default.given) for name, piece in self.pieces.items() if piece.default]
        for one, other in links:
            joined = groups[one] | groups[other]
            groups.update(dict.fromkeys(joined, joined))
        ordered: dict[str, None] = {}

        def visit(name: str, path: frozenset[str]) -> None:
            for one, other in links:
                if one == name and other not in path and other not in ordered:
                    visit(other, path | {other})
            ordered.setdefault(name)

        for name in self.pieces:
            visit(name, frozenset([name]))
        parts: dict[frozenset[str], list[Piece]] = {}
        for name in ordered:
            parts.setdefault(frozenset(groups[name]), []).append(self.pieces[name])
        return list(parts.values())
