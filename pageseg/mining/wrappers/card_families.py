"""The families of blocks on sample pages that may be cards."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mean

from pageseg.dom.elements import HEADINGS
from pageseg.mining.wrappers.cards import Builds, CardKind, frame_of, typical
from pageseg.mining.wrappers.margins import margins
from pageseg.mining.wrappers.texts import shape_of
from pageseg.mining.wrappers.tree import TEXT, PageNode

FEWEST_CARDS = 3
_LARGEST = 250
_LEAST_LIKENESS = 0.6
_LEAST_BARE_LIKENESS = 0.75
"""Of blocks with few classes, which are soon alike."""
LONGEST_COUNTED = 150
_SHORTEST_TEASER = 40
_NO_CARDS = HEADINGS | {"table", "thead", "tbody", "tr", "th", "dt", "dd"}
"""The merge reads tables and flat lists, whose records are rows or several siblings."""


@dataclass(eq=False, slots=True)
class _Block:
    node: PageNode
    parent: PageNode
    start: int
    """Among the texts of all the samples."""
    texts: tuple[str, ...]
    links: int
    has_price: bool
    has_headline: bool
    depth: int

    @property
    def stop(self) -> int:
        return self.start + len(self.texts)


class Family:
    """Blocks of one build."""

    def __init__(self, kind: CardKind, blocks: list[_Block], constant: Container[tuple[str, ...]]) -> None:
        self.kind, self.blocks = kind, blocks
        lengths = [sum(map(len, block.texts)) for block in blocks]
        self.length = sum(lengths)
        self.priced = mean(block.has_price for block in blocks)
        self.linked = mean(block.links > 0 for block in blocks)
        self.is_constant = mean(block.texts in constant for block in blocks) > 0.5
        """The samples show the same blocks, which the merge would take for template."""
        # Many small blocks outweigh the few sections that hold them.
        self.weight = sum(min(length, LONGEST_COUNTED) + 20 for length in lengths) * (1 + self.priced + self.linked)

    def rank(self) -> tuple[float, ...]:
        is_data = self.priced > 0.5 or not self.is_constant
        return (
            is_data,
            self.weight / (4 if self.is_constant else 1),
            self.length,
            -self.blocks[0].depth,
            len(self.kind.frame),
        )

    def takes_in(self, other: Family) -> bool:
        are_offers = min(self.priced, other.priced) > 0.5 and (other.linked > 0.5 or self.linked < 0.5)
        return are_offers and not other.is_constant

    def has_as_detail(self, other: Family) -> bool:
        """Whether the other's blocks are a minor part of these, as the features of a product are."""
        starts = [block.start for block in self.blocks]
        holders = (self.blocks[bisect_right(starts, block.start) - 1] for block in other.blocks)
        inside = sum(holder.start <= block.start < block.stop <= holder.stop and holder.depth < block.depth
                     for holder, block in zip(holders, other.blocks, strict=True))  # fmt: skip
        is_richer = self.priced - other.priced > 0.6 or self.linked - other.linked > 0.6
        is_minor = other.length < 0.5 * self.length and max(other.priced, other.linked) < 0.5
        return inside >= 0.9 * len(other.blocks) and (is_richer or is_minor)


def families_of(trees: Sequence[PageNode]) -> Iterator[Family]:
    groups: defaultdict[Hashable, list[_Block]] = defaultdict(list)
    leaves: list[PageNode] = []
    builds = Builds()
    holders: Counter[tuple[str, ...]] = Counter()
    for tree in trees:
        blocks: list[_Block] = []
        _collect(tree, 0, False, leaves, [], blocks)
        holders.update({block.texts for block in blocks})
        outside = margins(tree)
        for block in sorted(blocks, key=lambda block: (block.start, block.depth)):
            if (node := block.node) not in outside:
                keys: list[Hashable] = [node.marks or frame_of(block.parent), block.parent, *node.marks]
                is_built = block.has_price or any(child.tag in HEADINGS for child in node.children)
                keys += [builds.of(node)] if is_built and not node.marks else []
                for key in keys:
                    groups[node.tag, key].append(block)
    constant = {texts for texts, count in holders.items() if count >= max(2, 0.8 * len(trees))}
    for group in dict.fromkeys(tuple(group) for group in groups.values() if len(group) >= FEWEST_CARDS):
        kind = _kind_of(group, builds)
        least = _LEAST_LIKENESS if kind.is_telling and kind.names else _LEAST_BARE_LIKENESS
        alike = _innermost([block for block in group if kind.likeness(builds.of(block.node)) >= least])
        if len(alike) >= max(FEWEST_CARDS, 0.6 * len(group) * (not kind.names)) and _are_cards(
            family := Family(_kind_of(alike, builds), alike, constant), len(trees)
        ):
            yield family


