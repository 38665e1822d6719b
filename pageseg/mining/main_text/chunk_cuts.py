"""Cuts a passage that is too long for a chunk into pieces that are each whole Markdown."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from pageseg.mining.main_text.chunk_passages import Passage
from pageseg.mining.main_text.chunk_sentences import cut_inline
from pageseg.mining.main_text.render.markdown import as_paragraph
from pageseg.mining.main_text.render.markdown_inline import inline_markdown
from pageseg.mining.outline import Run

_ESCAPES = 2
"""A piece's first and last line may each need a backslash."""
_NO_TEXT = re.compile(r"!\[(?:\\.|[^\]\\])*+\]\([^)]*\)|(?<!\\)\]\([^)]*\)|(?<!\\)</?(?:strong|em)>")
_NO_LETTER = re.compile(r"[\W_]+")
_LONGEST_LABEL = 32
_ONE_COLUMN = len("|  |\n| --- |\n|  |")
_NEXT_COLUMN = len("  |" + " --- |" + "  |")


def cut_text(passage: Passage, room: int, first_room: int, node_texts: Sequence[str]) -> list[Passage]:
    """Of a paragraph, heading, picture or listing. The first piece fits `first_room` if a word or a line does."""
    room, first_room = room - passage.indent, first_room - passage.indent
    if passage.kind == "listing":
        texts, contents = _cut_listing(passage, room, first_room)
    else:
        signs = passage.text[: passage.level + 1] if passage.level else ""
        texts = _cut_lines(passage.text[len(signs) :], passage.indent, room - len(signs), first_room - len(signs))
        texts, contents = [signs + text for text in texts], [_NO_TEXT.sub("", text) for text in texts]
    nodes = _shared_out(passage.nodes, node_texts, contents)
    return [
        (passage.following(text) if place else passage._replace(text=text))._replace(nodes=nodes[place])
        for place, text in enumerate(texts)
    ]


def cut_row(header: Passage, row: Passage | None, room: int) -> Iterator[list[Passage]]:
    """Tables of a few of its columns each, so that every cell stays under its name. With no row, of the header."""
    header, names = header.unnested(), _cells(header)
    cells = _cells(row) if row else names
    for group in _column_groups(names if row else [""] * len(names), cells, room):
        titles, texts = zip(*group, strict=True)
        rule = _row(["---"] * len(group))
        if row is None:
            yield [header._replace(text=f"{_row(texts)}\n{rule}")]
        else:
            yield [header._replace(text=f"{_row(titles)}\n{rule}"), row.unnested()._replace(text=_row(texts))]


def names_fit(header: Passage, room: int) -> bool:
    """Whether `cut_row` can put each name over its cells."""
    return all(_name_fits(name, room) for name in _cells(header))


def shortened(header: Passage, *, with_names: bool) -> Passage:
    """With no padding."""
    names = _cells(header)
    # A name that ends in a backslash would escape the bar.
    line = "|".join((f"{name} " if name.endswith("\\") else name) if with_names and name else " " for name in names)
    return header._replace(text=f"|{line}|\n|{'-|' * len(names)}", nodes=header.nodes if with_names else ())


def _cut_lines(text: str, indent: int, room: int, first_room: int) -> list[str]:
    # Each line is measured with the indent that it will have.
    line_break = f"  {' ' * indent}\n"
    pieces = cut_inline(text.replace("  \n", line_break), room - _ESCAPES, first_room - _ESCAPES)
    return [as_paragraph(piece.replace(line_break, "\n")).replace("\n", "  \n") for piece in pieces]


def _cut_listing(listing: Passage, room: int, first_room: int) -> tuple[list[str], list[str]]:
    """The pieces, and the code of each."""
    opening, *lines, fence = listing.text.split("\n")
    line_end = listing.indent + 1
    if len(opening) + len(fence) + 2 * line_end > room * 2 // 3:
        opening = fence
    frame = len(opening) + len(fence) + line_end
    if frame + line_end > room - 5:
        # No fence around so many backticks fits.
        text = "  \n".join(filter(None, (inline_markdown([Run(line)], "") for line in lines)))
        texts = _cut_lines(as_paragraph(text), listing.indent, room, first_room)
        return texts, texts
    groups: list[list[str]] = [[]]
    left = first_room - frame
    for line in lines:
        for part in _cut_line(line, room - frame - line_end):
            if len(part) + line_end > left:
                groups.append([])
                left = room - frame
            groups[-1].append(part)
            left -= len(part) + line_end
    codes = [code for group in groups if (code := "\n".join(group)).strip()]
    return [f"{opening}\n{code}\n{fence}" for code in codes], codes


def _cut_line(line: str, room: int) -> Iterator[str]:
    """After a space if there is one. Two parts together never fit, so no fence shows them as two lines."""
    start = 0
    while len(line) - start > room:
        end = line.rfind(" ", start + room // 2, start + room) + 1 or start + room
        yield line[start:end]
        start = end
    yield line[start:]


def _column_groups(names: list[str], cells: list[str], room: int) -> Iterator[list[tuple[str, str]]]:
    group: list[tuple[str, str]] = []
    length = 0
    for name, cell in zip(names, cells, strict=True):
        title = name if _name_fits(name, room) else ""
        left = room - _ONE_COLUMN - len(title)
        for place, text in enumerate([cell] if len(cell) <= left else cut_inline(cell, left, left) or [""]):
            length += _NEXT_COLUMN + len(title) + len(text)
            if place or length > room or not group:
                yield from [group] if group else []
                group, length = [], _ONE_COLUMN + len(title) + len(text)
            group.append((title, text))
    yield group


def _name_fits(name: str, room: int) -> bool:
    return len(name) <= (room - _ONE_COLUMN) // 2


def _cells(row: Passage) -> list[str]:
    """A bar within a cell has a backslash before it."""
    return row.text.partition("\n")[0][2:-2].split(" | ")


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _shared_out(nodes: Sequence[int], node_texts: Sequence[str], contents: list[str]) -> list[tuple[int, ...]]:
    """The nodes of each piece, found by their letters. One with none, such as a comma, goes to all it touches."""
    letters = list(map(_letters, contents))
    whole, ends = "".join(letters), list(accumulate(map(len, letters)))
    starts = [0, *ends[:-1]]
    shares: list[list[int]] = [[] for _ in contents]
    end = 0
    for node in nodes if contents else ():
        own = _letters(node_texts[node])
        start = whole.find(own, end, end + len(own) + _LONGEST_LABEL)
        start, end = (end, end) if start < 0 else (start, start + len(own))
        for place in range(bisect_left(ends, start), bisect_right(starts, end)):
            if start == end or not letters[place] or (starts[place] < end and start < ends[place]):
                shares[place].append(node)
    return [tuple(share or nodes) for share in shares]


def _letters(text: str) -> str:
    """Those of 10⁶ are those of `10<sup>6</sup>`."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFKD", text))
