"""Fetching politely: only from the allowed hosts, as robots.txt permits, at the site's pace, through the guard."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from pageseg.addresses import host_of, origin_of, web_address
from pageseg.errors import InputError
from pageseg.fetch.guard import FetchError, Guard
from pageseg.fetch.pace import BUSY_STATUSES, LONGEST_BACK_OFF, Pace
from pageseg.fetch.redirects import follow
from pageseg.fetch.request import LARGEST_PAGE, Fetched, Line, Post, request
from pageseg.fetch.robots import LARGEST_ROBOTS, Robots, read_robots
from pageseg.translation import gettext as _
from pageseg.translation import grouped

LONGEST_DELAY = 30
_RETRIES = 3
_ROBOTS_SECONDS = 3_600
_REMEMBERED_SITES = 500


class OffLimitsError(FetchError):
    """An address that a polite visitor keeps away from."""


class TooLarge(FetchError):
    """An answer that is over the limit."""


class BadStatus(FetchError):
    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class TooSoon(FetchError):
    """Nothing was asked. The site may be asked in `seconds`."""

    def __init__(self, message: str, seconds: float = 0) -> None:
        super().__init__(message)
        self.seconds = seconds


class SiteBusy(BadStatus):
    """The site answered with 429 or 503, and may be asked again in `seconds`."""

    def __init__(self, message: str, status: int = 0, seconds: float = 0) -> None:
        super().__init__(message, status)
        self.seconds = seconds


@dataclass
class _Site:
    """A scheme, host and port."""

    pace: Pace = field(default_factory=Pace)
    robots: Robots | None = None
    robots_until: float = 0


def checked_host(address: str) -> str:
    """Of a web address, or of a host's name as somebody typed it. Anything else is refused."""
    return host_of(web_address(address))


class Fetcher:
    def __init__(
        self,
        hosts: Iterable[str] | None = None,
        delay: float = 1.0,
        patience: float | None = None,
        meanwhile: Callable[[], None] | None = None,
    ) -> None:
        """Without `hosts`, any is allowed. `delay` is the least pause in seconds, and robots.txt may ask for more.

        With `patience`, it sleeps no longer than those seconds and asks no busy site again: its caller comes back.
        `meanwhile` is work in memory that is done while a site prepares its answer.
        """
        self._hosts = None if hosts is None else set(map(checked_host, hosts))
        self._delay, self._patience = delay, patience
        self._site_at = lru_cache(_REMEMBERED_SITES)(lambda _origin: _Site())
        self._line = Line(meanwhile)

    def is_allowed_host(self, url: str) -> bool:
        try:
            return self._hosts is None or checked_host(url) in self._hosts
        except InputError:
            return False

    def fetch(
        self,
        url: str,
        guard: Guard,
        *,
        form: str | None = None,
        max_bytes: int = LARGEST_PAGE,
        wants: Callable[[str], bool] | None = None,
        on_redirect: Callable[[Fetched, str], None] | None = None,
    ) -> Fetched:
        """A successful answer, of any media type. `form` has the encoded fields to post.

        Where `wants` declines the Content-Type, the body is left unread.
        `on_redirect` gets each redirect and its target, and may refuse to go on, by raising.
        """
        answers: list[Fetched] = []

        def send(address: str, post: Post | None) -> Fetched:
            if answers and on_redirect:
                on_redirect(answers[-1], address)
            self._check_permission(address, guard)
            for _try in range(1 + _RETRIES * (self._patience is None)):
                self._wait(address, may_leave=not answers)
                answer = self._request(address, guard, post, max_bytes, wants)
                if answer.status not in BUSY_STATUSES or self.wait_for(address) > LONGEST_BACK_OFF:
                    break
            answers.append(answer)
            return answer

        answer = follow(web_address(url), send, None if form is None else Post(form.encode()))
        if not answer.is_success:
            message = _("The site answered with status %(status)s. Check the address, or try again later.")
            message %= {"status": answer.status}
            if answer.status in BUSY_STATUSES:
                raise SiteBusy(message, answer.status, self.wait_for(answer.url))
            raise BadStatus(message, answer.status)
        if answer.is_cut and answer.body:
            raise TooLarge(
                _("%(url)s is over %(limit)s bytes. Use a smaller page.")
                % {"url": answer.url, "limit": grouped(max_bytes)}
            )
        return answer

    def robots(self, url: str, guard: Guard) -> Robots:
        """The rules of the address's site. They are read again after an hour."""
        site = self._site(url)
        if site.robots is None or time.monotonic() > site.robots_until:
            self._wait(url, may_leave=True)
            address = f"{origin_of(url)}/robots.txt"
            site.robots = read_robots(address, lambda hop: self._request(hop, guard, None, LARGEST_ROBOTS, None))
            site.robots_until = time.monotonic() + _ROBOTS_SECONDS
        return site.robots

    def wait_for(self, url: str) -> float:
        """The seconds until the address's site may be asked."""
        site = self._site(url)
        return site.pace.wait(max(self._delay, site.robots.delay if site.robots else 0))

    def is_busy(self, url: str) -> bool:
        """Whether the address's site is being waited for because it answered with 429 or 503."""
        return self._site(url).pace.wait(0) > 0

    def _check_permission(self, url: str, guard: Guard) -> None:
        if not self.is_allowed_host(url):
            raise OffLimitsError(
                _("It leads to %(host)s, which is not an allowed host. Allow it, to go there.")
                % {"host": checked_host(url)}
            )
        robots = self.robots(url, guard)
        if not robots.allows(url):
            raise OffLimitsError(_("The site's robots.txt forbids it. Save the page yourself, and give the file."))
        if self._patience is None and robots.delay > max(LONGEST_DELAY, self._delay):
            raise OffLimitsError(
                _("The site's robots.txt asks for %(seconds)g s between pages. Save the pages as files.")
                % {"seconds": robots.delay}
            )

    def _wait(self, url: str, *, may_leave: bool) -> None:
        """To leave in the middle of a redirect would mean to start it again, for ever."""
        longest = max(LONGEST_BACK_OFF, self._delay) if self._patience is None else self._patience
        if (seconds := self.wait_for(url)) > longest and may_leave:
            message = _("The site asks for a pause of %(seconds)s s. Try again after it.")
            raise TooSoon(message % {"seconds": grouped(round(seconds))}, seconds)
        if seconds:
            time.sleep(min(seconds, longest))

    def _request(
        self, url: str, guard: Guard, post: Post | None, max_bytes: int, wants: Callable[[str], bool] | None
    ) -> Fetched:
        answer = None
        try:
            answer = request(url, guard, post=post, max_bytes=max_bytes, wants=wants, line=self._line)
        finally:
            self._site(url).pace.note(answer)
        return answer

    def _site(self, url: str) -> _Site:
        return self._site_at(origin_of(url))
