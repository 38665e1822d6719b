"""How strongly two groups of peers ask to be one. A score of 0 keeps them apart."""

from collections import Counter
from functools import cached_property
from statistics import mean

from pageseg.dom.elements import HEADINGS
from pageseg.mining.wrappers.corpus import Corpus
from pageseg.mining.wrappers.peer_groups import Cell, Peers
from pageseg.mining.wrappers.similarity import Profile
from pageseg.mining.wrappers.texts import share_last_word
from pageseg.mining.wrappers.tree import naming_marks

DELTA = 0.6
"""The tree-matching score above which two subtrees of one tag are peers."""
_VARIANT = 0.7
_ALTERNATIVE = 0.35


def variant_score(first: Peers, second: Peers) -> float:
    """Records of one list may differ in a class, such as `featured` or `sold-out`."""
    if first.labels != second.labels or first.opens_with_label or second.opens_with_label:
        return 0.0
    if not (first.repeats or second.repeats) or first.marks == second.marks:
        return 0.0
    if min(mean(cell.node.size for cell in group.cells) for group in (first, second)) < 2:
        return 0.0
    if _are_halves(first, second):
        return 0.0
    inner = [
        Profile({name: share for name, share in group.profile.shares.items() if name not in group.marks})
        for group in (first, second)
    ]
    score = inner[0].overlap(inner[1])
    return score if score > _VARIANT else 0.0


def _are_halves(first: Peers, second: Peers) -> bool:
    """Rows that take turns and never hold as many values are the two lines of one record, and not stripes."""
    pairs = {(cell.column, cell.index + 1) for cell in first.cells} == {
        (cell.column, cell.index) for cell in second.cells
    }
    sizes = [{cell.node.size for cell in group.cells} for group in (first, second)]
    return pairs and len(first.cells) > 2 and sizes[0].isdisjoint(sizes[1])


def exception_score(columns: list[list[Cell]], first: Peers, second: Peers) -> float:
    """In a flat list, a value of another shape, such as the title "1984", stands between the same neighbours."""
    rare, usual = sorted((first, second), key=lambda group: len(group.cells))
    if (rare.marks, rare.labels) != (usual.marks, usual.labels) or max(usual.counts.values()) < 3:
        return 0.0
    if any(cell.node.size > 1 or cell.position is not None for cell in (*rare.cells, *usual.cells)):
        return 0.0

    def neighbours(group: Peers, step: int) -> set[int]:
        places = ((columns[cell.column], cell.index + step) for cell in group.cells)
        return {column[index].symbol for column, index in places if 0 <= index < len(column)}

    if {rare.cells[0].symbol, usual.cells[0].symbol} & (neighbours(usual, -1) | neighbours(usual, 1)):
        return 0.0
    before, after = (neighbours(rare, step) <= neighbours(usual, step) for step in (-1, 1))
    # What comes before a list's first title is no part of the list.
    return float(after and (before or rare.tag in HEADINGS))


class Alternatives:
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

    def score(self, first: Peers, second: Peers) -> float:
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

    def _relabelled_score(self, first: Peers, second: Peers, same_mark: bool) -> float:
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

    def _share_landmark(self, first: Peers, second: Peers) -> bool:
        return not self._landmarks.isdisjoint(first.profile.shares.keys() & second.profile.shares.keys())

    def _places(self, group: Peers) -> set[tuple[str, int | None]]:
        """What stands before and after the group's members, and their fixed position."""
        places: set[tuple[str, int | None]] = set()
        for cell in group.cells:
            column = self._columns[cell.column]
            places.add(("before", column[cell.index - 1].symbol if cell.index else None))
            places.add(("after", column[cell.index + 1].symbol if cell.index + 1 < len(column) else None))
            if cell.position is not None:
                places.update((("position", cell.position), ("cell", cell.position)))
        return places
