"""What the sample pages have in common."""

from collections import Counter
from collections.abc import Sequence

from pageseg.mining.wrappers.tree import PageNode, text_feature

_STRUCK = ("<s>", "<strike>", "<del>")
"""One sample with an old price is enough to keep it apart from the new."""


def _headline(page: PageNode) -> str:
    """The longest text of a main heading, since the site's name may be one too."""
    leaves = (leaf for child in page.children if child.tag != "title" for leaf in child.leaves())
    return f" {max((leaf.text for leaf in leaves if leaf.in_headline), key=len, default='').casefold()} "


class Corpus:
    def __init__(self, pages: Sequence[PageNode]) -> None:
        self.pages = len(pages)
        self._support = Counter(feature for page in pages for feature in page.features())
        headlines = {page.page: _headline(page) for page in pages}
        self._headlines = headlines if len(set(headlines.values())) > 1 else {}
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

    def names_the_subject(self, node: PageNode) -> bool:
        """Whether a text of the node is part of its page's own headline, as a maker is of a product's name."""
        headline = self._headlines.get(node.page, "")
        return node.size <= 3 and any(f" {text.casefold()} " in headline for text in node.texts() if text[0].isupper())

    def features(self, node: PageNode) -> frozenset[str]:
        return node.features() & self.vocabulary

    def marks(self, node: PageNode) -> frozenset[str]:
        return node.marks & self.vocabulary

    def is_widespread(self, text: str) -> bool:
        """Whether most pages show the text, wherever they show it."""
        return self._support[text_feature(text)] >= max(2, 0.6 * self.pages)
