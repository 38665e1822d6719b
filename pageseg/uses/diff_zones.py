"""Where a line stands for a reader: in the content, beside it, or in a part that is filled anew on each visit.

Three witnesses are heard, since each of them errs: the block's label, the markup, and the main text.
"""

import re
from enum import Enum, auto
from functools import cached_property

from pageseg.default_labels import default_label
from pageseg.dom.cues import LONGEST_NAME, declared_label
from pageseg.dom.elements import name_words
from pageseg.layout import Node
from pageseg.mining.main_text.content import main_content
from pageseg.mining.outline import outline_of_layout
from pageseg.uses.diff_banners import banner_nodes
from pageseg.uses.diff_lines import Line, Version
from pageseg.uses.diff_phrases import ADVERT_LABEL, ADVERT_LEAD, SUGGESTION_HEADING

_ROTATING_NAME = re.compile(
    r"\b(?:related(?! ?link\b)\w*|recommend(?:ed|ations?)|recs|recirc\w*|trending|outbrain|taboola|upsells?"
    r"|cross ?sells?|also (?:like|bought|viewed)|most (?:read|popular|viewed)|dfp|gpt|mpu|adv|sponsors?|promo banner"
    r"|ad ?(?:box|wrap\w*|container|banner|space|zone)|googleads?|werbung|anzeige|publici[dt]\w+|reklama?)\b"
)
_DESCRIBING_NAME = re.compile(r"\b(?:no|has|with|without|tag|category|price|tiers?)\b")
# On a site of classified ads, the ad is the content.
_CLASSIFIED_NAME = re.compile(r"\bad(?:vert)? (?:prices?|details?|description|info|attributes|params|specs)\b")
# A generated name such as `box-4ad3f` or `yAd2NXLTr` has words by chance.
_HASH = re.compile(
    r"(?<![^\W_])(?:[\da-f]{8}(?:-[\da-f]{4,}){4}|(?=[a-f]*\d)[\da-f]{5,}|(?=[^\W_]*[A-Z]{2})[^\W_]*\d[a-zA-Z][^\W_]*)"
    r"(?![^\W_])"
)
_FRAME = frozenset({"header", "nav", "footer"})
_BESIDE = _FRAME | {"aside", "form", "comments"}
_ADVERT_LINES, _ADVERT_WORDS = 8, 60
_UNLINKED_ADVERT_LINES, _BANNER_WORDS = 3, 25
_HEADING_WORDS = 8
_SUGGESTION_WORDS = 80
"""For each link."""


class Zone(Enum):
    CONTENT = auto()
    BESIDE = auto()
    """A price or a stock state still counts here, since a product's box is often taken for a sidebar or a form."""
    FRAME = auto()
    """What the markup calls the site's header, menu or footer."""
    ROTATING = auto()
    """Adverts and recommendations."""


