"""Fetching pages politely: only from the allowed hosts, as robots.txt permits, and through the guard."""

import time
from collections.abc import Iterable
from urllib.parse import urljoin, urlsplit

from protego import Protego

from pageseg.addresses import web_address
from pageseg.errors import InputError
from pageseg.fetch import Fetched, Guard, fetch
from pageseg.fetch.download import MAX_REDIRECTS, REPOSTING_STATUSES, redirect_target
from pageseg.files.html_text import decode_html
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.operators.execute import Request
from pageseg.translation import gettext as _

ROBOT_NAME = "MoB"
LONGEST_DELAY = 30
_LARGEST_PAGE = 10 * 2**20
_LARGEST_ROBOTS = 2**20
_FORM_HEADERS = {"Content-Type": "application/x-www-form-urlencoded"}


class OffLimitsError(InputError):
    """An address that navigation keeps away from."""


def host_of(address: str) -> str:
    """`shop.example` and `www.shop.example` are one host."""
    return (urlsplit(web_address(address)).hostname or "").removeprefix("www.")


class Fetcher:
    def __init__(self, hosts: Iterable[str], delay: float) -> None:
        """`delay` is the least pause between two requests, in seconds. A site's robots.txt may ask for more."""
        self._hosts = set(map(host_of, hosts))
        self._delay = delay
        self._robots: dict[str, Protego | str] = {}
        self._last_request = -float("inf")

    def allow_host(self, address: str) -> None:
        self._hosts.add(host_of(address))

    def is_allowed_host(self, url: str) -> bool:
        try:
            return host_of(url) in self._hosts
        except InputError:
            return False

    def fetch_page(self, request: Request, guard: Guard) -> Document:
        answer = self._follow(request, guard, _LARGEST_PAGE, ask_robots=True)
        if answer.status != 200:
            raise InputError(
                _("The site answered with status %(status)s. Check the address, or try again later.")
                % {"status": answer.status}
            )
        if "html" not in (answer.content_type or "html").lower():
            raise InputError(
                _("It is %(media_type)s, not a web page. Give a page's address.")
                % {"media_type": answer.content_type.partition(";")[0]}
            )
        document = Document(decode_html(answer.body, answer.content_type), url=answer.url)
        document.guard = guard
        return document

    def _follow(self, request: Request, guard: Guard, limit: int, *, ask_robots: bool) -> Fetched:
        """Follows redirects one by one, so that each address is checked before it is asked for."""
        url, body = web_address(request.url), request.body
        for _hop in range(MAX_REDIRECTS + 1):
            if not self.is_allowed_host(url):
                raise OffLimitsError(
                    _("It leads to %(host)s, which is not an allowed host. Allow it, to go there.")
                    % {"host": host_of(url)}
                )
            delay = self._permitted_delay(url, guard) if ask_robots else 0
            time.sleep(max(0.0, self._last_request + delay - time.monotonic()))
            posted, headers = (None, None) if body is None else (body.encode(), _FORM_HEADERS)
            try:
                answer = fetch(url, guard, max_bytes=limit, follow_redirects=False, posted=posted, headers=headers)
            finally:
                self._last_request = time.monotonic()
            location = answer.headers.get("location") if answer.status in (301, 302, 303, 307, 308) else None
            if not location:
                return answer
            url = web_address(redirect_target(url, location))
            body = body if answer.status in REPOSTING_STATUSES else None
        raise InputError(
            _("It redirects more than %(limit)s times. Give the address that it should end at.")
            % {"limit": MAX_REDIRECTS}
        )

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
        try:
            answer = self._follow(Request(address), guard, _LARGEST_ROBOTS, ask_robots=False)
        except OffLimitsError:
            return _("it lies on another host")
        if answer.status >= 500 or answer.status == 429:
            return _("status %(status)s") % {"status": answer.status}
        return Protego.parse(answer.body.decode("utf-8-sig", errors="replace") if answer.status == 200 else "")
