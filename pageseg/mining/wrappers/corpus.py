"""What the sample pages have in common."""

from collections import Counter
from collections.abc import Sequence
from copy import copy

from pageseg.dom.elements import STRUCK
from pageseg.mining.phrases import title_parts
from pageseg.mining.wrappers.tree import PageNode, naming_marks, text_feature

_STRUCK = frozenset(f"<{tag}>" for tag in STRUCK)
"""One sample with an old price is enough to keep it apart from the new."""


def _title(page: PageNode) -> str:
    return " ".join(text for child in page.children if child.tag == "title" for text in child.texts()).casefold()


def _headlines(pages: Sequence[PageNode]) -> dict[int, str]:
    """What each page is about: its longest main heading, since the site's name may be one too.

    Where those do not differ, it is what the window's title has and the other pages' titles lack.
    """
    headings = {}
    for page in pages:
        leaves = (leaf for child in page.children if child.tag != "title" for leaf in child.leaves())
        headings[page.page] = max((leaf.text for leaf in leaves if leaf.in_headline), key=len, default="").casefold()
    if len(set(headings.values())) > 1:
        return headings
    parts = {page.page: title_parts(_title(page), at_colons=True) for page in pages}
    shared = set.intersection(*map(set, parts.values()))
    return {page: " ".join(part for part in own if part not in shared) for page, own in parts.items()}


class Corpus:
    def __init__(self, pages: Sequence[PageNode]) -> None:
        self.pages = len(pages)
        self._support = Counter(feature for page in pages for feature in page.features())
        self.ranks = {page.page: rank for rank, page in enumerate(pages)}
        self._headlines = _headlines(pages)
        self._titles = {page.page: _title(page) for page in pages}
        announced = Counter(
            text_feature(lead.text)
            for page in pages
            for leaf in page.leaves()
            if (lead := leaf.lead()) and lead.announced
        )
        self.vocabulary = frozenset(
            feature
            for feature, support in self._support.items()
            if (
                announced[feature] > 1 or (self.pages > 1 and support >= max(2, 0.8 * self.pages))
                if feature[0] == "="
                else support >= min(2, self.pages) or feature in _STRUCK
            )
        )
        """The features that belong to the template. Those of one page alone would keep peers apart."""

    def of_cards(self, cards: Sequence[PageNode]) -> "Corpus":
        """The same pages, where the template is what cards share. A name that each card has for itself is none."""
        support = Counter(feature for card in cards for feature in card.features())
        shared = {name for name, count in support.items() if count > (0.8 * len(cards) if name[0] == "=" else 1)}
        nodes = list(cards)
        for node in nodes:
            nodes += node.children
        # One card may be alone in having a badge.
        rare = {name for node in nodes if shared.isdisjoint(naming_marks(node.marks)) for name in node.marks} - shared
        labels = {text_feature(node.text) for node in nodes if node.announced} & self.vocabulary
        own = copy(self)
        own.vocabulary = frozenset(shared | labels | _STRUCK | (rare if len(rare) < len(cards) else set()))
        return own

    def names_the_subject(self, node: PageNode) -> bool:
        """Whether a text of the node is part of its page's own headline, as a maker is of a product's name."""
        headline = f" {self._headlines[node.page]} "
        return node.size <= 3 and any(f" {text.casefold()} " in headline for text in node.texts() if text[0].isupper())

    def is_in_title(self, leaf: PageNode) -> bool:
        return leaf.text.casefold() in f"{self._titles[leaf.page]} {self._headlines[leaf.page]}"

    def features(self, node: PageNode) -> frozenset[str]:
        return node.features() & self.vocabulary

    def marks(self, node: PageNode) -> frozenset[str]:
        return node.marks & self.vocabulary

    def is_everywhere(self, text: str) -> bool:
        return self._support[text_feature(text)] == self.pages

    def is_widespread(self, text: str) -> bool:
        """Whether most pages show the text, wherever they show it."""
        return self._support[text_feature(text)] >= max(2, 0.6 * self.pages)
