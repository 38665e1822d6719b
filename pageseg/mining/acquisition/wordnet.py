"""Princeton's WordNet, read from its database files as Debian's `wordnet-base` installs them."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pageseg.errors import InputError
from pageseg.mining.acquisition.ontology import Meaning
from pageseg.translation import gettext as _

SYNSET_NAME = re.compile(r"(.+)\.([nvasr])\.(\d{1,3})")

_FOLDERS = ("/usr/share/wordnet", "/usr/share/wordnet-3.0/dict", "/usr/local/WordNet-3.0/dict")
_CLASSES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))


@dataclass(frozen=True)
class Synset:
    words: tuple[str, ...]
    gloss: str
    hyponyms: tuple[int, ...]


def find_wordnet() -> WordNet | None:
    """The WordNet in `WNSEARCHDIR`, WordNet's own variable, or else the system's."""
    chosen = os.environ.get("WNSEARCHDIR")
    folders = map(Path, [chosen] if chosen else _FOLDERS)
    return next((WordNet(folder) for folder in folders if (folder / "index.noun").is_file()), None)


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, bytes] = {}

    def words(self, meaning: Meaning) -> frozenset[str]:
        """The words that have the meaning, in lower case."""
        lemma, letter, sense = meaning.synset.rsplit(".", 2)
        word_class = _CLASSES[letter]
        offsets = self._senses(lemma.replace(" ", "_"), word_class)
        if not 0 < int(sense) <= len(offsets):
            glosses = (self._synset(offset, word_class).gloss for offset in offsets[:8])
            senses = "; ".join(f"{lemma}.{letter}.{number:02} ({gloss})" for number, gloss in enumerate(glosses, 1))
            advice = (
                _("Choose one of: %(choices)s.") % {"choices": senses}
                if senses
                else _("Check the word's spelling and class.")
            )
            raise InputError(
                _('%(place)s: WordNet has no synset "%(synset)s". %(advice)s')
                % {"place": meaning.place, "synset": meaning.synset, "advice": advice}
            )
        root = self._synset(offsets[int(sense) - 1], word_class)
        words = set(root.words if meaning.synonyms else [lemma.replace("_", " ")])
        waiting = list(root.hyponyms) if meaning.hyponyms else []
        seen = set(waiting)
        while waiting:
            synset = self._synset(waiting.pop(), word_class)
            words.update(synset.words if meaning.synonyms else synset.words[:1])
            waiting += [offset for offset in synset.hyponyms if offset not in seen]
            seen.update(synset.hyponyms)
        return frozenset(words)

    def base_forms(self, phrase: str) -> list[str]:
        """The phrase, and what it would be the plural of."""
        regular = [phrase.removesuffix(end) + base for end, base in _PLURAL_ENDINGS if phrase.endswith(end)]
        return [phrase, *self._irregular.get(phrase, ()), *regular]

    @cached_property
    def _irregular(self) -> dict[str, list[str]]:
        rows = (
            [word.replace("_", " ") for word in line.split()] for line in self._file("noun.exc").decode().splitlines()
        )
        return {row[0]: row[1:] for row in rows if row}

    def _file(self, name: str) -> bytes:
        if name not in self._files:
            self._files[name] = (self._folder / name).read_bytes()
        return self._files[name]

    def _line(self, name: str, start: int) -> str:
        data = self._file(name)
        return data[start : data.index(b"\n", start)].decode(errors="replace")

    def _senses(self, lemma: str, word_class: str) -> list[int]:
        start = self._file(f"index.{word_class}").find(f"\n{lemma} ".encode(errors="replace"))
        if start < 0:
            return []
        columns = self._line(f"index.{word_class}", start + 1).split()
        return [int(offset) for offset in columns[-int(columns[2]) :]]

    def _synset(self, offset: int, word_class: str) -> Synset:
        record, _, gloss = self._line(f"data.{word_class}", offset).partition(" | ")
        columns = record.split()
        end_of_words = 4 + 2 * int(columns[3], 16)
        pointers = columns[end_of_words + 1 :][: 4 * int(columns[end_of_words])]
        return Synset(
            words=tuple(word.partition("(")[0].replace("_", " ").lower() for word in columns[4:end_of_words:2]),
            gloss=gloss.partition(";")[0].strip(),
            hyponyms=tuple(int(pointers[at + 1]) for at in range(0, len(pointers), 4) if pointers[at] in ("~", "~i")),
        )


def how_to_install() -> str:
    return _("Install the package wordnet-base, or set WNSEARCHDIR to the folder of WordNet's index.noun.")
