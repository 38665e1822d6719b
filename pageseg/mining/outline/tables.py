"""Telling the tables that hold data from those that lay out the page."""

from pageseg.mining.outline.model import Outline

_MOST_CHUNKS_IN_A_CELL = 3


def data_tables(outline: Outline) -> set[int]:
    """Their regions. Each is kept or dropped whole, and is written as a table."""
    regions = outline.regions
    laying_out = {
        regions[each.parent].parent
        for each in regions
        if each.tag == "td" and each.end - each.first > _MOST_CHUNKS_IN_A_CELL
    }
    return {index for index, region in enumerate(regions) if region.tag == "table"} - laying_out
