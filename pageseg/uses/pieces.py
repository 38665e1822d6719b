"""A page's content as pieces (texts, pictures and links), each of which belongs to one block."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pageseg.content import holders
from pageseg.default_labels import default_label
from pageseg.geometry import Block
from pageseg.layout import Layout, Node

_PICTURE_TAGS = frozenset({"IMG", "VIDEO", "IFRAME", "FRAME", "EMBED", "OBJECT"})
# Chinese and Japanese have no spaces, and about two characters to a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\W\u3040-\u30ff\u3400-\u9fff]+")
_CHARACTERS_PER_WORD = 6


@dataclass(frozen=True, slots=True)
class Piece:
    kind: Literal["text", "picture", "link"]
    value: str
    """The text or the address."""
    words: tuple[str, ...]
    node: Node
    is_linked: bool


def pieces_by_block(layout: Layout, blocks: Sequence[Block]) -> list[list[Piece]]:
    """A list for each block, and a last one for the rest. Of nested blocks an advert wins, else the smallest."""
    order = sorted(range(len(blocks)), key=lambda n: (default_label(blocks[n].label) == "ad", -blocks[n].area))
    owners = holders(layout, blocks, order)
    pieces: list[list[Piece]] = [[] for _ in range(len(blocks) + 1)]
    is_linked = [False] * (len(layout.nodes) + 1)
    for index, (node, owner) in enumerate(zip(layout.nodes, owners.tolist(), strict=True)):
        is_linked[index] = node.tag == "A" or is_linked[node.parent]
        if piece := _piece(node, is_linked[index]):
            pieces[owner].append(piece)
    return pieces


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.lower()))


def _piece(node: Node, is_linked: bool) -> Piece | None:
    if node.text:
        return Piece("text", node.text, words_of(node.text), node, is_linked)
    if node.characters:
        # Some data sets give a text's length alone, which then stands in for it.
        stand_in = f"[{node.characters} characters]"
        count = min(-(-node.characters // _CHARACTERS_PER_WORD), 10_000)
        return Piece("text", stand_in, (stand_in,) * count, node, is_linked)
    if node.tag in _PICTURE_TAGS:
        return Piece("picture", node.attributes.get("src", ""), (), node, is_linked)
    return Piece("link", node.attributes.get("href", ""), (), node, True) if node.tag == "A" else None
