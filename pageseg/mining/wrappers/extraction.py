"""Applying a wrapper to a page."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.dom.resources import base_address, own_address
from pageseg.files.archive import FILE_ORIGIN
from pageseg.mining.garbage import collector_paused
from pageseg.mining.values import Conventions, conventions_of
from pageseg.mining.wrappers.card_grids import Card, Grids
from pageseg.mining.wrappers.card_sets import CardSet, card_sets
from pageseg.mining.wrappers.columns import name_columns
from pageseg.mining.wrappers.data_keys import dropped_names, emptied
from pageseg.mining.wrappers.field_names import without_label
from pageseg.mining.wrappers.findings import Findings
from pageseg.mining.wrappers.fit import Samples, check_fit
from pageseg.mining.wrappers.pattern import PAGE, UNPLACED, Part, Wrapper
from pageseg.mining.wrappers.pattern_match import are_as_always, match_children
from pageseg.mining.wrappers.places import Place
from pageseg.mining.wrappers.price_places import moved_prices
from pageseg.mining.wrappers.record_addresses import AddressFields, Scope, scopes_of, without_addresses
from pageseg.mining.wrappers.repeats import rounds
from pageseg.mining.wrappers.strays import Landmarks
from pageseg.mining.wrappers.tree import PageNode, read_tree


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
    """From 0 to 1: how much the page has of the sample that it is most like."""
    dom: LexborHTMLParser = field(default_factory=lambda: LexborHTMLParser(""))
    url: str = ""

    @cached_property
    def conventions(self) -> Conventions:
        return conventions_of(self.dom, self.url)

    @cached_property
    def base(self) -> str:
        """The address against which the page's links are resolved."""
        base = base_address(self.dom, self.url)
        # The capture of a saved file has a base that leads nowhere.
        return self.url if base.startswith(FILE_ORIGIN) else base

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


