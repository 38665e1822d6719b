"""Finding the labels among a node's children, so that values are known by their label and not by their place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from pageseg.mining.wrappers.tree import Lead, PageNode

_NEARLY_ALL = 0.9
_MOST = 0.6


class Anchor(NamedTuple):
    label: Lead | None = None
    """The label that opens the node."""
    after: Lead | None = None
    """The label, in an earlier sibling, whose value the node is."""
    firm: bool = False
    """The label names a value, as in a table of properties. Other labels are merely texts that never change."""


def follow_labels(
    children: Sequence[PageNode], label_of: Callable[[PageNode, Lead | None], Lead | None]
) -> list[tuple[Lead | None, Lead | None]]:
    """Each child's own label, and the label that it follows. A label reaches to the end of its line or run.

    `label_of` is given a child and the label just before it.
    """
    result: list[tuple[Lead | None, Lead | None]] = []
    current: Lead | None = None
    first_value: PageNode | None = None
    for child in children:
        label = label_of(child, None if first_value else current)
        if label:
            current, first_value = label if label.alone else None, None
            result.append((label, None))
            continue
        if first_value is None:
            first_value = child
        elif child.starts_line and current and not _continues(current, first_value, child):
            current = None
        result.append((None, current))
    return result


def _continues(label: Lead, first: PageNode, later: PageNode) -> bool:
    """Whether a new line holds another item of the list that the label heads."""
    if (later.tag, later.marks) != (first.tag, first.marks):
        return False
    return not label.announced or later.tag in ("dd", "li") or "<a>" in later.marks or later.size > 1


def find_anchors(columns: Sequence[Sequence[PageNode]]) -> list[list[Anchor]]:
    """`columns` holds the children of each instance of one node."""
    judge = _Judge(columns)

    def anchor(label: Lead | None, after: Lead | None) -> Anchor:
        lead = label or after
        return Anchor(label, after, lead is not None and lead.leaf.is_label)

    return [[anchor(*leads) for leads in follow_labels(column, judge.label_of)] for column in columns]


class _Judge:
    """Tells labels from values by how each opening text recurs among the columns."""

    def __init__(self, columns: Sequence[Sequence[PageNode]]) -> None:
        self._columns = len(columns)
        self._leads = {child: lead for column in columns for child in column if (lead := child.lead())}
        self._occurrences = Counter(lead.key for lead in self._leads.values())
        self._support = Counter(
            key for column in columns for key in {self._leads[child].key for child in column if child in self._leads}
        )
        self._kinds: defaultdict[object, list[PageNode]] = defaultdict(list)
        for column in columns:
            for child in column:
                self._kinds[self._kind(child)].append(child)
        self._next = {child: follower for column in columns for child, follower in pairwise(column)}
        self._tables = {kind for kind, members in self._kinds.items() if self._is_table(members)}
        self._menus = {
            kind for kind, members in self._kinds.items() if self._share(members, self._is_constant) >= _MOST
        }

    def label_of(self, child: PageNode, label_before: Lead | None) -> Lead | None:
        lead = self._leads.get(child)
        if lead is None or lead.leaf.is_label:
            return lead
        is_value = label_before is not None and label_before.leaf.is_label
        if is_value and not (lead.announced and lead.alone):
            return None
        kind = self._kind(child)
        if kind in self._tables or (lead.announced and self._recurs(lead)):
            lead.leaf.is_label = True
            return lead
        if self._is_constant(lead) and ("<a>" not in lead.leaf.marks or kind in self._menus):
            return lead
        return None

    def _kind(self, child: PageNode) -> object:
        lead = self._leads.get(child)
        return child.tag, child.marks, child.size == 1, lead is not None and lead.announced

    def _recurs(self, lead: Lead) -> bool:
        is_prefix = lead.text != lead.leaf.text
        return self._occurrences[lead.key] >= max(2, 0.3 * self._columns if is_prefix else 0)

    def _is_constant(self, lead: Lead) -> bool:
        support = self._support[lead.key]
        return support >= max(2, _NEARLY_ALL * self._columns) and self._occurrences[lead.key] == support

    def _is_table(self, members: list[PageNode]) -> bool:
        """Whether these children open with many different texts, most of which other columns have too."""
        leads = [self._leads[member] for member in members if member in self._leads]
        if len({lead.key for lead in leads}) < 2 or self._share(members, lambda lead: "<a>" in lead.leaf.marks) > 0.5:
            return False
        if leads[0].announced:
            return self._share(members, self._recurs) >= 0.5 or (self._columns == 1 and leads[0].text.endswith(":"))
        if len(members) < 1.5 * self._columns or (leads[0].alone and not self._stand_before_values(members)):
            return False
        once_each = self._share(members, lambda lead: 1 < self._support[lead.key] >= 0.7 * self._occurrences[lead.key])
        supports = sorted(self._support[key] / self._columns for key in {lead.key for lead in leads})
        return once_each >= _MOST and supports[-1] >= 0.8 and supports[-2] >= _MOST

    def _stand_before_values(self, members: list[PageNode]) -> bool:
        """Lone texts are labels where a kind of sibling follows them that varies more than they do."""
        followers = [self._next[member] for member in members if member in self._next]
        kind = self._kind(members[0])
        others = [follower for follower in followers if self._kind(follower) != kind]
        if len(others) < 0.9 * len(members):
            return False
        return len({other.texts() for other in others}) > len({member.texts() for member in members})

    def _share(self, members: list[PageNode], holds: Callable[[Lead], bool]) -> float:
        return sum(member in self._leads and holds(self._leads[member]) for member in members) / len(members)
