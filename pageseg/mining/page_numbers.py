"""Which page of a list an address names."""

import re
from functools import lru_cache
from typing import NamedTuple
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
_SIZE = re.compile(r"per|size|limit|count|price")
_NUMBER = re.compile(r"(\d{1,18})")


class _Parts(NamedTuple):
    path: str
    """Without its page number."""
    counters: dict[str, int]
    """Page numbers and offsets, by their names."""
    cursors: list[str]
    fields: dict[str, str]
    """The rest of the query."""


def step_between(url: str, link: str) -> int | None:
    """How far the link's page number or offset lies past the page's, where both are addresses of one list."""
    if host_of(url) != host_of(link):
        return None
    here, there = _parts(url), _parts(link)
    if here.path != there.path:
        return None
    if there.cursors and there.cursors != here.cursors and not there.counters:
        return 1
    if any(there.fields.get(name, value) != value for name, value in here.fields.items()):
        return None
    if there.counters.get("p", 0) > here.counters.get("p", 1) + 1:
        return None  # It is as often the number of a post.
    # A first page seldom says that it is one, and some lists count from 0.
    steps = (
        number - here.counters.get(name, min(number - 1, 1) if number else 0) for name, number in there.counters.items()
    )
    if step := next(filter(None, steps), None):
        return step
    if any(number > 1 for name, number in here.counters.items() if name not in there.counters):
        return -1
    return 0 if there.counters and there.cursors == here.cursors else None


def differs_in_a_number(url: str, link: str) -> bool:
    """Whether the link is the page's address with a higher number, or with a number added. An item's may be so too."""
    here, there = (_NUMBER.split(_ENDING.sub("", each.partition("://")[2]).rstrip("/")) for each in (url, link))
    if len(there) == len(here):
        changed = [(at, old, new) for at, (old, new) in enumerate(zip(here, there, strict=True)) if old != new]
        return len(changed) == 1 and changed[0][0] % 2 == 1 and int(changed[0][2]) > int(changed[0][1])
    return len(there) == len(here) + 2 and "".join(there).startswith("".join(here)) and not there[-1]


@lru_cache(maxsize=8)  # A page's own address is compared with each of its links.
def _parts(url: str) -> _Parts:
    parts = urlsplit(url)
    path = unquote(parts.path).lower()
    counters, cursors, fields = {}, [], {}
    if found := list(_IN_PATH.finditer(path)):
        counters["/"] = int(found[-1][1])
        path = path[: found[-1].start()].rstrip("/-_,.") + path[found[-1].end() :]
    for written, value in parse_qsl(parts.query):
        name = written.lower()[-60:]
        if _NUMBER.fullmatch(value) and _COUNTER.fullmatch(name) and not _SIZE.search(name):
            counters[name] = int(value)
        elif _CURSOR.fullmatch(name):
            cursors.append(value)
        else:
            fields[name] = value
    return _Parts(_ENDING.sub("", path).rstrip("/"), counters, cursors, fields)
