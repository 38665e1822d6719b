"""What mining needs to know of a page."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any, NamedTuple

from pageseg.dom.cues import Cue


def fingerprint(text: str, seed: int = 0) -> int:
    """A 32-bit hash that is the same in every process and on every machine."""
    return zlib.crc32(text.encode("utf-8", "replace"), seed)


class Region(NamedTuple):
    """A block-level element that holds text."""

    parent: int
    tag: str
    cue: Cue
    slot: int
    """Its place in the template: a hash of the tags from the root, with its own and its parent's names."""
    first: int
    end: int
    """It holds `chunks[first:end]`."""
    names: str = ""
    """Its classes, id and role, with spaces between."""


class Run(NamedTuple):
    """Text of one style within a chunk, or an image."""

    text: str
    styles: tuple[str, ...] = ()
    """Of strong, em, code, del, sup, sub and math, outermost first."""
    href: str = ""
    image: str = ""


LINE_BREAK = Run("\n", ("br",))


class Picture(NamedTuple):
    """Images that share no line with any text."""

    region: int
    before: int
    """The chunk that follows them."""
    runs: tuple[Run, ...]
    nodes: tuple[int, ...] = ()
    """As a chunk's."""


class Chunk(NamedTuple):
    """The text between two block-level tags."""

    region: int
    text: str
    linked: int
    """How many of its characters are in links."""
    runs: tuple[Run, ...] = ()
    """Its inline formatting, where that was asked for or where it changes the meaning. Else it has none."""
    nodes: tuple[int, ...] = ()
    """Its text nodes, where it comes from a layout or where they were asked for."""


@dataclass(slots=True)
class Outline:
    title: str = ""
    url: str = ""
    regions: list[Region] = field(default_factory=list)
    """In document order. The first is the whole page."""
    chunks: list[Chunk] = field(default_factory=list)
    paths: list[int] = field(default_factory=list)
    """Hashes of the root-to-node paths of named elements, text leaves and linked resources, in document order."""
    base: str = ""
    """The address in the page's `base` element."""
    facts: dict[int, dict[str, str]] = field(default_factory=dict)
    """By region: a cell's spans, how a list is numbered, a listing's `language`, and the `group` that a row begins."""
    pictures: list[Picture] = field(default_factory=list)
    """Where formatting was asked for."""

    def fill(self, regions: Iterable[Iterable[Any]], chunks: Iterable[Iterable[Any]]) -> None:
        """From plain sequences of fields. A named tuple's own constructor takes several times as long."""
        self.regions = list(map(tuple.__new__, repeat(Region), regions))
        self.chunks = list(map(tuple.__new__, repeat(Chunk), chunks))

    def __getstate__(self) -> tuple[Any, ...]:
        regions, chunks = list(map(tuple, self.regions)), list(map(tuple, self.chunks))
        return self.title, self.url, self.paths, self.base, self.facts, self.pictures, regions, chunks

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.title, self.url, self.paths, self.base, self.facts, self.pictures, regions, chunks = state
        self.fill(regions, chunks)
