"""The blocks that the uses work on where nobody has segmented the page."""

from collections.abc import Collection

from pageseg.default_labels import default_label
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters.conformance import conform
from pageseg.segmenters.labelled_tree import LabelledTree
from pageseg.segmenters.learned import Model, shipped_model
from pageseg.segmenters.learned.candidates import find_candidates
from pageseg.segmenters.learned.declarations import declarations
from pageseg.segmenters.learned.examples import COARSE, FINE, ITEMS


def page_regions(layout: Layout, model: Model | None = None) -> tuple[Block, ...]:
    """Nested blocks, largest first: the segmenter's tree, and the adverts that the markup names.

    One granularity is not enough. A footer is a coarse block, and an advert a fine one or too small to be chosen.
    """
    model = model or shipped_model()
    if model.has_tree:
        blocks = list(dict.fromkeys((*_of_tree(model.tree(layout)), *_declared(layout, ("ad",)))))
    else:
        blocks = _of_cuts(layout, model)
    return tuple(sorted(blocks, key=lambda block: -block.area))


def _of_tree(tree: LabelledTree) -> list[Block]:
    """Without the page itself, the lines that are only parts of a block, and groups other than a grid of items."""
    grids = {node.parent for node in tree if default_label(node.block.label) == "item"}
    holders, halves = _holders_of_content(tree), _holders_of_header_or_footer(tree)
    blocks: list[Block] = []
    # For each node, the label of the nearest block that was taken, itself included.
    nearest: list[str | None] = [None]
    for position, node in enumerate(tree.nodes[1:], 1):
        own, outer = default_label(node.block.label), nearest[node.parent]
        if own in ("aside", "ad") and position in holders:
            # It spans the content and what is beside it. The real sidebar is among its parts.
            is_taken = False
        elif position in halves:
            # A cut of two blocks must put the footer or the header with something else.
            is_taken = False
        elif node.granularities:
            is_part = bool(outer) and (own == outer or (outer == "item" and own in ("article", "section")))
            is_taken = not is_part or max(node.granularities) >= ITEMS
        else:
            is_taken = position in grids and own == "section"
        nearest.append(own if is_taken else outer)
        if is_taken:
            blocks.append(node.block)
    return blocks or [tree.nodes[0].block]


def _holders_of_content(tree: LabelledTree) -> set[int]:
    holders: set[int] = set()
    for position, node in reversed(list(enumerate(tree))):
        is_content = default_label(node.block.label) in ("article", "section", "item")
        if position in holders or (is_content and max(node.granularities, default=0) >= ITEMS):
            holders.add(node.parent)
    return holders


def _holders_of_header_or_footer(tree: LabelledTree) -> set[int]:
    """Those that have another label."""
    ends = (node for node in tree if default_label(node.block.label) in ("header", "footer"))
    return {
        node.parent
        for node in ends
        if COARSE in node.granularities and node.block.label != tree.nodes[node.parent].block.label
    }


def _of_cuts(layout: Layout, model: Model) -> list[Block]:
    """A model of 0.1.0 has no tree. The markup knows its labels better than it does."""
    by_box = {(block.x, block.y, block.width, block.height): block for block in _declared(layout)}
    for block in (block for cut in model.at_granularities(layout, [COARSE, FINE]) for block in cut):
        by_box.setdefault((block.x, block.y, block.width, block.height), block)
    return list(by_box.values())


def _declared(layout: Layout, only: Collection[str] = ()) -> tuple[Block, ...]:
    candidates = find_candidates(layout)
    named = declarations(candidates).items()
    blocks = [candidates.block(index, label) for index, label in named if label in only or not only]
    return conform(blocks, layout, 0) if blocks else ()
