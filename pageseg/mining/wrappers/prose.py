"""Telling free text, which is one field, from parts of a template."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean

from pageseg.dom.elements import HEADINGS
from pageseg.mining.wrappers.corpus import Corpus
from pageseg.mining.wrappers.tree import TEXT, PageNode

_NEVER_PROSE = HEADINGS | {"body", "table", "tbody", "tr", "ul", "ol", "dl"}


def is_prose(nodes: Sequence[PageNode], corpus: Corpus) -> bool:
    """Whether this is free text, whose paragraphs and emphasis come from its writer and not from the template."""
    contents = [node.leaves() for node in nodes]
    if nodes[0].tag in _NEVER_PROSE or max(map(len, contents)) == 1 or corpus.pages == len(nodes) == 1:
        return False
    if mean(max(len(leaf.text) for leaf in leaves) for leaves in contents) < 60:
        return False
    if len(nodes) > 1 and len({len(leaves) for leaves in contents}) == 1:
        return False
    signs = Counter(sign for node in nodes for sign in _signs_of_template(node, corpus))
    if any(2 * count > len(nodes) for count in signs.values()):
        return False
    openings = [leaves[0] for leaves in contents]
    same_style = len({leaf.marks for leaf in openings}) == 1
    stands_out = all(len(leaves) > 1 and leaves[0].marks != leaves[-1].marks for leaves in contents)
    is_short = all(len(leaves) > 1 and len(leaves[0].text) < 60 and leaves[1].starts_line for leaves in contents)
    has_head = same_style and (is_short or (stands_out and bool(openings[0].marks)))
    return not has_head and all(leaf.tag == TEXT for leaves in contents for leaf in leaves)


def _signs_of_template(node: PageNode, corpus: Corpus) -> set[str]:
    around_all = frozenset.intersection(*(child.marks for child in node.children)) | node.marks
    return {
        feature
        for feature in corpus.features(node) - around_all
        if feature[0] in "#.@=" or feature == "~price" or feature.rpartition(">")[2] in HEADINGS | {"td"}
    }
