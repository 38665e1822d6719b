"""The evidence that counts for every piece: its label, its markup, its type, the page's data and its surroundings."""

import re
from collections.abc import Iterator

from pageseg.dom.struck import names_old_price
from pageseg.mining.acquisition.candidate import Evidence
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.cues import FUNCTION_WORDS, Verdict
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.acquisition.operators.retrieve import retrievers_of
from pageseg.mining.acquisition.phrase_sets import stems
from pageseg.mining.acquisition.stated_values import comparable
from pageseg.mining.acquisition.text import Element, Fragment
from pageseg.mining.acquisition.value_spans import has_spans, price_spans
from pageseg.mining.acquisition.values import Normalised, words_of

_LABEL_WEIGHTS = {Verdict.CUE: 5.0, Verdict.QUALIFIED: 4.0, Verdict.WEAK: 2.6, Verdict.AGAINST: -4.0}
_SENTENCE = 160
_LONGEST_LIST = 3
_SINCE_FIGURE = re.compile(r"\d(?![\d ]{0,3}[^\W\d]{3})|%|[|•·]|[.!] (?=[A-Z])")
# After a plus sign, "shipping" is another sum.
_ATTACHED = re.compile(r"[\s*/]{0,4}\w.{0,24}")
_TIMES = re.compile(r"(?:[2-9]|\d\d) ?[x×](?: \w\w)? ?$")
_ROLE = re.compile(r"\s?\(([^)]{2,30})\)")