class Extractor:
    """A wrapper made ready for many pages."""

    def __init__(self, wrapper: Wrapper, *, trim_labels: bool = False) -> None:
        """With `trim_labels`, a piece of text such as `Price: $5` loses its label."""
        self._addresses = wrapper.addresses
        self._trim_labels = trim_labels
        has_own_step = wrapper.addresses and wrapper.version > 1
        self._address_fields = AddressFields(wrapper.root) if has_own_step else None
        root = without_addresses(wrapper.root) if has_own_step else wrapper.root
        self._root = Place(root)
        self._vocabulary = frozenset(self._root.profile.shares)
        parts = list(root.walk())
        self._first_version_tags = frozenset(part.tag for part in parts if wrapper.version == 1)
        self._tags = tuple(part.tag for part in parts)
        self._merges_twins = wrapper.version > 1
        self._template_texts = frozenset(text for part in parts for text in part.texts + part.stock)
        self._record_sets = {part for part in parts if part.holds_records()}
        self._dropped = {inner for part in (*parts, *wrapper.root.walk()) if part.dropped for inner in part.walk()}
        # Version 1 leaves out the records that have none of the kept fields.
        self._dropped_names = dropped_names(wrapper) if self._dropped and wrapper.version > 1 else frozenset()
        self._samples = Samples(self._root, wrapper.pages, are_lists=wrapper.rows != PAGE)
        self._landmarks = Landmarks(self._root, self._vocabulary)
        self._card_sets = list(card_sets(self._root, self._vocabulary))

    @collector_paused()
    def extract(self, html: str, url: str = "") -> Extraction:
        """Raises `MisfitError` for a page of another template."""
        tree = read_tree(html, addresses=self._addresses, first_version_tags=self._first_version_tags)
        name_columns(tree, self._tags)
        return self.extract_tree(tree, url)

    @collector_paused()
    def extract_tree(self, tree: PageNode, url: str = "") -> Extraction:
        """As `extract`, for a page that was read as the samples were."""
        findings = Findings()
        record, unplaced, fit = self._read(tree, findings)
        if self._address_fields:
            for scope in scopes_of(tree, record, findings.held):
                for part, address, in_list in self._address_fields.values(scope):
                    self._store(part, address, scope.record, in_list, Findings())
        dom = tree.source.parser
        record = emptied(record, self._dropped_names) if self._dropped_names else record
        return Extraction(record | {UNPLACED: unplaced}, fit, dom, url or own_address(dom))

    def scopes(self, tree: PageNode) -> list[Scope]:
        """The page's records with all their addresses."""
        findings = Findings()
        return scopes_of(tree, self._read(tree, findings)[0], findings.held)

    def _read(self, tree: PageNode, findings: Findings) -> tuple[Record, list[Value], float]:
        """The texts: their record, those with no place, and the fit."""
        record: Record = {}
        rest = tree
        cards: list[tuple[CardSet, Card]] = []
        for card_set in self._card_sets:
            grids = Grids(rest, card_set.kind.cards_in(rest))
            rest = grids.rest
            cards += [(card_set, card) for card in grids.cards]
        if len(self._card_sets) > 1:
            cards.sort(key=lambda pair: max(leaf.number for leaf in pair[1].node.leaves()))
        of_cards = [leaf for card_set, card in cards for leaf in self._fill_card(card_set, card, record, findings)]
        self._fill(self._root, rest, record, False, False, findings)
        strays = list(self._place_by_names(self._landmarks, record, findings))
        fit = self._samples.fit(findings.found)
        unknown = sum(leaf.text not in self._template_texts for leaf in of_cards + strays)
        check_fit(fit, len(findings.found), findings.values, unknown)
        strays = of_cards + self._place_by_labels(strays, record, findings) + findings.changed
        return record, [Value(leaf.text, leaf.source) for leaf in strays if leaf not in findings.wording], fit

    def _fill_card(self, card_set: CardSet, card: Card, page: Record, findings: Findings) -> list[PageNode]:
        """Gives the leaves that have no field."""
        record, in_list = self._next_round(card_set.part, page)
        own = Findings(wording=findings.wording, changed=findings.changed, found=findings.found, held=findings.held)
        self._fill(card_set.place_of(card.node), card.node, record, in_list, False, own)
        strays = list(self._place_by_names(card_set.landmarks, record, own))
        findings.values += own.values
        if card_set.section:
            findings.found[card_set.section.name] = 1.0
            if card.heading and own.values:
                self._store(card_set.section, card.heading, record, in_list, own)
                findings.wording.update(() if card_set.section in self._dropped else (card.heading,))
        return strays

    def _fill(
        self, place: Place, node: PageNode, record: Record, in_list: bool, reworded: bool, findings: Findings
    ) -> None:
        findings.filled.add(place)
        if place.is_template:
            findings.check_template(place, node)
        elif place.is_field:
            self._store(place.part, node, record, in_list, findings)
        elif are_as_always(place, node.children, self._vocabulary):
            for inner, child in zip(place.children, node.children, strict=True):
                self._fill(inner, child, record, in_list, reworded, findings)
        else:
            self._fill_by_matching(place, node, record, in_list, reworded, findings)

    def _fill_by_matching(
        self, parent: Place, node: PageNode, record: Record, in_list: bool, reworded: bool, findings: Findings
    ) -> None:
        matches = match_children(parent, node.children, self._vocabulary, reworded)
        continuing = rounds(parent.paths, [match.number for match in matches if match]) if parent.has_sets else None
        scopes = [(record, in_list)]
        unmatched = [child for child, match in zip(node.children, matches, strict=True) if match is None]
        first_stray = len(findings.strays)
        for child, match in zip(node.children, matches, strict=True):
            if match is None:
                findings.strays.append(child)
                continue
            place = parent.children[match.number]
            if continuing:
                del scopes[next(continuing) + 1 :]
                for repeat in place.sets[len(scopes) - 1 :]:
                    scopes.append(self._next_round(repeat, scopes[-1][0]))
            record, in_list = scopes[-1]
            self._fill(place, child, record, in_list, match.reworded, findings)
        if unmatched:
            findings.excuse(parent, matches, unmatched)
            moved, rest = moved_prices(parent, unmatched, scopes[0][0])
            if moved:
                gone = set(unmatched)
                deeper = [stray for stray in findings.strays[first_stray:] if stray not in gone]
                findings.strays[first_stray:] = deeper + rest
            for place, price in moved:
                self._fill(place, price, *scopes[0], False, findings)

    def _place_by_names(self, landmarks: Landmarks, record: Record, findings: Findings) -> Iterator[PageNode]:
        """Fills the places that the page has moved, where an id or a block's class proves it. Yields the rest."""
        stack = findings.strays[::-1]
        while stack:
            node = stack.pop()
            findings.strays.clear()
            if place := landmarks.moved_place(node, record, findings.filled):
                self._fill(place, node, record, False, False, findings)
                stack += findings.strays[::-1]
            elif node.children:
                stack += node.children[::-1]
            else:
                yield node

    def _place_by_labels(self, leaves: list[PageNode], record: Record, findings: Findings) -> list[PageNode]:
        """Fills the empty fields whose label has moved. Other templates have such labels too, so it follows the fit."""
        placed: set[PageNode] = set()
        for part, own in self._landmarks.labelled_values(leaves):
            if part.name not in findings.found and part.name not in record:
                self._store(part, own[-1], record, False, Findings(held=findings.held))
                placed.update(own)
        return [leaf for leaf in leaves if leaf not in placed]

    def _next_round(self, repeat: Part, record: Record) -> tuple[Record, bool]:
        if repeat not in self._record_sets:
            return record, True
        inner: Record = {}
        record.setdefault(repeat.name, []).append(inner)
        return inner, False

    def _store(self, part: Part, node: PageNode, record: Record, in_list: bool, findings: Findings) -> None:
        findings.found[part.name] = 1.0
        findings.values += node.size
        if node.text in part.stock:
            return
        if self._addresses:
            findings.held.append((part, node.source, record))
        if part in self._dropped:
            if part.name in self._dropped_names:
                record[part.name] = []  # It is a record all the same.
            return
        text = node.text or "".join(("\n" if leaf.starts_line else " ") + leaf.text for leaf in node.leaves()).strip()
        value = Value(without_label(text, part) if self._trim_labels else text, node.source)
        if in_list:
            record.setdefault(part.name, []).append(value)
        elif part.name in record:
            is_twin = record[part.name].text == value.text and self._merges_twins
            findings.strays.extend(() if is_twin else node.leaves())
        else:
            record[part.name] = value
