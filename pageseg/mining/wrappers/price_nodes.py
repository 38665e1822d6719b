"""Prices lifted out of the elements around them, so that an item on sale is built like any other.

`<p><del>$6</del> <ins>$5</ins></p>` and `<div><b>$5</b></div>` both become a `PRICE` that holds `$5`. After the first
comes an `OLD_PRICE`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pageseg.dom.elements import HEADINGS
from pageseg.mining.wrappers.name_choice import is_for_screen_readers, telling_words
from pageseg.mining.wrappers.page_node import NO_MARKS, OLD_PRICE, PRICE, STRUCK_MARK, TEXT, PageNode
from pageseg.mining.wrappers.price_roles import Showing, Written, are_named_price, find_roles, mark_says, written_price
from pageseg.mining.wrappers.price_words import REDUCTION, Says, label_says
from pageseg.mining.wrappers.split_prices import APART, Piece, join_split_prices

_DIGIT = re.compile(r"\d")
_LARGEST_BOX = 16
_SENTENCE = 60
_FIXED = HEADINGS | {"title", "dl", "dt", "dd", "button", "select", "option", "tbody", "thead", "tfoot"}
"""Like the parts of a table, they stay around a price."""


def lift_prices(root: PageNode, pieces: Sequence[Piece]) -> None:
    absorbed = join_split_prices(pieces)
    _Lifter(root, absorbed, [piece for piece in pieces if piece.leaf not in absorbed]).lift(root)


class _Lifter:
    def __init__(self, root: PageNode, absorbed: set[PageNode], pieces: list[Piece]) -> None:
        self._absorbed = absorbed
        self._prices: dict[PageNode, Written] = {}
        self._holders: set[PageNode] = set()
        self._survey(root)
        self._labels: dict[PageNode, PageNode] = {}
        for before, piece in pairwise(piece for piece in pieces if piece.leaf) if self._prices else ():
            if piece.leaf in self._prices and before.leaf and piece.leaf and label_says(before.text):
                is_near = piece.nearness != APART and (not piece.leaf.starts_line or _is_unseen(before.leaf))
                if is_near or before.text.endswith(":"):
                    self._labels[piece.leaf] = before.leaf

    def _survey(self, node: PageNode) -> bool:
        """Finds the prices, and takes out the leaves that have gone into one. True if the node has changed."""
        changed = False
        for child in node.children:
            if child.children:
                changed |= self._survey(child)
            elif child in self._absorbed:
                child.size, changed = 0, True
            elif child.tag == TEXT and _DIGIT.search(child.text) and (written := _price_of(child, node)):
                self._prices[child] = written
            if child in self._holders or child in self._prices:
                self._holders.add(node)
        if changed:
            node.set_children([child for child in node.children if child.size])
        return changed

    def lift(self, node: PageNode) -> None:
        if node not in self._holders:
            return
        children: list[PageNode] = []
        is_prose = any(len(child.text) > _SENTENCE and child.tag == TEXT for child in node.children)
        around = node.marks if node.size <= 3 else NO_MARKS
        for in_box, members in groupby(node.children, lambda child: self._is_of_box(child, False, is_prose)):
            run = list(members)
            if in_box and (lifted := self._lifted(run, around)) is not None:
                children += lifted
                continue
            for child in run:
                self.lift(child)
            children += run
        node.set_children(children)

    def _is_of_box(self, node: PageNode, is_named: bool, is_prose: bool = False) -> bool:
        """Whether it holds only prices and what goes with them, or lies in an element that is named for a price."""
        if not node.children:
            if node.announced and not _is_unseen(node):
                return is_named and label_says(node.text) is not None
            is_filler = node.tag != TEXT or _is_unseen(node) or label_says(node.text) or REDUCTION.fullmatch(node.text)
            return bool(is_named or is_filler or node in self._prices) and (not is_prose or are_named_price(node.marks))
        if node.size > _LARGEST_BOX or node.tag in _FIXED or node.role:
            return False
        is_named = is_named or (node in self._holders and are_named_price(node.marks))
        return (is_named or node.tag != "li") and all(self._is_of_box(child, is_named) for child in node.children)

    def _showings(self, nodes: list[PageNode], around: frozenset[str]) -> Iterator[Showing]:
        for node in nodes:
            if node in self._holders:
                yield from self._showings(node.children, around | node.marks)
            elif node in self._prices:
                label = self._labels.get(node)
                yield Showing(node, self._prices[node], around | node.marks, label_says(label.text) if label else None)

    def _lifted(self, run: list[PageNode], around: frozenset[str]) -> list[PageNode] | None:
        """The run with its prices before what else it holds. None where it is no box of one item's prices."""
        showings = list(self._showings(run, around))
        if not showings or len(showings) > _LARGEST_BOX:
            return None
        holding = [index for index, node in enumerate(run) if node in self._holders or node in self._prices]
        current, former, are_peers = find_roles(showings, share_a_box=len(holding) == 1)
        if are_peers:
            return None
        starts_line = run[holding[0]].starts_line
        gone = {showing.leaf for showing in current + former}
        gone.update(self._labels[leaf] for leaf in tuple(gone) if leaf in self._labels)
        kept_labels = {self._labels.get(showing.leaf) for showing in showings}
        for node in run[holding[0] : holding[-1] + 1]:
            gone.update(leaf for leaf in node.leaves() if _is_bare_label(leaf) and leaf not in kept_labels)
        lifted = []
        if current:
            lifted.append(_element(PRICE, current[0].leaf, NO_MARKS if former else _own_names(current[0], around)))
        if former and (former[0].written.amount or not current):
            lifted.append(_element(OLD_PRICE, former[0].leaf, NO_MARKS))
        if not lifted:
            return run
        lifted[0].starts_line = starts_line
        return [*_without(run[: holding[0]], gone), *lifted, *_without(run[holding[0] :], gone)]


