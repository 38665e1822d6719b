"""Pages to learn from."""

from dataclasses import dataclass

import numpy as np

from pageseg.learners.arrays import Floats
from pageseg.mining.main_text.evidence import Evidence
from pageseg.mining.main_text.first_guess import first_guess
from pageseg.mining.main_text.learned.features import Description, describe_page
from pageseg.mining.main_text.template import NO_TEMPLATE
from pageseg.mining.outline import Outline


@dataclass(frozen=True, slots=True)
class TextExample:
    page: Description
    targets: Floats
    """The share of each unit that is content."""
    page_type: str | None = None
    site: str = ""

    def weights(self, power: float) -> Floats:
        """Of its units. Word F1 counts every page alike, and each mistake by its words against the content's."""
        weights = (self.page.sizes + 1) ** power
        return weights / (weights @ self.targets + 0.15 * weights.sum())


def text_example(outline: Outline, shares: Floats, page_type: str | None = None, site: str = "") -> TextExample:
    """`shares` tells how much of each chunk is content. The page has at least one chunk."""
    evidence = Evidence(outline, NO_TEMPLATE)
    page = describe_page(evidence, first_guess(evidence))
    lengths = np.array(evidence.lengths)
    targets = page.units.sum_chunks(lengths * shares) / page.units.sum_chunks(lengths)
    return TextExample(page, targets, page_type, site)
