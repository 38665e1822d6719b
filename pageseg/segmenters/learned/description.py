"""A page as the model sees it: its candidates and their features."""

import hashlib
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pageseg.layout import Layout
from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.box_features import Features, box_features
from pageseg.segmenters.learned.candidates import Candidates, find_candidates
from pageseg.segmenters.learned.cue_features import cue_features, has_cues

Rows = NDArray[np.float32]


@dataclass(frozen=True)
class Views:
    boxes: Rows
    cues: Rows | None
    """The columns of `boxes` and then the cues, where the layout has any."""

    def of_blocks(self, chosen: Indices, granularity: float) -> "Views":
        """The rows of some candidates, led by the granularity: a page's footer has a finer level of link lists."""

        def pick(rows: Rows) -> Rows:
            return np.column_stack([np.full(len(chosen), granularity, dtype=np.float32), rows[chosen]])

        return Views(pick(self.boxes), None if self.cues is None else pick(self.cues))


def describe(layout: Layout, *, stays_home: bool = True) -> tuple[Candidates, Views]:
    candidates = find_candidates(layout, stays_home=stays_home)
    boxes = _rows(box_features(candidates))
    return candidates, Views(boxes, np.hstack([boxes, _rows(cue_features(candidates))]) if has_cues(layout) else None)


@cache
def feature_names() -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those of the two views. A model fits only the features that it was trained on."""
    blank = find_candidates(Layout(1, 1, ()))
    boxes = tuple(box_features(blank))
    return boxes, (*boxes, *cue_features(blank))


def fingerprints(layout: Layout) -> frozenset[str]:
    """Two layouts that share one of these show the same page: it has the same paths, or the same address and size."""
    keys = ["\n".join(node.xpath for node in layout.nodes)]
    if layout.url:
        keys.append(f"{layout.url.lower().partition('://')[2].rstrip('/')} {layout.width} {layout.height}")
    return frozenset(hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16] for key in keys)


def _rows(features: Features) -> Rows:
    return on_log_scale(np.column_stack(list(features.values())))


def on_log_scale(values: Floats) -> Rows:
    """The trees draw their thresholds evenly, which suits counts and sizes on this scale."""
    return (np.sign(values) * np.log1p(np.abs(values))).astype(np.float32)
