"""Content blocking: a page without the blocks that have given labels."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from pageseg.default_labels import DEFAULT_LABELS, default_label
from pageseg.dom.document import children_of, force_style
from pageseg.errors import InputError
from pageseg.formats.standalone_page import embed_resources
from pageseg.geometry import Block
from pageseg.layout import Node
from pageseg.segmenters.content_tree import REPLACED_TAGS
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _
from pageseg.uses.document import PageDocument

_KEPT_ATTRIBUTES = ("id", "class", "style", "colspan", "rowspan", "align")
_ROW_GROUPS = ("tbody", "thead", "tfoot")


@dataclass(frozen=True, slots=True)
class HiddenPage:
    html: str
    """One file that holds its archived resources."""
    blocks: tuple[Block, ...]
    """Those that were taken out."""


def hide(snapshot: Snapshot, blocks: Sequence[Block], labels: Collection[str], blank: bool = False) -> HiddenPage:
    """The content leaves the file either way. With `blank`, an empty element keeps its place."""
    document = PageDocument(snapshot)
    wanted = set(map(_meaning, labels))
    chosen = (block for block in blocks if block.label and _meaning(block.label) in wanted)
    targets = {block: indices for block in chosen if (indices := document.outermost(block, blocks))}
    # From the inside out, so that no node is touched after one around it has gone.
    for index in sorted({index for indices in targets.values() for index in indices}, reverse=True):
        if (node := document.nodes[index]) is None:
            continue
        if blank and node.is_element_node:
            _blank(node, document.layout.nodes[index])
        else:
            node.decompose()
    embed_resources(document, snapshot)
    return HiddenPage(document.html(), tuple(targets))


def check_labels(asked: Iterable[str], known: Iterable[str]) -> None:
    """A mistyped label would hide nothing, and say nothing."""
    meanings = set(map(_meaning, (*DEFAULT_LABELS, *known)))
    for name in asked:
        if _meaning(name) not in meanings:
            raise InputError(
                _('There is no label "%(name)s". Choose from: %(choices)s.')
                % {"name": name, "choices": ", ".join(sorted(meanings))}
            )


def _meaning(label: str) -> str:
    return (default_label(label) or "").casefold()


def _blank(element: LexborNode, box: Node) -> None:
    for child in children_of(element):
        child.decompose()
    for name in element.attributes.keys() - set(_KEPT_ATTRIBUTES):
        del element.attrs[name]
    size = {"box-sizing": "border-box", "width": f"{box.width}px", "height": f"{box.height}px", "visibility": "hidden"}
    # A size has no effect on an inline element, nor on an image that has lost its address.
    if box.style.get("display", "inline" if box.tag in REPLACED_TAGS else "") == "inline":
        size["display"] = "inline-block"
    if element.tag in _ROW_GROUPS:
        element.insert_child(element.parser.create_node("tr"))
    force_style(element, size)
