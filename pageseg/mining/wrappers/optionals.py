"""FiVaTech's fourth step: occurrence vectors give the optionals and the disjunctions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from pageseg.mining.wrappers.pattern import Kind, Part
from pageseg.mining.wrappers.repeats import Item, Repeat, Slot, rounds

Vector = tuple[bool, ...]


def _paths(items: Sequence[Item], around: tuple[Repeat, ...] = ()) -> Iterator[tuple[Slot, tuple[Repeat, ...]]]:
    for item in items:
        if isinstance(item, Slot):
            yield item, around
        else:
            yield from _paths(item.items, (*around, item))


def occurrence_vectors(items: Sequence[Item], columns: Sequence[Sequence[int]]) -> dict[Item, Vector]:
    """Whether each item occurs in each column or, inside a set, in each of its rounds.

    `columns` holds the aligned row of each cell.
    """
    placed = list(_paths(items))
    paths = [path for _, path in placed]
    slot_of_row = {row: index for index, (slot, _) in enumerate(placed) for row in slot.rows}
    started: Counter[Repeat | None] = Counter()
    occurs: defaultdict[Item, set[int]] = defaultdict(set)
    owners: dict[Item, Repeat | None] = {}
    for rows in columns:
        started[None] += 1
        visited = [slot_of_row[row] for row in rows]
        for index, continuing in zip(visited, rounds(paths, visited), strict=True):
            slot, path = placed[index]
            started.update(path[continuing:])
            chain: list[Item] = [*path, slot]
            for owner, item in zip([None, *path], chain, strict=True):
                owners[item] = owner
                occurs[item].add(started[owner] - 1)
    return {item: tuple(turn in turns for turn in range(started[owners[item]])) for item, turns in occurs.items()}


def group_optionals(parts: Sequence[tuple[Part, Vector]]) -> list[Part]:
    """Neighbours with equal vectors form one optional. Neighbours with complementary ones form a disjunction."""
    runs = [(vector, [part for part, _ in run]) for vector, run in groupby(parts, key=lambda pair: pair[1])]
    grouped: list[Part] = []
    start = 0
    while start < len(runs):
        vector, members = runs[start]
        if all(vector):
            grouped += members
            start += 1
            continue
        end = _end_of_disjunction([vector for vector, _ in runs], start)
        options = [_optional(members, vector) for vector, members in runs[start:end]]
        grouped.append(options[0] if len(options) == 1 else Part(Kind.CHOICE, children=options))
        start = end
    return grouped


def _optional(members: list[Part], vector: Vector) -> Part:
    seen_on = frozenset().union(*(member.seen_on for member in members))
    return Part(Kind.OPTIONAL, share=round(sum(vector) / len(vector), 2), children=members, seen_on=seen_on)


def _end_of_disjunction(vectors: list[Vector], start: int) -> int:
    covered = vectors[start]
    for index in range(start + 1, len(vectors)):
        pairs = list(zip(covered, vectors[index], strict=True))
        if any(one and other for one, other in pairs):
            break
        covered = tuple(one or other for one, other in pairs)
        if all(covered):
            return index + 1
    return start + 1
