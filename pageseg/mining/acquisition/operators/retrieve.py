"""Retrieve operators: each offers the fragments of a document that might be a piece."""

import re
from collections.abc import Iterator

from pageseg.mining.acquisition import language
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.cues import Verdict
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.operators import operator
from pageseg.mining.acquisition.stated_values import comparable
from pageseg.mining.acquisition.text import Fragment, Line
from pageseg.mining.acquisition.value_spans import has_spans, sign_spans, spans_of
from pageseg.mining.acquisition.values import words_of
from pageseg.mining.phrases import WORD, title_parts

_DIGIT = re.compile(r"\d")
_CODE = re.compile(r"(?<![\w.-])[\w.-]*\d[\w.-]*")
_LONGEST_PHRASE = 5
_ALL_OF_TITLE = 0.95


def retrievers_of(piece: Piece) -> tuple[str, ...]:
    """Those that it names, or else those that suit its type and its checks."""
    by_type = "meanings" if piece.meaning else "pattern_matches" if has_spans(piece) else ""
    by_type = "choice_words" if piece.choices else "currency_signs" if piece.format == "currency" else by_type
    by_check = {
        "is_proper_name": "proper_names",
        "is_link": "links",
        "in_domain": "known_values",
        "is_heading": "headings",
    }
    wanted = [name for check, name in by_check.items() if check in piece.require or piece.prefer.get(check, 0) > 0]
    return piece.retrieve or ("beside_cue", "named_elements", "metadata", *filter(None, [by_type]), *wanted)


@operator("retrieve")
def pattern_matches(piece: Piece, context: Context) -> Iterator[Fragment]:
    lines = context.searched_lines
    return (line.fragment(*span) for line in lines for span in spans_of(piece, line.text, context.document))


@operator("retrieve")
def currency_signs(piece: Piece, context: Context) -> Iterator[Fragment]:
    """The sign or code of each price."""
    return (line.fragment(*span) for line in context.searched_lines for span in sign_spans(line.text))


@operator("retrieve")
def choice_words(piece: Piece, context: Context) -> Iterator[Fragment]:
    """The short texts that have a phrase of one of the piece's choices."""
    return iter(context.choice_runs.get(piece.name, ()))


@operator("retrieve")
def stated_texts(piece: Piece, context: Context) -> Iterator[Fragment]:
    """The texts that show a value of the page's data."""
    stated = context.stated[piece.name]
    return (run for run in context.short_runs if stated and comparable(run.text) in stated)


@operator("retrieve")
def address_codes(piece: Piece, context: Context) -> Iterator[Fragment]:
    """The codes in short texts that the page's address has too."""
    subject = context.document.metadata.subject
    for run in context.short_runs if subject.paths else ():
        for word in _CODE.finditer(run.text) if _DIGIT.search(run.text) else ():
            if subject.has_code(word[0]):
                yield run.part(*word.span())


@operator("retrieve")
def beside_cue(piece: Piece, context: Context) -> Iterator[Fragment]:
    cues = context.knowledge.cues[piece.name]
    for label in context.labels.all:
        if cues.announces(label.text):
            for value in label.values[: piece.most]:
                is_name = piece.type == "string" and (
                    piece.pattern is None or "pattern_matches" not in retrievers_of(piece)
                )
                yield from value.by_runs()[: piece.most] if is_name else [value]


@operator("retrieve")
def named_elements(piece: Piece, context: Context) -> Iterator[Fragment]:
    """The text of small elements whose id, class or item property names the piece."""
    cues = context.knowledge.cues[piece.name]
    for run in context.named_runs:
        if cues.judge_elements(run.element)[0] is Verdict.CUE:
            yield _after_label(run, context)


def _after_label(run: Fragment, context: Context) -> Fragment:
    last = run.part(len(run.text) - 1, len(run.text))
    label = context.labels.of(last)
    if label and label.source.line is run.line and label.source.start == run.start:
        return run.line.fragment(max(run.start, label.values[0].start), run.end)
    return run


@operator("retrieve")
def metadata(piece: Piece, context: Context) -> list[Fragment]:
    """Values of meta tags, JSON-LD, microdata, RDFa, and the data that the page holds for its scripts."""
    return context.statements[piece.name]


