"""What a page says about itself."""

from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

from pageseg.mining.main_text.headline import find_headline
from pageseg.mining.outline import Outline


@dataclass(frozen=True, slots=True)
class Metadata:
    """Each is None where it is not known."""

    title: str | None = None
    author: str | None = None
    date: str | None = None
    """The day of publication, as 2026-03-08."""
    language: str | None = None
    site: str | None = None


def read_metadata(tree: LexborHTMLParser, outline: Outline) -> Metadata:
    """`outline` is the tree's."""
    headline = find_headline(outline)
    return Metadata(title=outline.title or None if headline is None else outline.chunks[headline].text)
