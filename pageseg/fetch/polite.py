"""Fetching pages politely: only from the allowed hosts, as robots.txt permits, and through the guard."""

import contextlib
import time
from collections.abc import Iterable, Iterator
from functools import partial
from urllib.parse import urljoin

from protego import Protego

from pageseg.addresses import host_of, web_address
from pageseg.errors import InputError
from pageseg.fetch.download import LARGEST_PAGE, Fetched, download
from pageseg.fetch.guard import FetchError, Guard
from pageseg.translation import gettext as _

ROBOT_NAME = "MoB"
LONGEST_DELAY = 30
_LARGEST_ROBOTS = 2**20


class OffLimitsError(FetchError):
    """An address that a polite visitor keeps away from."""


def checked_host(address: str) -> str:
    """Of a web address, or of a host's name as somebody typed it. Anything else is refused."""
    return host_of(web_address(address))


class Fetcher:
    def __init__(self, hosts: Iterable[str] | None = None, delay: float = 1.0) -> None:
        """Without `hosts`, any is allowed. `delay` is the least pause in seconds, and robots.txt may ask for more."""
        self._hosts = None if hosts is None else set(map(checked_host, hosts))
        self._delay = delay
        self._robots: dict[str, Protego | str] = {}
        self._last_request = -float("inf")

    def is_allowed_host(self, url: str) -> bool:
        try:
            return self._hosts is None or checked_host(url) in self._hosts
        except InputError:
            return False

    def fetch(self, url: str, guard: Guard, *, form: str | None = None, max_bytes: int = LARGEST_PAGE) -> Fetched:
        """An answer with status 200, of any media type. `form` has the encoded fields to post."""
        answer = download(url, guard, form=form, max_bytes=max_bytes, turn=partial(self._turn, guard=guard))
        if answer.status != 200:
            raise FetchError(
                _("The site answered with status %(status)s. Check the address, or try again later.")
                % {"status": answer.status}
            )
        return answer

    @contextlib.contextmanager
    def _turn(self, url: str, guard: Guard, *, ask_robots: bool = True) -> Iterator[None]:
        """Refuses one request, or waits until it may be made."""
        if not self.is_allowed_host(url):
            raise OffLimitsError(
                _("It leads to %(host)s, which is not an allowed host. Allow it, to go there.")
                % {"host": checked_host(url)}
            )
        delay = self._permitted_delay(url, guard) if ask_robots else 0
        time.sleep(max(0.0, self._last_request + delay - time.monotonic()))
        try:
            yield
        finally:
            self._last_request = time.monotonic()

    def _permitted_delay(self, url: str, guard: Guard) -> float:
        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            self._robots[address] = self._read_robots(address, guard)
        robots = self._robots[address]
        if isinstance(robots, str):
            raise OffLimitsError(
                _("The site's robots.txt cannot be read (%(cause)s), which forbids it. Try again later.")
                % {"cause": robots}
            )
        if not robots.can_fetch(url, ROBOT_NAME):
            raise OffLimitsError(_("The site's robots.txt forbids it. Save the page yourself, and give the file."))
        delay = max(self._delay, robots.crawl_delay(ROBOT_NAME) or 0)
        if delay > max(LONGEST_DELAY, self._delay):
            raise OffLimitsError(
                _("The site's robots.txt asks for %(seconds)g s between pages. Save the pages as files.")
                % {"seconds": delay}
            )
        return delay

    def _read_robots(self, address: str, guard: Guard) -> Protego | str:
        """As RFC 9309 says, a missing file allows everything, and a failing server nothing."""
        turn = partial(self._turn, guard=guard, ask_robots=False)
        try:
            answer = download(address, guard, max_bytes=_LARGEST_ROBOTS, turn=turn)
        except OffLimitsError:
            return _("it lies on another host")
        if answer.status >= 500 or answer.status == 429:
            return _("status %(status)s") % {"status": answer.status}
        return Protego.parse(answer.body.decode("utf-8-sig", errors="replace") if answer.status == 200 else "")
