"""Applying a wrapper to a page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from selectolax.lexbor import LexborNode

from pageseg.errors import InputError
from pageseg.mining.wrappers.matching import Place, match_children
from pageseg.mining.wrappers.naming import without_label
from pageseg.mining.wrappers.pattern import UNPLACED, Kind, Part, Wrapper
from pageseg.mining.wrappers.repeats import rounds
from pageseg.mining.wrappers.tree import PageNode, read_tree
from pageseg.translation import gettext as _

LEAST_FIT = 0.4
_USUAL = 0.75


class MisfitError(InputError):
    """The page was made from another template."""

    def __init__(self, fit: float) -> None:
        super().__init__(
            _(
                "The page does not fit the wrapper: it has %(fit)s of what the template always shows. "
                "Learn a wrapper on pages of its own template."
            )
            % {"fit": f"{fit:.0%}"}
        )
        self.fit = fit


@dataclass(frozen=True, slots=True)
class Value:
    text: str
    source: LexborNode


Record = dict[str, Any]
"""Each name has a `Value`, a list of them, or a list of records."""


@dataclass(frozen=True)
class Extraction:
    record: Record
    fit: float
    """The share of the template's constant parts, or of its fields if that is less, that the page has."""

    @property
    def data(self) -> dict[str, Any]:
        return self.mapped(lambda value: value.text)

    def mapped(self, convert: Callable[[Value], Any]) -> dict[str, Any]:
        """The record with each value converted."""

        def converted(item: Any) -> Any:
            if isinstance(item, Value):
                return convert(item)
            if isinstance(item, list):
                return [converted(member) for member in item if member]
            return {name: result for name, member in item.items() if (result := converted(member)) != []}

        return converted(self.record)


@dataclass
class _Findings:
    strays: list[PageNode] = field(default_factory=list)
    """The nodes that matched nothing."""
    found: dict[Place, float] = field(default_factory=dict)
    """How much of each place the page has."""


