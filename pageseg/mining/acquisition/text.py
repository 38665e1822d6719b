"""The text interpretation: a page as lines, each made of the runs of text that its elements hold."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.dom.elements import Attributes
from pageseg.dom.struck import is_struck, names_price
from pageseg.dom.walk import Reader, walk
from pageseg.mining.acquisition.controls import caption_of_input
from pageseg.mining.acquisition.element import Element, only_styles_struck_text
from pageseg.mining.values import PRICE, price_parts

__all__ = ["Element", "Fragment", "Line", "Run", "Text", "read_text"]

_START, _END = attrgetter("start"), attrgetter("end")
_LONGEST_PART = 14
_MOST_PARTS = 4
"""Of a price or a headline that is spread over several blocks."""


class Run(NamedTuple):
    """A text node's place in its line."""

    start: int
    end: int
    element: Element
    node: LexborNode
    """For the caption of an `input`, that element."""


@dataclass(eq=False)
class Line:
    number: int
    """-1 for a value of the page's metadata, which has no runs."""
    text: str = ""
    runs: list[Run] = field(default_factory=list)

    def fragment(self, start: int = 0, end: int | None = None) -> Fragment:
        return Fragment(self, start, len(self.text) if end is None else end)


class Fragment(NamedTuple):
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
        return runs[bisect_right(runs, self.start, key=_END) : bisect_left(runs, self.end, key=_START)]

    @property
    def element(self) -> Element | None:
        """The element around its longest run."""
        if len(runs := self.runs) == 1:
            return runs[0].element
        longest = max(runs, key=lambda run: min(run.end, self.end) - max(run.start, self.start), default=None)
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
        if text[:1].isalnum() and text[-1].isalnum():
            return self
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
        self.select_lines: list[int] = []
        """The lines before which a visitor chooses from a list."""
        self._open: list[Element] = []
        self._parts: list[str] = []
        self._runs: list[Run] = []
        self._after_space = False

    def open(self, node: LexborNode, tag: str, attributes: Attributes, inline: bool) -> bool:
        if tag == "select":
            self.select_lines.append(len(self.lines))
            return False  # Its options are choices, and no facts.
        if self._runs and not inline:
            self._end_line()
        parent = self._open[-1] if self._open else None
        element = Element(tag, attributes, inline, parent, len(self.lines))
        self.elements.append(element)
        self._open.append(element)
        if parent:
            parent.children.append(element)
        if tag == "input" and (caption := caption_of_input(attributes)):
            self.text(node, f" {caption} ")
        return True

    def close(self) -> None:
        element = self._open.pop()
        if not element.inline:
            if self._runs:
                self._end_line()
            if 1 < len(self.lines) - element.first_line <= _MOST_PARTS:
                self._join_lines(element)
        element.end_line = len(self.lines) + bool(self._runs)
        if element.struck and not (element.parent and element.parent.struck) and only_styles_struck_text(element):
            self._unstrike(element)
        if element.parent and element.has_image:
            element.parent.has_image = True

    def text(self, node: LexborNode, text: str) -> None:
        element = self._open[-1]
        if text.isspace():
            self._after_space = True
            return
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
        if len(text) <= _LONGEST_PART and text[0] in "0123456789.," and last in "0123456789.,€":
            is_cents = any(map(_holds_cents, self._opened_since_text(element)))
            before = "".join(self._parts[-3:])[-20:]
            is_cents = is_cents or self._parts[-1].strip() in (".", ",")
            is_cents = is_cents or (len(text) <= 4 and any(map(self._is_price_box, element.outwards(3))))
            if (joint := price_parts.joint(before, text, is_cents=is_cents)) is not None:
                return joint
        return " " if self._after_space or starts_with_space or (last.isalnum() and text[0].isalnum()) else ""

    def _unstrike(self, box: Element) -> None:
        box.struck = False
        inner = list(takewhile(lambda element: element is not box, reversed(self.elements)))
        for element in reversed(inner):
            element.struck = bool(element.parent and element.parent.struck) or is_struck(
                element.tag, element.attributes
            )

    def _is_price_box(self, element: Element) -> bool:
        return names_price("".join(element.names)) and element in self._runs[-1].element.outwards(3)

    def _opened_since_text(self, element: Element) -> Iterator[Element]:
        earlier = list(self._runs[-1].element.outwards(3))
        return (each for each in element.outwards(2) if each not in earlier)

    def _join_lines(self, element: Element) -> None:
        lines = self.lines[element.first_line :]
        if not (joints := _joints(element, [line.text for line in lines])):
            return
        joined = Line(element.first_line)
        for joint, line in zip(joints, lines, strict=True):
            shift = len(joined.text) + len(joint)
            joined.text += joint + line.text
            joined.runs += [Run(run.start + shift, run.end + shift, run.element, run.node) for run in line.runs]
        self.lines[element.first_line :] = [joined]
        for inner in reversed(self.elements):
            if inner is element:
                break
            inner.first_line, inner.end_line = joined.number, joined.number + bool(inner.line_count)

    def _end_line(self) -> None:
        self.lines.append(Line(len(self.lines), "".join(self._parts), self._runs))
        self._parts, self._runs = [], []


def _holds_cents(element: Element) -> bool:
    return element.tag == "small" or price_parts.names_cents(" ".join((element.tag, *element.names)))


def _joints(element: Element, lines: list[str]) -> list[str] | None:
    """What comes before each of its lines, if they are the parts of one headline or of one price."""
    if element.tag == "h1" and not any(map(PRICE.search, lines)):
        return ["", *[" "] * (len(lines) - 1)]
    if max(map(len, lines)) > _LONGEST_PART or element.tag in ("tr", "tbody", "ul"):
        return None
    return price_parts.joints(lines)
