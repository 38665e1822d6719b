"""What operators work with: an ontology made ready, and one document read in its light."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from pageseg.mining.acquisition.cues import Cues, cue_finder
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.labels import Labels
from pageseg.mining.acquisition.ontology import Ontology, Piece
from pageseg.mining.acquisition.regions import find_regions
from pageseg.mining.acquisition.text import Fragment, Line
from pageseg.mining.acquisition.titles import SiteWording, Title
from pageseg.mining.acquisition.values import FORMATS, Normalised, parse_number, words_of
from pageseg.mining.acquisition.wordnet import WordNet, how_to_install
from pageseg.translation import gettext as _

OnNote = Callable[[str], None]


class Knowledge:
    """The words of an ontology, with their synonyms, and the values that the domain already knows."""

    def __init__(
        self, ontology: Ontology, wordnet: WordNet | None, known: Mapping[str, Iterable[str]], on_note: OnNote
    ) -> None:
        self.ontology = ontology
        self._wordnet = wordnet
        self.cues: dict[str, Cues] = {}
        self.known: dict[str, dict[tuple[str, ...], str]] = {}
        self._meanings: dict[str, dict[str, str]] = {}
        for name, piece in ontology.pieces.items():
            synonyms = [word for meaning in piece.cue_meanings for word in wordnet.words(meaning)] if wordnet else []
            self.cues[name] = Cues(piece, synonyms)
            self.known[name] = {words_of(value): value for value in (*known.get(name, ()), *piece.known)}
            words = wordnet.words(piece.meaning) if wordnet and piece.meaning else ()
            self._meanings[name] = {" ".join(words_of(word)): word for word in sorted(words)}
        self.cue_finder = cue_finder(self.cues)
        if wordnet is None and (losses := self._losses_without_wordnet()):
            on_note(_("WordNet is absent, so %(losses)s. %(remedy)s") % {"losses": losses, "remedy": how_to_install()})

    def _losses_without_wordnet(self) -> str:
        pieces = self.ontology.pieces.values()
        empty = ", ".join(piece.name for piece in pieces if piece.meaning)
        plainer = ", ".join(piece.name for piece in pieces if piece.cue_meanings)
        losses = [
            _("these pieces stay empty: %(empty)s") % {"empty": empty} if empty else "",
            _("only the listed cues, and not their synonyms, announce these pieces: %(plainer)s") % {"plainer": plainer}
            if plainer
            else "",
        ]
        return _(", and ").join(filter(None, losses))

    def word_with_meaning(self, piece: Piece, text: str) -> str | None:
        """WordNet's spelling of the text, if it has the piece's meaning."""
        forms = self._wordnet.base_forms(" ".join(words_of(text))) if self._wordnet else []
        return next(filter(None, map(self._meanings[piece.name].get, forms)), None)

    def normalise(self, piece: Piece, text: str) -> Normalised | None:
        """None where the text is not of the piece's type or format."""
        if piece.type == "number":
            return parse_number(text)
        if piece.type == "meaning":
            return self.word_with_meaning(piece, text)
        value = FORMATS[piece.format](text) if piece.format else text
        return self.known[piece.name].get(words_of(value), value) if isinstance(value, str) else value


class Context:
    def __init__(self, document: Document, knowledge: Knowledge, site: SiteWording) -> None:
        self.document = document
        self._site = site
        self.knowledge = knowledge

    @property
    def lines(self) -> list[Line]:
        return self.document.text.lines

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.document.text, self.knowledge.cue_finder)

    @cached_property
    def regions(self) -> list[str]:
        return find_regions(self.document.text, self.knowledge.ontology.asides)

    @cached_property
    def runs(self) -> list[Fragment]:
        """The text of each text node."""
        return [run for line in self.lines for run in line.fragment().by_runs()]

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
        return [Title.read(title, self._site) for title in self.document.metadata.titles]

    def title_likeness(self, fragment: Fragment) -> float:
        words = words_of(fragment.text[:500])
        return max((title.likeness(words) for title in self._titles), default=0.0)

    @cached_property
    def echoes_of_title(self) -> dict[Fragment, float]:
        """The texts that may be what the window's title is about, each with its likeness."""
        return {run: likeness for run in self.runs if (likeness := self.title_likeness(run)) > 0.5}

    @cached_property
    def statements(self) -> dict[str, list[Fragment]]:
        """For each piece, the values that the page's metadata gives it."""
        stated = self.document.metadata.statements
        return {
            name: [Line(-1, value).fragment() for key, value in stated if cues.is_property(key)]
            for name, cues in self.knowledge.cues.items()
        }

    def position(self, fragment: Fragment) -> tuple[object, ...]:
        """The fragment's place in the site's template: the elements around it, and its label."""
        element, label = fragment.element, self.labels.of(fragment)
        if element is None:
            return ("metadata",)
        opens_run = not fragment.line.text[fragment.runs[0].start : fragment.start].strip(" :-,|")
        return element.path, words_of(label.text) if label else None, opens_run or bool(label), fragment.start == 0
