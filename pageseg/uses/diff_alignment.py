"""Which line of the old version became which of the new one, and what is left over on each side.

Items are paired first, and a line is then sought only in its own item. So a price stays with its product.
"""

import bisect
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from itertools import takewhile
from typing import TypeVar

from pageseg.uses.diff_item_pairs import item_pairs
from pageseg.uses.diff_lines import Entry, Item, Line, Version

AnEntry = TypeVar("AnEntry", Line, Item)

_ALIKE = 0.5
_TITLE_WORDS, _SHORT_WORDS = 3, 8
# A line of fewer words that turns up in another item is a change of both.
_TRAVELLING_WORDS = 5
# How far from its own place among the changed lines a line's counterpart is sought.
_REACH = 25


class Alignment:
    def __init__(self, old: Version, new: Version) -> None:
        self._old, self._new = old, new
        self.pairs: dict[Line, Line] = {}
        """From each new line that has one to its old line, changed or not."""
        self.moved: list[tuple[Entry, Entry]] = []
        self.deleted: list[Entry] = []
        self.inserted: list[Entry] = []
        shapes = old.repeated_shapes() | new.repeated_shapes()
        self._align(old.entries(shapes), new.entries(shapes))
        self._follow_travellers()

    def _align(self, old: Sequence[Entry], new: Sequence[Entry]) -> None:
        pairs: dict[Item, Item] = {}
        while True:
            pairs = item_pairs(_only(Item, old), _only(Item, new), pairs)
            taken = {*pairs, *pairs.values()}
            opened = _opened(old, new, taken), _opened(new, old, taken)
            if opened == (list(old), list(new)):
                break
            old, new = opened
        self.deleted += [item for item in _only(Item, old) if item not in taken]
        self.inserted += [item for item in _only(Item, new) if item not in taken]
        for after, before in pairs.items():
            self._align_items(before, after)
        twins: dict[Entry, Entry] = {}
        twins.update(_named_twins(_only(Line, old), _only(Line, new)).items())
        twins.update(pairs.items())
        self._align_between(old, new, twins)

    def _align_items(self, before: Item, after: Item) -> None:
        if [line.key for line in before.lines] == [line.key for line in after.lines]:
            self.pairs.update(zip(after.lines, before.lines, strict=True))
        else:
            self._align(before.entries, after.entries)

    def _align_between(self, old: Sequence[Entry], new: Sequence[Entry], twins: dict[Entry, Entry]) -> None:
        """The twins that kept their order part the other lines into gaps. Each gap is compared with its own."""
        place = {entry: number for number, entry in enumerate(old)}
        in_order = _longest_rise([place[twins[entry]] for entry in new if entry in twins])
        settled = {*twins, *twins.values()}
        gone: list[Line] = []
        fresh: list[Line] = []
        gaps: list[tuple[Sequence[Entry], Sequence[Entry]]] = []
        old_start = new_start = 0
        for number, entry in enumerate(new):
            if (twin := twins.get(entry)) is None:
                continue
            if isinstance(entry, Line) and isinstance(twin, Line):
                self.pairs[entry] = twin
            if place[twin] in in_order:
                gaps.append((old[old_start : place[twin]], new[new_start:number]))
                old_start, new_start = place[twin] + 1, number + 1
            else:
                self.moved.append((twin, entry))
                if isinstance(entry, Line):
                    settled |= self._pair_followers(old, place[twin], new, number, settled)
        for gap in (*gaps, (old[old_start:], new[new_start:])):
            before, after = ([line for line in _only(Line, side) if line not in settled] for side in gap)
            before, after = self._pair_gap(before, after)
            gone += before
            fresh += after
        strays = _equal(gone, fresh, lambda line: line.key) if len(in_order) < len(twins) else {}
        self.pairs |= strays
        gone, fresh = _unpaired(gone, fresh, strays)
        self.deleted += gone
        self.inserted += fresh

    def _pair_followers(
        self, old: Sequence[Entry], old_place: int, new: Sequence[Entry], new_place: int, settled: set[Entry]
    ) -> set[Entry]:
        """A line that moved takes along what is under it, as a heading does its price. Gives the lines it paired."""
        following = zip(old[old_place + 1 : old_place + _REACH], new[new_place + 1 : new_place + _REACH], strict=False)
        free = list(takewhile(lambda pair: all(isinstance(e, Line) and e not in settled for e in pair), following))
        before, after = (_only(Line, [pair[side] for pair in free]) for side in (0, 1))
        gone, fresh = self._pair_gap(before, after)
        return {line for line in (*before, *after) if line not in gone and line not in fresh}

    def _pair_gap(self, old: list[Line], new: list[Line]) -> tuple[list[Line], list[Line]]:
        """Gives the lines that stay alone."""
        if not (old and new):
            return old, new
        if len(old) == len(new) and all(
            a.key == b.key or not (a.is_name or b.is_name) for a, b in zip(old, new, strict=True)
        ):
            self.pairs.update(zip(new, old, strict=True))
            return [], []
        pairs = _equal(old, new, lambda line: line.key if line.is_name or not line.text else None)
        before, after = _unpaired(old, new, pairs)
        pairs |= _equal(before, after, lambda line: line.key)
        before, after = _unpaired(old, new, pairs)
        near = [
            (-likeness, abs(i - j), i, j)
            for j, line in enumerate(after)
            for i in range(max(j - _REACH, 0), min(j + _REACH + 1, len(before)))
            if (likeness := self._likeness(before[i], line)) >= _ALIKE
        ]
        taken = set[int]()
        for *_rank, i, j in sorted(near):
            if i not in taken and after[j] not in pairs:
                pairs[after[j]] = before[i]
                taken.add(i)
        self.pairs |= pairs
        return _unpaired(old, new, pairs)

    def _likeness(self, old: Line, new: Line) -> float:
        has_same_shape = self._old.shape(old.holder) == self._new.shape(new.holder)
        if not (old.text and new.text):
            return _ALIKE * (has_same_shape and old.text == new.text)
        if old.text == new.text:
            return 1
        if old.is_name and old.gist == new.gist:
            return 1
        if old.is_linked and new.is_linked and old.is_name and new.is_name:
            return float(old.target == new.target)
        ours, theirs = set(old.words), set(new.words)
        shared = len(ours & theirs)
        likeness = 2 * shared / max(len(ours) + len(theirs), 1)
        if all(word.isdigit() for word in ours ^ theirs) and has_same_shape:
            return _ALIKE + likeness / 2
        if min(len(ours), len(theirs)) == shared >= _TRAVELLING_WORDS:
            return max(likeness, _ALIKE)
        # A field's value may turn into any other, as "In stock" does into "Sold out".
        fewest, most = sorted((len(old.words), len(new.words)))
        are_titles = old.is_name and new.is_name and (old.is_heading or old.is_list_entry or fewest >= _TITLE_WORDS)
        is_field = most <= _SHORT_WORDS and not are_titles
        return max(likeness, _ALIKE + likeness / 2 if is_field and has_same_shape else 0)

    def _follow_travellers(self) -> None:
        """An item or a long line may have gone to quite another part of the page."""
        items = _equal(_only(Item, self.deleted), _only(Item, self.inserted), _own_title)
        for after, before in items.items():
            self._align_items(before, after)
        lines = _equal(
            _only(Line, self.deleted),
            _only(Line, self.inserted),
            lambda line: line.key if _travels(line) else None,
        )
        self.pairs |= lines
        self.moved += [(before, after) for after, before in items.items()]
        self.moved += [(before, after) for after, before in lines.items()]
        found = {*items, *items.values(), *lines, *lines.values()}
        self.deleted = [entry for entry in self.deleted if entry not in found]
        self.inserted = [entry for entry in self.inserted if entry not in found]