class Weigher:
    def __init__(self, piece: Piece, context: Context) -> None:
        self._piece = piece
        self._context = context
        self._cues = context.knowledge.cues[piece.name]
        self._stated = context.stated[piece.name]

    def evidence(self, fragment: Fragment, normalised: Normalised) -> Iterator[Evidence]:
        piece = self._piece
        is_bare = piece.type == "price" and fragment.runs and not price_spans(fragment.text)
        if not piece.cues and not piece.prefer and (piece.pattern or piece.require or piece.retrieve or piece.choices):
            yield Evidence("type", 3.5)  # The ontology offers nothing else to go by.
        elif piece.choices:
            yield Evidence("type", 1.5)
        elif is_bare:
            yield Evidence("no_currency", -1.5)
        elif piece.meaning or piece.is_numeric() or piece.format in ("isbn", "date"):
            yield Evidence("type", 1.0)
        elif piece.pattern and "pattern_matches" in retrievers_of(piece):
            yield Evidence("type", 1.75)
        if stated := self._stated.get(comparable(normalised)) or self._stated.get(fragment):
            yield Evidence("metadata", stated.weight, stated.detail)
        if fragment.element is None:
            return
        if piece.format == "currency" and fragment.line.text != fragment.text and price_spans(fragment.line.text):
            yield Evidence("aside", -0.25 * bool(self._context.regions[fragment.line.number]))
            return  # The price in which it stands is weighed instead.
        labelled = list(self._label(fragment, is_stated=bool(stated and piece.stated_as)))
        yield from labelled
        yield from self._markup(fragment)
        if all(item.weight > _LABEL_WEIGHTS[Verdict.AGAINST] for item in labelled):
            yield from self._words_around(fragment)

    def _words_around(self, fragment: Fragment) -> Iterator[Evidence]:
        line, piece = fragment.line.text, self._piece
        if piece.choices:
            around = line[max(0, fragment.start - 40) : fragment.end + 40]
            yield Evidence("other_words", -3.5 * self._cues.is_opposed(around), around[:60])
        elif piece.type == "price":
            before = self._words_before(fragment)
            is_instalment = bool(_TIMES.search(line, max(0, fragment.start - 10), fragment.start))
            yield Evidence("other_words", -3.5 * (is_instalment or self._cues.is_opposed(before)), before[-60:].strip())
        elif piece.type == "number" and self._context.labels.of(fragment) is None:
            around = line[fragment.runs[0].start : fragment.runs[-1].end]
            yield Evidence("other_words", -2.5 * self._cues.is_opposed(around[:_SENTENCE]), around[:60])
        if self._cues.against_after and (after := _ATTACHED.match(line, fragment.end)):
            yield Evidence("other_words", -3.5 * self._cues.against_after.open(stems(after[0])), after[0].strip())

    def _words_before(self, fragment: Fragment) -> str:
        """Back to the last figure or, where it opens its line, the caption with which it shares an element."""
        line = fragment.line
        if fragment.start or fragment.element is None:
            return _SINCE_FIGURE.split(line.text[max(0, fragment.start - 70) : fragment.start])[-1]
        box = next((each for each in fragment.element.outwards(4) if each.line_count > 1), None)
        if box is None or box.line_count != 2 or box.first_line == line.number:
            return ""
        caption = self._context.lines[box.first_line]
        is_caption = len(caption.text) <= 40 and not caption.runs[0].element.heading
        return caption.text if is_caption and not _SINCE_FIGURE.search(caption.text) else ""

    def _label(self, fragment: Fragment, *, is_stated: bool) -> Iterator[Evidence]:
        label = self._context.labels.of(fragment)
        after = fragment.line.text[fragment.end : fragment.end + 40]
        if role := _ROLE.match(after):
            verdict = self._cues.judge_label(role[1])
            if verdict is Verdict.AGAINST:
                yield Evidence("other_label", -3.5 if stems(role[1]) in self._cues.against_after else -1.0, role[1])
            elif verdict is Verdict.CUE and label is None:
                yield Evidence("cue", 4.0, role[1])
        if label is None:
            return
        verdict = self._cues.judge_label(label.text)
        if verdict is Verdict.UNRELATED:
            all_cues = self._context.knowledge.cues.values()
            is_another_piece = any(cues.judge_label(label.text) is Verdict.CUE for cues in all_cues)
            # A date or a figure may share the line of another piece: "Publisher: Knopf (May 2010)".
            is_tail = has_spans(self._piece) and fragment.start > label.values[0].start
            yield Evidence("other_label", 0.0 if is_tail else -3.0 if is_another_piece else -1.0, label.text)
            return
        if verdict is Verdict.WEAK and is_stated:
            return  # Its key has said more exactly what it is.
        weight = _LABEL_WEIGHTS[verdict]
        if weight > 0 and self._piece.type == "price" and self._piece.stated_as:
            weight *= 0.6  # Its sign has said as much, and other things' prices have labels too.
        value = next(value for value in label.values if value.line is fragment.line)
        gap = len(words_of(fragment.line.text[value.start : fragment.start]))
        if weight > 0 and not label.is_set_off:
            # "Brand New" and "Author Biography" read as a label with its value, too.
            is_compound = fragment.text[0].isalpha() and self._piece.format != "date"
            is_compound = is_compound and words_of(label.text)[-1] not in FUNCTION_WORDS
            weight *= 0.35 if is_compound else 0.85 if label.source.start == 0 else 0.7
        if weight > 0 and self._piece.most == 1 and len(label.values) > _LONGEST_LIST:
            weight = -1.0  # It heads a menu, such as one of all the brands.
        if weight > 0 and gap and self._piece.most == 1:
            weight *= 0.85 if gap <= 4 else 0.4
        yield Evidence("cue" if weight > 0 else "other_label", weight, label.text)

    def _markup(self, fragment: Fragment) -> Iterator[Evidence]:
        verdict, named = self._cues.judge_elements(fragment.element)
        if named and self._cues.is_property(named.property):
            yield Evidence("markup", 3.5, named.property)
        elif named and verdict is Verdict.CUE:
            yield Evidence("markup", 2.2, " ".join(named.names))
        elif named:
            yield Evidence("other_markup", -2.0, " ".join(named.names))
        element = fragment.element
        yield Evidence("struck_out", -5.0 * bool(element and element.struck))
        if self._piece.type == "price" and verdict is not Verdict.AGAINST and element and _is_old_price(element):
            yield Evidence("other_markup", -3.0, " ".join(element.names))
        yield Evidence("hidden", -0.8 * bool(element and element.hidden))
        if region := self._context.regions[fragment.line.number]:
            yield Evidence("aside", -3.0 if self._piece.cues else -0.25, region)
        is_in_sentence = len(fragment.line.text) > _SENTENCE and fragment.runs[0].end - fragment.runs[0].start > max(
            _SENTENCE / 2, 2 * len(fragment.text)
        )
        if is_in_sentence and self._piece.cues and not (element and element.heading):
            yield Evidence("in_prose", -1.5)


def _is_old_price(element: Element) -> bool:
    around = (each.attributes.get("class") for each in element.outwards(3) if each.line_count <= 1)
    return any(map(names_old_price, filter(None, around)))
