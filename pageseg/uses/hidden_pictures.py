"""Keeping out of a file the pictures that its style sheets have only for what was hidden."""

import dataclasses
from collections.abc import Callable

import tinycss2
from selectolax.lexbor import LexborHTMLParser

from pageseg.dom.css import CssRewriter, Tokens
from pageseg.dom.document import Document
from pageseg.formats.inert_markup import NOTHING
from pageseg.formats.standalone_page import Embedder, SelectorRewriter

BLANK = "data-mob-blank"
"""Marks an element that only keeps a hidden block's place."""


class SparingEmbedder(Embedder):
    """A rule gets no pictures if it asks for a tag, id or class that its document no longer shows."""

    _names: frozenset[str] = frozenset()

    def _page(self, document: Document, url: str, rewrite: SelectorRewriter, depth: int) -> None:
        outer, self._names = self._names, _names_in(document.tree)
        super()._page(document, url, rewrite, depth)
        self._names = outer

    def _context(self) -> object:
        return self._names

    def _rewriter(self, url: str, rewrite: SelectorRewriter = tinycss2.serialize, depth: int = 0) -> CssRewriter:
        return dataclasses.replace(super()._rewriter(url, rewrite, depth), address_under=self._address_under)

    def _address_under(self, selectors: Tokens) -> Callable[[str], str] | None:
        return None if any(map(self._names.issuperset, _names_needed(selectors))) else no_address


def no_address(_written: str) -> str:
    return NOTHING


def _names_in(tree: LexborHTMLParser) -> frozenset[str]:
    """In lower case, because a page with no doctype matches classes in any."""
    names: set[str] = set()
    for element in tree.css(f":not([{BLANK}])"):
        names.update((element.tag or "", f"#{element.id or ''}"))
        names.update(f".{name}" for name in (element.attrs.get("class") or "").split())
    return frozenset(name.lower() for name in names)


def _names_needed(selectors: Tokens) -> list[set[str]]:
    """For each selector of a list, names that its element or that element's ancestors must have."""
    needed: list[set[str]] = [set()]
    previous = None
    for token in selectors:
        if token == ",":
            needed.append(set())
        elif token in ("+", "~", "|"):
            # What came before is a sibling, which may be a blank, or a namespace.
            needed[-1].clear()
        elif token.type == "hash":
            needed[-1].add(f"#{token.value.lower()}")
        elif token.type == "ident" and previous != ":":
            needed[-1].add(("." if previous == "." else "") + token.value.lower())
        previous = token
    return needed
