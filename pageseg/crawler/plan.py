"""What a person asks of a crawl."""

import math
from dataclasses import dataclass
from urllib.parse import unquote

from pageseg.addresses import normalise_url, web_address
from pageseg.errors import InputError
from pageseg.translation import gettext as _

MOST_PATTERNS, LONGEST_PATTERN = 100, 500


@dataclass(frozen=True)
class Plan:
    starts: tuple[str, ...]
    """Addresses of pages, sitemaps, feeds or lists, as they were typed."""
    max_pages: int | None = None
    max_depth: int | None = None
    """With 0, only the starts and what they list."""
    include: tuple[str, ...] = ()
    """A pattern matches anywhere in an address, in any letter case. `*` is any text, and a last `$` the end."""
    exclude: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    """Other hosts that links may lead to."""

    def __post_init__(self) -> None:
        if not self.starts:
            raise InputError(_("There is no address to start from. Give one of a page, a sitemap or a feed."))
        for address in (*self.starts, *self.hosts):
            normalise_url(web_address(address))
        if (self.max_pages is not None and self.max_pages < 1) or (self.max_depth or 0) < 0:
            raise InputError(_("A crawl takes at least one page, at a depth of 0 or more. Raise the limit."))
        patterns = (*self.include, *self.exclude)
        if len(patterns) > MOST_PATTERNS or any(not 0 < len(each.strip()) <= LONGEST_PATTERN for each in patterns):
            message = _("Give at most %(most)s patterns, each of 1 to %(longest)s characters.")
            raise InputError(message % {"most": MOST_PATTERNS, "longest": LONGEST_PATTERN})
        for pattern in filter(_is_regular_expression, patterns):
            message = _("%(pattern)r is a regular expression. Give a part of the address, with * for any text.")
            raise InputError(message % {"pattern": pattern})

    def is_too_deep(self, depth: int) -> bool:
        return depth > (math.inf if self.max_depth is None else self.max_depth)

    def excludes(self, url: str) -> bool:
        return any(_matches(pattern, url) for pattern in self.exclude)

    def wants(self, url: str) -> bool:
        is_included = not self.include or any(_matches(pattern, url) for pattern in self.include)
        return is_included and not self.excludes(url)


def _is_regular_expression(pattern: str) -> bool:
    """Taken as text, it would match nothing, and what was to be left out would be crawled."""
    return pattern.startswith(("^", ".*")) or any(sign in pattern for sign in ("\\", "|", "/.*", ".+", "]+", "]*"))


def _matches(pattern: str, url: str) -> bool:
    pattern, rest = unquote(pattern.strip()).casefold(), unquote(url).casefold()
    parts = pattern.removesuffix("$").split("*")
    if pattern.endswith("$"):
        if not rest.endswith(last := parts.pop()):
            return False
        rest = rest.removesuffix(last)
    for part in filter(None, parts):
        _before, found, rest = rest.partition(part)
        if not found:
            return False
    return True
