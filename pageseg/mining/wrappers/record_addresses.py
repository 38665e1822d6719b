"""The targets of links and images, given to the records that a page's texts have made.

They take no part in matching, so a wrapper finds the same records with them and without.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import Attributes
from pageseg.dom.walk import Reader, walk
from pageseg.mining.wrappers.cards import SECTION
from pageseg.mining.wrappers.findings import Held
from pageseg.mining.wrappers.page_node import PageNode
from pageseg.mining.wrappers.pattern import PAGE, Kind, Part
from pageseg.mining.wrappers.tree import MAX_DEPTH, address_of

LEAST_LIKENESS = 0.5
_MARKED_LEVELS = 4
_NEAR = 8
"""In siblings."""
_DIGITS = re.compile(r"\d+")


class Scope:
    """A record, with the addresses that stand in it."""

    def __init__(self, record: dict[str, Any], name: str, outer: Scope | None) -> None:
        self.record, self.name, self.outer = record, name, outer
        self.depth: int = outer.depth + 1 if outer else 0
        self.links: dict[str, PageNode] = {}
        """The link around the value of each field."""
        self.loose: list[PageNode] = []
        """Images, and links around no value. Their marks are those of the elements around them."""

    def shared_with(self, other: Scope) -> Scope:
        first, second = self, other
        while first is not second:
            first, second = (first, second) if first.depth >= second.depth else (second, first)
            first = first.outer or first
        return first


class _Addresses(Reader):
    def __init__(self) -> None:
        self.found: dict[int, PageNode] = {}
        self.wants_spaces = False

    def open(self, node: LexborNode, tag: str, attributes: Attributes, inline: bool) -> bool:
        if tag in ("a", "img") and (address := address_of(node, tag, 0)):
            self.found[node.mem_id] = address
        return True


def scopes_of(tree: PageNode, record: dict[str, Any], held: Sequence[Held]) -> list[Scope]:
    """An address belongs to the innermost record that has all values of the nearest element with any."""
    scopes = {id(scope.record): scope for scope in _scopes(Scope(record, PAGE, None))}
    addresses = walk(tree.source.parser, _Addresses).found
    owners: dict[int, Scope] = {}
    of_values: set[PageNode] = set()
    for part, source, home in held:
        if scope := scopes.get(id(home)):
            link = next((addresses[node.mem_id] for node in _upwards(source) if node.mem_id in addresses), None)
            if link:
                scope.links.setdefault(part.name, link)
                of_values.add(link)
            if part.tag != SECTION and source.mem_id not in owners:
                _claim(source, scope, owners)
    leading: dict[tuple[int, str | None], bool] = {}
    for address in addresses.values():
        scope = _owner(address.source, owners, leading) or scopes[id(record)]
        address.marks = _surroundings(address.source)
        if address not in of_values and all(address.text != link.text for link in scope.links.values()):
            scope.loose.append(address)
    return list(scopes.values())


def _scopes(scope: Scope) -> Iterator[Scope]:
    yield scope
    for name, given in scope.record.items():
        for member in given if isinstance(given, list) else ():
            if isinstance(member, dict):
                yield from _scopes(Scope(member, name, scope))


def _upwards(node: LexborNode | None) -> Iterator[LexborNode]:
    for _level in range(MAX_DEPTH):
        if node is None:
            return
        yield node
        node = node.parent


def _claim(source: LexborNode, scope: Scope, owners: dict[int, Scope]) -> None:
    for node in _upwards(source):
        known = owners.get(node.mem_id)
        scope = known.shared_with(scope) if known else scope
        if scope is known:
            return
        owners[node.mem_id] = scope


def _owner(
    source: LexborNode, owners: Mapping[int, Scope], leading: dict[tuple[int, str | None], bool]
) -> Scope | None:
    below = source
    for node in _upwards(source):
        if owner := owners.get(node.mem_id):
            # A record may be a run of siblings. Their first shows whether such an element opens or ends it.
            if (key := (node.mem_id, below.tag)) not in leading:
                first = next((child for child in node.iter(include_text=True) if child.mem_id in owners), below)
                leading[key] = any(each.tag == below.tag for each in _beside(first, forwards=False))
            near = (owners[each.mem_id] for each in _beside(below, forwards=leading[key]) if each.mem_id in owners)
            run = list(islice(near, 2))
            return run[0] if len(run) == 2 and run[0] is run[1] and run[0].outer is owner else owner
        below = node
    return None


def _beside(start: LexborNode, *, forwards: bool) -> Iterator[LexborNode]:
    node: LexborNode | None = start
    for _step in range(_NEAR):
        if node is None or (node := node.next if forwards else node.prev) is None:
            return
        yield node


def _surroundings(source: LexborNode) -> frozenset[str]:
    marks: set[str] = set()
    way = ""
    for node in islice(_upwards(source), _MARKED_LEVELS):
        way = f"{node.tag}>{way}" if way else node.tag or ""
        classes = (node.attributes.get("class") or "").split() if node.is_element_node else []
        marks.update([way], [f".{_DIGITS.sub('', name)}" for name in classes[:3]])
    return frozenset(marks)


def likeness(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / len(first | second)


def without_addresses(parent: Part) -> Part:
    """A copy of the pattern."""
    kept = [without_addresses(part) for part in parent.children if not _is_of_addresses(part)]
    return replace(parent, children=kept)


def _is_of_addresses(part: Part) -> bool:
    return part.is_address() or (not part.tag and all(map(_is_of_addresses, part.children)))


class _Loose(NamedTuple):
    part: Part
    marks: frozenset[str]
    in_list: bool


class AddressFields:
    """The link of a value follows its field in the pattern. Any other address has marks."""

    def __init__(self, root: Part) -> None:
        self._links: dict[str, Part] = {}
        self._loose: dict[str, list[_Loose]] = {}
        self._constant: set[tuple[str, str]] = set()
        self._collect(root, PAGE, False)

    def _collect(self, parent: Part, scope: str, in_list: bool) -> None:
        for before, part in zip([parent, *parent.children], parent.children, strict=False):
            if part.holds_records():
                self._collect(part, part.name, False)
            elif not part.is_address():
                self._collect(part, scope, in_list or part.kind is Kind.SET)
            elif part.kind is Kind.TEMPLATE:
                self._constant.update((scope, text) for text in part.texts)
            elif part.marks:
                self._loose.setdefault(scope, []).append(_Loose(part, frozenset(part.marks), in_list))
            else:
                self._links[before.name] = part

    def values(self, scope: Scope) -> Iterator[tuple[Part, PageNode, bool]]:
        """Each field with its address, and whether it is one of a list."""
        for name, link in scope.links.items():
            if name in self._links:
                yield self._links[name], link, False
        fields = self._loose.get(scope.name, [])
        filled: set[Part] = set()
        for address in scope.loose if fields else ():
            scores = [likeness(field.marks, address.marks) * (field.part.tag == address.tag) for field in fields]
            if max(scores) >= LEAST_LIKENESS and (scope.name, address.text) not in self._constant:
                best = (field for field, score in zip(fields, scores, strict=True) if score == max(scores))
                if field := next((each for each in best if each.in_list or each.part not in filled), None):
                    filled.add(field.part)
                    yield field.part, address, field.in_list