def _price_of(leaf: PageNode, parent: PageNode) -> Written | None:
    if parent.tag == "title":
        return None
    marks = leaf.marks | parent.marks if parent.marks and parent.size <= 2 else leaf.marks
    is_expected = bool(marks) and (STRUCK_MARK in marks or is_for_screen_readers(marks))
    written = written_price(leaf.text, is_expected=is_expected)
    if written is None and marks and leaf.text[0].isdecimal() and " " not in leaf.text and are_named_price(marks):
        return written_price(leaf.text, is_expected=True)
    return written


def _is_unseen(leaf: PageNode) -> bool:
    return is_for_screen_readers(leaf.marks)


def _is_bare_label(leaf: PageNode) -> bool:
    """One whose price the page leaves empty, or one for screen readers. A badge such as `Sale` is data."""
    if leaf.tag != TEXT or _DIGIT.search(leaf.text):
        return False
    return _is_unseen(leaf) or label_says(leaf.text) in (Says.USUAL, Says.FORMER)


def _own_names(showing: Showing, around: frozenset[str]) -> frozenset[str]:
    """Where nothing calls it a price, names such as `salary` tell it from other sums."""
    names = showing.names - around
    return (
        NO_MARKS
        if any(map(mark_says, names))
        else frozenset(name for name in names if name[0] != "<" and telling_words(name))
    )


def _element(tag: str, leaf: PageNode, marks: frozenset[str]) -> PageNode:
    element = PageNode(tag, marks, leaf.source.parent or leaf.source, leaf.page)
    element.set_children([leaf])
    leaf.marks, leaf.starts_line = frozenset([STRUCK_MARK]) if tag == OLD_PRICE else NO_MARKS, False
    return element


def _without(nodes: list[PageNode], gone: set[PageNode]) -> list[PageNode]:
    for node in nodes:
        if node.children:
            node.set_children(_without(node.children, gone))
    return [node for node in nodes if node.size and node not in gone]
