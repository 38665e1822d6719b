"""Web addresses: as people type them, and in one spelling, so that the same page is found again."""

import ipaddress
import re
from functools import cache
from urllib.parse import urljoin, urlsplit, urlunsplit

from publicsuffixlist import PublicSuffixList
from w3lib.url import safe_url_string

from pageseg.errors import InputError
from pageseg.translation import gettext as _
from pageseg.translation import grouped

LONGEST_ADDRESS = 8_000
_DEFAULT_PORTS = {"http": 80, "https": 443}
_TRACKING_PARAMETERS = ("utm_", "fbclid=", "gclid=")
_SCHEME = re.compile(r"[a-z][a-z0-9+-]*:(?!\d+(/|$))", re.IGNORECASE)
_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_PLAIN_HOST = rf"(?:[a-z0-9-]{{1,63}}\.)*[a-z][a-z0-9-]{{0,62}}|{_OCTET}(?:\.{_OCTET}){{3}}"
_PLAIN = re.compile(rf"https?://(?:{_PLAIN_HOST})(?::[1-9]\d{{0,3}}|:[1-5]\d{{4}})?(?:/(?!\.)[\w.~-]*+)+", re.ASCII)
_PLAIN_ORIGIN = re.compile(r"https?://[\w.:-]++(?=/)", re.ASCII)
_PLAIN_PATH = re.compile(r"(?:/(?![./])[\w.~-]*+)++", re.ASCII)


def escaped(url: str) -> str:
    """In ASCII, as it is sent. Most addresses are that already, and a crawl meets millions."""
    return url if _PLAIN.fullmatch(url) else safe_url_string(url)


def normalise_url(address: str) -> str:
    """Lower-case scheme and host, with no credentials, default port, tracking parameters or fragment.

    A fragment that starts with `/` or `!` stays, because single-page sites name their pages that way.
    """
    address = _trimmed(address)
    if any(character < " " for character in address):
        raise InputError(_("The address holds a control character. Copy it again from the browser's address bar."))
    try:
        parts = urlsplit(escaped(address))
        host, port = parts.hostname, parts.port
    except ValueError as error:
        raise InputError(
            _("The address is malformed (%(error)s). Copy it from the browser's address bar.") % {"error": error}
        ) from error
    if parts.scheme not in _DEFAULT_PORTS or not host or " " in host:
        raise InputError(_("The address is not that of a web page. Start it with http:// or https:// and a host name."))
    if ":" in host:
        host = f"[{host}]"
    if port not in (None, _DEFAULT_PORTS[parts.scheme]):
        host = f"{host}:{port}"
    query = "&".join(pair for pair in parts.query.split("&") if not pair.startswith(_TRACKING_PARAMETERS))
    fragment = parts.fragment if parts.fragment.startswith(("/", "!")) else ""
    return urlunsplit((parts.scheme, host, parts.path or "/", query, fragment))


def web_address(text: str) -> str:
    """The address in ASCII, with `https://` where it has no scheme. Only http and https pass."""
    typed = _trimmed(text)
    try:
        url = escaped(typed if _SCHEME.match(typed) else f"https://{typed.removeprefix('//')}")
        parts = urlsplit(url)
        valid = (
            parts.scheme in ("http", "https") and parts.port != 0 and re.fullmatch(r"[\w.:-]+", parts.hostname or "")
        )
    except ValueError:
        valid = False
    if not valid:
        raise InputError(
            _("%(address)r is not a web address. Give one that starts with http:// or https://.")
            % {"address": typed[:200]}
        )
    return url


def absolute_address(base: str, address: str) -> str:
    # Most links are such, and urljoin would take a tenth of a crawl's time.
    if _PLAIN_PATH.fullmatch(address) and (origin := _PLAIN_ORIGIN.match(base)):
        return origin[0] + address
    try:
        return urljoin(base, address.strip())
    except ValueError:
        return address


def host_of(url: str) -> str:
    """`shop.example` and `www.shop.example` are one host. Empty for an address without one, or a malformed one."""
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def origin_of(url: str) -> str:
    """The scheme, host and port, which one robots.txt rules."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}"


def site_of(url: str) -> str:
    """The registered domain, such as `bbc.co.uk`. Empty for an address without a host."""
    host = urlsplit(url).hostname or ""
    try:
        return str(ipaddress.ip_address(host))
    except ValueError:
        return _suffixes().privatesuffix(host) or host


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()


def _trimmed(address: str) -> str:
    if len(address := address.strip()) > LONGEST_ADDRESS:
        raise InputError(
            _("The address is too long. Use one of at most %(limit)s characters.") % {"limit": grouped(LONGEST_ADDRESS)}
        )
    return address
