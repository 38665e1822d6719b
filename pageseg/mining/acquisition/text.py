"""The text interpretation: a page as lines, each made of the runs of text that its elements hold."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.dom.elements import HEADINGS, ORDINAL_WORDS, STRUCK, Attributes, is_hidden, name_words
from pageseg.dom.walk import Reader, walk

_LARGE_STYLE = re.compile(r"font-size\s*:\s*(?:(?:1[6-9]|[2-9]\d)px|(?:1[3-9]|[2-9]\d)pt|(?:x+-)?large)", re.IGNORECASE)
_LARGE_SIZES = {"4", "5", "6", "7", "+1", "+2", "+3"}
_PATH_STEPS = 6


@lru_cache(maxsize=16_384)
def _name_words(names: str) -> tuple[str, ...]:
    return tuple(word for word in name_words(names) if word not in ORDINAL_WORDS)


class Element:
    """An element, with what it inherits from those around it."""

    def __init__(self, tag: str, attributes: Attributes, inline: bool, parent: Element | None, first_line: int) -> None:
        style = attributes.get("style") or ""
        self.tag = tag
        self.inline = inline
        self.parent = parent
        self.children: list[Element] = []
        self.names = _name_words(f"{attributes.get('id') or ''} {attributes.get('class') or ''}")
        """The words of its id and classes."""
        self.property = attributes.get("itemprop") or attributes.get("property") or attributes.get("rel") or ""
        self.role = attributes.get("role") or ""
        self.first_line = first_line
        self.end_line = first_line
        """One past its last line."""
        self.has_image = tag == "img"
        self.address: str | None = parent.address if parent else None
        """The target of the link that it is or lies in."""
        self.heading: int = parent.heading if parent else 0
        self.cell: Element | None = self if tag in ("td", "th") else parent and parent.cell
        self.hidden: bool = is_hidden(attributes) or bool(parent and parent.hidden)
        """It shows only once a tab is opened or a script has run."""
        self.struck: bool = tag in STRUCK or "line-through" in style or bool(parent and parent.struck)
        self.bold: bool = tag in ("b", "strong", "th", "dt", "big") or bool(parent and parent.bold)
        is_large = bool(_LARGE_STYLE.search(style)) or (tag == "font" and attributes.get("size") in _LARGE_SIZES)
        self.large: bool = is_large or tag == "big" or bool(parent and parent.large)
        self.path: tuple[str, ...] = (*(parent.path[1 - _PATH_STEPS :] if parent else ()), ".".join((tag, *self.names)))
        if tag == "a" and attributes.get("href"):
            self.address = attributes["href"]
        elif tag in HEADINGS:
            self.heading = int(tag[1])

    @property
    def line_count(self) -> int:
        return self.end_line - self.first_line


@dataclass(frozen=True, slots=True)
class Run:
    """A text node's place in its line."""

    start: int
    end: int
    element: Element
    node: LexborNode


@dataclass(eq=False)
class Line:
    number: int
    """-1 for a value of the page's metadata, which has no runs."""
    text: str = ""
    runs: list[Run] = field(default_factory=list)

    def fragment(self, start: int = 0, end: int | None = None) -> Fragment:
        return Fragment(self, start, len(self.text) if end is None else end)


@dataclass(frozen=True, slots=True)
class Fragment:
    """A stretch of a line."""

    line: Line
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.line.text[self.start : self.end]

    @property
    def runs(self) -> list[Run]:
        runs = self.line.runs
        first = bisect_right(runs, self.start, key=lambda run: run.end)
        return runs[first : bisect_left(runs, self.end, key=lambda run: run.start)]

    @property
    def element(self) -> Element | None:
        """The element around its longest run."""
        longest = max(self.runs, key=lambda run: min(run.end, self.end) - max(run.start, self.start), default=None)
        return longest.element if longest else None

    def part(self, start: int, end: int) -> Fragment:
        """`start` and `end` count in its own text."""
        return Fragment(self.line, self.start + start, self.start + end)

    def by_runs(self) -> list[Fragment]:
        parts = (Fragment(self.line, max(run.start, self.start), min(run.end, self.end)) for run in self.runs)
        return [trimmed for part in parts if (trimmed := part.trimmed()).text]

    def trimmed(self) -> Fragment:
        """Without the punctuation that parts it from its neighbours."""
        text = self.text
        start = len(text) - len(text.lstrip(" :：,;|/>»›•·–—"))
        start += 2 * text.startswith("- ", start)
        return self.part(start, max(start, len(text.rstrip(" :：,;|/>»›•·-–—(["))))

    def overlaps(self, other: Fragment) -> bool:
        return self.line is other.line and self.start < other.end and other.start < self.end


def read_text(dom: LexborHTMLParser) -> Text:
    return walk(dom, Text)


class Text(Reader):
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.elements: list[Element] = []
        """In document order."""
        self._open: list[Element] = []
        self._parts: list[str] = []
        self._runs: list[Run] = []
        self._after_space = False

    def open(self, node: LexborNode, tag: str, attributes: Attributes, inline: bool) -> bool:
        if tag == "select":
            return False  # Its options are choices, and no facts.
        if not inline:
            self._end_line()
        parent = self._open[-1] if self._open else None
        element = Element(tag, attributes, inline, parent, len(self.lines))
        self.elements.append(element)
        self._open.append(element)
        if parent:
            parent.children.append(element)
        return True

    def close(self) -> None:
        element = self._open.pop()
        if not element.inline:
            self._end_line()
        element.end_line = len(self.lines) + bool(self._runs)
        if element.parent and element.has_image:
            element.parent.has_image = True

    def text(self, node: LexborNode, text: str) -> None:
        element = self._open[-1]
        raw = text.replace("\ufeff", "").replace("\u200e", "").replace("\u200f", "")
        text = " ".join(raw.split())
        if text:
            joint = self._joint(text, element, raw[0].isspace())
            start = (self._runs[-1].end if self._runs else 0) + len(joint)
            self._parts.append(joint + text)
            self._runs.append(Run(start, start + len(text), element, node))
        if raw:
            self._after_space = raw[-1].isspace()

    def _joint(self, text: str, element: Element, starts_with_space: bool) -> str:
        if not self._parts:
            return ""
        last = self._parts[-1][-1]
        if element.tag == "sup" and last.isdigit() and len(text) == 2 and text.isdigit():
            return "."  # Raised cents stand for a decimal point.
        return " " if self._after_space or starts_with_space or (last.isalnum() and text[0].isalnum()) else ""

    def _end_line(self) -> None:
        if self._runs:
            self.lines.append(Line(len(self.lines), "".join(self._parts), self._runs))
            self._parts, self._runs = [], []
