"""What the nodes of a page show: texts and pictures, and the room that the texts need."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pageseg.boxes import areas
from pageseg.learners.arrays import Floats, Indices
from pageseg.money import MONEY
from pageseg.segmenters.learned.arrays import Tree, reduce_ranges
from pageseg.segmenters.learned.candidates import Candidates

_PICTURES = frozenset({"IMG", "SVG", "CANVAS", "PICTURE", "IFRAME", "EMBED", "OBJECT", "VIDEO", "FRAME"})
_FIELDS = frozenset({"INPUT", "SELECT", "TEXTAREA"})
_RANKS = {f"H{rank}": rank for rank in range(1, 7)}
_RUNNING = frozenset({"P", "UL", "OL", "DL", "BLOCKQUOTE", "FIGURE", *_RANKS})
_SENTENCE = 60
_LEAST_PICTURE = 400
_PICTURE_WEIGHT = 5
_LONGEST_PRICE = 30
# A block that has all of a text's box but this much of each side still has most of it.
_MARGIN = 0.14
_OUTWARDS = np.array([-1, -1, 1, 1])


@dataclass(frozen=True)
class Contents:
    """Each array has a row for each item of the candidates' `node_tree`."""

    candidates: Candidates

    @cached_property
    def characters(self) -> Floats:
        """Without the texts that are squeezed into a pixel for screen readers."""
        edges = self.candidates.node_edges
        return self.candidates.node_characters * ((edges[:, 2:] - edges[:, :2]).min(axis=1) > 1)

    @cached_property
    def is_picture(self) -> NDArray[np.bool_]:
        """Also an empty element with a picture as its background, as logos often are."""
        candidates = self.candidates
        is_picture = self._has_tag(_PICTURES) & (areas(candidates.node_edges) >= _LEAST_PICTURE)
        for node in candidates.nodes[self.within(self.characters + is_picture) == 0].tolist():
            is_picture[node] = candidates.items[node].style.get("background-image", "none") != "none"
        return is_picture

    @cached_property
    def is_field(self) -> NDArray[np.bool_]:
        return self._has_tag(_FIELDS) & (areas(self.candidates.node_edges) >= _LEAST_PICTURE)

    @cached_property
    def is_price(self) -> NDArray[np.bool_]:
        items = self.candidates.items
        return np.array([0 < item.characters <= _LONGEST_PRICE and bool(MONEY.search(item.text)) for item in items])

    @cached_property
    def weights(self) -> Floats:
        """Above 0 for whatever a block must hold."""
        return self.characters + _PICTURE_WEIGHT * (self.is_picture | self.is_field)

    @cached_property
    def ranks(self) -> Floats:
        """Of the heading that it lies in, or 0."""
        return self.candidates.node_tree.sum_above(np.array([_RANKS.get(tag, 0.0) for tag in self.candidates.tags]))

    @cached_property
    def is_on_a_line(self) -> NDArray[np.bool_]:
        """An inline block counts as a block."""
        return np.array(
            [item.is_on_a_line and "-" not in item.style.get("display", "") for item in self.candidates.items]
        )

    @cached_property
    def is_backdrop(self) -> NDArray[np.bool_]:
        """For each candidate, whether what lies on it is there by chance, as on a body that is one window tall."""
        candidates, layout = self.candidates, self.candidates.layout
        in_document = Tree(np.concatenate([[-1], layout.parents + 1])).sum_below(
            np.concatenate([[0.0], layout.characters]), candidates.order[candidates.nodes]
        )
        on_screen = self.within(candidates.node_characters)
        differs = 2 * np.minimum(in_document, on_screen) < np.maximum(in_document, on_screen)
        return differs & (on_screen > 0) & ~self.is_picture[candidates.nodes]

    @cached_property
    def is_running_text(self) -> NDArray[np.bool_]:
        """For each candidate, whether it is a heading, paragraph, list or listing among several paragraphs."""
        candidates = self.candidates
        tags, parents = [candidates.tags[node] for node in candidates.nodes.tolist()], candidates.tree.parents + 1
        characters, linked = self.within(self.characters), self.within(self.characters * candidates.in_link)
        is_paragraph = np.array([tag == "P" for tag in tags]) & (characters >= _SENTENCE) & (2 * linked < characters)
        among = np.bincount(parents, is_paragraph)[parents] >= 2
        return among & (np.array([tag in _RUNNING for tag in tags]) | (self.within(self._has_tag({"PRE"})) > 0))

    def tightened(self, box: Floats) -> Floats:
        """The box around all that is shown in a box."""
        edges = self.candidates.node_edges[self.weights > 0]
        middles = (edges[:, :2] + edges[:, 2:]) / 2
        inside = edges[((middles >= box[:2]) & (middles <= box[2:])).all(axis=1)]
        return np.concatenate([inside[:, :2].min(axis=0), inside[:, 2:].max(axis=0)]) if len(inside) else box

    def within(self, values: Floats | NDArray[np.bool_]) -> Floats:
        """The sum for each candidate."""
        return self.candidates.node_tree.sum_below(values, self.candidates.nodes)

    def means(self, values: Floats) -> Floats:
        """Of each column, over what each candidate shows."""
        return self.within(self.weights[:, None] * values) / np.maximum(self.within(self.weights), 1)[:, None]

    def bounds(self, starts: Indices, ends: Indices) -> Floats:
        """For each range of nodes, three boxes: around all that it shows, its texts, and the middles of its texts.

        A box around nothing has infinite edges.
        """
        return reduce_ranges(np.maximum, self._outward_edges, starts, ends, -np.inf) * _OUTWARDS

    @cached_property
    def _outward_edges(self) -> Floats:
        edges = self.candidates.node_edges
        margins = np.floor(np.tile(edges[:, 2:] - edges[:, :2], 2) * _MARGIN)
        outward, is_text = edges * _OUTWARDS, self.characters > 0
        boxes = np.stack([outward, outward, outward - margins], axis=1)
        return np.where(np.column_stack([self.weights > 0, is_text, is_text])[:, :, None], boxes, -np.inf)

    def _has_tag(self, tags: Set[str]) -> NDArray[np.bool_]:
        return np.array([tag in tags for tag in self.candidates.tags])
