"""Check operators: each says whether, or how far, a fragment has a property."""

import re

from pageseg.mining.acquisition import controls, language
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.cues import Verdict, holds
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.operators import operator
from pageseg.mining.acquisition.order_form import button_around
from pageseg.mining.acquisition.phrase_sets import stems
from pageseg.mining.acquisition.text import Fragment
from pageseg.mining.acquisition.value_spans import has_spans, spans_of
from pageseg.mining.acquisition.values import words_of
from pageseg.mining.phrases import WORD
from pageseg.mining.values import is_date

_HEADING_DEGREES = {1: 1.0, 2: 0.6, 3: 0.35, 4: 0.2}
_ITSELF = 0.7
"""For a part of the title itself, which serves only where the page does not repeat it."""
_BUTTON_REACH = 30
_HOST_NAME = re.compile(r"(?:[\w-]{2,}\.)+(?:[a-z]{2}|com|net|org)")
_MEASURE = re.compile(r"\d+[.,]\d\d?|\d{1,4}(?:[.,x]\d{1,4}){0,2}(?:[mck]?[mglW]|[MGT]B|V)|0+")


@operator("check")
def is_integer(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return isinstance(context.number(piece, fragment), int)


@operator("check")
def in_range(fragment: Fragment, piece: Piece, context: Context) -> bool:
    number = context.number(piece, fragment)
    if number is None:
        return False
    return (piece.minimum is None or piece.minimum <= number) and (piece.maximum is None or number <= piece.maximum)


@operator("check")
def in_domain(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return words_of(str(context.reading(piece, fragment))) in context.knowledge.known[piece.name]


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
        not WORD.search(fragment.line.text, start, end)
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
def in_address(fragment: Fragment, piece: Piece, context: Context) -> float:
    """The page's address holds the code. That says little of one that does not show, or that is part of the name."""
    subject = context.document.metadata.subject
    if not subject.has_code(fragment.text):
        return 0.0
    if subject.is_named_with(fragment.text):
        return 0.1
    if not fragment.runs:
        return 0.25
    # Addresses are also made of models and makers' numbers, which have the weak cues.
    label = context.labels.of(fragment)
    return 0.5 if label and context.knowledge.cues[piece.name].judge_label(label.text) is Verdict.WEAK else 1.0


@operator("check")
def is_whole_line(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It is a line of a few words, or a whole heading."""
    element = fragment.element
    is_short = element is not None and (element.heading or len(words_of(fragment.text)) <= 4)
    line = fragment.line.text
    return bool(is_short) and not (WORD.search(line, 0, fragment.start) or WORD.search(line, fragment.end))


@operator("check")
def is_long(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It has over eight words."""
    return len(words_of(fragment.text)) > 8


@operator("check")
def is_button(fragment: Fragment, piece: Piece, context: Context) -> float:
    """A disabled one that offers the first choice says less: it may be waiting for something."""
    button = button_around(fragment)
    if button is None or not piece.choices:
        return float(button is not None)
    choices = context.knowledge.choices[piece.name]
    if not controls.is_disabled(button.attributes):
        # Many pages hold a button such as "Notify me" ready, beside the one that shows.
        return 1.0 if context.reading(piece, fragment) == choices.names[0] else 0.6
    if choices.named_by(fragment.text) != choices.names[0]:
        return 1.6
    return -1.0 if context.reading(piece, fragment) == choices.names[0] else 0.2


@operator("check")
def is_by_button(fragment: Fragment, piece: Piece, context: Context) -> float:
    """How closely a button with the words of a choice, such as `Add to cart`, follows it."""
    distances = (line - fragment.line.number for line in context.button_lines) if fragment.runs else ()
    return max(
        (1 - max(distance, -4 * distance) / _BUTTON_REACH for distance in distances if -7 < distance < _BUTTON_REACH),
        default=0.0,
    )


@operator("check")
def is_first(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It is the first of its type from the headline on, outside the asides and not struck out."""
    return fragment == context.first_of_type(piece)


@operator("check")
def has_cue(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It holds one of the piece's own cues, as a caption does and a value seldom."""
    return context.knowledge.cues[piece.name].strong.occur_in(stems(fragment.text))


@operator("check")
def is_aside(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return bool(fragment.runs and context.regions[fragment.line.number])


@operator("check")
def is_option(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It lies where a visitor picks a variant, by its role or by the ontology's `options`."""
    return bool(fragment.element and context.order_form.is_in_picker(fragment.element))


@operator("check")
def is_veiled(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """A class such as `hidden` probably keeps it from showing."""
    return bool(fragment.element and fragment.element.is_veiled())


@operator("check")
def is_measure(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It is a date, a decimal number, or a small number with its unit."""
    return bool(_MEASURE.fullmatch(fragment.text)) or is_date(fragment.text)


@operator("check")
def is_repeated(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return context.run_counts[words_of(fragment.text)] > 1


@operator("check")
def is_undercut(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """A somewhat lower number of its kind comes straight after it, as a sale price does after the old one."""
    if not fragment.runs or not has_spans(piece) or not (own := context.number(piece, fragment)):
        return False
    line, cues = fragment.line, context.knowledge.cues[piece.name]
    for after in (
        line.fragment(fragment.end, min(len(line.text), fragment.end + 200)),
        *(each.fragment(0, min(len(each.text), 200)) for each in context.lines[line.number + 1 : line.number + 3]),
    ):
        for span in spans_of(piece, after.text, context.document):
            other = after.part(*span)
            label = context.labels.of(other)
            is_of_kind = label is None or label is context.labels.of(fragment) or cues.announces(label.text)
            is_bare = len(words_of(after.text)) - len(words_of(other.text)) <= 3
            is_offer = is_bare and is_of_kind and not (other.element and other.element.struck)
            return is_offer and not cues.is_opposed(after.text) and own / 3 < (context.number(piece, other) or 0) < own
    return False


@operator("check")
def is_site_name(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It names the site, or leads to its home page."""
    element, name = fragment.element, "".join(words_of(fragment.text))
    is_home_link = bool(element and re.fullmatch(r"(?:https?://[^/]+)?/(?:index\.\w+)?", element.address or ""))
    return is_home_link or name in context.site_names or bool(_HOST_NAME.fullmatch(fragment.text))


@operator("check")
def is_one_word(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return " " not in fragment.text


@operator("check")
def has_digit(fragment: Fragment, piece: Piece, context: Context) -> bool:
    return any(map(str.isdigit, fragment.text))


@operator("check")
def is_not_date(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It is no date, and no part of one that was cut off at a comma."""
    words = fragment.text.split()
    openings = (" ".join(words[:length]).rstrip(",") for length in (2, 3, 4))
    is_dated = any(is_date(text) or is_date(f"{text}, 2000") for text in openings if re.search(r"\d", text))
    return any(map(str.isalpha, fragment.text)) and not is_dated


@operator("check")
def is_sentence(fragment: Fragment, piece: Piece, context: Context) -> bool:
    """It has three words or more in lower case, as a name has not."""
    return sum(word.islower() for word in fragment.text.split()) >= 3
