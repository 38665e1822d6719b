"""A guarded HTTP request, with no browser."""

import contextlib
import socket
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from http.client import HTTPException
from urllib.parse import urljoin, urlsplit

import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection
from w3lib.url import safe_url_string

from pageseg.addresses import web_address
from pageseg.fetch.guard import FetchError, Guard
from pageseg.translation import gettext as _
from pageseg.translation import grouped

USER_AGENT = "Mozilla/5.0 (compatible; MoB)"
MAX_REDIRECTS = 10
LARGEST_PAGE = 10 * 2**20
_REPOSTING_STATUSES = (307, 308)


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str
    """After redirects."""
    status: int
    headers: Mapping[str, str]
    """Names in any letter case."""
    body: bytes

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")


def download(
    url: str,
    guard: Guard,
    *,
    timeout: float = 30,
    max_bytes: int = LARGEST_PAGE,
    form: str | None = None,
    turn: Callable[[str], contextlib.AbstractContextManager[object]] = contextlib.nullcontext,
) -> Fetched:
    """The answer, whatever its status. `max_bytes` counts unpacked bytes, and `form` has the encoded fields to post.

    The request, and that of each redirect, is made within `turn(address)` and has `timeout` seconds.
    """
    for _hop in range(MAX_REDIRECTS + 1):
        url = web_address(url)
        host = urlsplit(url).hostname
        try:
            with turn(url), _request(url, guard, form, deadline := time.monotonic() + timeout) as response:
                location = response.get_redirect_location()
                body = b"" if location else response.read(max_bytes + 1, decode_content=True)
            if time.monotonic() >= deadline:
                raise TimeoutError
        except (OSError, HTTPException, urllib3.exceptions.HTTPError) as error:
            if time.monotonic() >= deadline:
                raise FetchError(
                    _("%(host)s did not answer within %(seconds)g s. Try again later.")
                    % {"host": host, "seconds": timeout}
                ) from error
            raise FetchError(
                _("%(host)s gave no usable answer (%(error)s). Check the address.") % {"host": host, "error": error}
            ) from error
        if len(body) > max_bytes:
            raise FetchError(
                _("%(url)s is over %(limit)s bytes. Use a smaller page.") % {"url": url, "limit": grouped(max_bytes)}
            )
        if not location:
            return Fetched(url, response.status, response.headers, body)
        url = _redirect_target(url, location)
        form = form if response.status in _REPOSTING_STATUSES else None
    raise FetchError(
        _("%(url)s redirects more than %(limit)s times. Give the address that it should end at.")
        % {"url": url, "limit": MAX_REDIRECTS}
    )


def _redirect_target(url: str, location: str) -> str:
    try:
        # Latin-1 gives back the header's bytes, whatever encoding the server wrote the address in.
        return urljoin(url, safe_url_string(location.encode("latin-1")))
    except ValueError as error:
        raise FetchError(
            _("%(url)s redirects to a malformed address. Give the address that it should end at.") % {"url": url}
        ) from error


@contextlib.contextmanager
def _request(url: str, guard: Guard, form: str | None, deadline: float) -> Iterator[urllib3.BaseHTTPResponse]:
    parts = urlsplit(url)
    host, secure = parts.hostname or "", parts.scheme == "https"
    port = parts.port or (443 if secure else 80)
    connection = _connect(guard.resolve(host, port), host, port, secure, deadline)
    # A socket's time-out restarts with each byte, so it would never stop a server that drips them.
    watchdog = threading.Timer(deadline - time.monotonic(), _hang_up, [connection.sock])
    watchdog.start()
    try:
        sent = urllib3.make_headers(accept_encoding=True, user_agent=USER_AGENT)
        sent["Host"] = parts.netloc.rpartition("@")[2]
        if form is not None:
            sent["Content-Type"] = "application/x-www-form-urlencoded"
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        connection.request("GET" if form is None else "POST", target, form, headers=sent, preload_content=False)
        with contextlib.closing(connection.getresponse()) as response:
            yield response
    finally:
        watchdog.cancel()
        connection.close()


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


def _hang_up(connection: socket.socket) -> None:
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
