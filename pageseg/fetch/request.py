"""One guarded HTTP request, with no browser."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from http.client import HTTPException
from urllib.parse import urlsplit

import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection

from pageseg.addresses import web_address
from pageseg.fetch.guard import FetchError, Guard
from pageseg.fetch.watchdog import Watchdog
from pageseg.translation import gettext as _

USER_AGENT = "Mozilla/5.0 (compatible; MoB)"
LARGEST_PAGE = 10 * 2**20
_USUAL_HEADERS = {**urllib3.make_headers(accept_encoding=True, user_agent=USER_AGENT), "Accept": "*/*"}


@dataclass(frozen=True, slots=True)
class Post:
    body: bytes
    headers: Mapping[str, str] = field(default_factory=lambda: {"Content-Type": "application/x-www-form-urlencoded"})


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str
    status: int
    headers: Mapping[str, str]
    """Names in any letter case."""
    body: bytes
    is_cut: bool = False
    """The body goes on past the limit."""
    location: str = ""
    """Where a redirect leads, as the server wrote it."""
    redirects: tuple["Fetched", ...] = ()
    """Those that led here, in order."""

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300


class Line:
    """Keeps the connection of one request open for the next to the same server."""

    def __init__(self, meanwhile: Callable[[], None] | None = None) -> None:
        """`meanwhile` runs while the server prepares each answer. An OSError in it would be blamed on the site."""
        self._kept: tuple[object, HTTPConnection] | None = None
        self.watchdog, self.meanwhile = Watchdog(), meanwhile

    def __del__(self) -> None:
        self.watchdog.stop()
        self.take(None)

    def take(self, server: object) -> HTTPConnection | None:
        if self._kept is None:
            return None
        (kept_for, connection), self._kept = self._kept, None
        if kept_for == server and connection.is_connected:
            return connection
        connection.close()
        return None

    def keep(self, server: object, connection: HTTPConnection) -> None:
        self._kept = server, connection


def request(
    url: str,
    guard: Guard,
    *,
    post: Post | None = None,
    timeout: float = 30,
    max_bytes: int = LARGEST_PAGE,
    wants: Callable[[str], bool] | None = None,
    line: Line | None = None,
) -> Fetched:
    """The answer, whatever its status. `max_bytes` counts unpacked bytes.

    Where `wants` declines the Content-Type, the body is left unread, and counts as cut.
    """
    url = web_address(url)
    deadline = time.monotonic() + timeout
    try:
        with _response(url, guard, post, deadline, line or Line()) as response:
            location = response.get_redirect_location() or ""
            is_wanted = not location and (wants is None or wants(response.headers.get("content-type", "")))
            body = response.read(max_bytes + 1, decode_content=True) if is_wanted else b""
            if is_wanted and len(body) <= max_bytes:
                # Only reading on tells a whole body from one that the server broke off.
                body += response.read(1, decode_content=True)
        if time.monotonic() >= deadline:
            raise TimeoutError
    except (OSError, HTTPException, urllib3.exceptions.HTTPError) as error:
        host = urlsplit(url).hostname
        if time.monotonic() >= deadline:
            raise FetchError(
                _("%(host)s did not answer within %(seconds)g s. Try again later.") % {"host": host, "seconds": timeout}
            ) from error
        raise FetchError(
            _("%(host)s gave no usable answer (%(error)s). Check the address.") % {"host": host, "error": error}
        ) from error
    is_cut = len(body) > max_bytes or not (is_wanted or location)
    return Fetched(url, response.status, response.headers, body[:max_bytes], is_cut, location)


@contextlib.contextmanager
def _response(
    url: str, guard: Guard, post: Post | None, deadline: float, line: Line
) -> Iterator[urllib3.BaseHTTPResponse]:
    parts = urlsplit(url)
    host, secure = parts.hostname or "", parts.scheme == "https"
    port = parts.port or (443 if secure else 80)
    server = guard, host, port, secure
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    headers = {**_USUAL_HEADERS, "Host": parts.netloc.rpartition("@")[2], **(post.headers if post else {})}
    # A server may close a kept connection at any moment. Only a GET is safe to send again.
    kept = line.take(None if post else server)
    while True:
        connection = kept or _connect(guard.resolve(host, port), host, port, secure, deadline)
        with _hung_up_at(deadline, connection, line.watchdog):
            try:
                connection.request(
                    "POST" if post else "GET", target, post.body if post else None, headers, preload_content=False
                )
                if line.meanwhile:
                    line.meanwhile()
                response = connection.getresponse()
            except (OSError, HTTPException):
                if kept is None or time.monotonic() >= deadline:
                    raise
                connection.close()
                kept = None
                continue
            with contextlib.closing(response):
                yield response
                if response.closed and connection.sock:
                    line.keep(server, connection)
                else:
                    connection.close()
            return


@contextlib.contextmanager
def _hung_up_at(deadline: float, connection: HTTPConnection, watchdog: Watchdog) -> Iterator[None]:
    connection.timeout = max(0.01, deadline - time.monotonic())
    try:
        with watchdog.watching(connection.sock, deadline):
            yield
    except BaseException:
        connection.close()
        raise


def _connect(addresses: list[str], host: str, port: int, secure: bool, deadline: float) -> HTTPConnection:
    for address in addresses:
        timeout = max(0.01, deadline - time.monotonic())
        connection = (
            HTTPSConnection(address, port, timeout=timeout, server_hostname=host)
            if secure
            else HTTPConnection(address, port, timeout=timeout)
        )
        with contextlib.suppress(urllib3.exceptions.NewConnectionError):
            connection.connect()
            return connection
    raise FetchError(
        _("%(host)s accepts no connection on port %(port)s. Check the address, or try again later.")
        % {"host": host, "port": port}
    )
