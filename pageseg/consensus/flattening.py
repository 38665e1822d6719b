"""Turning nested and overlapping blocks into blocks that lie side by side."""

from collections.abc import Sequence

import numpy as np

from pageseg.geometry import Block
from pageseg.metrics.regions import regions_of
from pageseg.metrics.segments import holding_points, segments_of


def flatten(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """A parent keeps what its children leave over, an overlap becomes a block, and copies become one.

    Each piece takes the label of the smallest block that holds it. `nesting.down_to` gives one level's own blocks.
    """
    segments = sorted(segments_of(blocks), key=lambda segment: segment.shape.area)
    if not segments:
        return ()
    regions = regions_of(segments)
    membership = holding_points(segments, regions.points)
    smallest = membership.signatures.columns[membership.signatures.starts[membership.classes]]
    shapes = regions.unite(np.arange(len(smallest)))
    return tuple(Block.from_shape(shape, segments[index].label) for shape, index in zip(shapes, smallest, strict=True))
