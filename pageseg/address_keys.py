"""One key for all spellings of a page's address, with no session id."""

import hashlib
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from pageseg.addresses import normalise_url, web_address

TOKEN = re.compile(
    r"(?<![A-Za-z0-9])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[A-Za-z]*+[0-9])[A-Za-z0-9]{8,}+|[A-Za-z]{20,}+)"
)
"""Looks as if a program drew it."""
_SHAPES = bytes(48 if 48 <= code < 58 else 97 if bytes([code]).isalpha() or code == 45 else 32 for code in range(256))
"""Turns a digit into 0, a letter or a hyphen into a, and all else into a space."""
_FROM_A_DIGIT = re.compile(rb"0[0a]*+")
_SESSION_NAME = re.compile(
    r"phpsessid|jsessionid|aspsessionid\w*|oscsid|zenid|cfid|cftoken|mage_?sid|_ga|_gl|msclkid|mc_eid|replytocom",
    re.IGNORECASE,
)
# These also name stories, searches and a conference's talks.
_DOUBTFUL_NAME = re.compile(r"sid|s|sess|session|\w*sess(?:ion)?[_-]?id\w*", re.IGNORECASE)
_SHORTEST_ID = 16
_DOUBTFUL_FIELD = re.compile(
    rf"(?<=[?&])({_DOUBTFUL_NAME.pattern})=((?=[a-z_-]*\d)[\w-]{{{_SHORTEST_ID},}})(?:&|$|(?=#))", re.IGNORECASE
)
_NESTED_FIELD = re.compile(r"(?:^|&)(\w+)=[^&]*(?:\?|%3F|%26)\1(?:=|%3D)")
_IN_PATH = re.compile(r";(jsessionid|phpsessid|sessionid|sid)=[^/;?]*|/\((?:[ASF]\(\w+\))+\)", re.IGNORECASE)
_VALUE = re.compile(r"(?P<name>[?&;][\w.-]+=)(?P<value>[\w-]+)(?=[&;#]|$)|/(?P<segment>[\w-]+)(?=/)")
_MOST_SEGMENTS, _MOST_REPEATS = 30, 3
_SESSION_SHARE = 0.8


class Address(NamedTuple):
    url: str
    key: str
    site: str
    """The host with no `www.`, and any port."""
    rest: str
    """All that follows the site, with the query's fields in order."""


def key_of(*parts: str) -> str:
    return hashlib.blake2b("\n".join(parts).encode(errors="replace"), digest_size=16).hexdigest()


@lru_cache(maxsize=2**14)
def address_of(url: str) -> Address:
    """Raises InputError for what is no web address."""
    parts = urlsplit(normalise_url(web_address(url)))
    path = _IN_PATH.sub("", parts.path) or "/"
    fields = [
        field for field in parts.query.split("&") if field and not _SESSION_NAME.fullmatch(field.partition("=")[0])
    ]
    fragment = f"#{parts.fragment}" if parts.fragment else ""

    def with_query(fields: list[str]) -> str:
        return f"{path}?{'&'.join(fields)}{fragment}" if fields else path + fragment

    site, rest = parts.netloc.removeprefix("www."), with_query(sorted(set(fields)))
    return Address(f"{parts.scheme}://{parts.netloc}{with_query(fields)}", key_of(site, rest), site, rest)


def without_tokens(text: str) -> str:
    """As `TOKEN.sub`, which is slow on prose, and is therefore given only long words and those with a digit."""
    shape = text.encode("ascii", "replace").translate(_SHAPES).replace(b"a" * 20, b"0" * 20)
    kept: list[str] = []
    done = 0
    for found in _FROM_A_DIGIT.finditer(shape):
        start, end = shape.rfind(b" ", 0, found.start()) + 1, found.end()
        if end - start >= 8:
            kept += text[done:start], TOKEN.sub("", text[start:end])
            done = end
    return "".join(kept) + text[done:]


def without_session(page: Address, links: Sequence[Address]) -> Sequence[Address]:
    """A session gives all of a page's links one id, where a list of talks gives each its own."""
    carried = {link: found for link in links if "=" in link.rest and (found := _DOUBTFUL_FIELD.search(link.url))}
    if len({found[2] for found in carried.values()}) != 1:
        return links
    name, value = next(iter(carried.values())).groups()
    is_one_talk = len(carried) == 1 and "session" in name.lower()
    if is_one_talk or value in page.rest or (name == "s" and not value.isalnum()):
        return links
    return [address_of(link.url.replace(carried[link][0], "")) if link in carried else link for link in links]


def in_same_session(page: Address, links: Sequence[Address]) -> Sequence[Address]:
    """A site may answer each request with a new id, under any name. The links get back the one that was sent."""
    for sent in _VALUE.finditer(page.rest):
        value = sent["value"] or sent["segment"]
        is_drawn = TOKEN.fullmatch(value) or len(sent["value"] or "") >= _SHORTEST_ID
        if not (is_drawn or _DOUBTFUL_NAME.fullmatch((sent["name"] or "")[1:-1])):
            continue
        before = f"[?&;]{re.escape(sent['name'][1:])}" if sent["name"] else re.escape(page.rest[: sent.start() + 1])
        carrier = re.compile(f"({before})([\\w-]+)")
        own = [link for link in links if link.site == page.site]
        carried = [(link, found[2]) for link in own if (found := carrier.search(link.rest))]
        values, paths = {new for _link, new in carried}, {link.rest.partition("?")[0] for link, _new in carried}
        if len(values) == 1 and len(paths) > 1 and len(carried) >= _SESSION_SHARE * len(own):
            renewed = {link: address_of(carrier.sub(rf"\g<1>{value}", link.url, 1)) for link, _new in carried}
            links = [renewed.get(link, link) for link in links]
    return links


def loose_path(address: Address) -> str:
    """Equal where two addresses may well be one page: with no query, index file or ids."""
    path = re.sub(r"/((index|default)\.\w+)?$", "", re.split("[?;]", address.rest)[0].lower())
    return address.site + TOKEN.sub("", path)


def is_spiral(address: Address) -> bool:
    """A relative link that is wrong, or a page that puts its own address in its links, makes them ever longer."""
    path, _, query = address.rest.partition("?")
    segments = [segment for segment in path.split("/") if not segment.isdigit()][1:]
    if len(segments) > _MOST_SEGMENTS or "%252525" in query or query.count("?") >= _MOST_REPEATS:
        return True
    if _NESTED_FIELD.search(query):
        return True
    return len(segments) > _MOST_REPEATS and max(map(segments.count, segments)) > _MOST_REPEATS
