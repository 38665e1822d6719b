"""All that a model has concluded about a page, before any block is chosen."""

from collections.abc import Mapping
from dataclasses import dataclass

from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.contents import Contents


@dataclass(frozen=True)
class Evidence:
    contents: Contents
    chances: Mapping[int, Floats]
    """By trained granularity: each candidate's chance of being a block."""
    landmarks: Floats
    """Nodes × landmarks: the chance that it lies in each. All 0 for a model that learned none."""
    items: Indices
    """For each candidate, the number of the run in which it is an item, or 0."""
    declared: Mapping[int, str]
    """The labels that the markup gives candidates."""
    follows_authors: bool
    """Whether the model learned from authors' landmarks, and not only from one team's blocks and labels."""

    @property
    def coarse_chances(self) -> Floats:
        return self.chances[max(self.chances)]

    @property
    def fine_chances(self) -> Floats:
        return self.chances[min(self.chances)]
