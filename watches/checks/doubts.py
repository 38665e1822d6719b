"""Telling a changed page from an error, a challenge or a half-loaded page that came with status 200."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from jobs.stored_messages import in_readers_language
from pageseg.addresses import host_of
from pageseg.layout import Layout
from pageseg.uses.pieces import Piece, pieces_by_block

_LEAST_WORDS = 20
_SHRUNK, _SHRUNK_WITH_SIGNS = 1 / 3, 0.8
# An error page or a challenge is short, and has little in common with the page that it stands in for.
_SHORT_PAGE_WORDS, _LEAST_IN_COMMON = 100, 0.25
_QUOTED_CHARACTERS = 200
_PARTICULARS = re.compile(r"\(.*\)|\d[\d,.\s]*")


@dataclass(frozen=True)
class Doubts:
    reason: str
    """Empty if there is none."""
    is_hollow: bool
    """So much is missing that the new version cannot stand for the page."""


def doubts_about(old: Layout, old_notes: Sequence[str], new: Layout, new_notes: Sequence[str]) -> Doubts:
    before, now = (pieces_by_block(layout, [])[0] for layout in (old, new))
    # Many pages have a script that never loads.
    known = set(map(_kind, old_notes))
    signs = [note for note in new_notes if _kind(note) not in known]
    if old.url and _place(old.url) != _place(new.url):
        signs.append(_("The address now leads to %(url)s.") % {"url": new.url})
    if _is_stranger(_words(before), _words(now)):
        signs.append(_("The page has little in common with its last version."))
    if not _has_shrunk(before, now, _SHRUNK_WITH_SIGNS if signs else _SHRUNK):
        return Doubts(" ".join(signs), False)
    message = _(
        "Much of the page's text is missing, so the last version stays. It now says “%(text)s”. "
        "If the page is right as it is, capture it again."
    )
    return Doubts(" ".join([message % {"text": _new_text(before, now)}, *signs]), True)


def _is_stranger(old: Counter[str], new: Counter[str]) -> bool:
    is_short = new.total() < _SHORT_PAGE_WORDS
    return old.total() >= _LEAST_WORDS and is_short and (old & new).total() < _LEAST_IN_COMMON * old.total()


def _has_shrunk(before: list[Piece], now: list[Piece], least_share: float) -> bool:
    old, new = _words(before).total(), _words(now).total()
    # An error inside the site's own frame keeps the menus, which may be most of the words.
    prose = [_words(piece for piece in pieces if not piece.is_linked).total() for pieces in (before, now)]
    is_blank = old > 0 and new == 0
    return is_blank or any(was >= _LEAST_WORDS and is_now < least_share * was for was, is_now in ([old, new], prose))


def _new_text(before: list[Piece], now: list[Piece]) -> str:
    known, texts = {piece.value for piece in before}, [piece.value for piece in now if piece.kind == "text"]
    return Truncator(" ".join([text for text in texts if text not in known] or texts)).chars(_QUOTED_CHARACTERS)


def _place(url: str) -> tuple[str, str]:
    return host_of(url), urlsplit(url).path.rstrip("/")


def _words(pieces: Iterable[Piece]) -> Counter[str]:
    return Counter(word for piece in pieces for word in piece.words)


def _kind(note: str) -> str:
    return _PARTICULARS.sub("", in_readers_language(note))
