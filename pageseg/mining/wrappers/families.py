"""Which of the sample pages were made from one template."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from pageseg.dom.elements import HEADINGS
from pageseg.mining.wrappers.page_node import PRICE, TEXT, PageNode, naming_marks
from pageseg.mining.wrappers.similarity import Profile

_LEAST_LIKENESS = 0.3
_MOST_CENTRES = 20
_MOST_CHILDREN = 2000
"""Of one element. More tell nothing new."""
_TYPICAL = 0.75
_LEAST_SHARE = 0.5
_FEW_KINDS, _LEAST_SHARE_OF_MANY = 16, 0.25
"""Large pages of one template differ in whole sections."""
_LEAST_SHARE_OF_TWO = 0.18
_OPTIONAL_SHARE = 0.25
_TELLING = 2
_HEADED = "heading"

Kinds = dict[Hashable, int]
"""The kinds of text that a page has of its own, each with its weight."""


class _Text(NamedTuple):
    leaf: PageNode
    block: PageNode
    around: PageNode


def largest_family(trees: Sequence[PageNode]) -> list[PageNode]:
    """The most pages that are built alike: as a whole, and also between the header and footer that a site shares."""
    markup = [Profile.of([frozenset(tree.markup())]) for tree in trees] if len(trees) > 1 else []
    sites = (
        [tree for tree, own in zip(trees, markup, strict=True) if centre.overlap(own) >= _LEAST_LIKENESS]
        for centre in markup[:_MOST_CENTRES]
    )
    site = max(sites, key=len, default=list(trees))
    return _alike_within(site) if len(site) > 1 else site


def _alike_within(trees: list[PageNode]) -> list[PageNode]:
    pages = _own_kinds(trees)
    if len(pages) == 2 and not all(_lacks(page, other, _LEAST_SHARE_OF_TWO) for page, other in permutations(pages)):
        return trees  # Two pages do not show which parts are optional.
    near = (
        [page for page in pages if not (_lacks(page, centre) or _lacks(centre, page))]
        for centre in pages[:_MOST_CENTRES]
    )
    core = max(near, key=len)
    counts = Counter(kind for page in core for kind in page.items())
    typical = {kind: weight for (kind, weight), count in counts.items() if count >= _TYPICAL * len(core)}
    known = dict(counts.keys())
    others = [tree for tree, page in zip(trees, pages, strict=True) if _differs(page, typical, known)]
    # Pages that name no subject of their own show a state of the template, such as "no longer sold".
    states = [tree for tree, page in zip(trees, pages, strict=True) if tree in others and _HEADED not in page]
    is_headed = all(_HEADED in page for page in core)
    return [tree for tree in trees if tree not in others or (is_headed and len(states) > 1 and tree in states)]


def _lacks(page: Kinds, expected: Kinds, share_of_many: float = _LEAST_SHARE_OF_MANY) -> bool:
    """One missing kind is an optional part."""
    missing = [weight for kind, weight in expected.items() if weight and kind not in page]
    share = _LEAST_SHARE if len(expected) <= _FEW_KINDS else share_of_many
    return len(missing) > 1 and sum(missing) > (1 - share) * sum(expected.values())


def _differs(page: Kinds, expected: Kinds, known: Kinds) -> bool:
    """It lacks what is expected, or some of that while most of its own is unknown."""
    missing = sum(weight for kind, weight in expected.items() if kind not in page)
    is_unknown = _lacks(known, page, _LEAST_SHARE)
    if len(expected) > _FEW_KINDS:
        # A large template has short variants, such as that of an offer that has ended.
        return _lacks(page, expected) and is_unknown
    return _lacks(page, expected) or (missing > _OPTIONAL_SHARE * sum(expected.values()) and is_unknown)


def _own_kinds(trees: list[PageNode]) -> list[Kinds]:
    pages = [list(_texts(tree, tree)) for tree in trees]
    holders = Counter(text for page in pages for text in {each.leaf.text for each in page})
    uses = Counter(mark for page in pages for mark in {mark for each in page for node in each for mark in node.marks})
    names = naming_marks(frozenset(mark for mark, count in uses.items() if count > 1 or len(trees) == 2))
    result: list[Kinds] = []
    for page in pages:
        kinds: Kinds = {}
        wordings: dict[PageNode, tuple[str]] = {}
        label = ""
        for leaf, block, around in page:
            if holders[leaf.text] < len(trees):
                marks = (leaf.marks | block.marks) & names
                if block.tag in HEADINGS or block.tag == "title":
                    kinds[_HEADED] = 0
                if block.tag != "title":
                    place = "" if marks or block.tag == PRICE else (around.tag, around.marks & names)
                    kinds[block.tag, marks, place, leaf.shape == "date"] = (
                        _TELLING if marks or block.tag == PRICE else 1
                    )
                if holders[leaf.text] > 2:
                    kinds[wordings.setdefault(around, (leaf.text,))] = 1
                if label:
                    kinds[label] = _TELLING
            lead = leaf.lead()
            label = lead.key if lead and lead.announced and (holders[leaf.text] > 1 or not lead.alone) else ""
        result.append(kinds)
    return result


def _texts(block: PageNode, around: PageNode) -> Iterator[_Text]:
    for child in block.children[:_MOST_CHILDREN]:
        if child.children:
            yield from _texts(child, block)
        elif child.tag == TEXT:
            yield _Text(child, block, around)
