"""One name for sets whose records are one list, and for the fields that they have in common."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from pageseg.mining.wrappers.page_node import COLUMN, PRICE, naming_marks
from pageseg.mining.wrappers.pattern import Kind, Part
from pageseg.mining.wrappers.price_names import OLD_PRICE_NAME, PRICE_NAME

_Way = tuple[Hashable, ...]
"""The nodes and sets that lead from a set to one of its fields."""
_MOST_SETS = 50


def join_offers(sets: Sequence[Part]) -> None:
    """Sets of cards, each with prices. The first gives the names."""
    for stem in (PRICE_NAME, OLD_PRICE_NAME):
        names = [name for each in sets if (name := _first_named(each, stem))]
        for each in sets if names else ():
            _rename(each, dict.fromkeys(names, min(names, key=len)))
    for each in sets:
        each.name = sets[0].name or each.name


def _first_named(records: Part, stem: str) -> str:
    own = (part.name for way, part in _ways(records, ()) if Kind.SET not in way)
    return min((name for name in own if re.fullmatch(rf"{stem}(_\d+)?", name)), key=_by_number, default="")


def _by_number(name: str) -> tuple[int, str]:
    return len(name), name


def join_twins(root: Part) -> None:
    """Rows or runs of siblings that are built alike in several places of the page."""
    homes: list[tuple[Part, dict[_Way, Part]]] = []
    for records in _outer_sets(root):
        ways = _numbered_ways(records)
        for home, known in homes[:_MOST_SETS]:
            if _are_twins(ways, known):
                _rename(records, {part.name: known[way].name for way, part in ways.items() if way in known})
                records.name = home.name
                break
        else:
            homes.append((records, ways))


def _are_twins(first: dict[_Way, Part], second: dict[_Way, Part]) -> bool:
    shared = first.keys() & second.keys()
    if len(shared) < max(2, 0.6 * len(first | second)):
        return False
    # Any two lists may have a link and a text.
    steps = [step for way in shared for step in way if isinstance(step, tuple)]
    return len(shared) > 3 or any(tag == PRICE or names for tag, names, _position in steps)


def _outer_sets(parent: Part) -> Iterator[Part]:
    """Not those of cards and of tables with headings, which are one list already."""
    for part in parent.children:
        if not part.holds_records():
            yield from _outer_sets(part)
        elif not part.holds and not any(inner.tag.startswith(COLUMN) for inner in part.walk()):
            yield part


def _numbered_ways(records: Part) -> dict[_Way, Part]:
    """Of parts that share a name, only the first."""
    counts: defaultdict[_Way, int] = defaultdict(int)
    ways: dict[str, tuple[_Way, Part]] = {}
    for way, part in _ways(records, ()):
        counts[way] += 1
        ways.setdefault(part.name, ((*way, counts[way]), part))
    return dict(ways.values())


def _ways(parent: Part, way: _Way) -> Iterator[tuple[_Way, Part]]:
    """Not those of inner records, which keep their own names."""
    for part in parent.children:
        if part.holds_records():
            continue
        own = way
        if part.tag:
            own = (*way, (part.tag, naming_marks(frozenset(part.marks)), part.position if part.tag == "td" else None))
        elif part.kind is Kind.SET:
            own = (*way, Kind.SET)
        if part.name:
            yield own, part
        yield from _ways(part, own)


def _rename(records: Part, names: dict[str, str]) -> None:
    for part in records.walk():
        part.name = names.get(part.name, part.name)
