"""An ontology made ready for reading pages."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from pageseg.mining.acquisition.choices import Choices
from pageseg.mining.acquisition.cues import FUNCTION_WORDS, Cues, cue_finder
from pageseg.mining.acquisition.ontology import Ontology, Piece
from pageseg.mining.acquisition.phrase_sets import Phrases
from pageseg.mining.acquisition.values import Normalised, Words, read_value, words_of
from pageseg.mining.acquisition.wordnet import WordNet, how_to_install
from pageseg.mining.values import MACHINE, Conventions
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
        self.choices = {name: Choices(piece) for name, piece in ontology.pieces.items() if piece.choices}
        self.names_a_piece = lru_cache(maxsize=8192)(self._names_a_piece)
        self.asides = Phrases(ontology.asides)
        self.options = Phrases(ontology.options)
        lone = {cue[0] for cues in self.cues.values() for cue in cues.strong.words if len(cue) == 1}
        self.bylines = tuple(sorted(lone & FUNCTION_WORDS))
        """The cues that may join another piece to a title, as in `Tide by Ada Marsh`."""
        if wordnet is None and (losses := self._losses_without_wordnet()):
            on_note(_("WordNet is absent, so %(losses)s. %(remedy)s") % {"losses": losses, "remedy": how_to_install()})

    def _names_a_piece(self, names: Words) -> bool:
        return any(cues.is_named_by(names) for cues in self.cues.values())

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

    def normalise(self, piece: Piece, text: str, conventions: Conventions = MACHINE) -> Normalised | None:
        """None where the text is not of the piece's type or format. Two readings raise `AmbiguousValueError`."""
        if piece.type == "meaning":
            return self.word_with_meaning(piece, text)
        if piece.choices:
            return self.choices[piece.name].named_by(text)
        value = read_value(piece, text, conventions)
        return self.known[piece.name].get(words_of(value), value) if isinstance(value, str) else value
