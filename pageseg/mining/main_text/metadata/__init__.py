"""What a page says about itself."""

from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

from pageseg.addresses import host_of
from pageseg.mining.main_text.headline import find_headline
from pageseg.mining.main_text.metadata.author import find_author
from pageseg.mining.main_text.metadata.date import find_date
from pageseg.mining.main_text.metadata.language import find_locale
from pageseg.mining.main_text.metadata.own_lines import OwnLines
from pageseg.mining.main_text.metadata.statements import Statements, clean
from pageseg.mining.main_text.metadata.title import find_site, find_title
from pageseg.mining.outline import Outline


@dataclass(frozen=True, slots=True)
class Metadata:
    """Each is None where it is not known."""

    title: str | None = None
    author: str | None = None
    date: str | None = None
    """The day of publication, as 2026-03-08. Where a page shows only the day of its last update, that one."""
    language: str | None = None
    """A primary tag, such as `pt`."""
    site: str | None = None
    """Its name, or failing that its host."""


def read_metadata(tree: LexborHTMLParser, outline: Outline) -> Metadata:
    """`outline` is the tree's."""
    index = find_headline(outline)
    headline = "" if index is None else clean(outline.chunks[index].text)
    window_title, host = clean(outline.title), clean(host_of(outline.url))
    statements, lines = Statements(tree, f"{window_title} {headline}"), OwnLines(outline, index)
    locale = find_locale(tree, statements, outline, index)
    site = find_site(statements, window_title, headline, host)
    date = find_date(tree, statements, lines, outline.url, locale)
    return Metadata(
        title=find_title(statements, window_title, headline, site, host),
        author=find_author(tree, statements, lines, locale, site, is_dated=date is not None),
        date=date,
        language=locale.partition("-")[0] or None,
        site=site,
    )
