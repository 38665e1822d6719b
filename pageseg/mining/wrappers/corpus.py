"""What the sample pages have in common."""

from collections import Counter
from collections.abc import Sequence

from pageseg.mining.wrappers.tree import PageNode, text_feature


class Corpus:
    def __init__(self, pages: Sequence[PageNode]) -> None:
        self.pages = len(pages)
        self._support = Counter(feature for page in pages for feature in page.features())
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
                else support >= min(2, self.pages)
            )
        )
        """The features that belong to the template. Those of one page alone would keep peers apart."""

    def features(self, node: PageNode) -> frozenset[str]:
        return node.features() & self.vocabulary

    def marks(self, node: PageNode) -> frozenset[str]:
        return node.marks & self.vocabulary

    def is_widespread(self, text: str) -> bool:
        """Whether most pages show the text, wherever they show it."""
        return self._support[text_feature(text)] >= max(2, 0.6 * self.pages)
