"""A sample of each long run of siblings. Learning needs every kind of row, and not every row."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from pageseg.mining.wrappers.page_node import PageNode

_LEAVES = 5000
"""Of all the pages together, as long as each keeps the next number."""
_LEAVES_OF_A_PAGE = 3000
_SHORTEST_RUN = 40
_FEWEST_ROWS, _MOST_ROWS = 16, 400
_EXAMPLES = 3
"""Of each rare feature. Fewer would not show what varies in it."""
_MOST_RARE = 120
_CONTEXT = 6
"""So many siblings on end are taken to tell a place within a record."""
_SEARCHED = 60
_STRETCHES = 8


def thin_runs(trees: Sequence[PageNode]) -> None:
    """Takes rows out of the trees of large pages."""
    for tree in trees:
        _thin(tree, max(_LEAVES_OF_A_PAGE, _LEAVES // len(trees)))


def _thin(node: PageNode, budget: float) -> None:
    if node.size <= max(budget, _SHORTEST_RUN) or node.is_value:
        return
    children = node.children
    wanted = min(max(_FEWEST_ROWS, int(len(children) * budget / node.size)), _MOST_ROWS)
    # A menu or a table of properties in a large page is no reason for its size.
    if len(children) > max(_SHORTEST_RUN, 2 * wanted) and node.size > _LEAVES_OF_A_PAGE / 2:
        children = [children[index] for index in _sample(children, wanted)]
    size = sum(child.size for child in children)
    for child in children:
        _thin(child, budget * child.size / size)
    node.set_children(children)


def _sample(rows: list[PageNode], wanted: int) -> list[int]:
    """The first rows, stretches from all over the run up to its end, and examples of what is rare."""
    numbers: dict[frozenset[Hashable], int] = {}
    kinds = [numbers.setdefault(_build(row), len(numbers)) for row in rows]
    length = max(1, wanted // (2 * _STRETCHES))
    ends = (len(rows) * step // _STRETCHES for step in range(1, _STRETCHES + 1))
    kept = {*range(wanted // 2), *(index for end in ends for index in range(end - length, end))}
    for index in _rare(list(numbers), kinds, kept):
        kept.update(range(max(0, index - 1), min(len(rows), index + 2)))
    return _without_broken_records(sorted(kept), kinds)


def _build(row: PageNode) -> frozenset[Hashable]:
    """Its tags, names and labels, with none of its values."""
    features: set[Hashable] = {row.tag}
    stack = [row]
    while stack:
        node = stack.pop()
        features.update(node.marks)
        if node.announced:
            features.add((node.text,))
        for child in node.children:
            features.add((node.tag, child.tag, child.position if child.tag == "td" else 0))
        stack += node.children
    return frozenset(features)


def _rare(builds: list[frozenset[Hashable]], kinds: list[int], kept: set[int]) -> list[int]:
    """Rows with the features that those kept lack, or without those that they all have."""
    examples: defaultdict[int, list[int]] = defaultdict(list)
    for index, kind in enumerate(kinds):
        if len(examples[kind]) < _EXAMPLES:
            examples[kind].append(index)
    shown = [builds[kind] for kind in {kinds[index] for index in kept}]
    always = frozenset.intersection(*shown)
    covered: defaultdict[Hashable, int] = defaultdict(int)
    for index in kept:
        for feature in builds[kinds[index]]:
            covered[feature] += 1
    holders: defaultdict[Hashable, list[int]] = defaultdict(list)
    for kind, build in enumerate(builds):
        for feature in (*build, *(("without", feature) for feature in always - build)):
            if covered.get(feature, 0) < _EXAMPLES:
                holders[feature] += examples[kind]
    # An element comes before a name, and a name that recurs before one that a single row has.
    ranked = sorted(holders.items(), key=lambda item: (isinstance(item[0], str), -len(item[1][:_EXAMPLES]), item[1][0]))
    return list(dict.fromkeys(index for _feature, rows in ranked for index in rows[:_EXAMPLES]))[:_MOST_RARE]


def _without_broken_records(kept: list[int], kinds: list[int]) -> list[int]:
    """A record may be several siblings, so a stretch goes on until the run reads as it does where the next begins."""
    whole: list[int] = []
    for index in kept:
        if whole and index > whole[-1] + 1:
            ends = range(whole[-1] + 1, min(index, whole[-1] + _SEARCHED) + 1)
            whole += range(ends[0], max(ends, key=lambda end: (_agreement(kinds, end, index), -end)))
        whole.append(index)
    return whole


def _agreement(kinds: list[int], first: int, second: int) -> int:
    pairs = zip(kinds[first : first + _CONTEXT], kinds[second : second + _CONTEXT], strict=False)
    return next((count for count, (one, other) in enumerate(pairs) if one != other), _CONTEXT)
