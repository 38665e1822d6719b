"""The language interpretation: sentences, phrases and proper names, by the rules of spelling alone."""

import re
from collections.abc import Iterator

import regex

from pageseg.mining.acquisition.text import Fragment
from pageseg.mining.phrases import ABBREVIATION

_PARTICLES = "de|del|della|der|den|di|da|dos|du|la|le|van|von|bin|al|el|y|of|and|the|&"
_CAPITALISED = r"(?:\p{Ll}{1,2}['’-])?[\p{Lu}\p{Lo}][\p{L}\p{M}'’&-]*\.?"
_NAME = regex.compile(rf"(?<![\p{{L}}\d]){_CAPITALISED}(?:(?:(?<=\.)| (?:(?:{_PARTICLES}) ){{0,2}}){_CAPITALISED})*+")
_SENTENCE_END = regex.compile(r"[.!?]['’\"”)]?\s+(?=[\p{Lu}\"“])")
_PHRASE_END = re.compile(r"[,;]\s|[()|•]|\s[-–—]\s")
_LIST_JOINT = re.compile(r"\s*[;/]\s*|,?\s+(?:and|with|&)\s+|^(?:and|with|&)\s+|\s*\([^)]*\)?,?\s*")
_NOT_A_NEW_NAME = re.compile(r"\s*(?:Jr|Sr|II|III|Ph\.?\s?D|M\.?D|Inc|Ltd)\b", re.IGNORECASE)
_SENTENCE_OPENERS = re.compile(r"(?:The|A|An|In|On|At|By|This|That|It|He|She|We|They|And|But|When|With|From)\b ?")


def _divided(fragment: Fragment, joints: list[tuple[int, int]]) -> list[Fragment]:
    starts = [0, *(end for _, end in joints)]
    ends = [*(start for start, _ in joints), len(fragment.text)]
    return [part for span in zip(starts, ends, strict=True) if (part := fragment.part(*span).trimmed()).text]


def sentences(fragment: Fragment) -> list[Fragment]:
    text = fragment.text
    ends = [end for end in _SENTENCE_END.finditer(text) if not ABBREVIATION.search(text[: end.start() + 1][-6:])]
    return _divided(fragment, [(end.start() + 1, end.end()) for end in ends])


def phrases(fragment: Fragment) -> list[Fragment]:
    return [
        phrase
        for sentence in sentences(fragment)
        for phrase in _divided(sentence, [joint.span() for joint in _PHRASE_END.finditer(sentence.text)])
    ]


def proper_names(fragment: Fragment) -> Iterator[Fragment]:
    """Runs of capitalised words, with the particles between them."""
    for sentence in sentences(fragment):
        for match in _NAME.finditer(sentence.text):
            name = sentence.part(*match.span())
            if opener := match.start() == 0 and _SENTENCE_OPENERS.match(name.text):
                name = name.part(opener.end(), len(name.text))
            if name.text.endswith(".") and not ABBREVIATION.search(name.text):
                name = name.part(0, len(name.text) - 1)
            if len(name.text) > 1:
                yield name


def is_proper_name(text: str) -> bool:
    """Up to eight words, capitalised but for particles."""
    words = [word for word in re.split(r"[\s,/()]+", text) if regex.search(r"\p{L}", word)]
    named = [word for word in words if not re.fullmatch(_PARTICLES, word)]
    return 0 < len(words) <= 8 and bool(named) and all(regex.search(r"[\p{Lu}\p{Lo}]", word) for word in named)


def list_items(fragment: Fragment, *, of_people: bool) -> list[Fragment]:
    """The items of `A, B and C`, without remarks in brackets. `Lee, Ann` is one person."""
    items = []
    for part in _divided(fragment, [joint.span() for joint in _LIST_JOINT.finditer(fragment.text)]):
        commas = [comma.span() for comma in re.finditer(r",\s", part.text)]
        commas = [span for span in commas if not _NOT_A_NEW_NAME.match(part.text, span[1])]
        pieces = _divided(part, commas)
        is_inverted = of_people and len(pieces) == 2 and " " not in pieces[0].text
        items += [part] if is_inverted else pieces
    return items
