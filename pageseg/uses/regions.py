"""The blocks that the uses work on where nobody has segmented the page."""

from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters.conformance import conform
from pageseg.segmenters.learned import Model, shipped_model
from pageseg.segmenters.learned.candidates import find_candidates
from pageseg.segmenters.learned.declarations import declarations
from pageseg.segmenters.learned.examples import COARSE, FINE


def page_regions(layout: Layout, model: Model | None = None) -> tuple[Block, ...]:
    """Nested blocks, largest first: the coarse ones, the fine ones, and the elements whose markup names their label.

    One granularity is not enough. A footer is a coarse block, and an advert a fine one or too small to be chosen.
    """
    levels = (model or shipped_model()).at_granularities(layout, [COARSE, FINE])
    candidates = find_candidates(layout)
    declared = [candidates.block(index, label) for index, label in declarations(candidates).items()]
    by_box: dict[tuple[float, ...], Block] = {}
    for block in conform(declared, layout, 0) if declared else ():
        by_box[block.x, block.y, block.width, block.height] = block
    for block in (block for level in levels for block in level):
        by_box.setdefault((block.x, block.y, block.width, block.height), block)
    return tuple(sorted(by_box.values(), key=lambda block: -block.area))
