"""FiVaTech's first step: children that play the same part in the template share a symbol."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from statistics import mean

from pageseg.mining.wrappers.anchors import Anchor, find_anchors
from pageseg.mining.wrappers.corpus import Corpus
from pageseg.mining.wrappers.similarity import Profile
from pageseg.mining.wrappers.texts import shape_of, share_last_word
from pageseg.mining.wrappers.tree import PageNode, naming_marks

DELTA = 0.6
"""The tree-matching score above which two subtrees of one tag are peers."""
_VARIANT = 0.7
_ALTERNATIVE = 0.35
_LONGEST_TUPLE = 12
_MOST_KINDS = 300
"""Past this many kinds of child, they are not compared in pairs."""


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


class _Peers:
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
        return Profile.of(self._corpus.features(cell.node) for cell in self.cells)

    def joined(self, other: "_Peers") -> "_Peers":
        return _Peers(sorted(self.cells + other.cells, key=lambda cell: (cell.column, cell.index)), self._corpus)


def assign_symbols(children: Sequence[Sequence[PageNode]], corpus: Corpus) -> list[list[Cell]]:
    """The peer matrix: a column for each instance of a node."""
    columns = [
        [Cell(node, anchor, number, index) for index, (node, anchor) in enumerate(zip(nodes, anchors, strict=True))]
        for number, (nodes, anchors) in enumerate(zip(children, find_anchors(children), strict=True))
    ]
    cells = [cell for column in columns for cell in column]
    _unlabel_containers(cells, corpus)
    kinds = _grouped(cells, lambda cell: _kind(cell, corpus))
    groups = [_Peers(cells, corpus) for kind in kinds for cells in _by_tree_matching(kind, corpus)]
    groups = _merged(groups, _variant_score)
    groups = [_Peers(cells, corpus) for group in groups for cells in _by_position(group)]
    _number(groups)
    groups = _merged(groups, _Alternatives(columns, corpus).score)
    _number(groups)
    return columns


def _unlabel_containers(cells: list[Cell], corpus: Corpus) -> None:
    """A box that has no look-alike beside it is the same box on every page, whichever of its rows comes first."""
    for same in _grouped(cells, lambda cell: (cell.node.tag, corpus.marks(cell.node))):
        labels = {cell.anchor.label and cell.anchor.label.key for cell in same}
        is_alone = len({cell.column for cell in same}) == len(same)
        if is_alone and len(labels) > 1 and max(cell.node.size for cell in same) > 3:
            for cell in same:
                cell.anchor = Anchor() if cell.anchor.label else cell.anchor


def _number(groups: list[_Peers]) -> None:
    for symbol, group in enumerate(groups):
        for cell in group.cells:
            cell.symbol = symbol


def _grouped(cells: list[Cell], key: Callable[[Cell], Hashable]) -> list[list[Cell]]:
    groups: defaultdict[Hashable, list[Cell]] = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return list(groups.values())


def _kind(cell: Cell, corpus: Corpus) -> Hashable:
    label, after, _ = cell.anchor
    if label:
        return cell.node.tag, label.key, label.alone
    return cell.node.tag, after and after.key, corpus.marks(cell.node)


def _by_tree_matching(cells: list[Cell], corpus: Corpus) -> list[list[Cell]]:
    """Divides children of one tag, class and label by what they hold. A node's only such child needs no test."""
    if cells[0].anchor.label or len({cell.column for cell in cells}) == len(cells):
        return [cells]

    def lone_leaf(cell: Cell) -> Hashable:
        leaf = cell.node.first_leaf()
        return corpus.marks(leaf), shape_of(leaf.text)

    groups = _grouped([cell for cell in cells if cell.node.size == 1], lone_leaf)
    clusters: list[tuple[list[Profile], list[Cell]]] = []
    alike = _grouped([cell for cell in cells if cell.node.size > 1], lambda cell: corpus.features(cell.node))
    for same in sorted(alike, key=len, reverse=True):
        profile = Profile.of([corpus.features(same[0].node)])
        scores = [max(map(profile.overlap, examples)) for examples, _ in clusters[:_MOST_KINDS]]
        if scores and max(scores) > DELTA:
            examples, members = clusters[scores.index(max(scores))]
            examples.extend([profile][: 4 - len(examples)])
            members.extend(same)
        else:
            clusters.append(([profile], same))
    return groups + [sorted(members, key=lambda cell: (cell.column, cell.index)) for _, members in clusters]


def _merged(groups: list[_Peers], score: Callable[[_Peers, _Peers], float]) -> list[_Peers]:
    """Joins the pairs that score above 0, the best first, while what they have become still does."""
    if len(groups) > _MOST_KINDS:
        return groups
    pairs = [
        (-value, first, second)
        for first, second in combinations(range(len(groups)), 2)
        if groups[first].tag == groups[second].tag and (value := score(groups[first], groups[second])) > 0
    ]
    homes = list(range(len(groups)))
    for _, first, second in sorted(pairs):
        kept, gone = homes[first], homes[second]
        if kept != gone and score(groups[kept], groups[gone]) > 0:
            groups[kept] = groups[kept].joined(groups[gone])
            homes = [kept if home == gone else home for home in homes]
    return [groups[home] for home in sorted(set(homes))]


def _variant_score(first: _Peers, second: _Peers) -> float:
    """Records of one list may differ in a class, such as `featured` or `sold-out`."""
    if first.labels != second.labels or first.opens_with_label or second.opens_with_label:
        return 0.0
    if not (first.repeats or second.repeats) or first.marks == second.marks:
        return 0.0
    if min(mean(cell.node.size for cell in group.cells) for group in (first, second)) < 2:
        return 0.0
    inner = [
        Profile({name: share for name, share in group.profile.shares.items() if name not in group.marks})
        for group in (first, second)
    ]
    score = inner[0].overlap(inner[1])
    return score if score > _VARIANT else 0.0