class Extractor:
    """A wrapper made ready for many pages."""

    def __init__(self, wrapper: Wrapper, *, trim_labels: bool = False) -> None:
        """With `trim_labels`, a piece of text such as `Price: $5` loses its label."""
        self._addresses = wrapper.addresses
        self._trim_labels = trim_labels
        self._root = Place(wrapper.root)
        self._vocabulary = frozenset(self._root.profile.shares)
        parts = list(wrapper.root.walk())
        self._template_texts = frozenset(text for part in parts for text in part.texts)
        self._record_sets = {part for part in parts if part.holds_records()}
        self._dropped = {inner for part in parts if part.dropped for inner in part.walk()}
        places = list(_descendants(self._root, 1.0, 0))
        self._expected = [_weights(places, kind) for kind in (Kind.TEMPLATE, Kind.FIELD)]
        self._landmarks: defaultdict[tuple[str, str], list[Place]] = defaultdict(list)
        for place, _share, set_size in places:
            for name in place.names if not set_size and place.part.kind is not Kind.TEMPLATE else ():
                self._landmarks[place.part.tag, name].append(place)

    def extract(self, html: str) -> Extraction:
        """Raises `MisfitError` for a page of another template."""
        record: Record = {}
        findings = _Findings()
        self._fill(self._root, read_tree(html, addresses=self._addresses), record, False, False, findings)
        unplaced = [
            Value(leaf.text, leaf.source)
            for leaf in self._place_strays(record, findings)
            if leaf.text not in self._template_texts
        ]
        # Another variant of the template may have the same field, or write the same text.
        found: defaultdict[Hashable, float] = defaultdict(float)
        for place, share in findings.found.items():
            found[place.content] = max(found[place.content], share)
        shares = [
            sum(weight * found[place.content] for place, weight in weights.items()) / sum(weights.values())
            for weights in self._expected
            if weights
        ]
        fit = min(shares, default=float(bool(record)))
        if fit < LEAST_FIT:
            raise MisfitError(fit)
        return Extraction(record | {UNPLACED: unplaced}, fit)

    def _fill(
        self, parent: Place, node: PageNode, record: Record, in_list: bool, reworded: bool, findings: _Findings
    ) -> None:
        findings.found[parent] = 1.0
        if parent.part.kind is Kind.FIELD:
            self._store(parent.part, node, record, in_list, findings)
            return
        matches = match_children(parent, node.children, self._vocabulary, reworded)
        continuing = rounds(parent.paths, [match.number for match in matches if match]) if any(parent.paths) else None
        scopes = [(record, in_list)]
        for child, match in zip(node.children, matches, strict=True):
            if match is None:
                findings.strays.append(child)
                continue
            place = parent.children[match.number]
            if continuing:
                del scopes[next(continuing) + 1 :]
                for repeat in place.sets[len(scopes) - 1 :]:
                    scopes.append(self._next_round(repeat, scopes[-1][0]))
            if place.part.kind is not Kind.TEMPLATE:
                self._fill(place, child, *scopes[-1], match.reworded, findings)
            elif child.size == 1 and (place.labels or child.text):
                findings.found[place] = 1.0
            else:
                texts = set(child.texts())
                findings.found[place] = max(findings.found.get(place, 0.0), len(place.texts & texts) / len(place.texts))
                findings.strays += [] if texts <= place.texts else [child]

    def _place_strays(self, record: Record, findings: _Findings) -> Iterator[PageNode]:
        """Fills the places that the page has moved, where an id or a block's class proves it. Yields the rest."""
        stack = findings.strays[::-1]
        while stack:
            node = stack.pop()
            findings.strays.clear()
            if place := self._moved_place(node, record, findings):
                self._fill(place, node, record, False, False, findings)
                stack += findings.strays[::-1]
            elif node.children:
                stack += node.children[::-1]
            else:
                yield node

    def _moved_place(self, node: PageNode, record: Record, findings: _Findings) -> Place | None:
        for name in sorted(node.marks):
            places = self._landmarks.get((node.tag, name), [])
            if len(places) == 1 and places[0] not in findings.found and (name[0] == "#" or node.size > 2):
                is_filled = any(field.name in record for field in places[0].part.fields())
                if not is_filled and places[0].profile.match(node.features() & self._vocabulary) > 0.5:
                    return places[0]
        return None

    def _next_round(self, repeat: Part, record: Record) -> tuple[Record, bool]:
        if repeat not in self._record_sets:
            return record, True
        inner: Record = {}
        record.setdefault(repeat.name, []).append(inner)
        return inner, False

    def _store(self, part: Part, node: PageNode, record: Record, in_list: bool, findings: _Findings) -> None:
        if part in self._dropped:
            return
        text = node.text or "".join(("\n" if leaf.starts_line else " ") + leaf.text for leaf in node.leaves()).strip()
        value = Value(without_label(text, part) if self._trim_labels else text, node.source)
        if in_list:
            record.setdefault(part.name, []).append(value)
        elif part.name in record:
            findings.strays.extend(node.leaves())
        else:
            record[part.name] = value


def _descendants(parent: Place, share: float, set_size: int) -> Iterator[tuple[Place, float, int]]:
    """Each place, how often pages fill it, and the number of fields in the outermost set around it."""
    for place in parent.children:
        size = set_size or (max(1, len(place.sets[0].fields())) if place.sets else 0)
        yield place, share * place.share, size
        yield from _descendants(place, share * place.share, size)


def _weights(places: list[tuple[Place, float, int]], kind: Kind) -> dict[Place, float]:
    """What nearly every page has. A set counts as one field, and the window's title, which any page has, as none."""
    in_title = {child for place, _, _ in places if place.part.tag == "title" for child in (place, *place.children)}
    return {
        place: 1 / max(1, set_size)
        for place, share, set_size in places
        if place.part.kind is kind and share >= _USUAL and place not in in_title
    }
