"""A price that a page spreads over several elements, such as `<sup>$</sup>47<sup>04</sup>`, as one piece of text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import HEADINGS
from pageseg.mining.values import PRICE, is_price
from pageseg.mining.values.price_parts import joint, names_cents
from pageseg.mining.wrappers.name_choice import is_for_screen_readers
from pageseg.mining.wrappers.page_node import STRUCK_MARK, PageNode

APART = -1
_MOST_PIECES = 5
_LONGEST_PIECE = 30
_DIGIT = re.compile(r"\d")
_RANGE = re.compile(r"(.+) (?:[-–—~]|to|bis|à) (.+)")
_POINTS, _DASHES = (".", ","), ("-", "–", "—", "~")


BORDERS = HEADINGS | {"td", "th", "li", "dt", "dd", "p", "br", "button", "option", "title"}
"""No price reaches across one."""


class Piece(NamedTuple):
    """A text node, also one that is only a sign and so no leaf."""

    text: str
    source: LexborNode
    leaf: PageNode | None
    nearness: int
    """The depth of the element that holds it and the piece before, or `APART` beyond a cell, item or paragraph."""


def join_split_prices(pieces: Sequence[Piece]) -> set[PageNode]:
    """The leaf with a price's first digit gets all its text. Gives the leaves that are then left over."""
    absorbed: set[PageNode] = set()
    for stretch in _stretches(pieces):
        start = 0
        wholes: list[Piece] = []
        while start < len(stretch):
            end, text = _longest_price(stretch, start)
            wholes.append(_join(stretch[start:end], text, absorbed))
            start = end
        for start in range(len(wholes) - 1):
            _join_range(wholes[start : start + 3], absorbed)
    return absorbed


def _join_range(pieces: list[Piece], absorbed: set[PageNode]) -> None:
    """The dash may be in either price's piece of text, or in its own."""
    if _DIGIT.search(pieces[1].text):
        pieces = pieces[:2]
    low, high = pieces[0].leaf, pieces[-1].leaf
    if low is None or high is None or low in absorbed or not _look_alike(low, high):
        return
    ends = _RANGE.fullmatch(" ".join(piece.text for piece in pieces))
    if (
        ends
        and is_price(ends[1])
        and is_price(ends[2])
        and (len(pieces) == 2 or _is_spaced(pieces[2]) or low.marks == high.marks)
    ):
        _join(pieces, ends[0], absorbed)


def _stretches(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    stretch: list[Piece] = []
    for piece in pieces:
        is_short = len(piece.text) <= _LONGEST_PIECE
        if piece.nearness == APART or not is_short:
            if len(stretch) > 1 and any(_DIGIT.search(each.text) for each in stretch):
                yield stretch
            stretch = []
        if is_short:
            stretch.append(piece)
    yield stretch


def _join(pieces: list[Piece], text: str, absorbed: set[PageNode]) -> Piece:
    if len(pieces) == 1:
        return pieces[0]
    leaves = [piece.leaf for piece in pieces if piece.leaf]
    kept = next(leaf for leaf in leaves if _DIGIT.search(leaf.text))
    kept.text, kept.number, kept.starts_line = text, leaves[0].number, leaves[0].starts_line
    absorbed.update(leaf for leaf in leaves if leaf is not kept)
    return pieces[0]._replace(text=text, leaf=kept)


def _longest_price(stretch: list[Piece], start: int) -> tuple[int, str]:
    """Where the price that starts here ends, and its text. A piece that starts none stands alone."""
    first = stretch[start]
    best = start + 1, first.text
    if best[0] == len(stretch) or not (_DIGIT.search(first.text) or _is_sign(first.text, before=True)):
        return best
    text = first.text
    for end in range(start + 1, min(len(stretch), start + _MOST_PIECES)):
        longer = _continued(text, stretch, start, end)
        if longer is None:
            break
        found, text = PRICE.search(longer), longer
        spans_all = found and found.start() < len(first.text) and found.end() > len(text) - len(stretch[end].text)
        if found and spans_all and not _DIGIT.search(text[: found.start()] + text[found.end() :]):
            best = end + 1, text
    return best


@lru_cache(maxsize=8192)
def _is_sign(text: str, *, before: bool) -> bool:
    """Whether it ends with a currency's sign or, if not `before`, starts with one."""
    if _DIGIT.search(text) or text.startswith(_POINTS + _DASHES):
        return False
    return bool(PRICE.search(f"{text} 100.00" if before else f"100.00 {text}"))


def _continued(text: str, stretch: list[Piece], start: int, end: int) -> str | None:
    piece = stretch[end]
    own, leaf = piece.text, piece.leaf
    numeral = next((each.leaf for each in stretch[start:end] if _DIGIT.search(each.text)), None)
    if numeral is None:
        return text + " " * (_is_spaced(piece) or text[-1].isalpha()) + own if own[0].isdecimal() else None
    if leaf and _DIGIT.search(own) and not _look_alike(numeral, leaf):
        return None
    if own.startswith(_POINTS) or (own.startswith(_DASHES) and text.endswith(_POINTS) and len(own) <= 2):
        return text + own
    if leaf and own[0].isdecimal():
        return _with_cents(text, piece, leaf)
    if _is_sign(own, before=False) and not _leads_the_next(stretch, end):
        return text + " " * (_is_spaced(piece) or own[0].isalpha()) + own
    return text + own if re.fullmatch(r"€\d\d", own) and leaf and _is_raised(leaf) else None


def _look_alike(first: PageNode, second: PageNode) -> bool:
    are_read_alike = is_for_screen_readers(first.marks) == is_for_screen_readers(second.marks)
    return are_read_alike and STRUCK_MARK not in first.marks ^ second.marks


def _with_cents(text: str, piece: Piece, leaf: PageNode) -> str | None:
    touches = text[-1].isdecimal() and not (leaf.starts_line or _is_spaced(piece))
    between = joint(text, piece.text, is_cents=touches or text.endswith(_POINTS) or _is_raised(leaf))
    if between is None:
        return None
    if text.endswith("€"):
        return f"{text[:-1].rstrip()},{piece.text} €" if piece.text.isdecimal() else None
    return text + between + piece.text


def _is_raised(leaf: PageNode) -> bool:
    parent = leaf.source.parent
    return names_cents(" ".join([*leaf.marks, (parent and parent.attrs.get("class")) or ""]))


def _leads_the_next(stretch: list[Piece], index: int) -> bool:
    """A sign between two numbers belongs to the one that is nearer in the page's tree."""
    sign, following = stretch[index], stretch[index + 1 : index + 3]
    if not following or not following[0].text[0].isdecimal() or PRICE.search(following[0].text):
        return False
    if sign.text == "€" and following[0].leaf and len(following[0].text) == 2 and _is_raised(following[0].leaf):
        return False
    if following[0].nearness != sign.nearness:
        return following[0].nearness > sign.nearness
    return following[-1].text != sign.text or bool(PRICE.search(stretch[index - 1].text))


def _is_spaced(piece: Piece) -> bool:
    """Whether white space stands before it. The walk passes over that."""
    node: LexborNode | None = piece.source
    if (piece.source.text_content or " ")[0].isspace():
        return True
    while node is not None and node.prev is None:
        node = node.parent
    before = node and node.prev
    return before is not None and before.text()[-1:].isspace()
