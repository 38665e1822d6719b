"""Check operators: each says whether, or how far, a fragment has a property."""

import re

from pageseg.mining.acquisition import language
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.cues import holds
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.operators import operator
from pageseg.mining.acquisition.text import Fragment
from pageseg.mining.acquisition.values import parse_number, words_of
from pageseg.mining.phrases import MONTH

_HEADING_DEGREES = {1: 1.0, 2: 0.6, 3: 0.35, 4: 0.2}
_ITSELF = 0.7
"""For a part of the title itself, which serves only where the page does not repeat it."""
_DATE_OPENING = re.compile(rf"(?:\d+\w{{0,2}}\W+)?{MONTH}\W+\d|[\d\W]+$", re.IGNORECASE)


@operator("check")
def is_integer(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return isinstance(parse_number(fragment.text), int)


@operator("check")
def in_range(fragment: Fragment, piece: Piece, context: Context) -> bool:
    number = parse_number(fragment.text)
    if number is None:
        return False
    return (piece.minimum is None or piece.minimum <= number) and (piece.maximum is None or number <= piece.maximum)


@operator("check")
def in_domain(fragment: Fragment, piece: Piece, context: Context) -> bool:
    knowledge = context.knowledge
    return words_of(str(knowledge.normalise(piece, fragment.text))) in knowledge.known[piece.name]


@operator("check")
def is_link(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return bool(fragment.element and fragment.element.address)


@operator("check")
def is_proper_name(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return language.is_proper_name(fragment.text)


@operator("check")
def is_full_name(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """A proper name of two to five words, with no digit."""
    text = fragment.text
    return 2 <= len(text.split()) <= 5 and not re.search(r"[\d!?:]", text) and language.is_proper_name(text)


@operator("check")
def has_meaning(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return context.knowledge.word_with_meaning(piece, fragment.text) is not None


@operator("check")
def is_heading(fragment: Fragment, piece: Piece, context: Context) -> float:
    """By its level. What trails a heading's first text, such as a subtitle, counts for less."""
    element = fragment.element
    if element is None:
        return 0.0
    degree = max(_HEADING_DEGREES.get(element.heading, 0.0), 0.5 * element.large, 0.2 * element.bold)
    if fragment.line is context.headline:
        degree = max(degree, 0.75)
    opens_line = not re.search(r"\w{2}", fragment.line.text[: fragment.start][:20])
    return degree if opens_line else degree * (0.6 if len(fragment.text) > 0.7 * len(fragment.line.text) else 0.3)


@operator("check")
def is_bold(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return bool(fragment.element and (fragment.element.bold or fragment.element.heading))


@operator("check")
def is_whole_text(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It is all the text of its element, and not some words out of it."""
    return bool(fragment.runs) and all(
        words_of(fragment.line.text[start:end]) == ()
        for start, end in ((fragment.runs[0].start, fragment.start), (fragment.end, fragment.runs[-1].end))
    )


@operator("check")
def in_page_title(fragment: Fragment, piece: Piece, context: Context) -> float:
    """How well the fragment passes for what the window's title is about."""
    if fragment.runs:
        return context.title_likeness(fragment)
    is_in_title = any(fragment.text in title for title in context.document.metadata.titles)
    return is_in_title * _ITSELF * (0.5 if context.echoes_of_title else 1)


@operator("check")
def in_metadata(fragment: Fragment, piece: Piece, context: Context) -> float:
    """The page's title or address repeats it. Its description or keywords count for less."""
    words, metadata = words_of(fragment.text), context.document.metadata
    if not fragment.runs:
        return 0.0
    code = "".join(words)
    address = words_of(metadata.address or context.document.url)
    if any(holds(title, words) or code in title for title in (*context.title_words, address)):
        return 1.0
    return 0.6 * (holds(summary := words_of(metadata.summary), words) or code in summary)


@operator("check")
def is_repeated(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return context.run_counts[words_of(fragment.text)] > 1


@operator("check")
def is_undercut(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """A somewhat lower number of its kind comes straight after it, as a sale price does after the old one."""
    if not fragment.runs or piece.pattern is None or not (own := parse_number(fragment.text)):
        return False
    line, cues = fragment.line, context.knowledge.cues[piece.name]
    for after in (
        line.fragment(fragment.end),
        *(each.fragment() for each in context.lines[line.number + 1 : line.number + 3]),
    ):
        for span in piece.pattern.spans(after.text):
            other = after.part(*span)
            label = context.labels.of(other)
            is_of_kind = label is None or label is context.labels.of(fragment) or cues.announces(label.text)
            is_bare = len(words_of(after.text)) - len(words_of(other.text)) <= 3
            is_offer = is_bare and is_of_kind and not (other.element and other.element.struck)
            return is_offer and not cues.is_opposed(after.text) and own / 3 < (parse_number(other.text) or 0) < own
    return False


@operator("check")
def is_site_name(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It names the site, or leads to its home page."""
    metadata, element = context.document.metadata, fragment.element
    name = "".join(words_of(fragment.text))
    host = re.sub(r"^\w+://(?:www\.)?|[/:].*", "", metadata.address or context.document.url)
    is_home_link = bool(element and re.fullmatch(r"(?:https?://[^/]+)?/(?:index\.\w+)?", element.address or ""))
    names = ("".join(words_of(text)) for text in (host, host.partition(".")[0], metadata.site_name))
    return is_home_link or name in names or bool(re.fullmatch(r"\S+\.(?:com|net|org|co\.uk)", fragment.text))


@operator("check")
def is_one_word(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return " " not in fragment.text


@operator("check")
def has_digit(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return any(map(str.isdigit, fragment.text))


@operator("check")
def is_not_date(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It is no date, and no part of one that was cut off at a comma."""
    return not _DATE_OPENING.match(fragment.text)


@operator("check")
def is_sentence(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It has three words or more in lower case, as a name has not."""
    return sum(word.islower() for word in fragment.text.split()) >= 3
