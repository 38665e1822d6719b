"""One column for what variants of a card show in different places, such as a title that is `h2` or `h3`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pageseg.dom.elements import HEADINGS
from pageseg.mining.wrappers.page_node import TEXT, PageNode, naming_marks
from pageseg.mining.wrappers.pattern import Kind, Part

_HEADING = "heading"
_LONGEST_BADGE = 12
_MOST_COLUMNS = 200


@dataclass(eq=False)
class Column:
    fields: list[Part]
    cards: set[PageNode]
    """Those that fill it."""
    signs: frozenset[str]
    """The names of the nodes that hold nothing else."""
    labels: frozenset[str]
    is_title: bool
    """It is the first text that tells its cards apart."""


def columns_of(card: Part, nodes: Sequence[PageNode], instances: Mapping[Part, list[PageNode]]) -> list[Column]:
    """`instances` has the nodes that each part was learned from."""
    homes = {leaf: node for node in nodes for leaf in node.leaves()}
    titles = _titles(nodes)
    columns = []
    for field, signs, labels in _lone_fields(card, frozenset(), frozenset()):
        leaves = [node.first_leaf() for node in instances[field]]
        is_title = 2 * sum(leaf in titles for leaf in leaves) > len(leaves)
        columns.append(Column([field], {homes[leaf] for leaf in leaves}, signs, labels, is_title))
    return columns


def _titles(nodes: Sequence[PageNode]) -> set[PageNode]:
    texts = [[leaf for leaf in node.leaves() if leaf.tag == TEXT and leaf.shape == "text"] for node in nodes]
    holders = Counter(text for leaves in texts for text in {leaf.text for leaf in leaves})
    # A carousel may show a card of the grid again.
    most = 2 if len(nodes) > 8 else 1
    own = ([leaf for leaf in leaves if holders[leaf.text] <= most] for leaves in texts)
    return {min(leaves, key=lambda leaf: len(leaf.text) < _LONGEST_BADGE) for leaves in own if leaves}


def _lone_fields(
    parent: Part, signs: frozenset[str], labels: frozenset[str]
) -> Iterator[tuple[Part, frozenset[str], frozenset[str]]]:
    for part in parent.children:
        if part.kind is Kind.SET:
            continue
        own = signs | naming_marks(frozenset(part.marks)) | ({_HEADING} if part.tag in HEADINGS else set())
        named = labels.union(part.labels, () if part.loose else part.after)
        if part.kind is Kind.FIELD:
            yield part, own, named
        elif len(part.fields()) > 1:
            yield from _lone_fields(part, frozenset(), frozenset())
        else:
            yield from _lone_fields(part, own, named)


def join_columns(columns: list[Column]) -> None:
    """Gives one name to fields that look alike and that no card has both of. Prices are joined as they are named."""
    columns = [column for column in columns if column.fields[0].shape != "price"]
    columns = sorted(columns, key=lambda column: -len(column.cards))[:_MOST_COLUMNS]
    for index, column in enumerate(columns):
        homes = [(_likeness(home, column), -number) for number, home in enumerate(columns[:index]) if home.fields]
        likeness, number = max(homes, default=(0, 0))
        if likeness >= 0.5:
            home = columns[-number]
            name, other = home.fields[0].name, column.fields[0].name
            home.fields.append(column.fields.pop())
            for field in home.fields:
                field.name = other if name.rpartition("_")[0] == other else name
            home.cards |= column.cards


def _likeness(home: Column, other: Column) -> float:
    first, second = home.fields[0], other.fields[0]
    if not home.cards.isdisjoint(other.cards) or first.shape != second.shape:
        return 0.0
    are_titles = home.is_title and other.is_title
    if home.labels != other.labels and not are_titles:
        return 0.0
    shared = len(home.signs & other.signs) / (min(len(home.signs), len(other.signs)) or 1)
    return shared + are_titles + bool(home.labels)
