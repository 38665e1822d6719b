"""What is data on a single sample, where no other page shows what changes."""

from collections.abc import Sequence
from statistics import mean

from pageseg.mining.wrappers.margins import margins
from pageseg.mining.wrappers.tree import TEXT, PageNode

_SHORTEST_TITLE = 25
_LONGEST_MENU = 4
_LARGEST_ITEM = 20


class LonePage:
    def __init__(self, tree: PageNode, *, has_cards: bool) -> None:
        self._margins = margins(tree)
        self._items: set[PageNode] = set()
        if has_cards:
            self._find_items(tree)

    def is_menu(self, leaves: Sequence[PageNode]) -> bool:
        """Of repeated nodes. In the content, many links are a list, and so are those as long as headlines."""
        texts = [leaf for leaf in leaves if leaf.tag == TEXT]
        if not all("<a>" in leaf.marks for leaf in texts):
            return False
        if not texts or texts[0] in self._margins:
            return True
        if len(texts) > _LONGEST_MENU:
            return False
        return mean(len(leaf.text) for leaf in texts) < _SHORTEST_TITLE and all(leaf.shape != "price" for leaf in texts)

    def is_item(self, node: PageNode) -> bool:
        """Whether it is a record with a build of its own, such as a featured product above the list."""
        return node in self._items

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
