"""A page's texts without its menus and margins, each with the record that a wrapper puts it in."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pageseg.mining.wrappers.data_keys import Path
from pageseg.mining.wrappers.margins import margins
from pageseg.mining.wrappers.pattern import UNPLACED
from pageseg.mining.wrappers.tree import TEXT, PageNode


class PageText(NamedTuple):
    leaf: PageNode
    path: Path | None
    """Of the record that it is a value of. None for the template's text."""


def content_texts(tree: PageNode, record: Mapping[str, Any], ignored: set[str]) -> list[PageText]:
    """In the page's order. `record` is its extraction, without the fields that are `ignored`."""
    paths = dict(_sources(record, (), ignored))
    around = margins(tree)
    texts = []
    stack: list[tuple[PageNode, Path | None]] = [(tree, None)]
    while stack:
        node, outer = stack.pop()
        path = paths.get(node.source.mem_id, outer)
        if node.tag == TEXT:
            texts.append(PageText(node, path))
        stack += [(child, path) for child in reversed(node.children) if child not in around]
    return texts


def _sources(record: Mapping[str, Any], path: Path, ignored: set[str]) -> Iterator[tuple[int, Path]]:
    for name, given in record.items():
        for member in given if isinstance(given, list) else [given]:
            if isinstance(member, Mapping):
                yield from _sources(member, (*path, name), ignored)
            elif name not in ignored and name != UNPLACED:
                yield member.source.mem_id, path
