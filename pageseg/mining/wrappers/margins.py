"""The parts of a page that surround its content: header, menus, filters, side columns and footer."""

from pageseg.dom.elements import name_words
from pageseg.mining.wrappers.tree import TEXT, PageNode

_TAGS = frozenset({"nav", "footer", "aside", "title", "select", "dialog"})
_ROLES = frozenset({"navigation", "banner", "contentinfo", "complementary", "dialog", "menu"})
_WORDS = frozenset(
    {"nav", "navbar", "navigation", "menu", "megamenu", "footer", "sidebar", "breadcrumb", "breadcrumbs", "facet",
     "facets", "filter", "filters", "cookie", "modal", "drawer"}
)  # fmt: skip


def margins(tree: PageNode) -> set[PageNode]:
    """Every node that is, or lies in, a margin."""
    nodes = [tree]
    for node in nodes:
        nodes += node.children
    sizes: dict[PageNode, int] = {}
    for node in reversed(nodes):
        sizes[node] = sum(sizes[child] for child in node.children) or node.tag == TEXT
    found: set[PageNode] = set()
    in_content: set[PageNode] = set()
    for node in nodes:
        if node in found or (node.children and _is_margin(node, node in in_content, sizes[node] / (sizes[tree] or 1))):
            found.update(node.children, (node,))
        elif node in in_content or node.tag in ("main", "article", "section", "li"):
            in_content.update(node.children)
    return found


def _is_margin(node: PageNode, in_content: bool, share: float) -> bool:
    if node.tag in _TAGS or (node.tag == "header" and not in_content):
        return True
    if node.source.is_element_node and node.source.attrs.get("role") in _ROLES:
        return True
    # The box around a whole page may be called `with-sidebar`.
    is_named = any(not _WORDS.isdisjoint(name_words(mark)[-1:]) for mark in node.marks if mark[0] in "#.")
    return is_named and share < 0.5 and not node.source.css_first("h1, main")
