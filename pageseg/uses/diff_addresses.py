"""A link's or a picture's address without the parts that differ from one visit to the next."""

import contextlib
import re

from pageseg.address_keys import address_of
from pageseg.errors import InputError

# A crawler has to send these. They tell a reader nothing.
_PASSING_NAME = re.compile(
    r"_\w{0,3}|sid|\w*sess(?:ion)?[_-]?id|sess(?:ion)?|\w*(?:token|nonce|csrf)|cb|\w*(?:cache|bust)\w*|ts|timestamp"
    r"|rand(?:om)?|rnd|ref|sig(?:nature)?|expires|x-amz-[\w-]+",
    re.IGNORECASE,
)
# A server appends it to the whole address, also after a query.
_SESSION_ANYWHERE = re.compile(r";jsessionid=[^?#&]*", re.IGNORECASE)
_ANY_SITE = "https://site.invalid"
_STAMP = re.compile(r"[\da-f-]{10,}", re.IGNORECASE)
_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|mp4|webm)$", re.IGNORECASE)


def steady_address(address: str, page: str) -> str:
    """`page` is the address of the page itself, by which two saved versions differ."""
    address, mark, fragment = _SESSION_ANYWHERE.sub("", address).partition("#")
    path, _mark, query = _without_session(address).partition("?")
    if _PICTURE_FILE.search(path):
        return path
    kept = [pair for pair in query.split("&") if pair and not _is_passing(pair)]
    own = "" if path == _without_session(page).partition("?")[0] else path
    return f"{own}?{'&'.join(kept)}{mark}{fragment}"


def _without_session(address: str) -> str:
    # An imported layout may have addresses with no site.
    site = _ANY_SITE if address.startswith("/") else ""
    if site or address.startswith(("http://", "https://")):
        with contextlib.suppress(InputError):
            return address_of(site + address).url.removeprefix(site)
    return address


def _is_passing(pair: str) -> bool:
    name, equals, value = pair.partition("=")
    is_stamp = _STAMP.fullmatch(value if equals else name) and not name.lower().endswith(("id", "sku", "isbn"))
    return bool(is_stamp or _PASSING_NAME.fullmatch(name))
