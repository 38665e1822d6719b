"""The names of a page and of its site."""

from itertools import chain

from pageseg.mining.main_text.headline import spells_host
from pageseg.mining.main_text.metadata.bylines import is_name
from pageseg.mining.main_text.metadata.statements import Statements
from pageseg.mining.phrases import WORD, title_parts

_LONGEST_SITE = 80


def find_site(statements: Statements, window_title: str, headline: str, host: str) -> str | None:
    """The name that the site gives itself, or failing that its host."""
    parts = title_parts(window_title)
    names = chain(
        statements.tag("og:site_name"),
        statements.site_names(),
        (part for part in parts if spells_host(part, host)),
        statements.tag("application-name", "citation_journal_title"),
        parts[-1:] if len(parts) == 2 and parts[0] == headline and is_name(parts[-1]) else (),
    )
    for name in names:
        own = title_parts(name)
        name = next((part for part in own if spells_host(part, host)), name)
        name = name.rstrip(" -–|")
        if len(name) <= _LONGEST_SITE and WORD.search(name) and "://" not in name and "{{" not in name:
            return name
    return host or None


def find_title(statements: Statements, window_title: str, headline: str, site: str | None, host: str) -> str | None:
    """The headline, or else a stated title without the site's name."""
    if headline:
        return _without_site(headline, site or "", host, is_headline=True)
    stated = [name for work in statements.works for name in statements.values(work, "headline")]
    stated += [*statements.tag("citation_title", "og:title", "twitter:title"), window_title]
    titles = [_without_site(title, site or "", host) for title in stated if title]
    return next((title for title in titles if title != site), titles[0] if titles else None)


def _without_site(title: str, site: str, host: str, *, is_headline: bool = False) -> str:
    parts = [part for part in title_parts(title) if part]

    def is_site(part: str) -> bool:
        return part.lower() == site.lower() or spells_host(part, host)

    if len(parts) < 2:
        return parts[0] if parts else title
    for index in range(1, len(parts)):
        if is_site(parts[index]) or title[title.rindex(parts[index]) :] == site:
            return title[: title.rindex(parts[index])].rstrip(" -–—·•»:|｜")
    if is_headline:
        return title
    if is_site(parts[0]):
        return title[title.index(parts[1], len(parts[0])) :]
    return title.rpartition("|")[0].strip() or title
