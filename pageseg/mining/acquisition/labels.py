"""Finding the labels of a page, and the stretch of text that each one announces.

A label stands before its value on one line (`Price: $5`, `by Ann Lee`), in the cell or term before it, or at the head
of its column.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from pageseg.mining.acquisition.cues import FUNCTION_WORDS
from pageseg.mining.acquisition.phrase_sets import Finder
from pageseg.mining.acquisition.text import Element, Fragment, Line, Text
from pageseg.mining.acquisition.values import words_of
from pageseg.mining.phrases import COLONS, WORD

_LONGEST = 45
_PROSE = 250
_WIDEST_ROW = 8
_COLON = re.compile(r"(?<!\d):(?!//)|(?<=\d):(?!\d\d?\b)|：")
_SEPARATOR = re.compile(r"[|•·;]|\s[-–—/]\s|,\s")
_END_OF_VALUE = re.compile(r"\s?[|•·]")
_VERB = re.compile(r"\b(?:[A-Za-z]{2,}ed|[a-z]+)\s$")
_VALUE_FOLLOWS = re.compile(r"\s?[#-]?\s?(?:[^a-zß-ÿа-џά-ώ\s]|[a-z]+\d)")


@dataclass(frozen=True, eq=False)
class Label:
    text: str
    values: tuple[Fragment, ...]
    """What it announces, line by line."""
    is_set_off: bool
    """A colon, a cell or an element of its own shows that it is a label, and not a word of a sentence."""
    source: Fragment


class Labels:
    def __init__(self, text: Text, cues: Finder, searched: list[Line], site_names: Container[str]) -> None:
        self._lines = text.lines
        self._cues = cues
        self._site_names = site_names
        self._spans: list[list[tuple[int, int, bool]]] = [[]] * len(text.lines)
        for line in searched:
            self._spans[line.number] = self._label_spans(line)
        self._by_line: defaultdict[int, list[tuple[Fragment, Label]]] = defaultdict(list)
        self.all: list[Label] = []
        for label in self._in_tables(text):
            self._add(label)
        in_tables = {label.source.line for label in self.all}
        for line in searched:
            for label in self._in_line(line) if line not in in_tables else ():
                self._add(label)

    def of(self, fragment: Fragment) -> Label | None:
        """The label whose value the fragment starts in."""
        labelled = self._by_line.get(fragment.line.number, ())
        return next((label for value, label in labelled if value.start <= fragment.start < value.end), None)

    def is_label(self, fragment: Fragment) -> bool:
        spans = self._spans[fragment.line.number] if fragment.line.runs else ()
        if not any(start <= fragment.start and fragment.end <= end for start, end, _ in spans):
            return False
        # A title looks like a label where the next element opens its subtitle with a colon.
        return fragment.line.text[fragment.runs[-1].end - 1] in COLONS or bool(self._cues.search(fragment.text))

    def _add(self, label: Label) -> None:
        # A shop may put its name into the label of its own code or price: "Réf. Lumio".
        words = label.text.split()
        if len(words) > 1 and (rest := [word for word in words if "".join(words_of(word)) not in self._site_names]):
            label = replace(label, text=" ".join(rest))
        self.all.append(label)
        for value in label.values:
            self._by_line[value.line.number].append((value, label))

    def _label_spans(self, line: Line) -> list[tuple[int, int, bool]]:
        spans: list[tuple[int, int, bool]] = []
        for colon in _COLON.finditer(line.text):
            start = self._start_of_label(line, colon.start(), spans[-1][1] if spans else 0)
            if start is not None:
                spans.append((start, colon.end(), True))
        if (
            not spans
            and self._is_term(line)
            and self._cues.search(line.text)
            and not re.search(r"\d{3}", line.text)
            and not any(
                cue[0] in FUNCTION_WORDS and cue.end() < len(line.text) for cue in self._cues.finditer(line.text)
            )
        ):
            return [(0, len(line.text), True)]
        if len(line.text) <= _PROSE:
            bare = [span for cue in self._cues.finditer(line.text) if (span := self._bare_label(line, cue))]
            spans += [span for span in bare if not any(span[0] < end and start < span[1] for start, end, _ in spans)]
        return sorted(spans)

    def _start_of_label(self, line: Line, colon: int, earliest: int) -> int | None:
        end = colon - (line.text[colon - 1 : colon] == " ")
        runs = line.fragment(max(0, end - 1), end).runs
        if not runs or end <= earliest:
            return None
        start = max(earliest, runs[0].start, end - 2 * _LONGEST)
        start = max([start, *(match.end() for match in _SEPARATOR.finditer(line.text, start, end))])
        text = line.text[start:end]
        # Straight after another label stands that label's value, and only the last words are the next label.
        follows_value = not earliest or WORD.search(line.text, earliest, start) or start == runs[0].start
        cue = next((cue for cue in self._cues.finditer(text) if cue.end() == len(text)), None)
        if runs[0].element.heading in (1, 2) and cue is None:
            return None
        ends_value = cue and (re.search(r"\d", text[: cue.start()]) or (earliest and line.text[:start].endswith(", ")))
        if follows_value and len(text) <= _LONGEST and not (cue and ends_value):
            return start if WORD.search(text) else None
        if cue:
            return start + cue.start()
        last_word = text.strip().rfind(" ")
        return end - len(text.strip()) + last_word + 1 if earliest and last_word > 0 else None

    def _bare_label(self, line: Line, cue: re.Match[str]) -> tuple[int, int, bool] | None:
        """A cue with no colon is a label where it ends its element, or where a name or a figure follows."""
        runs = line.fragment(*cue.span()).runs
        start, end = runs[0].start, runs[-1].end
        before = line.text[start : cue.start()]
        ends_run = not WORD.search(line.text, cue.end(), end)
        if not ends_run and not _VALUE_FOLLOWS.match(line.text, cue.end()):
            return None
        if runs[0].element.address and ends_run and not WORD.search(line.text, cue.end()):
            return None  # An item of a menu.
        if not WORD.search(before):
            return cue.start(), cue.end(), ends_run
        if before.endswith("(") or (runs[0].element.address and ends_run):
            return None
        is_short = len(before.split()) <= 4 and not re.search(r"\d", before) and not _SEPARATOR.search(before)
        is_preposition = cue[0] in FUNCTION_WORDS
        if is_short and not is_preposition and not runs[0].element.heading:
            return start, cue.end(), ends_run
        if word := is_preposition and not runs[0].element.heading and _VERB.search(before):
            return start + word.start(), cue.end(), ends_run
        return cue.start(), cue.end(), False

    def _in_line(self, line: Line) -> Iterator[Label]:
        spans = self._spans[line.number]
        for index, (start, end, is_set_off) in enumerate(spans):
            stop = spans[index + 1][0] if index + 1 < len(spans) else len(line.text)
            value = line.fragment(end, stop).trimmed()
            if separator := _END_OF_VALUE.search(value.text):
                value = value.part(0, separator.start())
            source = line.fragment(start, end).trimmed()
            if WORD.search(value.text):
                yield Label(self._wording(source, spans[:index]), (value,), is_set_off, source)
            elif stop == len(line.text) and is_set_off and (values := self._following(line)):
                yield Label(source.text, values, True, source)
        if not spans and self._is_term(line) and (values := self._following(line)):
            yield Label(line.text, values, True, line.fragment())

    def _wording(self, source: Fragment, earlier: list[tuple[int, int, bool]]) -> str:
        """In "Published June 2010 by Heron", the second label is "Published by"."""
        verb = source.line.text[earlier[-1][0] : earlier[-1][1]].strip(": ") if earlier else ""
        return f"{verb} {source.text}" if source.text in FUNCTION_WORDS and verb.endswith("ed") else source.text

    def _is_term(self, line: Line) -> bool:
        """A short line that is a term, or the first of a row's two cells."""
        element = line.runs[0].element
        if len(line.text) > _LONGEST or element.address or element.heading or not line.text[0].isalpha():
            return False
        cell = element.cell
        if cell and cell.parent and cell.line_count == 1:
            filled = [other for other in islice(cell.parent.children, _WIDEST_ROW) if other.line_count]
            return len(filled) == 2 and cell is filled[0] and (cell.tag == "th" or cell.parent.line_count == 2)
        return element.tag == "dt" or (element.parent is not None and element.parent.tag == "dt")

    def _following(self, label: Line) -> tuple[Fragment, ...]:
        """The lines after a label that stands alone: the next, and those that go on as items of its list."""
        box = label.runs[-1].element
        while box.parent and not any(WORD.search(line.text) for line in self._lines_after(label, box)[:2]):
            box = box.parent
        # A row whose value is empty must not take the next row's.
        row = cell.parent if (cell := label.runs[-1].element.cell) else None
        if row and len(row.children) > 1 and row.parent is box:
            return ()
        values: list[Fragment] = []
        for line in self._lines_after(label, box):
            spans = self._spans[line.number]
            value = line.fragment(0, spans[0][0] if spans else None).trimmed()
            if not WORD.search(line.text):
                continue
            # In the cell beside a term, a colon belongs to the value.
            if spans and not values and (not spans[0][2] or (box.tag == "tr" and box.line_count == 2)):
                value = line.fragment().trimmed()
            if not value.text or (values and not _is_next_item(values[0].line, line)):
                break
            if not values and line.runs[0].element.path[-1].startswith("dt"):
                break
            values.append(value)
        return tuple(values)

    def _lines_after(self, line: Line, box: Element) -> list[Line]:
        return self._lines[line.number + 1 : min(box.end_line, line.number + 30)]

    def _in_tables(self, text: Text) -> Iterator[Label]:
        for element in text.elements:
            if element.tag == "table":
                yield from self._column_heads([row for group in element.children for row in group.children])
            elif element.tag == "tr":
                yield from self._stacked(element)

    def _column_heads(self, rows: list[Element]) -> Iterator[Label]:
        heads = rows[0].children if len(rows) > 1 else []
        lines = [self._lines[head.first_line] for head in heads if head.line_count == 1]
        cued = [index for index, line in enumerate(lines) if self._cues.fullmatch(line.text.rstrip(":： "))]
        # Where labels and values take turns, only every other cell is a cue.
        are_cues = len(cued) > 1 and any(index % 2 for index in cued)
        if len(lines) < 2 or not (are_cues or all(head.tag == "th" for head in heads)):
            return
        for row in rows[1:]:
            for head, cell in zip(heads, row.children, strict=False) if len(row.children) == len(heads) else ():
                if head.line_count == cell.line_count == 1 and not self._spans[cell.first_line]:
                    source = self._lines[head.first_line].fragment().trimmed()
                    yield Label(source.text, (self._lines[cell.first_line].fragment(),), True, source)

    def _stacked(self, row: Element) -> Iterator[Label]:
        """One cell with a label on each line, beside one with a value on each."""
        cells = [self._lines[cell.first_line : cell.end_line] for cell in row.children if 1 < cell.line_count < 30]
        if len(cells) == 2 and len(cells[0]) == len(cells[1]) and all(line.text.endswith(COLONS) for line in cells[0]):
            for label, value in zip(*cells, strict=True):
                source = label.fragment().trimmed()
                yield Label(source.text, (value.fragment(),), True, source)


def _is_next_item(first: Line, later: Line) -> bool:
    element = later.runs[0].element
    is_item = bool(element.address) or any(step.partition(".")[0] in ("li", "dd") for step in element.path[-2:])
    return is_item and element.path == first.runs[0].element.path