def _by_position(group: _Peers) -> list[list[Cell]]:
    """Look-alikes that always come in the same number are the places of a tuple, and not a set."""
    cells = group.cells
    if group.opens_with_label and group.is_firm:
        return [cells]
    most = max(group.counts.values())
    are_records = mean(cell.node.size for cell in cells) >= 2 and (most >= 3 or group.tag == "li")
    if are_records and (group.tag != "td" or min(cell.node.size for cell in cells) >= 2):
        return [cells]
    siblings = {cell.node.siblings for cell in cells}
    is_fixed = len(siblings) == 1 and 1 < min(siblings) <= _LONGEST_TUPLE and len(group.counts) > 1
    is_row = group.tag in ("td", "th") and (len(siblings) == 1 or not group.labels) and max(siblings) > 1
    if is_row or (is_fixed and group.repeats):
        for cell in cells:
            cell.position = cell.node.position
        return _grouped(cells, lambda cell: cell.position)
    usual, agreeing = Counter(group.counts.values()).most_common(1)[0]
    if 1 < usual <= _LONGEST_TUPLE and agreeing >= max(2, 0.75 * len(group.counts)) and most <= usual + 1:
        ranks = {cell: rank for same in _grouped(cells, lambda cell: cell.column) for rank, cell in enumerate(same)}
        return _grouped(cells, ranks.__getitem__)
    return [cells]


class _Alternatives:
    """Scores two groups as the forms that one part of the template takes on different pages."""

    def __init__(self, columns: list[list[Cell]], corpus: Corpus) -> None:
        self._columns = columns
        self._corpus = corpus

    @cached_property
    def _landmarks(self) -> frozenset[str]:
        """The ids and classes that no two siblings hold."""
        seen: set[str] = set()
        shared: set[str] = set()
        for column in self._columns:
            counts = Counter(mark for cell in column for mark in self._corpus.features(cell.node) if mark[0] in "#.@")
            seen.update(counts)
            shared.update(mark for mark, count in counts.items() if count > 1)
        return frozenset(seen - shared)

    def score(self, first: _Peers, second: _Peers) -> float:
        if not first.counts.keys().isdisjoint(second.counts):
            return 0.0
        if first.is_firm and second.is_firm and first.is_lone_label != second.is_lone_label:
            return 0.0
        same_mark = first.marks & second.marks & self._landmarks
        if first.is_firm and second.is_firm and first.labels != second.labels:
            return self._relabelled_score(first, second, bool(same_mark))
        if first.opens_with_label != second.opens_with_label and not same_mark:
            labelled, other = (first, second) if first.opens_with_label else (second, first)
            if labelled.is_firm and any(f"={key}" in other.profile.shares for key in labelled.labels):
                return 2.0
            if labelled.is_firm and max(cell.node.size for cell in labelled.cells) <= 3:
                return 0.0
        overlap = first.profile.overlap(second.profile)
        names = naming_marks(first.marks), naming_marks(second.marks)
        if same_mark or (first.labels and first.labels == second.labels):
            # One label may go with two classes, as "Price:" does with the old price and the new.
            return 3 + overlap if same_mark or not all(names) else 0.5
        if all(names) and names[0].isdisjoint(names[1]) and overlap < DELTA and first.cells[0].node.children:
            return 0.0
        places = self._places(first) & self._places(second)
        if len(places) >= 2 or (places and overlap > _ALTERNATIVE):
            return len(places) / 2 + overlap
        return (
            overlap if overlap > DELTA and first.cells[0].node.size > 1 and self._share_landmark(first, second) else 0.0
        )

    def _relabelled_score(self, first: _Peers, second: _Peers, same_mark: bool) -> float:
        """Different labels name different things, unless they are two wordings in one place."""
        is_container = min(mean(cell.node.size for cell in group.cells) for group in (first, second)) > 3
        if is_container and (same_mark or first.profile.overlap(second.profile) > _ALTERNATIVE):
            inner_labels = {name for name in first.profile.shares if name[0] == "="} & second.profile.shares.keys()
            if same_mark or any(f"={key}" in inner_labels for key in first.labels | second.labels):
                return 2.0
        is_reworded = any(share_last_word(one, other) for one in first.labels for other in second.labels)
        is_complete = len(first.counts) + len(second.counts) == len(self._columns) > 2
        has_landmark = self._share_landmark(first, second)
        if is_reworded and (is_complete or has_landmark):
            return 1.0 + has_landmark
        # "Price:" on some pages and "Sale:" on all the others, or in an element of the same name.
        are_prices = all(group.profile.shares.get("~price", 0) > 0.5 for group in (first, second))
        is_same_place = bool(self._places(first) & self._places(second))
        return 0.8 if are_prices and is_same_place and (is_complete or has_landmark) else 0.0

    def _share_landmark(self, first: _Peers, second: _Peers) -> bool:
        return not self._landmarks.isdisjoint(first.profile.shares.keys() & second.profile.shares.keys())

    def _places(self, group: _Peers) -> set[tuple[str, int | None]]:
        """What stands before and after the group's members, and their fixed position."""
        places: set[tuple[str, int | None]] = set()
        for cell in group.cells:
            column = self._columns[cell.column]
            places.add(("before", column[cell.index - 1].symbol if cell.index else None))
            places.add(("after", column[cell.index + 1].symbol if cell.index + 1 < len(column) else None))
            if cell.position is not None:
                places.update((("position", cell.position), ("cell", cell.position)))
        return places
