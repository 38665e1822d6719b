"""A site's robots.txt, as RFC 9309 has it read."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from protego import Protego

from pageseg.fetch.guard import FetchError, RefusedAddress
from pageseg.fetch.redirects import BadRedirect, follow
from pageseg.fetch.request import Fetched
from pageseg.text_files import decode_text
from pageseg.translation import gettext as _

ROBOT_NAME = "MoB"
LARGEST_ROBOTS = 2**20
"""Rules past it are overlooked. The RFC asks for at least 500 KiB."""
_VERSIONED_NAME = re.compile(rf"(user-agent[ \t]*:[ \t]*{ROBOT_NAME})/\S*", re.IGNORECASE)


class RobotsUnreadable(FetchError):
    """The server failed to give its robots.txt, which forbids the site for now."""


@dataclass(frozen=True, slots=True)
class Robots:
    _rules: Protego

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, ROBOT_NAME)

    @property
    def delay(self) -> float:
        """The seconds that it asks for between requests."""
        seconds = self._rules.crawl_delay(ROBOT_NAME) or 0
        return seconds if math.isfinite(seconds) else 0

    @property
    def sitemaps(self) -> list[str]:
        return list(self._rules.sitemaps)


def read_robots(address: str, send: Callable[[str], Fetched]) -> Robots:
    """Redirects may lead to any host. A missing file allows everything, and a failing server nothing."""

    def send_on(url: str, _post: object) -> Fetched:
        try:
            return send(url)
        except RefusedAddress as error:
            # The site's own address is not the one that was refused.
            raise error if url == address else _unreadable(str(error)) from None

    try:
        answer = follow(address, send_on)
    except BadRedirect:
        return Robots(Protego.parse(""))
    if answer.status >= 500 or answer.status == 429:
        raise _unreadable(_("status %(status)s") % {"status": answer.status})
    body = answer.body if answer.is_success else b""
    if answer.is_cut:
        # Half a rule would forbid or allow more than the whole one.
        body = body[: max(body.rfind(b"\n"), body.rfind(b"\r"), 0)]
    return Robots(Protego.parse(_VERSIONED_NAME.sub(r"\1", decode_text(body))))


def _unreadable(cause: str) -> RobotsUnreadable:
    return RobotsUnreadable(
        _("The site's robots.txt cannot be read (%(cause)s), which forbids it. Try again later.") % {"cause": cause}
    )
