"""What is kept or dropped as one: a paragraph, or a whole table, list or listing."""

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats, Indices, running_sums
from pageseg.mining.outline import Outline
from pageseg.mining.outline.tables import data_tables

_LISTS = frozenset({"ul", "ol", "dl"})
_ITEMS = frozenset({"li", "dt", "dd"})
# A list of longer items holds posts, cards or sections, which have their own furniture.
_MOST_CHUNKS_PER_ITEM = 2


class Units:
    """A page's units in order, and its regions as a tree over them. The page has at least one chunk."""

    def __init__(self, outline: Outline) -> None:
        parents, tags, _, slots, firsts, ends, *_ = zip(*outline.regions, strict=True)
        self.parents = np.maximum(np.array(parents), 0)
        self.slots = np.array(slots)
        chunk_firsts, chunk_ends = np.array(firsts), np.array(ends)
        owners = np.array([chunk.region for chunk in outline.chunks])
        leaves = owners.copy()
        opens, reached = np.ones(len(owners) + 1, dtype=bool), 0
        for whole in _wholes(outline, tags, chunk_firsts, chunk_ends):
            if ends[whole] > firsts[whole] >= reached:
                reached = ends[whole]
                opens[firsts[whole] + 1 : reached], owners[firsts[whole]] = False, whole
        places = np.cumsum(opens) - 1
        self.starts = np.flatnonzero(opens[:-1])
        """Each unit's first chunk."""
        self.of_chunk = places[:-1]
        self.regions = owners[self.starts]
        self.tags: list[str] = [tags[region] for region in self.regions.tolist()]
        self.leaves = leaves[self.starts]
        """The region of each unit's first chunk. The cue of a list's first item tells of the list."""
        self.count = len(self.starts)
        self.firsts, self.ends = places[chunk_firsts], places[np.maximum(chunk_ends - 1, 0)] + 1
        """The units that each region touches."""
        self._jumps = [self.parents]
        while self._jumps[-1].any():
            self._jumps.append(self._jumps[-1][self._jumps[-1]])
        sizes = self.ends - self.firsts
        # Wrappers that hold the same units count as one level.
        outermost = np.where(sizes == sizes[self.parents], self.parents, np.arange(len(sizes)))
        for _ in self._jumps:
            outermost = outermost[outermost]
        self.outermost = outermost
        self.wider = self.parents[outermost]
        """For each region, the innermost one that holds more."""

    def sum_chunks(self, values: NDArray[np.generic]) -> Floats:
        return np.add.reduceat(values, self.starts, dtype=np.float64)

    def sum_below(self, values: Floats) -> Floats:
        """For each region, from a value or a row for each unit."""
        running = running_sums(values)
        return running.take(self.ends, axis=0) - running.take(self.firsts, axis=0)

    def max_above(self, values: NDArray[np.generic]) -> NDArray[np.generic]:
        """For each region, over it and those around it."""
        for jump in self._jumps:
            values = np.maximum(values, values.take(jump, axis=0))
        return values

    def sum_above(self, values: Floats) -> Floats:
        """For each unit, over the regions that touch it."""
        size = self.count + 1
        return np.cumsum(np.bincount(self.firsts, values, size) - np.bincount(self.ends, values, size))[:-1]

    def innermost_above(self, is_wanted: NDArray[np.bool_]) -> Indices:
        """For each unit, the innermost wanted region around it, or else the page."""
        return self.max_above(np.arange(len(is_wanted)) * is_wanted)[self.regions].astype(np.int64)


def _wholes(outline: Outline, tags: tuple[str, ...], firsts: Indices, ends: Indices) -> list[int]:
    items_before = running_sums(np.array([tag in _ITEMS for tag in tags]))
    lists = np.array([index for index, tag in enumerate(tags) if tag in _LISTS], dtype=np.int64)
    items = items_before[np.searchsorted(firsts, ends[lists])] - items_before[lists]
    simple = lists[(ends - firsts)[lists] <= _MOST_CHUNKS_PER_ITEM * items].tolist()
    return sorted({*simple, *data_tables(outline), *(index for index, tag in enumerate(tags) if tag == "pre")})
