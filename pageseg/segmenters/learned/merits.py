"""What speaks for opening each part of a page, where no trained level decides."""

import numpy as np

from pageseg.boxes import areas
from pageseg.segmenters.learned.openings import Openings
from pageseg.segmenters.learned.parts import Parts
from pageseg.segmenters.learned.sums import CHARACTERS, LINKED, PICTURES, WEIGHT

# As strong as at a minor heading, and as at a landmark's edge.
_PLAIN_BREAK, _SHARP_BREAK = 0.7, 1.5
_LEAST_CHARACTERS, _LEAST_HEIGHT = 120, 120
_LONG_TEXT = 1_200
_FEW_LINKS = 0.25


class Merits:
    """Each list has an entry for each part."""

    def __init__(self, parts: Parts, openings: Openings, window_height: int) -> None:
        sums, (widths, heights) = parts.sums, (parts.edges[:, 2:] - parts.edges[:, :2]).T
        characters, area = sums[:, CHARACTERS], areas(parts.edges)
        # A wrapper opens as plainly as what it wraps.
        inherited = parts.breaks.tolist()
        for part in reversed(range(len(parts))):
            if len(inner := openings.children[part]) == 1:
                inherited[part] = inherited[inner[0]]
        breaks = np.where(openings.is_grid, 1, inherited)
        sizes = area / (float(area[0]) or 1) + sums[:, WEIGHT] / max(sums[0, WEIGHT], 1)
        self.urgencies: list[float] = (sizes * (0.15 + np.clip(breaks, 0, 1.2))).tolist()

        is_large = (characters >= _LEAST_CHARACTERS) | (heights >= _LEAST_HEIGHT)
        is_illustrated = (sums[:, PICTURES] > 0) & (characters > 0) & (heights >= _LEAST_HEIGHT / 2)
        is_bar = (widths > widths[0] / 2) & (breaks > _PLAIN_BREAK / 2)
        is_heading_with_paragraph = (breaks < 0) & (heights <= 3 * _LEAST_HEIGHT)
        has_parts = (is_large | is_illustrated | is_bar | (breaks > _SHARP_BREAK)) & ~is_heading_with_paragraph
        self.has_parts: list[bool] = (has_parts | (openings.item_counts > 0)).tolist()

        has_sections = (breaks >= _PLAIN_BREAK) & (heights >= 2 * _LEAST_HEIGHT)
        self.has_sections: list[bool] = has_sections.tolist()

        is_long = ((heights > window_height) & (characters > _LONG_TEXT)) | (heights > 2 * window_height)
        is_text = (sums[:, LINKED] < _FEW_LINKS * characters) & ~openings.is_grid
        self.has_chapters: list[bool] = (has_sections & is_long & is_text & (heights[0] > 3 * window_height)).tolist()
