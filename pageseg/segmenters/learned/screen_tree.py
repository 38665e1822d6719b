"""How a page's nodes nest on the screen.

The DOM misleads where content leaves its element's box, as around floats, and people segment what they see.
"""

import numpy as np
from numpy.typing import NDArray

from pageseg.boxes import areas, shared_areas
from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.arrays import Tree

# A box holds another if it covers this share of it. The DOM's own parent needs less.
_HELD, _HELD_BY_PARENT = 0.95, 0.75
_BOXES_AT_ONCE = 500


def visible_parents(edges: Floats, parents: Indices, large: Indices, *, stays_home: bool) -> Indices:
    """Each large item goes into the smallest large one that holds it. A small one moves only if it has left its own.

    `large` starts with the page, at 0. With `stays_home`, what lies in its parent moves only within that parent, and
    so not into a body that is one window tall.
    """
    is_large = np.zeros(len(edges), dtype=bool)
    is_large[large] = True
    above = nearest_marked(parents, is_large)[np.maximum(parents, 0)]
    area = areas(edges)
    is_at_home = shared_areas(edges, edges[above]) >= _HELD_BY_PARENT * area
    document = Tree(parents)
    leads_to_large = document.sum_below(is_large * 1.0) > 0
    is_stray = ~is_at_home & ~leads_to_large & leads_to_large[parents]
    movable = np.flatnonzero(is_large | is_stray)[1:]
    # From the smallest, and of equals the innermost.
    holders = large[np.lexsort((-large, area[large]))]
    rank = np.full(len(edges), -1)
    rank[holders] = np.arange(len(holders))
    moved = parents.copy()
    for start in range(0, len(movable), _BOXES_AT_ONCE):
        items = movable[start : start + _BOXES_AT_ONCE]
        holds = shared_areas(edges[items, None], edges[holders]) >= _HELD * area[items, None]
        holds[np.arange(len(items)), rank[above[items]]] |= is_at_home[items]
        holds &= rank[holders] > rank[items, None]
        if stays_home:
            homes = above[items, None]
            is_bound = is_at_home[items, None] & (rank[homes] > rank[items, None])
            holds &= ~is_bound | ((holders >= homes) & (holders < document.ends[homes]))
        found = holders[holds.argmax(axis=1)]
        moved[items] = np.where(found == above[items], parents[items], found)
    return moved


def nearest_marked(parents: Indices, is_marked: NDArray[np.bool_]) -> Indices:
    """For each item, itself or its nearest marked ancestor. The root is marked."""
    nearest = np.where(is_marked, np.arange(len(parents)), parents)
    while not is_marked[nearest].all():
        nearest = nearest[nearest]
    return nearest


def preorder(parents: Indices) -> Indices:
    """Siblings keep their order."""
    # One list of all children, by parent and backwards. A list for each node would keep the garbage collector busy.
    by_parent = np.argsort(-parents, kind="stable")[::-1]
    children, starts = by_parent.tolist(), parents[by_parent].searchsorted(np.arange(len(parents) + 1)).tolist()
    order, waiting = [], [0]
    while waiting:
        order.append(item := waiting.pop())
        waiting += children[starts[item] : starts[item + 1]]
    return np.array(order)