class Zones:
    def __init__(self, version: Version) -> None:
        self.version, self._nodes = version, version.layout.nodes

    def of(self, line: Line) -> tuple[Zone, str | None]:
        """With the label by which the line is weighed there."""
        role, declared = default_label(line.unit.role), self._declared[line.nodes[0]]
        if declared == "ad" or line in self._announced or line in self._banners:
            return Zone.ROTATING, "ad"
        if role in ("ad", "footer") and line.item and declared != "article" and self.is_main_text(line):
            return Zone.BESIDE, role
        if self.is_main_text(line):
            return Zone.CONTENT, "article"
        if role == "ad":
            return Zone.ROTATING if line.target else Zone.BESIDE, role
        if declared in _BESIDE:
            return Zone.FRAME if declared in _FRAME else Zone.BESIDE, declared
        if role in _BESIDE and declared != "article" and not self._is_amid_main_text(line):
            return Zone.BESIDE, role
        return Zone.CONTENT, "section"

    def is_main_text(self, line: Line) -> bool:
        return not self._main_nodes.isdisjoint(line.nodes)

    def is_above_content(self, line: Line) -> bool:
        return self.version.place[line] < self._main_span.start

    def _is_amid_main_text(self, line: Line) -> bool:
        return self.version.place[line] in self._main_span

    @cached_property
    def _main_nodes(self) -> set[int]:
        outline = outline_of_layout(self.version.layout)
        return {node for chunk in main_content(outline) for node in outline.chunks[chunk].nodes}

    @cached_property
    def _main_span(self) -> range:
        places = [place for place, line in enumerate(self.version.lines) if self.is_main_text(line)]
        return range(places[0], places[-1] + 1) if places else range(0)

    @cached_property
    def _words_before(self) -> list[int]:
        """Those of the main text, for each place."""
        sums = [0]
        for line in self.version.lines:
            sums.append(sums[-1] + len(line.words) * self.is_main_text(line))
        return sums

    def _is_the_page(self, span: range) -> bool:
        """A wrapper's name often tells of a part, and a page may be about what is trending."""
        return 2 * (self._words_before[span.stop] - self._words_before[span.start]) > self._words_before[-1] > 0

    @cached_property
    def _declared(self) -> list[str | None]:
        """For each node, what the markup around it says."""
        found: list[str | None] = [None] * (len(self._nodes) + 1)
        for index, node in enumerate(self._nodes):
            outer = found[index] = found[node.parent]
            if node.is_text or outer == "ad":
                continue
            own = _declared_by(node)
            if own == "article":
                found[index] = own if outer is None or node.tag == "MAIN" else outer
            # An article has a header and a footer of its own.
            elif own and not (outer == "article" and own in ("header", "footer")):
                span = self.version.span(index)
                is_content = self._is_the_page(span) or (own == "header" and self._has_headline(span))
                found[index] = outer if is_content else own
        return found

    def _has_headline(self, span: range) -> bool:
        lines = self.version.lines[span.start : span.stop]
        return any(line.is_heading and not line.is_linked and self.is_main_text(line) for line in lines)

    @cached_property
    def _announced(self) -> set[Line]:
        """The lines of the boxes that say "Advertisement" or "You may also like"."""
        found: set[Line] = set()
        for place, line in enumerate(self.version.lines):
            if len(line.words) <= _ADVERT_WORDS and ADVERT_LEAD.match(line.text):
                found.add(line)
            if line in found or not 0 < len(line.words) <= _HEADING_WORDS or line.holder < 0:
                continue
            if ADVERT_LABEL.fullmatch(line.text) and not line.is_linked:
                found.update(self._advert_at(line, place))
            elif SUGGESTION_HEADING.search(line.text) and self._nodes[line.holder].tag not in ("H1", "LI", "TD", "A"):
                found.update(self._suggestions_after(line, place))
        return found

    def _box_around(self, line: Line) -> range:
        element = line.holder
        while len(self.version.span(element)) < 2 and self._nodes[element].parent >= 0:
            element = self._nodes[element].parent
        return self.version.span(element)

    def _advert_at(self, label: Line, place: int) -> list[Line]:
        """An empty slot's label stands among the content, which it must not take along."""
        span = self._box_around(label)
        if len(span) > _ADVERT_LINES or place not in (span.start, span.stop - 1):
            return [label]
        lines = self.version.lines[span.start : span.stop]
        is_advert = len(lines) <= _UNLINKED_ADVERT_LINES or any(line.addresses for line in lines)
        return lines if is_advert and sum(len(line.words) for line in lines) <= _ADVERT_WORDS else [label]

    @cached_property
    def _banners(self) -> set[Line]:
        """The lines of the small boxes around what looks like an advert, and does not say so."""
        found: set[Line] = set()
        banners = banner_nodes(self.version.layout)
        for line in (line for line in self.version.lines if not banners.isdisjoint(line.nodes)):
            span = self._box_around(line) if line.holder >= 0 and not line.text else range(0)
            box = self.version.lines[span.start : span.stop] if len(span) <= _UNLINKED_ADVERT_LINES else []
            for lines in ([line], box):
                if sum(len(each.words) for each in lines) <= _BANNER_WORDS:
                    found.update(lines)
        return found

    def _suggestions_after(self, heading: Line, place: int) -> list[Line]:
        span = self._box_around(heading)
        if place != span.start:
            # The heading has no box of its own, so it rules the next element alone.
            span = self._element_after(place, span)
        lines = self.version.lines[span.start : span.stop]
        links = {line.target for line in lines if line.is_linked}
        is_list = len(links) > 1 and sum(len(line.words) for line in lines) <= _SUGGESTION_WORDS * len(links)
        return [heading, *lines] if is_list and not self._is_the_page(span) else []

    def _element_after(self, place: int, within: range) -> range:
        if place + 1 not in within:
            return range(0)
        element, span = self.version.lines[place + 1].nodes[0], range(0)
        while element >= 0 and self.version.span(element).start > place:
            span, element = self.version.span(element), self._nodes[element].parent
        return span


def names_of(node: Node) -> list[str]:
    """Its id and classes, each as words with spaces between."""
    names = f"{node.attributes.get('id', '')} {node.attributes.get('class', '')}"[:LONGEST_NAME]
    return [" ".join(name_words(_HASH.sub("", name))) for name in names.split()]


def _declared_by(node: Node) -> str | None:
    names = [name for name in names_of(node) if not _CLASSIFIED_NAME.search(name)]
    label = declared_label(
        node.tag, {**node.attributes, "id": "", "class": " ".join(n.replace(" ", "-") for n in names)}
    )
    is_rotating = any(_ROTATING_NAME.search(name) and not _DESCRIBING_NAME.search(name) for name in names)
    return "ad" if is_rotating and node.tag not in ("MAIN", "BODY", "HTML") else label
