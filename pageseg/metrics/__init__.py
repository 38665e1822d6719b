"""How well one segmentation matches another, after Kiesel et al. (CIKM 2020) and Sanoja and Gançarski (2015)."""

from pageseg.metrics.extended_bcubed import ELEMENT_TYPES, Score, bcubed

__all__ = ["ELEMENT_TYPES", "Score", "bcubed"]
