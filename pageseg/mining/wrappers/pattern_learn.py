"""Merging the trees of sample pages into one pattern tree: first their cards, and then the rest."""

from collections.abc import Sequence

from pageseg.errors import InputError
from pageseg.mining.wrappers.card_columns import join_columns
from pageseg.mining.wrappers.card_kinds import gather_cards
from pageseg.mining.wrappers.card_merge import merge_cards
from pageseg.mining.wrappers.corpus import Corpus
from pageseg.mining.wrappers.field_names import name_parts
from pageseg.mining.wrappers.lone_page import LonePage
from pageseg.mining.wrappers.pattern import Kind, Part, Wrapper
from pageseg.mining.wrappers.set_twins import join_offers, join_twins
from pageseg.mining.wrappers.tree import PageNode
from pageseg.mining.wrappers.tree_merge import Merger
from pageseg.translation import gettext as _


def merge_trees(trees: Sequence[PageNode]) -> Wrapper:
    """The trees are those of `read_tree`, each with its own page number."""
    corpus = Corpus(trees)
    lists, rest = gather_cards(trees)
    lone = LonePage(rest[0], [found.kind for found in lists]) if len(trees) == 1 else None
    parts = Merger(corpus, lone).children(rest, is_value=False, is_sole=lone is not None)
    tables = list(zip(lists, merge_cards(lists, corpus), strict=True))
    for found, table in tables:
        parts.insert(0 if found.is_main else len(parts), table.outer)
    root = Part(Kind.ELEMENT, tag="body", children=parts)
    if not root.fields():
        raise InputError(
            _("The page has no repeated records to learn from. Give two or more pages of its template.")
            if len(trees) == 1
            else _("The pages have the same text, so no field shows. Give pages about different things.")
        )
    name_parts(root)
    joined = [table for found, table in tables if found.is_main or found.joins_main]
    join_offers([table.cards for table in joined])
    join_columns([column for table in joined for column in table.columns])
    for _found, table in tables:
        if table not in joined:
            join_columns(table.columns)
    join_twins(root)
    return Wrapper(root, len(trees))
