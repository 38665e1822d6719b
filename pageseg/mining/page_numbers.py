"""Which page of a list an address names."""

import re
from urllib.parse import parse_qsl, unquote, urlsplit

from pageseg.addresses import host_of
from pageseg.mining.pager_words import PAGE_WORDS

_PAGE = "|".join(sorted(PAGE_WORDS | {"p", "pg", "pag"}, key=len, reverse=True))
_COUNTER = re.compile(
    rf"(?:.*[^a-z])?(?:{_PAGE}|pn|start|offset|skip|from|first)(?:[^a-z].*)?|.*(?:page|offset|start)(?:d|n[a-z]*|index|id)?"
)
_CURSOR = re.compile(r".*(?:cursor|after|before|token|continu|updated-max|max_?id|next).*")
_IN_PATH = re.compile(rf"(?<![a-z])(?:{_PAGE}|index|offset|start)[-_/=:,.]?(\d{{1,6}})(?=$|[/.,;_-])")
_ENDING = re.compile(r"(?:/index)?\.(?:s?html?|php|aspx?|jsp)$")
_NUMBER = re.compile(r"(\d{1,9})")


def step_between(url: str, link: str) -> int | None:
    """How far the link's page number or offset lies past the page's, where both are addresses of one list."""
    if host_of(url) != host_of(link):
        return None
    (here, place, cursor), (there, linked_place, linked_cursor) = _counters(url), _counters(link)
    if place != linked_place:
        return None
    # A first page seldom says that it is one, and some lists count from 0.
    steps = [number - here.get(name, min(number - 1, 1) if number else 0) for name, number in there.items()]
    if step := next(filter(None, steps), None):
        return step
    if linked_cursor and linked_cursor != cursor:
        return 1
    return -1 if any(here[name] > 1 for name in here.keys() - there.keys()) else 0 if there else None


def differs_in_a_number(url: str, link: str) -> bool:
    """Whether the link is the page's address with a higher number, or with a number added. An item's may be so too."""
    here, there = (_NUMBER.split(_ENDING.sub("", each.partition("://")[2]).rstrip("/")) for each in (url, link))
    if len(there) == len(here):
        changed = [(at, old, new) for at, (old, new) in enumerate(zip(here, there, strict=True)) if old != new]
        return len(changed) == 1 and changed[0][0] % 2 == 1 and int(changed[0][2]) > int(changed[0][1])
    return len(there) == len(here) + 2 and "".join(there).startswith("".join(here)) and not there[-1]


def _counters(url: str) -> tuple[dict[str, int], str, list[str]]:
    """The address's page numbers and offsets by their names, its path without them, and its cursors."""
    parts = urlsplit(url)
    path = unquote(parts.path).lower()
    counters, cursors = {}, []
    if found := list(_IN_PATH.finditer(path)):
        counters["/"] = int(found[-1][1])
        path = path[: found[-1].start()].rstrip("/-_,.") + path[found[-1].end() :]
    for name, value in parse_qsl(parts.query):
        if _NUMBER.fullmatch(value) and _COUNTER.fullmatch(name := name.lower()[-60:]):
            if not re.search(r"per|size|limit|count|price", name):
                counters[name] = int(value)
        elif _CURSOR.fullmatch(name.lower()[-60:]):
            cursors.append(value)
    return counters, _ENDING.sub("", path).rstrip("/"), cursors