@operator("retrieve")
def headings(piece: Piece, context: Context) -> Iterator[Fragment]:
    """The page's main headings, and the texts that its window's title repeats."""
    for run, element in context.held_runs:
        level = element.heading
        if 0 < level <= 2 or element.large or run in context.echoes_of_title:
            yield run
            for word in context.knowledge.bylines if level else ():
                if byline := re.search(rf" {word} (?=\S+ \S)", run.text):
                    yield run.part(0, byline.start()).trimmed()
    for line in context.lines:
        runs = line.fragment().by_runs() if line.runs[0].element.heading == 1 else []
        # A first word in an element of its own, such as a maker's link, is still part of the name.
        goes_on = len(runs) > 1 and " " not in runs[0].text and line.text[runs[0].end : runs[1].start] == " "
        if (
            goes_on
            and runs[1].text[0].isalnum()
            and not (context.labels.of(runs[1]) or context.labels.is_label(runs[1]))
        ):
            yield line.fragment(0, runs[1].end)


@operator("retrieve")
def whole_headings(piece: Piece, context: Context) -> Iterator[Fragment]:
    """Each main heading as one text. Where one of its elements has all of the window's title, the rest is a remark."""
    for line in context.lines:
        if line.runs[0].element.heading == line.runs[-1].element.heading == 1:
            runs = line.fragment().by_runs()
            titled = (run for run in runs if " " in run.text and context.echoes_of_title.get(run, 0) > _ALL_OF_TITLE)
            yield next(titled, line.fragment().trimmed())


@operator("retrieve")
def page_title(piece: Piece, context: Context) -> Iterator[Fragment]:
    """The longest part of the window's title, without a byline."""
    for title in context.document.metadata.titles:
        ends = [title.find(f" {word} ") for word in context.knowledge.bylines]
        subject = title[: min((end for end in ends if end > 0), default=None)]
        yield Line(-1, max(title_parts(subject), key=len)).fragment().trimmed()


@operator("retrieve")
def proper_names(piece: Piece, context: Context) -> list[Fragment]:
    return context.document.proper_names


@operator("retrieve")
def short_lines(piece: Piece, context: Context) -> Iterator[Fragment]:
    """The few words that follow a main heading, where a name often stands with no label."""
    for heading in context.lines:
        if 0 < heading.runs[0].element.heading <= 2 or heading is context.headline:
            for line in context.lines[heading.number : heading.number + 4]:
                for run in line.fragment().by_runs()[1 if line is heading else 0 : 12]:
                    yield from [_after_label(run, context)] if len(run.text) <= 80 else []


@operator("retrieve")
def links(piece: Piece, context: Context) -> Iterator[Fragment]:
    return (run for run in context.runs if run.element and run.element.address)


def _phrases_of(fragment: Fragment) -> Iterator[list[Fragment]]:
    """From each word, the phrases that start there, the longest first."""
    words = [word.span() for word in WORD.finditer(fragment.text)]
    for index, (start, _) in enumerate(words):
        yield [fragment.part(start, end) for _, end in reversed(words[index : index + _LONGEST_PHRASE])]


def with_meaning(fragment: Fragment, piece: Piece, context: Context) -> Iterator[Fragment]:
    for phrase in language.phrases(fragment):
        reached = 0
        for starting in _phrases_of(phrase):
            found = next((words for words in starting if context.knowledge.word_with_meaning(piece, words.text)), None)
            if found and found.start >= reached:
                reached = found.end
                yield found


@operator("retrieve")
def meanings(piece: Piece, context: Context) -> Iterator[Fragment]:
    """The words and phrases that have the piece's meaning."""
    return (found for line in context.lines for found in with_meaning(line.fragment(), piece, context))


@operator("retrieve")
def known_values(piece: Piece, context: Context) -> Iterator[Fragment]:
    """Values of the domain ontology that are a whole text, or part of a heading or of what the title repeats."""
    known = context.knowledge.known[piece.name]
    for run in context.runs if known else ():
        if len(run.text) <= 200 and words_of(str(context.reading(piece, run))) in known:
            yield run
        elif run.element and (0 < run.element.heading <= 2 or context.echoes_of_title.get(run, 0) > 0.6):
            for starting in _phrases_of(run):
                yield from [words for words in starting if words_of(words.text) in known][:1]


@operator("retrieve")
def heading_openings(piece: Piece, context: Context) -> Iterator[Fragment]:
    """The first word of each main heading, which in a product's name is its maker."""
    headlines = [line.fragment() for line in context.lines if line.runs[0].element.heading == 1]
    for heading in (*headlines, *(run for run, likeness in context.echoes_of_title.items() if likeness > 0.7)):
        if word := re.match(r"[^\W\d_][\w&-]+(?= )", heading.text):
            yield heading.part(*word.span())
