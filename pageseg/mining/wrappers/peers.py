"""FiVaTech's first step: children that play the same part in the template share a symbol."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import combinations, pairwise
from statistics import mean

from pageseg.mining.wrappers.anchors import Anchor, find_anchors
from pageseg.mining.wrappers.corpus import Corpus
from pageseg.mining.wrappers.peer_groups import Cell, Peers
from pageseg.mining.wrappers.peer_scores import DELTA, Alternatives, exception_score, variant_score
from pageseg.mining.wrappers.similarity import Profile
from pageseg.mining.wrappers.texts import shape_of
from pageseg.mining.wrappers.tree import PageNode

_LONGEST_TUPLE = 12
_SHORTEST_RUN = 4
_MOST_KINDS = 300
"""Past this many kinds of child, they are not compared in pairs."""


def assign_symbols(children: Sequence[Sequence[PageNode]], corpus: Corpus) -> list[list[Cell]]:
    """The peer matrix: a column for each instance of a node."""
    columns = [
        [Cell(node, anchor, number, index) for index, (node, anchor) in enumerate(zip(nodes, anchors, strict=True))]
        for number, (nodes, anchors) in enumerate(zip(children, find_anchors(children), strict=True))
    ]
    cells = [cell for column in columns for cell in column]
    _unlabel_containers(cells, corpus)
    _unlabel_runs(cells, corpus)
    kinds = _grouped(cells, lambda cell: _kind(cell, corpus))
    groups = [Peers(cells, corpus) for kind in kinds for cells in _by_tree_matching(kind, corpus)]
    groups = _merged(groups, variant_score)
    groups = [Peers(cells, corpus) for group in groups for cells in _by_position(group)]
    _number(groups)
    groups = _merged(groups, partial(exception_score, columns))
    _number(groups)
    groups = _merged(groups, Alternatives(columns, corpus).score)
    _number(groups)
    return columns


def _unlabel_containers(cells: list[Cell], corpus: Corpus) -> None:
    """A box that has no look-alike beside it is the same box on every page, whichever of its rows comes first."""
    for same in _grouped(cells, lambda cell: _look(cell, corpus)):
        labels = {cell.anchor.label and cell.anchor.label.key for cell in same}
        is_alone = len({cell.column for cell in same}) == len(same)
        if is_alone and len(labels) > 1 and max(cell.node.size for cell in same) > 3:
            for cell in same:
                cell.anchor = Anchor() if cell.anchor.label else cell.anchor


def _unlabel_runs(cells: list[Cell], corpus: Corpus) -> None:
    """The heading above a flat run is no label of its first title, which would pair each price with the next title."""
    for same in _grouped([cell for cell in cells if not cell.anchor.label], lambda cell: _look(cell, corpus)):
        anchored = [cell for cell in same if cell.anchor.after]
        if anchored and len(same) >= _SHORTEST_RUN * len(anchored) and _take_turns(same):
            for cell in anchored:
                cell.anchor = cell.anchor if cell.anchor.firm else Anchor()


def _look(cell: Cell, corpus: Corpus) -> Hashable:
    return cell.node.tag, corpus.marks(cell.node)


def _number(groups: list[Peers]) -> None:
    for symbol, group in enumerate(groups):
        for cell in group.cells:
            cell.symbol = symbol


def _grouped(cells: list[Cell], key: Callable[[Cell], Hashable]) -> list[list[Cell]]:
    groups: defaultdict[Hashable, list[Cell]] = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return list(groups.values())


def _kind(cell: Cell, corpus: Corpus) -> Hashable:
    label, after, _ = cell.anchor
    if label:
        return cell.node.tag, label.key, label.alone
    return cell.node.tag, after and after.key, corpus.marks(cell.node)


def _by_tree_matching(cells: list[Cell], corpus: Corpus) -> list[list[Cell]]:
    """Divides children of one tag, class and label by what they hold. A node's only such child needs no test."""
    if cells[0].anchor.label or len({cell.column for cell in cells}) == len(cells):
        return [cells]

    def lone_leaf(cell: Cell) -> Hashable:
        leaf = cell.node.first_leaf()
        return corpus.marks(leaf), shape_of(leaf.text)

    groups = _grouped([cell for cell in cells if cell.node.size == 1], lone_leaf)
    clusters: list[tuple[list[Profile], list[Cell]]] = []
    alike = _grouped([cell for cell in cells if cell.node.size > 1], lambda cell: corpus.features(cell.node))
    for same in sorted(alike, key=len, reverse=True):
        profile = Profile.of([corpus.features(same[0].node)])
        scores = [max(map(profile.overlap, examples)) for examples, _ in clusters[:_MOST_KINDS]]
        if scores and max(scores) > DELTA:
            examples, members = clusters[scores.index(max(scores))]
            examples.extend([profile][: 4 - len(examples)])
            members.extend(same)
        else:
            clusters.append(([profile], same))
    return groups + [sorted(members, key=lambda cell: (cell.column, cell.index)) for _, members in clusters]


def _merged(groups: list[Peers], score: Callable[[Peers, Peers], float]) -> list[Peers]:
    """Joins the pairs that score above 0, the best first, while what they have become still does."""
    if len(groups) > _MOST_KINDS:
        return groups
    pairs = [
        (-value, first, second)
        for first, second in combinations(range(len(groups)), 2)
        if groups[first].tag == groups[second].tag and (value := score(groups[first], groups[second])) > 0
    ]
    homes = list(range(len(groups)))
    for _, first, second in sorted(pairs):
        kept, gone = homes[first], homes[second]
        if kept != gone and score(groups[kept], groups[gone]) > 0:
            groups[kept] = groups[kept].joined(groups[gone])
            homes = [kept if home == gone else home for home in homes]
    return [groups[home] for home in sorted(set(homes))]


def _take_turns(cells: list[Cell]) -> bool:
    """Whether they come at even steps with others between them, as the titles do in a flat run of records."""
    steps = {later.index - cell.index for cell, later in pairwise(cells) if later.column == cell.column}
    return len(steps) == 1 and min(steps) > 1


def _by_position(group: Peers) -> list[list[Cell]]:
    """Look-alikes that always come in the same number are the places of a tuple, and not a set."""
    cells = group.cells
    if group.opens_with_label and group.is_firm:
        return [cells]
    most = max(group.counts.values())
    are_records = mean(cell.node.size for cell in cells) >= 2 and (most >= 3 or group.tag == "li")
    if are_records and (group.tag != "td" or min(cell.node.size for cell in cells) >= 2):
        return [cells]
    if most >= _SHORTEST_RUN and not group.labels and group.tag not in ("td", "th") and _take_turns(cells):
        return [cells]
    siblings = {cell.node.counts.get(cell.node.tag, 0) for cell in cells}
    is_fixed = len(siblings) == 1 and 1 < min(siblings) <= _LONGEST_TUPLE and len(group.counts) > 1
    is_row = group.tag in ("td", "th") and (len(siblings) == 1 or not group.labels) and max(siblings) > 1
    if is_row or (is_fixed and group.repeats):
        for cell in cells:
            cell.position = cell.node.position
        return _grouped(cells, lambda cell: cell.position)
    usual, agreeing = Counter(group.counts.values()).most_common(1)[0]
    if 1 < usual <= _LONGEST_TUPLE and agreeing >= max(2, 0.75 * len(group.counts)) and most <= usual + 1:
        ranks = {cell: rank for same in _grouped(cells, lambda cell: cell.column) for rank, cell in enumerate(same)}
        return _grouped(cells, ranks.__getitem__)
    return [cells]
