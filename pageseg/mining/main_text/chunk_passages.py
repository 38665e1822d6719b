"""The renderer's blocks, taken out of their lists and quotations, so that any run of them can stand alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from pageseg.mining.main_text.render.markdown import markdown_blocks
from pageseg.mining.outline import Outline

_QUOTE = "> "
_MARKER = re.compile(r"> |[-*] |\d{1,9}[.)] ")


class Container(NamedTuple):
    """A list item or a quotation."""

    number: int
    marker: str

    @property
    def indent(self) -> str:
        """What each of its lines but the first begins with."""
        return _QUOTE if self.marker == _QUOTE else " " * len(self.marker)


class Passage(NamedTuple):
    kind: str
    """As a `Block`'s."""
    text: str
    nodes: tuple[int, ...]
    gap: str = "\n\n"
    around: tuple[Container, ...] = ()
    """Outermost first."""
    continued: int = 0
    """How many of those began before it."""
    level: int = 0
    title: str = ""
    """A heading's plain text."""
    is_repeat: bool = False
    """Whether it is a table's header that an earlier chunk has."""

    @property
    def indent(self) -> int:
        return sum(len(container.marker) for container in self.around)

    def following(self, text: str) -> "Passage":
        """A later piece of it."""
        return self._replace(text=text, continued=len(self.around), gap="\n\n")

    def unnested(self) -> "Passage":
        return self._replace(around=(), continued=0, gap="\n" if self.kind == "table_row" else "\n\n")


def passages_of(outline: Outline, kept: Sequence[int]) -> Iterator[Passage]:
    around: list[Container] = []
    numbers = count()
    for block in markdown_blocks(outline, kept):
        width = continued = 0
        while continued < len(around) and block.text.startswith(around[continued].indent, width):
            width += len(around[continued].indent)
            continued += 1
        del around[continued:]
        while marker := _MARKER.match(block.text, width):
            around.append(Container(next(numbers), marker[0]))
            width = marker.end()
        text = "\n".join(line[width:] for line in block.text.split("\n"))
        chunks = [outline.chunks[index] for index in block.chunks]
        nodes = (*block.nodes, *(node for chunk in chunks for node in chunk.nodes))
        title = " ".join(word for chunk in chunks for word in chunk.text.split()) if block.level else ""
        yield Passage(block.kind, text, nodes, block.gap, tuple(around), continued, block.level, title)


@dataclass(slots=True)
class Draft:
    """A chunk that is being filled. It leaves out the indent of an item that began before it, which would be code."""

    passages: list[Passage] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    length: int = 0
    _opened: set[Container] = field(default_factory=set)

    def length_with(self, passages: Sequence[Passage]) -> int:
        return self.length + sum(map(len, self._written(passages)[0]))

    def add(self, passages: Sequence[Passage]) -> None:
        parts, self._opened = self._written(passages)
        self.passages += passages
        self.parts += parts
        self.length += sum(map(len, parts))

    def _written(self, passages: Sequence[Passage]) -> tuple[list[str], set[Container]]:
        """Their Markdown, and the containers that show around the last."""
        parts, opened = [], self._opened
        last = self.passages[-1] if self.passages else None
        for passage in passages:
            old, new = passage.around[: passage.continued], passage.around[passage.continued :]
            shown = [each for each in old if each in opened or each.marker == _QUOTE]
            outer = "".join(each.indent for each in shown)
            indent = outer + "".join(each.indent for each in new)
            first, *lines = passage.text.split("\n")
            first = outer + "".join(each.marker for each in new) + first
            text = "\n".join([first, *(indent + line if line else indent.rstrip() for line in lines)])
            if last is None:
                gap = ""
            elif passage.gap == "\n" and (not new or _has_sibling_or_parent(passage, last, opened)):
                gap = "\n"
            else:
                gap = f"\n{_blank_line(shown, passage.gap.count('>'))}\n"
            parts.append(gap + text)
            last, opened = passage, {*shown, *new}
        return parts, opened


def _has_sibling_or_parent(item: Passage, last: Passage, opened: set[Container]) -> bool:
    """Without one in the chunk, an item needs a blank line, or it would go on with the paragraph before it."""
    return any(each in opened for each in last.around[: item.continued + 1][-1:])


def _blank_line(shown: Sequence[Container], quotes: int) -> str:
    """One that stays within that many quotations."""
    return ">".join([*"".join(each.indent for each in shown).split(">")[:-1][:quotes], ""])
