"""Filters of a list, such as a shop's, whose combinations are endless and show the same items again.

A table's parameters look the same, so only what the combinations bring can tell the two apart.
"""

import re
from collections.abc import Sequence

from pageseg.address_keys import Address, key_of, without_tokens
from pageseg.crawler.frontier import Frontier
from pageseg.crawler.page_facts import PageFacts

MOST_BARREN = 50
_LEAST_COMBINED = 3
_MOST_TERMS = 20_000
_PAGER = re.compile(r".*(page|offset|start|cursor).*|p|pg|pag|pagina|seite|from|skip|after|before", re.IGNORECASE)
_SEPARATOR = re.compile(r",|\||%2C|%7C", re.IGNORECASE)
_TIME = re.compile(r"\d+:\d\d[:.\d]*")


def is_exhausted(address: Address, frontier: Frontier) -> bool:
    """Whether it combines known filters anew, where many such addresses in a row have brought nothing."""
    path, filters = _path_and_filters(address)
    if len(filters) < _LEAST_COMBINED or int(frontier.note(key_of("barren", path)) or 0) < MOST_BARREN:
        return False
    return _is_recombined(path, filters, frontier)


def notes_on(page: PageFacts, new_links: Sequence[Address], frontier: Frontier) -> dict[str, str]:
    """What `is_exhausted` needs to know of a page that is taken."""
    path, filters = _path_and_filters(page.address)
    if len(filters) < _LEAST_COMBINED - 1:
        return {}
    notes = dict.fromkeys([*(key_of("filter", path, each) for each in filters), key_of("filters", path, *filters)], "1")
    seen = set((frontier.note(key_of("terms", path)) or "").split())
    terms = set(re.findall(r"\w+(?:[.,]\d+)*", _TIME.sub("", without_tokens(page.text))))
    terms.update(key_of(each)[:8] for each in page.media)
    if has_news := not terms <= seen:
        notes[key_of("terms", path)] = " ".join(terms | seen if len(seen) < _MOST_TERMS else terms)
    if len(filters) >= _LEAST_COMBINED and _is_recombined(path, filters, frontier):
        has_news |= any(_path_and_filters(link)[0] != path and "%3F" not in link.rest for link in new_links)
        barren = key_of("barren", path)
        notes[barren] = "0" if has_news else str(int(frontier.note(barren) or 0) + 1)
    return notes


def _is_recombined(path: str, filters: list[str], frontier: Frontier) -> bool:
    """Not where it names something new, nor where it is a further page of a list that was taken."""
    if frontier.note(key_of("filters", path, *filters)):
        return False
    return all(frontier.note(key_of("filter", path, each)) for each in filters)


def _path_and_filters(address: Address) -> tuple[str, list[str]]:
    path, _, query = address.rest.partition("?")
    fields = (field.partition("=") for field in query.split("&") if field)
    filters = {
        f"{name}={value}"
        for name, _, values in fields
        if not _PAGER.fullmatch(name)
        for value in _SEPARATOR.split(values)
    }
    return address.site + path, sorted(filters)
