"""The cells of the peer matrix, and groups of them that may play one part."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from pageseg.mining.wrappers.anchors import Anchor
from pageseg.mining.wrappers.corpus import Corpus
from pageseg.mining.wrappers.similarity import Profile
from pageseg.mining.wrappers.tree import PageNode


@dataclass(eq=False)
class Cell:
    """A child of one instance of a node."""

    node: PageNode
    anchor: Anchor
    column: int
    index: int
    symbol: int = -1
    position: int | None = None
    """Set where its place among its siblings is what tells it from them."""


class Peers:
    def __init__(self, cells: list[Cell], corpus: Corpus) -> None:
        self.cells = cells
        self._corpus = corpus
        self.tag = cells[0].node.tag
        self.counts = Counter(cell.column for cell in cells)
        self.repeats = max(self.counts.values()) > 1
        self.labels = {lead.key for cell in cells if (lead := cell.anchor.label or cell.anchor.after)}
        self.is_firm = all(cell.anchor.firm for cell in cells)
        self.opens_with_label = cells[0].anchor.label is not None
        self.is_lone_label = all(cell.anchor.label and cell.anchor.label.alone for cell in cells)
        self.marks = frozenset.intersection(*(corpus.marks(cell.node) for cell in cells))

    @cached_property
    def profile(self) -> Profile:
        return Profile.of([self._corpus.features(cell.node) for cell in self.cells])

    def joined(self, other: "Peers") -> "Peers":
        return Peers(sorted(self.cells + other.cells, key=lambda cell: (cell.column, cell.index)), self._corpus)
