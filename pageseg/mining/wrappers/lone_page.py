"""What is data on a single sample, where no other page shows what changes."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean

from pageseg.mining.wrappers.card_families import FEWEST_CARDS
from pageseg.mining.wrappers.cards import CardKind, frame_of
from pageseg.mining.wrappers.margins import margins
from pageseg.mining.wrappers.page_node import TEXT, PageNode, naming_marks

_SHORTEST_TITLE = 25
_LONGEST_MENU = 4
_LARGEST_ITEM = 20
_LARGEST_PEER = 60


class LonePage:
    def __init__(self, tree: PageNode, kinds: Sequence[CardKind]) -> None:
        self._margins = margins(tree)
        self._items: set[PageNode] = set()
        self._find_items(tree)
        if not kinds and sum("~price" in item.features() for item in self._items) < FEWEST_CARDS:
            self._items.clear()
        self._find_peers(tree, kinds)
        self._of_items = {leaf for item in self._items for leaf in item.leaves()}

    def is_menu(self, leaves: Sequence[PageNode]) -> bool:
        """Of repeated nodes. In the content, many links are a list, and so are those as long as headlines."""
        texts = [leaf for leaf in leaves if leaf.tag == TEXT]
        if not all("<a>" in leaf.marks and leaf not in self._of_items for leaf in texts):
            return False
        if not texts or texts[0] in self._margins:
            return True
        if len(texts) > _LONGEST_MENU:
            return False
        return mean(len(leaf.text) for leaf in texts) < _SHORTEST_TITLE and all(leaf.shape != "price" for leaf in texts)

    def is_item(self, node: PageNode) -> bool:
        """Whether it is a record with a build of its own, such as a featured product above the list."""
        return node in self._items

    def holds_item(self, node: PageNode) -> bool:
        return node in self._items or any(map(self.holds_item, node.children))

    def _find_peers(self, parent: PageNode, kinds: Sequence[CardKind]) -> None:
        """Blocks with the classes of their siblings or of cards are records, however much their builds differ."""
        blocks = [node for node in parent.children if node.children and node not in self._margins]
        counts = Counter((node.tag, node.marks) for node in blocks if naming_marks(node.marks))
        for node in blocks:
            is_framed = any(kind.names and kind.frame <= frame_of(node) for kind in kinds)
            if 1 < node.size <= _LARGEST_PEER and (is_framed or counts[node.tag, node.marks] > 2):
                self._items.add(node)
            else:
                self._find_peers(node, kinds)

    def _find_items(self, node: PageNode) -> bool:
        """Each is the smallest block with a price and a name, or with a headline that is a link."""
        if node in self._margins or not node.children:
            return False
        if sum(map(self._find_items, node.children)):
            return True
        if node.size <= _LARGEST_ITEM and _is_item(node):
            self._items.add(node)
        return node in self._items


def _is_item(node: PageNode) -> bool:
    texts = [leaf for leaf in node.leaves() if leaf.tag == TEXT]
    names = [leaf for leaf in texts if leaf.shape == "text"]
    if names and any(leaf.shape == "price" for leaf in texts):
        return True
    links = names if node.tag == "a" else [leaf for leaf in names if "<a>" in leaf.marks]
    return bool(links) and len(links) == len(names) and any(len(leaf.text) >= _SHORTEST_TITLE for leaf in links)
