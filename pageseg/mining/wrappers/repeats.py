"""FiVaTech's third step: tandem repeats, from short to long, become sets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import dataclass

LONGEST_UNIT = 40


@dataclass(eq=False)
class Slot:
    symbol: Hashable
    rows: list[int]
    """The rows of the aligned matrix that fill it."""


@dataclass(eq=False)
class Repeat:
    items: list[Slot | Repeat]


Item = Slot | Repeat


def slots_of(items: Sequence[Item]) -> Iterator[Slot]:
    for item in items:
        if isinstance(item, Slot):
            yield item
        else:
            yield from slots_of(item.items)


def _symbols(items: Sequence[Item]) -> tuple[Hashable, ...]:
    return tuple(slot.symbol for slot in slots_of(items))


def fold_repeats(symbols: Sequence[Hashable], labelled: Container[Hashable] = ()) -> list[Item]:
    """The pattern of an aligned list: `abcdbcdbcde` gives `a {b c d} e`.

    `labelled` has the symbols that a label identifies and no column repeats.
    """
    items: list[Item] = [Slot(symbol, [row]) for row, symbol in enumerate(symbols)]
    length = 1
    while length <= min(LONGEST_UNIT, len(items) // 2):
        folded = _fold_units(items, length)
        # A new set may complete a shorter repeat around it.
        length = 1 if len(folded) < len(items) else length + 1
        items = folded
    return _fold_irregular(items, labelled)


def _fold_units(items: list[Item], length: int) -> list[Item]:
    # One `b` stands for the same as `{b}`: a record may have one author where another has three.
    keys = [_symbols([item]) for item in items]
    folded: list[Item] = []
    start = 0
    while start < len(items):
        end = start + length
        while keys[end : end + length] == keys[start : start + length]:
            end += length
        if end == start + length:
            folded.append(items[start])
            start += 1
            continue
        unit = [_unite(items[start + offset : end : length]) for offset in range(length)]
        folded.append(unit[0] if length == 1 and isinstance(unit[0], Repeat) else Repeat(unit))
        start = end
    return folded


def _unite(alike: list[Item]) -> Item:
    kept = next((item for item in alike if isinstance(item, Repeat)), alike[0])
    for other in alike:
        if other is not kept:
            for slot, more in zip(slots_of([kept]), slots_of([other]), strict=True):
                slot.rows += more.rows
    return kept


def _fold_irregular(items: list[Item], labelled: Container[Hashable]) -> list[Item]:
    """Records that differ in their optional parts leave a symbol in several places. They make one set too."""
    counts = Counter(_symbols(items))
    in_sets = set(_symbols([item for item in items if isinstance(item, Repeat)]))
    scattered = {symbol for symbol, count in counts.items() if count > 2 or (count == 2 and symbol in in_sets)}
    last = {symbol: index for index, item in enumerate(items) for symbol in _symbols([item]) if symbol in scattered}
    folded: list[Item] = []
    start = 0
    while start < len(items):
        end = index = start
        while index <= end:
            end = max(end, *(last.get(symbol, index) for symbol in _symbols([items[index]])))
            index += 1
        stretch = items[start : end + 1]
        rows = [item for item in stretch if isinstance(item, Slot) and item.symbol in labelled]
        if end == start:
            folded += stretch
        elif len(rows) > len(scattered.intersection(_symbols(stretch))):
            # These are a table's rows with headings between them, and not records.
            folded += [_one_set([item for item in stretch if item not in rows]), *rows]
        else:
            folded.append(_one_set(stretch))
        start = end + 1
    return folded


def _one_set(items: list[Item]) -> Repeat:
    """A set with one slot for each symbol, each placed after the symbol that it first followed."""
    slots: dict[Hashable, Slot] = {}
    order: list[Slot] = []
    place = 0
    for slot in slots_of(items):
        if slot.symbol in slots:
            slots[slot.symbol].rows += slot.rows
            place = order.index(slots[slot.symbol]) + 1
        else:
            slots[slot.symbol] = slot
            order.insert(place, slot)
            place += 1
    inner_sets = {slot.symbol for slot in _lone_repeats(items)}
    # Where the opening symbol repeats, it starts the next record.
    return Repeat([Repeat([slot]) if index and slot.symbol in inner_sets else slot for index, slot in enumerate(order)])


def _lone_repeats(items: Sequence[Item]) -> Iterator[Slot]:
    for item in items:
        if isinstance(item, Repeat):
            first = item.items[0]
            yield from [first] if len(item.items) == 1 and isinstance(first, Slot) else _lone_repeats(item.items)


def rounds(paths: Sequence[tuple[Hashable, ...]], visited: Sequence[int]) -> Iterator[int]:
    """For each visit to a slot, how many of the sets around it go on with their current round.

    `paths` holds the sets around each slot, outermost first. Going back starts a new round of the innermost set
    that holds both slots.
    """
    previous = None
    for index in visited:
        shared = 0 if previous is None else shared_depth(paths[previous], paths[index])
        yield max(0, shared - 1) if previous is not None and index <= previous else shared
        previous = index


def shared_depth(first: tuple[Hashable, ...], second: tuple[Hashable, ...]) -> int:
    depth = 0
    while depth < len(first) and depth < len(second) and first[depth] == second[depth]:
        depth += 1
    return depth
