"""Telling a changed page from an error, a challenge or a half-loaded page that came with status 200."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from jobs.stored_messages import in_readers_language
from pageseg.addresses import host_of
from pageseg.layout import Layout
from pageseg.uses.pieces import Piece, pieces_by_block

_LEAST_WORDS = 20
_SHRUNK, _SHRUNK_AFTER_FAULTS = 1 / 3, 0.8
# An error page or a challenge is short, and has little in common with the page that it stands in for.
_SHORT_PAGE_WORDS, _LEAST_IN_COMMON = 100, 0.25
_QUOTED_CHARACTERS = 200
_PARTICULARS = re.compile(r"\(.*\)|\d[\d,.\s]*")


def new_faults(old_notes: Sequence[str], notes: Sequence[str]) -> list[str]:
    """The notes of a kind that the old version lacks. Many pages have a script that never loads."""
    known = set(map(_kind, old_notes))
    return [note for note in notes if _kind(note) not in known]


def detour(old: Layout, new: Layout) -> list[str]:
    """A note, if the address ends at another page than it did."""
    before, now = ((host_of(layout.url), urlsplit(layout.url).path.rstrip("/")) for layout in (old, new))
    return [_("The address now leads to %(url)s.") % {"url": new.url}] if old.url and before != now else []


def hollowness(old: Layout, new: Layout, *, has_faults: bool) -> str:
    """Why the new version cannot stand for the page. Empty if it can."""
    before, now = (pieces_by_block(layout, [])[0] for layout in (old, new))
    if not _is_hollow(before, now, _SHRUNK_AFTER_FAULTS if has_faults else _SHRUNK):
        return ""
    texts = [piece for piece in now if piece.kind == "text"]
    known = {piece.value for piece in before}
    shown = " ".join(piece.value for piece in [piece for piece in texts if piece.value not in known] or texts)
    message = _(
        "Much of the page's text is missing, so the last version stays. It now says “%(text)s”. "
        "If the page is right as it is, capture it again."
    )
    return message % {"text": Truncator(shown).chars(_QUOTED_CHARACTERS)}


def _is_hollow(before: list[Piece], now: list[Piece], least_share: float) -> bool:
    old, new = _words(before), _words(now)
    if old and not new:
        return True
    # An error inside the site's own frame keeps the menus, which may be most of the words.
    old_prose, new_prose = (_words(piece for piece in pieces if not piece.is_linked) for pieces in (before, now))
    for was, is_now in ((old, new), (old_prose, new_prose)):
        if was.total() >= _LEAST_WORDS and is_now.total() < least_share * was.total():
            return True
    is_short = new.total() < _SHORT_PAGE_WORDS
    return old.total() >= _LEAST_WORDS and is_short and (old & new).total() < _LEAST_IN_COMMON * old.total()


def _words(pieces: Iterable[Piece]) -> Counter[str]:
    return Counter(word for piece in pieces for word in piece.words)


def _kind(note: str) -> str:
    return _PARTICULARS.sub("", in_readers_language(note))
