"""A site's address and a token, as people paste them."""

import re
from typing import Any
from urllib.parse import quote, unquote
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.exceptions import LocationParseError

from pageseg.errors import InputError

_API_ENDING = re.compile(r"/api(/v1(/docs|/schema)?)?$")
_LOOPBACK = re.compile(r"(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(/|$)")


def site_address(given: str) -> str:
    """With no slash or `/api/v1` at its end. No message quotes it, since it may be the token in the wrong place."""
    text = given.strip() if isinstance(given, str) else ""
    try:
        url = urllib3.util.parse_url(f"http://{text}" if _LOOPBACK.match(text) else text)
    except LocationParseError:
        url = urllib3.util.Url()
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError('Give the site\'s address first, with its http:// or https://: Client("https://…", token).')
    if url.auth:
        raise InputError("The site's address holds a name or a password. Leave them out, and give a token.")
    return f"{url.scheme}://{url.netloc}{_API_ENDING.sub('', (url.path or '').rstrip('/'))}"


def pool_for(site: str, **options: Any) -> urllib3.PoolManager:
    """Through HTTPS_PROXY, which sees only a tunnel. A proxy for plain HTTP would see the token, so none is used."""
    scheme, _, place = site.partition("://")
    proxy = getproxies().get("https") if scheme == "https" else None
    if not proxy or _LOOPBACK.match(place) or proxy_bypass(place.partition("/")[0]):
        return urllib3.PoolManager(**options)
    try:
        url = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
        login = urllib3.make_headers(proxy_basic_auth=url.auth and unquote(url.auth))
        return urllib3.ProxyManager(url._replace(auth=None).url, proxy_headers=login, **options)
    except ValueError:
        raise InputError("HTTPS_PROXY cannot be used. Set it like http://HOST:PORT, or unset it.") from None


def bare_token(given: str | None) -> str:
    token = given.strip().removeprefix("Bearer ") if isinstance(given, str) else given or ""
    if not isinstance(token, str) or not re.fullmatch(r"[!-~]*", token):
        raise InputError(
            "The token holds a space or a character that no token has. Copy it again from “Account and tokens”."
        )
    return token


def route(*steps: str) -> str:
    """A path below `/api/v1/`, in which a user's name stays one step."""
    if any(not isinstance(step, str) or not step.strip(".") for step in steps):
        raise InputError("A name or an id is empty, or is not text. Give its name, or the record that the client gave.")
    return "/".join(quote(step, safe="~", errors="replace") for step in steps)
