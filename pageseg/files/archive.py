"""A page with the resources that it loads, whatever file they came from."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from urllib.parse import quote, urldefrag, urljoin

from pageseg.addresses import escaped
from pageseg.view import View

HTML_TYPES = ("text/html", "application/xhtml+xml")
UTF8_HTML = "text/html; charset=utf-8"
FILE_ORIGIN = "http://file.invalid"
"""Where a page with no address of its own is shown and archived. No such host can exist (RFC 2606)."""
WHOLE_STATUSES = (200, 203)
"""Those of a whole answer. A proxy that has altered one sends 203."""
MAX_RESOURCES = 20_000
MAX_REDIRECTS = 20
# Bodies are stored unpacked, and cookies are nobody else's business.
_DROPPED_HEADERS = frozenset(
    ("content-type", "content-length", "content-encoding", "transfer-encoding", "set-cookie", "set-cookie2")
)
_HEADER_NAME = re.compile(r"[!#$%&'*+.^`|~\w-]+", re.ASCII)
_PRINTABLE = "".join(map(chr, range(32, 127)))


@dataclass(frozen=True, slots=True)
class Resource:
    url: str
    body: bytes
    """With no transfer or content encoding."""
    content_type: str = ""
    status: int = 200
    headers: tuple[tuple[str, str], ...] = ()
    """The response's other headers."""
    date: datetime = field(default_factory=lambda: datetime.now(UTC))
    method: str = "GET"
    request_body: bytes = b""

    @property
    def media_type(self) -> str:
        return re.split("[;,]", self.content_type)[0].strip().lower()

    @property
    def is_page(self) -> bool:
        return self.status in WHOLE_STATUSES and self.media_type in HTML_TYPES

    @property
    def redirect(self) -> str | None:
        """The whole address that it leads on to."""
        location = next((value for name, value in self.headers if name.lower() == "location"), None)
        with suppress(ValueError):
            return urljoin(self.url, location) if location is not None and 300 <= self.status < 400 else None
        return None


@dataclass(frozen=True)
class Archive:
    url: str
    """The page's own address."""
    resources: tuple[Resource, ...]
    rendered: str | None = None
    """The page's DOM as it was captured."""
    view: View = View()  # noqa: RUF009
    width: int | None = None
    """With `view`, the window in which it was captured."""
    elsewhere: Callable[[str], list[Resource]] | None = field(default=None, compare=False)
    """What its crawl holds for an address that only a script names: any redirects, and then the answer."""

    def find(self, url: str) -> Resource | None:
        """What the address led to, after redirects."""
        for _ in range(MAX_REDIRECTS):
            key = address_key(url)
            # Scripts add the time or a random number to a query, to get past caches.
            resource = self._by_address.get(key) or self._by_path.get(key.partition("?")[0])
            if resource is None or resource.redirect is None:
                return resource
            url = resource.redirect
        return None

    def page(self) -> Resource | None:
        if self.rendered is None:
            return self.find(self.url)
        return Resource(self.url, self.rendered.encode(errors="replace"), UTF8_HTML)

    @cached_property
    def _by_address(self) -> dict[str, Resource]:
        # Of several answers for one address, the first successful GET counts.
        ranked = sorted(self.resources, key=lambda resource: (resource.method != "GET", resource.status // 100))
        return {address_key(resource.url): resource for resource in reversed(ranked)}

    @cached_property
    def _by_path(self) -> dict[str, Resource]:
        return {key.partition("?")[0]: found for key, found in self._by_address.items() if not found.is_page}


def ascii_address(url: str) -> str:
    """The address as it is sent: percent-encoded, and with no fragment."""
    try:
        return escaped(urldefrag(url).url)
    except ValueError:
        return url.encode("ascii", "ignore").decode().translate(dict.fromkeys(range(33)))


@lru_cache(maxsize=256)
def address_key(url: str) -> str:
    # Browsers turn http into https by themselves, so the scheme does not tell resources apart.
    host, _, path = ascii_address(url).partition("://")[2].partition("/")
    return f"{host.lower()}/{path}"


def kept_headers(headers: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (name, ascii_value(value))
        for name, value in headers
        if name.lower() not in _DROPPED_HEADERS and _HEADER_NAME.fullmatch(name)
    )


def ascii_value(value: str) -> str:
    return quote(value, safe=_PRINTABLE, errors="replace")
