"""A wrapper's pattern, indexed for matching."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import prod

from pageseg.mining.wrappers.pattern import Kind, Part
from pageseg.mining.wrappers.similarity import Profile
from pageseg.mining.wrappers.texts import label_key
from pageseg.mining.wrappers.tree import naming_marks, text_feature


class Place:
    """A part that stands for a node of the page."""

    def __init__(self, part: Part, around: tuple[Part, ...] = ()) -> None:
        """`around` has the sets, optionals and choices between the part and its parent element, outermost first."""
        self.part = part
        self.tag = part.tag
        self.is_field = part.kind is Kind.FIELD
        self.is_template = part.kind is Kind.TEMPLATE
        self.sets = tuple(each for each in around if each.kind is Kind.SET)
        self.is_gathered = any(each.holds for each in around)
        """It belongs to a set of cards, which stand anywhere on the page."""
        self.seen_on = [each.seen_on for each in around if each.kind is Kind.OPTIONAL]
        self.share = prod(max(each.share, 0.01) for each in around)
        self.marks = frozenset(part.marks)
        self.names = naming_marks(self.marks)
        self.own_names: frozenset[str] = frozenset()
        """Those that none of its siblings has."""
        self.labels = frozenset(map(label_key, part.labels))
        self.after = frozenset(map(label_key, part.after))
        self.anchors = [(keys, is_own) for keys, is_own in ((self.labels, True), (self.after, False)) if keys]
        self.texts = frozenset(part.texts)
        self.content = part.name or self.texts

        self.children = list(_places(part.children, ()))
        self.paths = [child.sets for child in self.children]
        self.has_sets = any(self.paths)
        self.is_fixed = all(child.share == 1 and not child.sets for child in self.children)
        self.known_labels = frozenset().union(*(child.labels | child.after for child in self.children))
        is_lone_set = self.has_sets and len(self.children) == 1
        self.is_plain_list = is_lone_set and not (self.known_labels or self.children[0].is_template)
        self.by_label: defaultdict[str, list[int]] = defaultdict(list)
        self.by_tag: defaultdict[str, list[int]] = defaultdict(list)
        self.by_id: defaultdict[str, list[int]] = defaultdict(list)
        self._index_children()

    def _index_children(self) -> None:
        counts = Counter(name for child in self.children for name in child.names)
        for index, child in enumerate(self.children):
            if child.is_gathered:
                continue
            child.own_names = frozenset(name for name in child.names if counts[name] == 1)
            for name in child.names:
                if name[0] == "#":
                    self.by_id[name].append(index)
            for label in child.labels:
                self.by_label[label].append(index)
            if not child.labels or child.may_be_reworded or child.own_names or child.holds_rows:
                self.by_tag[child.tag].append(index)

    def outside_sets(self) -> Iterator[Place]:
        """The places below it that a page fills at most once."""
        for child in self.children:
            if not child.sets:
                yield child
                yield from child.outside_sets()

    @cached_property
    def wording(self) -> frozenset[str]:
        """All that the template writes here and below."""
        return self.texts.union(self.part.stock, *(child.wording for child in self.children))

    @property
    def holds_rows(self) -> bool:
        """A box of labelled rows is the same box where another row opens it."""
        return len(self.known_labels) > 1

    @cached_property
    def may_be_reworded(self) -> bool:
        """A price or date that no sample lacks is more likely worded anew (`Our price`) than missing."""
        fields = self.part.fields()
        return self.share >= 0.9 and len(fields) == 1 and fields[0].shape in ("price", "date")

    @cached_property
    def profile(self) -> Profile:
        shares = dict.fromkeys([*self.marks, *map(text_feature, self.part.texts + self.part.labels)], 1.0)
        if self.part.shape:
            shares[f"~{self.part.shape}"] = 1.0
        for child in self.children:
            for name, share in (*child.profile.shares.items(), (f"{self.tag}>{child.tag}", 1.0)):
                shares[name] = max(shares.get(name, 0.0), share * child.share)
        return Profile(shares)


def _places(parts: Sequence[Part], around: tuple[Part, ...]) -> Iterator[Place]:
    for part in parts:
        if part.tag:
            yield Place(part, around)
        else:
            yield from _places(part.children, (*around, part))
