"""The one loop over a parsed page: what shows of it, in the order in which it is drawn."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeVar

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.dom.closed_tabs import is_closed_tab
from pageseg.dom.elements import BLOCKS, UNSEEN, Attributes, is_closed, is_hidden, is_inline
from pageseg.dom.parser import SHADOW_ROOTS

# A page that hides this many times the text that it shows, in paragraphs or in all, reveals it by script.
_HIDDEN_PARAGRAPHS = 1.5
_HIDDEN_TEXT = 9
# Less text for browsers without scripts than this only asks to turn them on.
_LEAST_WITHOUT_SCRIPTS = 400

_UNSEEN_WITHOUT_SCRIPTS = UNSEEN - {"noscript"}

_Drawn = dict[int, list[LexborNode]]


class Reader:
    """A feature builds its model of a page by overriding these."""

    wants_spaces = True
    """Asked after each `open`. False spares the reader most of the element's texts that are white space alone."""

    def open(self, node: LexborNode, tag: str, attributes: Attributes, inline: bool) -> bool:
        """False leaves the element out, with all that it holds and with no `close`."""
        return True

    def text(self, node: LexborNode, text: str) -> None:
        """As it was written, and also white space alone."""

    def close(self) -> None:
        """The innermost open element ends."""

    def unseen(self, node: LexborNode, tag: str) -> None:
        """An element that is passed over, such as the head, a script or a hidden menu."""


_Reader = TypeVar("_Reader", bound=Reader)


def walk(tree: LexborHTMLParser, new_reader: Callable[[], _Reader], *, with_hidden: bool = False) -> _Reader:
    """A reader that has read the page from its body down. A page that hides most of its text is read anew, whole."""
    drawn, reader = _drawn_children(tree), new_reader()
    shown, hidden = _read(tree, drawn, reader, with_hidden)
    # The first tests are cheap, and the second ones do not depend on what the reader leaves out.
    if _length(tree.css("noscript")) > max(_LEAST_WITHOUT_SCRIPTS, shown) and _is_written_by_scripts(tree, drawn):
        _read(tree, drawn, reader := new_reader(), with_hidden, _UNSEEN_WITHOUT_SCRIPTS)
    elif _length(hidden) > _HIDDEN_PARAGRAPHS * shown and _hides_most(tree, drawn):
        _read(tree, drawn, reader := new_reader(), with_hidden=True)
    return reader


def _length(nodes: list[LexborNode]) -> int:
    return sum(len(node.text(strip=True)) for node in nodes)


def _is_written_by_scripts(tree: LexborHTMLParser, drawn: _Drawn) -> bool:
    """Whether most of the text is in `noscript`, for those who cannot run the scripts that would show it."""
    shown = _read(tree, drawn, Reader(), with_hidden=False)[0]
    added = _read(tree, drawn, Reader(), False, _UNSEEN_WITHOUT_SCRIPTS)[0] - shown
    return added > max(_LEAST_WITHOUT_SCRIPTS, _HIDDEN_PARAGRAPHS * shown)


def _hides_most(tree: LexborHTMLParser, drawn: _Drawn) -> bool:
    shown, hidden = _read(tree, drawn, Reader(), with_hidden=False)
    paragraphs = sum(_length(node.css("p")) for node in hidden)
    whole = _read(tree, drawn, Reader(), with_hidden=True)[0]
    return paragraphs > _HIDDEN_PARAGRAPHS * shown or whole - shown > _HIDDEN_TEXT * shown


def _read(
    tree: LexborHTMLParser, drawn: _Drawn, reader: Reader, with_hidden: bool, unseen: frozenset[str] = UNSEEN
) -> tuple[int, list[LexborNode]]:
    """The length of the text that was read, and the hidden elements that were passed over."""
    shown, hidden = 0, []
    open_element, read_text, close_element = reader.open, reader.text, reader.close
    # The children still to read of each open element.
    levels: list[Iterator[LexborNode]] = [tree.root.iter()] if tree.root else []
    while levels:
        for node in levels[-1]:
            tag = node.tag or "-"
            if tag == "-text":
                if text := node.text_content:
                    shown += len(text.strip())
                    read_text(node, text)
            elif tag in unseen:
                reader.unseen(node, tag)
            elif tag[0] != "-":
                attributes = node.attributes
                if (tag == "dialog" or "popover" in attributes) and is_closed(tag, attributes):
                    reader.unseen(node, tag)
                    continue
                may_be_hidden = ("style" in attributes or "hidden" in attributes) and not with_hidden and tag != "body"
                if may_be_hidden and is_hidden(attributes) and not is_closed_tab(node):
                    hidden.append(node)
                    reader.unseen(node, tag)
                    continue
                inline = tag not in BLOCKS and ("-" not in tag or is_inline(tag, is_beside_text=_is_beside_text(node)))
                if open_element(node, tag, attributes, inline):
                    if drawn and node.mem_id in drawn:
                        levels.append(iter(drawn[node.mem_id]))
                    else:
                        levels.append(node.iter(True, not reader.wants_spaces))  # With texts. Keywords take longer.
                    break
        else:
            levels.pop()
            if levels:
                close_element()
    return shown, hidden


def _is_beside_text(node: LexborNode) -> bool:
    return any(other is not None and (other.text_content or "").strip() for other in (node.prev, node.next))


def _drawn_children(tree: LexborHTMLParser) -> _Drawn:
    """For the frames, the shadow roots' hosts and the filled slots, which draw other nodes than their children."""
    drawn: _Drawn = {}
    offered: dict[int, dict[str, list[LexborNode]]] = {}
    for node in tree.css(f"iframe, frame, slot, {SHADOW_ROOTS}"):
        if node.tag == "slot":
            root = node.parent
            while root is not None and root.mem_id not in offered and root.tag != "html":
                root = root.parent
            # The first slot of a name takes the nodes. One that gets none shows its own.
            if root is not None and (assigned := offered.get(root.mem_id, {}).pop(node.attrs.get("name") or "", None)):
                drawn[node.mem_id] = assigned
        elif node.tag != "template":
            bodies = [body for page in node.iter() for body in page.iter()]
            drawn[node.mem_id] = [child for body in bodies for child in body.iter(include_text=True)]
        elif (host := node.parent) is not None and host.mem_id not in drawn:
            drawn[host.mem_id] = list(node.iter(include_text=True))
            by_slot = offered[node.mem_id] = defaultdict(list)
            for child in host.iter(include_text=True):
                if child.is_text_node:
                    by_slot[""].append(child)
                elif child.is_element_node and child.mem_id != node.mem_id:
                    by_slot[child.attrs.get("slot") or ""].append(child)
    return drawn
