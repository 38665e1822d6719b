"""What operators work with: one document, read in the light of an ontology."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable
from functools import cached_property
from itertools import islice

from pageseg.mining.acquisition.cues import SMALL
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.embedded_data import embedded_statements
from pageseg.mining.acquisition.knowledge import Knowledge
from pageseg.mining.acquisition.labels import Labels
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.order_form import OrderForm, button_around
from pageseg.mining.acquisition.regions import find_regions
from pageseg.mining.acquisition.stated_values import Stated, stated_values
from pageseg.mining.acquisition.text import Element, Fragment, Line
from pageseg.mining.acquisition.titles import SiteWording, Title
from pageseg.mining.acquisition.value_spans import prices_between, spans_of
from pageseg.mining.acquisition.values import Normalised, words_of
from pageseg.mining.values import AmbiguousValueError

_HOST = re.compile(r"(?:\w+:)?//(?:www\.)?([^/:?#]+)")
_LONG_MENUS = 60
_WORD_AFTER = 12
_SHORT = 100
_ANY_NUMBER = Piece("", "number")


class Context:
    def __init__(self, document: Document, knowledge: Knowledge, site: SiteWording) -> None:
        self.document = document
        self._site = site
        self.knowledge = knowledge
        self._firsts: dict[Piece, Fragment | None] = {}
        self._readings: dict[tuple[Piece, Fragment], Normalised | AmbiguousValueError | None] = {}

    @property
    def lines(self) -> list[Line]:
        return self.document.text.lines

    @cached_property
    def searched_lines(self) -> list[Line]:
        """All but the bare links of long menus, which on many pages are most of the lines."""
        regions = self.regions
        links = {
            line
            for line in self.lines
            if regions[line.number] and (element := line.runs[0].element).address and element.heading != 1
        }
        is_spared = len(links) > _LONG_MENUS and all(piece.cues for piece in self.knowledge.ontology.pieces.values())
        return [line for line in self.lines if line not in links] if is_spared else self.lines

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.document.text, self.knowledge.cue_finder, self.searched_lines, self.site_names)

    @cached_property
    def regions(self) -> list[str]:
        return find_regions(self.document.text, self.knowledge.asides, self.document.metadata.subject)

    @cached_property
    def runs(self) -> list[Fragment]:
        """The text of each text node."""
        return [run for run, _ in self.held_runs]

    @cached_property
    def held_runs(self) -> list[tuple[Fragment, Element]]:
        """Each of them with its element."""
        parts = (
            (Fragment(line, run.start, run.end).trimmed(), run.element)
            for line in self.searched_lines
            for run in line.runs
        )
        return [(part, element) for part, element in parts if part.end > part.start]

    @cached_property
    def named_runs(self) -> list[Fragment]:
        """Those in a small element that may be named for some piece."""
        named: set[Element | None] = set()
        for element in self.document.text.elements:
            if 0 < element.end_line - element.first_line <= SMALL and (
                element.parent in named or element.property or self.knowledge.names_a_piece(element.names)
            ):
                named.add(element)
        return [run for run, element in self.held_runs if element in named]

    @cached_property
    def short_runs(self) -> list[Fragment]:
        return [run for run in self.runs if run.end - run.start <= _SHORT]

    @cached_property
    def headline(self) -> Line | None:
        """The first heading of the highest level. With none, the text most like the title, or the first large text."""
        lines = [line for line in self.lines if not self.regions[line.number]]
        if headings := [line for line in lines if line.runs[0].element.heading]:
            return min(headings, key=lambda line: line.runs[0].element.heading)
        echoes = {
            run.line: likeness
            for run, likeness in self.echoes_of_title.items()
            if run.element and not run.element.address and not self.regions[run.line.number]
        }
        large = (line for line in lines if line.runs[0].element.large)
        return max(echoes, key=echoes.__getitem__, default=next(large, None))

    @cached_property
    def run_counts(self) -> Counter[tuple[str, ...]]:
        return Counter(words_of(run.text) for run in self.runs)

    @cached_property
    def title_words(self) -> list[tuple[str, ...]]:
        return [words_of(title) for title in self.document.metadata.titles]

    @cached_property
    def _titles(self) -> list[Title]:
        return [Title.read(title, self._site, self.knowledge.bylines) for title in self.document.metadata.titles]

    def title_likeness(self, fragment: Fragment) -> float:
        words = words_of(fragment.text[:500])
        return max((title.likeness(words) for title in self._titles), default=0.0)

    @cached_property
    def echoes_of_title(self) -> dict[Fragment, float]:
        """The texts that may be what the window's title is about, each with its likeness."""
        words = {word for title in self.title_words for word in title}
        sharing = (run for run in self.runs if not words.isdisjoint(words_of(run.text[:500])))
        return {run: likeness for run in sharing if (likeness := self.title_likeness(run)) > 0.5}

    @cached_property
    def stated(self) -> dict[str, dict[Hashable, Stated]]:
        """For each piece, the values that the page's data gives it."""
        document, subject = self.document, self.document.metadata.subject
        statements = [
            *document.metadata.statements,
            *embedded_statements(document.dom, document.text.elements, subject),
        ]
        return {
            name: stated_values(piece, statements, self.knowledge, document.conventions, subject.codes)
            for name, piece in self.knowledge.ontology.pieces.items()
        }

    @cached_property
    def statements(self) -> dict[str, list[Fragment]]:
        """Those of them that may serve even if the page does not show them."""
        return {
            name: [each.fragment for each in stated.values() if not each.needs_showing]
            for name, stated in self.stated.items()
        }

    @cached_property
    def _stated_readings(self) -> dict[tuple[str, Fragment], Normalised | AmbiguousValueError]:
        return {(name, each.fragment): each.normalised for name in self.stated for each in self.stated[name].values()}

    def reading(self, piece: Piece, fragment: Fragment) -> Normalised | AmbiguousValueError | None:
        """Its normalised form by the page's conventions, or the reason why it has two."""
        if (piece, fragment) not in self._readings:
            try:
                self._readings[piece, fragment] = self._read(piece, fragment)
            except AmbiguousValueError as error:
                self._readings[piece, fragment] = self._settled(piece, fragment) or error
        return self._readings[piece, fragment]

    def number(self, piece: Piece, fragment: Fragment) -> int | float | None:
        value = self.reading(piece if piece.is_numeric() else _ANY_NUMBER, fragment)
        return value if isinstance(value, int | float) else None

    def _read(self, piece: Piece, fragment: Fragment) -> Normalised | AmbiguousValueError | None:
        line, text = fragment.line.text, fragment.text
        if not fragment.runs:
            if (piece.name, fragment) in self._stated_readings:
                return self._stated_readings[piece.name, fragment]
        elif piece.choices:
            return self._choice(piece, fragment)
        elif piece.is_numeric() and not piece.pattern:
            # A currency's sign and a word such as "million" bear on how its digits are read.
            if around := prices_between(line, fragment.start, fragment.end):
                text = line[around[0][0] : around[0][1] + _WORD_AFTER]
            elif piece.type == "number":
                text = line[fragment.start : fragment.end + _WORD_AFTER]
        return self.knowledge.normalise(piece, text, self.document.conventions)

    def _choice(self, piece: Piece, fragment: Fragment) -> str | None:
        choices, (line, start, end) = self.knowledge.choices[piece.name], fragment
        name = choices.named_by(fragment.text, line.text[max(0, start - 40) : start], line.text[end : end + 40])
        if name is None and choices.is_denial(fragment.text) and (label := self.labels.of(fragment)):
            return choices.opposite(choices.names[0]) if self.knowledge.cues[piece.name].announces(label.text) else None
        return choices.opposite(name) if name == choices.names[0] and self.order_form.is_refused(fragment) else name

    def _settled(self, piece: Piece, fragment: Fragment) -> Normalised | None:
        """The page's data may give the value of an ambiguous number, as 1299 for `1.299`."""
        digits = re.sub(r"\D", "", fragment.text) if piece.is_numeric() else ""
        readings = (int(digits), int(digits) / 1000) if 0 < len(digits) < 16 else ()
        return next((value for value in readings if value in self.stated.get(piece.name, ())), None)

    @cached_property
    def order_form(self) -> OrderForm:
        return OrderForm(self.document.text, self.knowledge.options)

    @cached_property
    def choice_runs(self) -> dict[str, list[Fragment]]:
        """For each piece with choices, the short texts that have a phrase of one."""
        pieces = self.knowledge.choices.items()
        return {name: [run for run in self.short_runs if choices.occur_in(run.text)] for name, choices in pieces}

    @cached_property
    def button_lines(self) -> list[int]:
        """Those of the first buttons outside the asides that have the words of a choice."""
        runs = (run for runs in self.choice_runs.values() for run in runs if not self.regions[run.line.number])
        return list(islice((run.line.number for run in runs if button_around(run)), 3))

    def first_of_type(self, piece: Piece) -> Fragment | None:
        if piece not in self._firsts:
            lines = self.lines[self.headline.number if self.headline else 0 :]
            own = (line for line in lines if not self.regions[line.number])
            found = (line.fragment(*span) for line in own for span in spans_of(piece, line.text, self.document))
            self._firsts[piece] = next((each for each in found if each.element and not each.element.struck), None)
        return self._firsts[piece]

    @cached_property
    def host(self) -> str:
        addresses = (self.document.page.url, self.document.page.metadata.address)
        return next((match[1].lower() for address in addresses if (match := _HOST.match(address))), "")

    @cached_property
    def site_names(self) -> set[str]:
        """Each with its words run together."""
        names = (self.host, self.host.partition(".")[0], self.document.metadata.site_name)
        return {"".join(words_of(name)) for name in names} - {""}

    def position(self, fragment: Fragment) -> tuple[object, ...]:
        """The fragment's place in its site's template: the elements around it, and its label."""
        element, label = fragment.element, self.labels.of(fragment)
        if element is None:
            # Pages that name no host are told apart by how they end.
            return "metadata", self.host or tuple(line.runs[0].element.path for line in self.lines[-1:])
        opens_run = not fragment.line.text[fragment.runs[0].start : fragment.start].strip(" :-,|")
        wording = words_of(label.text) if label else None
        return element.path, wording, opens_run or bool(label), fragment.start == 0, self.host