def _own_title(item: Item) -> Hashable:
    title = item.title
    if title is None or title.is_template:
        return None
    return (title.text, title.target) if title.is_linked or title.is_heading or _travels(title) else None


def _travels(line: Line) -> bool:
    return len(line.words) >= _TRAVELLING_WORDS and line.is_name


def _only(kind: type[AnEntry], entries: Sequence[Entry]) -> list[AnEntry]:
    return [entry for entry in entries if isinstance(entry, kind)]


def _opened(entries: Sequence[Entry], others: Sequence[Entry], taken: set[Item]) -> list[Entry]:
    """An unpaired item gives way to its parts where the other version has most of them, grouped in another way."""
    there = Counter(line.text for entry in others if entry not in taken for line in entry.lines)
    here = Counter(line.text for entry in entries for line in entry.lines)
    found: list[Entry] = []
    for entry in entries:
        if isinstance(entry, Item) and entry not in taken:
            own = [line for line in entry.lines if line.is_name and here[line.text] == 1]
            if sum(len(line.text) if there[line.text] else -len(line.text) for line in own) > 0:
                found += entry.entries
                continue
        found.append(entry)
    return found


def _named_twins(old: Sequence[Line], new: Sequence[Line]) -> dict[Line, Line]:
    """The lines that each version has once, and that are more than a value."""
    counts = Counter(line.text for line in old), Counter(line.text for line in new)
    return _equal(
        old, new, lambda line: line.text if counts[0][line.text] == counts[1][line.text] == 1 and line.is_name else None
    )


def _equal(
    old: Sequence[AnEntry], new: Sequence[AnEntry], key: Callable[[AnEntry], Hashable]
) -> dict[AnEntry, AnEntry]:
    """In their order. One whose key is None has no equal."""
    waiting: dict[Hashable, deque[AnEntry]] = defaultdict(deque)
    for line in old:
        waiting[key(line)].append(line)
    waiting.pop(None, None)
    return {line: twins.popleft() for line in new if (twins := waiting[key(line)])}


def _unpaired(old: Sequence[Line], new: Sequence[Line], pairs: dict[Line, Line]) -> tuple[list[Line], list[Line]]:
    taken = set(pairs.values())
    return [line for line in old if line not in taken], [line for line in new if line not in pairs]


def _longest_rise(values: Sequence[int]) -> set[int]:
    """The most values that are already in rising order. They are all different."""
    tails: list[int] = []
    previous: dict[int, int | None] = {}
    for value in values:
        length = bisect.bisect_left(tails, value)
        previous[value] = tails[length - 1] if length else None
        tails[length : length + 1] = [value]
    kept, last = set(), tails[-1] if tails else None
    while last is not None:
        kept.add(last)
        last = previous[last]
    return kept
