"""Adding the targets of links and images to a wrapper that was learned on the texts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count

from pageseg.mining.wrappers.cards import typical
from pageseg.mining.wrappers.extraction import Extractor
from pageseg.mining.wrappers.field_names import LONGEST_NAME
from pageseg.mining.wrappers.fit import MisfitError
from pageseg.mining.wrappers.page_node import COLUMN, PageNode
from pageseg.mining.wrappers.pattern import PAGE, FieldType, Kind, Part, Wrapper
from pageseg.mining.wrappers.record_addresses import LEAST_LIKENESS, Scope, likeness
from pageseg.mining.wrappers.tree_merge import field_of

_NAMES = {"@href": "link", "@src": "image"}
_MOST_COLUMNS = 3
"""More addresses of one look in a record are a list."""
_MOST_LOOKS = 40

_Look = list[tuple[Scope, PageNode]]
"""Addresses with like elements around them."""


def with_addresses(wrapper: Wrapper, trees: Sequence[PageNode]) -> Wrapper:
    """Changes its pattern in place. A plain list whose values have addresses becomes a set of records."""
    wrapper = replace(wrapper, addresses=True)
    names = _Names(wrapper)
    plain = _name_plain_lists(wrapper.root, names)
    scopes = _scopes_by_set(wrapper, trees)
    sets = wrapper.named_parts() | {PAGE: [wrapper.root]}
    links: dict[str, Part] = {}
    for name in sorted(scopes, key=lambda name: name != wrapper.rows):
        is_table = any(part.tag.startswith(COLUMN) for part in sets[name][0].walk())
        for number, (field, found) in enumerate(_linked_fields(scopes[name])):
            is_main = name == wrapper.rows != PAGE and not (number or is_table)
            links[field] = _field(found, names.free("link" if is_main else f"{field}_link"))
        prefix = "" if name in (wrapper.rows, PAGE) else f"{name.removesuffix('_list')}_"
        sets[name][0].children += _loose_parts(scopes[name], prefix, names)
    for parent in list(wrapper.root.walk()):
        pairs = ([part, replace(links[part.name])] if part.name in links else [part] for part in parent.children)
        parent.children = list(chain.from_iterable(pairs))
    grown = {part.name for part in plain if len(part.fields()) > 1}
    for part in plain:
        part.name = part.name if part.name in grown else ""
    return wrapper


class _Names:
    def __init__(self, wrapper: Wrapper) -> None:
        self._taken = set(wrapper.named_parts())

    def free(self, name: str) -> str:
        stem = name[: LONGEST_NAME - 8]
        free = next(each for each in chain([stem], (f"{stem}_{n}" for n in count(2))) if each not in self._taken)
        self._taken.add(free)
        return free


def _name_plain_lists(root: Part, names: _Names) -> list[Part]:
    plain = [part for part in root.walk() if part.kind is Kind.SET and not part.name and part.fields()]
    given: dict[tuple[str, int], str] = {}
    for part in plain:
        key = part.fields()[0].name, sum(inner.kind is Kind.SET for inner in part.walk())
        part.name = given[key] = given.get(key) or names.free(f"{key[0]}_list")
    return plain


def _scopes_by_set(wrapper: Wrapper, trees: Sequence[PageNode]) -> dict[str, list[Scope]]:
    extractor = Extractor(wrapper)
    scopes: defaultdict[str, list[Scope]] = defaultdict(list)
    for tree in trees:
        with suppress(MisfitError):
            for scope in extractor.scopes(tree):
                scopes[scope.name].append(scope)
    # A long list is learned from some of its rows. The addresses of the others are not the page's own.
    records = [scope for name, same in scopes.items() if name != PAGE for scope in same]
    listed = {address.marks for scope in records for address in (*scope.links.values(), *scope.loose)}
    for page in scopes[PAGE]:
        page.loose = [address for address in page.loose if address.marks not in listed]
    return scopes


def _linked_fields(scopes: list[Scope]) -> Iterator[tuple[str, list[PageNode]]]:
    """The most often linked come first. A link around several values is given once."""
    linked: defaultdict[str, list[tuple[Scope, PageNode]]] = defaultdict(list)
    for scope in scopes:
        for name, link in scope.links.items():
            linked[name].append((scope, link))
    given: set[tuple[Scope, str]] = set()
    for name, found in sorted(linked.items(), key=lambda item: -len({link.text for _scope, link in item[1]})):
        targets = {(scope, link.text) for scope, link in found}
        varies = len({text for _scope, text in targets}) > 1 or len(found) < len(scopes) or len(scopes) == 1
        if varies and not targets <= given:
            given |= targets
            yield name, [link for _scope, link in found]


def _loose_parts(scopes: list[Scope], prefix: str, names: _Names) -> list[Part]:
    holders = Counter(text for scope in scopes for text in {address.text for address in scope.loose})
    constant = {text for text, number in holders.items() if number == len(scopes)}
    parts: list[Part] = []
    for look in _looks([(scope, each) for scope in scopes for each in scope.loose if each.text not in constant]):
        found = [address for _scope, address in look]
        marks = tuple(sorted(typical([address.marks for address in found]) or found[0].marks))
        most = max(Counter(scope for scope, _address in look).values())
        is_list = most > (1 if scopes[0].name == PAGE else _MOST_COLUMNS)
        for _column in range(1 if is_list else most):
            field = replace(_field(found, names.free(prefix + _NAMES[found[0].tag])), marks=marks)
            parts.append(Part(Kind.SET, children=[field]) if is_list else field)
    return [*parts, Part(Kind.TEMPLATE, tag="@href", texts=tuple(sorted(constant)))] if parts and constant else parts


def _looks(found: _Look) -> list[_Look]:
    """Those that most records have come first."""
    same: defaultdict[tuple[str, frozenset[str]], _Look] = defaultdict(list)
    for scope, address in found:
        same[address.tag, address.marks].append((scope, address))
    looks: list[tuple[PageNode, set[Scope], _Look]] = []
    for members in sorted(same.values(), key=lambda members: -len(dict(members))):
        own, holders = members[0][1], {scope for scope, _address in members}
        for first, others, look in looks:
            # Two looks in one record are two things.
            if first.tag == own.tag and likeness(first.marks, own.marks) >= LEAST_LIKENESS and not holders & others:
                look += members
                others |= holders
                break
        else:
            looks += [(own, holders, members)] if len(looks) < _MOST_LOOKS else []
    return [look for _first, _holders, look in looks]


def _field(found: list[PageNode], name: str) -> Part:
    return replace(field_of(found), name=name, tag=found[0].tag, type=FieldType.ADDRESS)
