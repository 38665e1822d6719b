"""What tells a field in another learning. `text_7` does not, since the numbers shift when a field comes or goes."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pageseg.mining.wrappers.pattern import Part, Wrapper
from pageseg.mining.wrappers.price_names import OLD_PRICE_NAME, PRICE_NAME

_NUMBER = re.compile(r"(?<=.)_\d+$")
# What a field is called where nothing on the page names it.
_MADE_UP = frozenset({"text", "description", "number", "date", "record_list"})


class Identity(NamedTuple):
    place: str
    """A digest of the way to it through the template."""
    telling_name: str
    """A digest of its name, if that says what it is. It then holds wherever the field stands."""


def identities(wrapper: Wrapper) -> dict[str, Identity]:
    places: dict[str, list[str]] = defaultdict(list)
    for side, each in (("list", wrapper), ("item", wrapper.item)):
        for name, place in _places(each.root, side) if each else ():
            places[name].append(place)
    stems = Counter(map(unnumbered, places))
    found, seen = {}, Counter[str]()
    for name, own in places.items():
        stem = unnumbered(name)
        seen[way := min(own)] += 1
        is_telling = name in (PRICE_NAME, OLD_PRICE_NAME) or (stems[stem] == 1 and stem not in _MADE_UP)
        found[name] = Identity(digest(f"{way} {seen[way]}"), digest(name) if is_telling else "")
    return found


def unnumbered(name: str) -> str:
    return _NUMBER.sub("", name)


def digest(text: str) -> str:
    """Names and labels come from a page, and must not outlive it."""
    return hashlib.sha256(text.encode()).hexdigest()


def _places(parent: Part, way: str) -> Iterator[tuple[str, str]]:
    """Sets and optionals are no steps, since they depend on the samples. Twins are told by their number and count."""
    nodes = list(_nodes(parent, ()))
    counts, seen = Counter(_looks(node) for node, _sets in nodes), Counter[object]()
    for node, sets in nodes:
        seen[looks := _looks(node)] += 1
        place = digest(repr((way, looks, seen[looks], counts[looks])))
        yield from ((name, f"{place} set") for name in sets if name)
        if node.name:
            yield node.name, place
        yield from _places(node, place)


def _nodes(parent: Part, sets: tuple[str, ...]) -> Iterator[tuple[Part, tuple[str, ...]]]:
    """The children that stand for nodes of the page, each with the sets that it opens."""
    for index, child in enumerate(parent.children):
        opened = () if index else sets
        if child.tag:
            yield child, opened
        else:
            yield from _nodes(child, (*opened, child.name))


def _looks(part: Part) -> tuple[object, ...]:
    return part.tag, *(tuple(sorted(each)) for each in (part.marks, part.labels, () if part.loose else part.after))