def _collect(
    parent: PageNode, depth: int, in_link: bool, leaves: list[PageNode], links: list[PageNode], blocks: list[_Block]
) -> None:
    for node in parent.children:
        start, first_link = len(leaves), len(links)
        is_link = in_link or node.tag == "a" or "<a>" in node.marks
        if node.tag == TEXT:
            leaves.append(node)
            links += [node] if is_link else []
        _collect(node, depth + 1, is_link, leaves, links, blocks)
        if 1 < len(leaves) - start <= _LARGEST and node.tag not in _NO_CARDS and node.tag.replace("-", "").isalnum():
            texts = tuple(leaf.text for leaf in leaves[start:])
            has_price = any(leaf.shape == "price" for leaf in leaves[start:])
            has_headline = any(leaf.in_headline for leaf in leaves[start:])
            blocks.append(_Block(node, parent, start, texts, len(links) - first_link, has_price, has_headline, depth))


def _kind_of(blocks: Sequence[_Block], builds: Builds) -> CardKind:
    frame = frozenset(name for name in typical([frame_of(block.node) for block in blocks], 0.9) if name[0] != "<")
    within = typical([frame_of(block.parent) for block in blocks], 0.9) if len(frame) == 1 else frozenset[str]()
    return CardKind(frame, typical([builds.of(block.node) for block in blocks]), within)


def _innermost(blocks: list[_Block]) -> list[_Block]:
    return [block for block, later in pairwise(blocks) if block.stop <= later.start] + blocks[-1:]


def _are_cards(family: Family, samples: int) -> bool:
    blocks = family.blocks
    pages: defaultdict[int, list[_Block]] = defaultdict(list)
    for block in blocks:
        pages[block.node.page].append(block)
    gaps = [later.start - block.stop for page in pages.values() for block, later in pairwise(page)]
    # Blocks with other text between them are parts of larger records.
    if max(map(len, pages.values())) < FEWEST_CARDS or gaps.count(0) < 0.4 * len(gaps):
        return False
    # What holds the page's headline is its subject.
    if 0 < sum(block.has_headline for block in blocks) <= len(pages):
        return False
    is_offer = min(family.priced, family.linked) > 0.5
    tag = blocks[0].node.tag
    if (tag == "td" and not is_offer) or (tag in ("p", "dl") and family.priced < 0.5 and not family.kind.names):
        return False
    if mean(map(_is_menu, blocks)) > 0.5:
        return False
    if mean(map(_titled_share, pages.values())) < 0.6 or _are_properties(list(pages.values())):
        return False
    if samples == 1 or is_offer:
        return True
    if family.is_constant:
        return family.priced > 0.5 or (family.linked > 0.5 and family.length > _SHORTEST_TEASER * len(blocks))
    is_tuple = len(set(map(len, pages.values()))) == 1 and len(blocks) <= 6 * len(pages)
    return family.priced > 0.5 or family.linked > 0.5 or not is_tuple


def _is_menu(block: _Block) -> bool:
    is_short = max(map(len, block.texts)) < 30
    return is_short and not block.has_price and block.links >= max(3, len(block.texts) - 1) and block.node.tag != "a"


def _titled_share(blocks: list[_Block]) -> float:
    """How many have words that no other has. A carousel may show a card twice."""
    distinct = {block.texts for block in blocks}
    holders = Counter(text for texts in distinct for text in set(texts))
    titled = sum(any(holders[text] == 1 and shape_of(text) == "text" for text in texts) for texts in distinct)
    return titled / len(distinct) if len(distinct) >= min(FEWEST_CARDS, len(blocks)) else 0.0


def _are_properties(pages: list[list[_Block]]) -> bool:
    """Whether each opens with a label of its own, which other pages have before other values."""
    values: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
    openers: list[_Block] = []
    for page in pages:
        counts = Counter(block.texts[0] for block in page)
        openers += [block for block in page if counts[block.texts[0]] == 1 and shape_of(block.texts[0]) == "text"]
    for block in openers:
        values[block.texts[0]].add(block.texts)
    labelled = sum(
        block.links < len(block.texts) and not (block.links and block.has_price)
        for block in openers
        if len(values[block.texts[0]]) > 1 or block.node.first_leaf().announced
    )
    return labelled > 0.3 * sum(map(len, pages))
