"""Pairing the nodes of two layouts, and deciding whether they have the same structure.

The trees are walked together from the top. Paths alone would not do: one more advert shifts every path after it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pageseg.layout import Layout

UNPAIRED = -1
LEAST_SIMILARITY = 0.75
_SAME_PLACE_PX = 30


@dataclass(frozen=True)
class Pairing:
    source: Layout
    target: Layout
    partners: NDArray[np.intp]
    """For each node of the source, the index of its node in the target, or `UNPAIRED`."""
    similarity: float
    """From 0 to 1: the share of the elements that both have, in the layout where that share is lower."""

    @property
    def is_same_structure(self) -> bool:
        return self.similarity >= LEAST_SIMILARITY


class _Traits(NamedTuple):
    tag: str
    id: str
    classes: str
    shape: int
    """A hash of the tags below."""
    content: int
    """A hash of the tags and texts below."""


# What two siblings must share to be paired, from the surest sign to the weakest.
_SIGNS = (
    ("id", "classes", "content"),
    ("content",),
    ("id", "classes", "shape"),
    ("id", "classes"),
    ("id",),
    ("classes",),
    ("shape",),
)


def pair_nodes(source: Layout, target: Layout) -> Pairing:
    ours, theirs = _traits(source), _traits(target)
    partners = np.full(len(source.nodes), UNPAIRED, dtype=np.intp)
    alike: list[tuple[int, int]] = []
    waiting = [(_roots(source), _roots(target))]
    while waiting:
        left, right = waiting.pop()
        for a, b in _pair_siblings({at: ours[at] for at in left}, {at: theirs[at] for at in right}):
            partners[a] = b
            if ours[a].tag == theirs[b].tag:
                alike.append((a, b))
                if source.children[a] and target.children[b]:
                    waiting.append((source.children[a], target.children[b]))
    return Pairing(source, target, partners, _similarity(source, target, np.array(alike, dtype=np.intp).reshape(-1, 2)))


def _pair_siblings(left: dict[int, _Traits], right: dict[int, _Traits]) -> Iterator[tuple[int, int]]:
    def names(siblings: dict[int, _Traits]) -> list[tuple[str, str, str]]:
        return [(traits.tag, traits.id, traits.classes) for traits in siblings.values()]

    if names(left) != names(right):
        for sign in _SIGNS:
            candidates = _grouped(right, sign)
            for key, group in _grouped(left, sign).items():
                for a, b in zip(group, candidates.get(key, ()), strict=False):
                    del left[a], right[b]
                    yield a, b
    # What is left stands in the same places, such as a picture in an advert's slot that held a frame before.
    if len(left) == len(right):
        yield from zip(left, right, strict=True)


def _grouped(siblings: dict[int, _Traits], sign: tuple[str, ...]) -> dict[Hashable, list[int]]:
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for index, traits in siblings.items():
        values = tuple(getattr(traits, name) for name in sign)
        # That two elements both lack an id says nothing.
        if values != ("",):
            groups[traits.tag, values].append(index)
    return groups


def _traits(layout: Layout) -> dict[int, _Traits]:
    traits: dict[int, _Traits] = {}
    for index in reversed(range(len(layout.nodes))):
        node, below = layout.nodes[index], [traits[child] for child in layout.children[index]]
        shape = hash((node.tag, *(child.shape for child in below)))
        content = hash((node.tag, node.text, *(child.content for child in below)))
        traits[index] = _Traits(
            node.tag, node.attributes.get("id", ""), node.attributes.get("class", ""), shape, content
        )
    return traits


def _roots(layout: Layout) -> list[int]:
    return np.flatnonzero(layout.parents < 0).tolist()


def _similarity(source: Layout, target: Layout, alike: NDArray[np.intp]) -> float:
    if abs(source.width - target.width) <= _SAME_PLACE_PX:
        # In windows of one width, columns that moved mean a new design, even over the same markup.
        drift = np.abs(source.edges[alike[:, 0], ::2] - target.edges[alike[:, 1], ::2]).min(axis=1)
        alike = alike[drift <= _SAME_PLACE_PX]
    return min(_share(source, alike[:, 0]), _share(target, alike[:, 1]))


def _share(layout: Layout, indices: NDArray[np.intp]) -> float:
    # By count a long menu would outweigh the article, and by area the wrappers would outweigh everything.
    weights = np.sqrt([0 if node.is_text or node.tag == "BODY" else node.area for node in layout.nodes])
    total = weights.sum()
    return float(weights[indices].sum() / total) if total else 0.0
