"""Notices in words, for mail and the feed, in the active language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from jobs.stored_messages import in_readers_language
from pageseg.addresses import origin_of
from watches.models import Notice, Watcher
from watches.visibility import visible_watches
from watches.vocabulary import News
from watches.watchers import link

_KINDS = {
    "inserted": gettext_lazy("Inserted"),
    "deleted": gettext_lazy("Deleted"),
    "updated": gettext_lazy("Updated"),
    "moved": gettext_lazy("Moved"),
}
_LONGEST_NAME = 100
# XML cannot hold these even escaped, and in a mail's header or on a console they would do more than show.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Quote:
    heading: str
    before: str
    after: str


@dataclass(frozen=True)
class Bulletin:
    """Each of its texts is one printable line."""

    notice: Notice
    title: str
    address: str
    """Of the page on the web."""
    link: str
    """Into MoB."""
    reason: str
    quotes: list[Quote]

    @property
    def unquoted(self) -> int:
        return self.notice.change_count - len(self.quotes)


def bulletins(watcher: Watcher, notices: Sequence[Notice]) -> list[Bulletin]:
    """Of notices that the watcher may see."""
    watches = visible_watches(watcher.user).in_bulk({notice.watch_id for notice in notices if not notice.page_id})
    return [_bulletin(watcher, notice, str(watches.get(notice.watch_id, ""))) for notice in notices]


def _line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def _bulletin(watcher: Watcher, notice: Notice, watch_name: str) -> Bulletin:
    address = notice.page.url if notice.page else ""
    name = origin_of(address) if notice.kind in (News.DOWN, News.BACK) else str(notice.page or watch_name)
    title = _("%(news)s: %(subject)s") % {"news": notice, "subject": Truncator(_line(name)).chars(_LONGEST_NAME)}
    quotes = [
        Quote(
            _line(" · ".join(filter(None, (str(_KINDS.get(change["kind"], "")), change["label"])))),
            "" if change["kind"] == "moved" else _line(change["before"]),
            _line(change["after"]),
        )
        for change in notice.changes
    ]
    reason = _line(in_readers_language(notice.reason))
    return Bulletin(notice, title, _line(address), link(watcher, _path(notice)), reason, quotes)


def _path(notice: Notice) -> str:
    if notice.old_id and notice.new_id:
        return f"{reverse('capture-changes', args=[notice.new_id])}?with={notice.old_id}"
    return reverse("watch", args=[notice.watch_id])
