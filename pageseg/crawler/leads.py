"""An address that a crawl has met, and what became of it."""

from dataclasses import dataclass
from enum import StrEnum

from pageseg.translation import gettext as _


class Kind(StrEnum):
    START = "start"
    """Given by the person: a page, a sitemap, a feed or a list."""
    PAGE = "page"
    LISTING = "listing"
    """A sitemap."""
    FILE = "file"
    """What a page loads, such as a style sheet or a picture."""
    PROBE = "probe"
    """A made-up address far along a series, which tells whether the series ends."""


class State(StrEnum):
    WAITING = "waiting"
    PAGE = "page"
    FILE = "file"
    LISTING = "listing"
    REDIRECT = "redirect"
    PROBE = "probe"
    # The rest were skipped.
    OTHER_SITE = "other_site"
    EXCLUDED = "excluded"
    TOO_DEEP = "too_deep"
    NOFOLLOW = "nofollow"
    TRAP = "trap"
    FORBIDDEN = "forbidden"
    REFUSED = "refused"
    REPEATED = "repeated"
    NOT_A_PAGE = "not_a_page"
    TOO_LARGE = "too_large"
    MISSING = "missing"
    FAILED = "failed"
    BAD_LISTING = "bad_listing"
    LOST_FILE = "lost_file"


UNASKED = frozenset({State.OTHER_SITE, State.EXCLUDED, State.TOO_DEEP, State.NOFOLLOW, State.TRAP})
"""Skipped for the way by which the crawl came to them. Another way may still lead there."""


def skip_reasons() -> dict[State, str]:
    """In the reader's language. What still waits when a crawl has ended was over its limit of pages."""
    return {
        State.WAITING: _("Over the limit of pages"),
        State.OTHER_SITE: _("On another site"),
        State.EXCLUDED: _("Left out by a pattern"),
        State.TOO_DEEP: _("Over the limit of depth"),
        State.NOFOLLOW: _("Linked only from pages that say nofollow"),
        State.TRAP: _("In a calendar, a series or filters with no end"),
        State.FORBIDDEN: _("Forbidden by robots.txt"),
        State.REFUSED: _("At a private address"),
        State.REPEATED: _("The same page under another address"),
        State.NOT_A_PAGE: _("Not a web page"),
        State.TOO_LARGE: _("Too large"),
        State.MISSING: _("Not found, or not public"),
        State.FAILED: _("No usable answer"),
        State.BAD_LISTING: _("A sitemap or feed that could not be read whole"),
        State.LOST_FILE: _("A page's file that could not be fetched"),
    }


@dataclass(frozen=True, slots=True)
class Lead:
    key: str
    """The same for all spellings of the address. At most 32 characters of ASCII."""
    url: str
    kind: Kind = Kind.PAGE
    state: State = State.WAITING
    depth: int = 0
    """Links from a start. A sitemap has the depth of its pages."""
    home: str = ""
    """The site that it has to stay on. Empty for what the person named or listed, which may lead anywhere."""
    steps: int = 0
    """How many like it came before it in a row: pages of a series, sitemaps, or style sheets."""
    hollow_steps: int = 0
    """How many of the last of those held nothing."""
    tries: int = 0
    not_before: float = 0
    """Of its next try, in seconds since 1970."""
    detail: str = ""
    """Why it was skipped, where the state does not say it all. Of a probe, what it asks."""

    @property
    def rank(self) -> int:
        """A page's files come straight after it. A sitemap is read only when the pages of its depth have run out."""
        return 0 if self.kind in (Kind.FILE, Kind.PROBE) else 1 + 2 * self.depth + (self.kind == Kind.LISTING)
