"""Content blocking: a page without the blocks that have given labels."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from pageseg.default_labels import DEFAULT_LABELS, labels_named
from pageseg.dom.css import CssRewriter, may_load
from pageseg.dom.document import children_of, force_style
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Node
from pageseg.segmenters.content_tree import REPLACED_TAGS
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _
from pageseg.uses.document import PageDocument
from pageseg.uses.hidden_nodes import hidden_nodes
from pageseg.uses.hidden_pictures import BLANK, SparingEmbedder, no_address

_KEPT_ATTRIBUTES = ("id", "class", "style", "colspan", "rowspan", "align")
_ROW_GROUPS = ("tbody", "thead", "tfoot")


@dataclass(frozen=True, slots=True)
class HiddenPage:
    html: str
    """One file that holds its archived resources, and asks for no others."""
    blocks: tuple[Block, ...]
    """Those that were taken out."""


def hide(
    snapshot: Snapshot,
    blocks: Sequence[Block],
    labels: Collection[str],
    blank: bool = False,
    *,
    known: Collection[str] = (),
) -> HiddenPage:
    """Blocks may nest. The content leaves the file either way. With `blank`, an empty element keeps its place.

    A name that is the label of a block, or one of `known`, means that label alone. Any other stands for its synonyms.
    """
    document = PageDocument(snapshot)
    vocabulary = {*known, *(block.label for block in blocks if block.label)}
    targets = hidden_nodes(document, blocks, {label for name in labels for label in labels_named(name, vocabulary)})
    # From the inside out, so that no node is touched after one around it has gone.
    for index in sorted({index for indices in targets.values() for index in indices}, reverse=True):
        if (node := document.nodes[index]) is None:
            continue
        if blank:
            _blank(node if node.is_element_node else _in_place_of(node), document.layout.nodes[index])
        else:
            node.decompose()
    SparingEmbedder.of(snapshot).write_into(document)
    return HiddenPage(document.html(), tuple(targets))


def check_labels(asked: Iterable[str], known: Iterable[str]) -> None:
    """A mistyped label would hide nothing, and say nothing."""
    choices = {*DEFAULT_LABELS, *known}
    for name in asked:
        if not labels_named(name, choices):
            raise InputError(
                _('There is no label "%(name)s". Choose from: %(choices)s.')
                % {"name": name, "choices": ", ".join(sorted(choices))}
            )


def _in_place_of(text: LexborNode) -> LexborNode:
    """A run of siblings may have bare texts among them."""
    element = text.parser.create_node("mob-text")
    force_style(element, {"display": "inline-block", "vertical-align": "top"})
    text.insert_before(element, move=True)
    text.decompose()
    return element


def _blank(element: LexborNode, box: Node) -> None:
    for child in children_of(element):
        child.decompose()
    for name in element.attributes.keys() - set(_KEPT_ATTRIBUTES):
        del element.attrs[name]
    if may_load(style := element.attributes.get("style") or ""):
        element.attrs["style"] = CssRewriter(no_address, no_address).declarations(style)
    element.attrs[BLANK] = ""
    size = {"box-sizing": "border-box", "width": f"{box.width}px", "height": f"{box.height}px", "visibility": "hidden"}
    # A size has no effect on an inline element, nor on an image that has lost its address.
    if box.style.get("display", "inline" if box.tag in REPLACED_TAGS else "") == "inline":
        size["display"] = "inline-block"
    if element.tag in _ROW_GROUPS:
        element.insert_child(element.parser.create_node("tr"))
    force_style(element, size)
