"""A wrapper: the pattern tree of a template, with its fields."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

VERSION = 2
UNPLACED = "_unplaced"
"""The key of the texts for which a wrapper has no field."""
NOTES = "_notes"
"""The column that says why a value has no typed form."""
ITEM_URL = "item_url"
ITEM_ERROR = "item_error"
PAGE = "page"
"""Says that a row is a page."""


class FieldType(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    PRICE = "price"
    DATE = "date"
    ADDRESS = "address"
    """The target of a link or an image."""


class Kind(StrEnum):
    ELEMENT = "element"
    TEMPLATE = "template"
    FIELD = "field"
    SET = "set"
    OPTIONAL = "optional"
    CHOICE = "choice"
    """A disjunction. Its children are optionals, of which a page has one."""


@dataclass(eq=False)
class Part:
    """A node of the pattern tree. Elements, template and fields stand for a node of the page; the rest are virtual."""

    kind: Kind
    name: str = ""
    """Of a field, or of a set of records. A field that stands elsewhere in a variant of the template is two parts."""
    dropped: bool = False
    chosen: bool = False
    """Somebody named or kept it, so it is a column whatever a row is."""
    type: FieldType = FieldType.TEXT
    tag: str = ""
    """A field whose tag is an element's takes all the prose inside it."""
    marks: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    """The node opens with one of these."""
    after: tuple[str, ...] = ()
    """The node follows one of these labels."""
    loose: bool = False
    """What it follows is a constant text that may be no label, so its marks or shape can stand in for that."""
    position: int | None = None
    share: float = 1.0
    """How often an optional occurs."""
    shape: str = ""
    example: str = ""
    texts: tuple[str, ...] = ()
    """What the template writes here."""
    stock: tuple[str, ...] = ()
    """What the template writes in a field on some pages, such as `Write a review`. It is no value."""
    holds: tuple[str, ...] = ()
    """Of a set of cards, which are gathered from anywhere on the page: the kinds of node that most of them hold."""
    within: tuple[str, ...] = ()
    """Of a set of cards that have no classes: the tag and marks of the element around them."""
    children: list[Part] = field(default_factory=list)
    seen_on: frozenset[int] = frozenset()
    """The samples that had it, counted from 0. Only an optional's are saved."""

    def walk(self) -> Iterator[Part]:
        stack = [self]
        while stack:
            part = stack.pop()
            yield part
            stack.extend(reversed(part.children))

    def fields(self) -> list[Part]:
        return [part for part in self.walk() if part.kind is Kind.FIELD]

    def holds_records(self) -> bool:
        """A set with one field and no name gives a plain list of values instead."""
        return self.kind is Kind.SET and (bool(self.name) or len(self.fields()) > 1)

    def is_address(self) -> bool:
        return self.tag in ("@href", "@src")


@dataclass(frozen=True, eq=False)
class Wrapper:
    root: Part
    pages: int
    """How many pages it was learned on."""
    addresses: bool = False
    """Whether the targets of links and images are fields."""
    version: int = VERSION
    """Of its file. It says how the samples were read, and so how pages must be: see `read_tree`."""
    rows: str = PAGE
    """What a row of its table is: a page, or a record of the set with this name."""
    item: Wrapper | None = None
    """The wrapper of the items' own pages. Its names differ from those of the list."""
    item_set: str = ""
    """The set whose records are joined with those pages. Unless it is given, that of the rows."""
    item_link: str = ""
    """The field that leads to them, if one does."""

    def __post_init__(self) -> None:
        if self.item and not self.item_set:
            object.__setattr__(self, "item_set", self.rows)

    def parts(self) -> Iterator[Part]:
        yield from self.root.walk()
        if self.item:
            yield from self.item.parts()

    def named_parts(self) -> dict[str, list[Part]]:
        parts: dict[str, list[Part]] = {}
        for part in self.parts():
            if part.name:
                parts.setdefault(part.name, []).append(part)
        return parts
