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
_ITEM_TAGS = frozenset({"li", "article"})


class LonePage:
    def __init__(self, tree: PageNode, kinds: Sequence[CardKind]) -> None:
        self._margins = margins(tree)
        self._items: set[PageNode] = set()
        self._find_items(tree)
        if not kinds and sum("~price" in item.features() for item in self._items) < FEWEST_CARDS:
            self._items.clear()
        self._widen_items(tree)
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
        """Blocks with a class of their siblings or those of cards are records, however much their builds differ."""
        blocks = [node for node in parent.children if node.children and node not in self._margins]
        counts = Counter(sign for node in blocks for sign in _signs(node))
        for node in blocks:
            is_framed = any(kind.names and kind.frame <= frame_of(node) for kind in kinds)
            if 1 < node.size <= _LARGEST_PEER and (is_framed or any(counts[sign] > 2 for sign in _signs(node))):
                self._items.add(node)
            else:
                self._find_peers(node, kinds)

    def _widen_items(self, node: PageNode) -> int:
        """A block with one item in it tells more of that item. Gives the number of items that the node holds."""
        if node in self._items:
            return 1
        count = sum(map(self._widen_items, node.children))
        if count == 1 and node.size <= _LARGEST_PEER:
            leaves = node.leaves()
            if not any(leaf.in_headline or leaf in self._margins for leaf in leaves):
                self._items.add(node)
        return count

    def _find_items(self, node: PageNode) -> bool:
        """Each is the smallest block with a price and a name, or with a headline that is a link."""
        if node in self._margins or not node.children:
            return False
        if sum(map(self._find_items, node.children)):
            return True
        if node.size <= _LARGEST_ITEM and _is_item(node):
            self._items.add(node)
        return node in self._items


def _signs(node: PageNode) -> list[tuple[str, str]]:
    """What it may share with its peers. The items of a list need no class."""
    return [(node.tag, name) for name in naming_marks(node.marks) | ({""} if node.tag in _ITEM_TAGS else set())]


def _is_item(node: PageNode) -> bool:
    texts = [leaf for leaf in node.leaves() if leaf.tag == TEXT]
    names = [leaf for leaf in texts if leaf.shape == "text"]
    if names and any(leaf.shape == "price" for leaf in texts):
        return True
    links = names if node.tag == "a" else [leaf for leaf in names if "<a>" in leaf.marks]
    return bool(links) and len(links) == len(names) and any(len(leaf.text) >= _SHORTEST_TITLE for leaf in links)
