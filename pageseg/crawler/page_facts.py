"""What a crawl reads of a page, with one parse."""

import re
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from html import escape
from urllib.parse import quote, urlsplit

from pageseg.address_keys import (
    Address,
    address_of,
    in_same_session,
    key_of,
    loose_path,
    without_session,
    without_tokens,
)
from pageseg.addresses import absolute_address
from pageseg.dom.parser import parse_html
from pageseg.dom.resources import base_address, tree_addresses
from pageseg.errors import InputError
from pageseg.files.references import REPLAYED

_LINKS = "a[href], area[href], link[rel~=next i][href], link[rel~=prev i][href]"
_MEDIA = "img[src], video[src], audio[src], source[src], embed[src]"
_REFRESH = re.compile(r"url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
_NOFOLLOW = re.compile(r"\b(nofollow|none)\b(?!\s*:)", re.IGNORECASE)
_ROOTED = re.compile(r"(?:/|https?://|//)[\w%]|/$")
_WORDY_QUERY = re.compile(r"""\?[^"'\s<>\d?]*+(?=["'])""")
_WORD = re.compile(r"[^\W\d]+")


class PageFacts:
    def __init__(self, html: str, url: str, *, has_routes: bool, with_files: bool) -> None:
        """With `has_routes`, scripts run, so a link to `#/about` is to another page."""
        tree = parse_html(html)
        self.address, self._url, self._html, self._has_routes = address_of(url), url, html, has_routes
        self._base = base_address(tree, url)
        written = [link.attrs["href"] for link in tree.css(_LINKS)]
        for meta in tree.css("meta[http-equiv=refresh i]"):
            written += _REFRESH.findall(meta.attrs.get("content") or "")
        self.links = without_session(self.address, in_same_session(self.address, self._addresses(written)))
        self.frames = self._addresses([frame.attrs["src"] for frame in tree.css("iframe[src], frame[src]")])
        self.files = tree_addresses(tree, url, REPLAYED) if with_files else []
        rules = (meta.attrs.get("content") or "" for meta in tree.css("meta[name=robots i], meta[name=mob i]"))
        self.is_nofollow = any(_NOFOLLOW.match(rule.strip()) for each in rules for rule in each.split(","))
        self.media = [element.attrs["src"] or "" for element in tree.css(_MEDIA)]
        # An advert's frame has a new query each time.
        self.media += (frame.url.partition("?")[0] for frame in self.frames)
        tree.strip_tags(["script", "style"])
        self.text = tree.root.text(separator=" ") if tree.root else ""

    @property
    def digest(self) -> str:
        """Equal for one page under two addresses, whatever ids its markup was given."""
        return key_of(loose_path(self.address), self.text, *self.media, without_tokens(self._without_echoes()))

    @cached_property
    def words(self) -> set[str]:
        return words_in(self.text)

    @cached_property
    def length(self) -> int:
        return len(self.text.split()) + len(self.media)

    def _without_echoes(self) -> str:
        """Markup repeats the address that was asked for, as in a link to sign in and come back."""
        html, asked = self._html, urlsplit(self._url)

        def unless_own(query: re.Match[str]) -> str:
            before = (f'"{asked.path}', f"'{asked.path}", asked.netloc + asked.path)
            return "" if self._html.endswith(before, 0, query.start()) else query[0]

        # Such as ?ref=menu, which the page holds under its plain address too. A number may be another page's.
        html = _WORDY_QUERY.sub(unless_own, html)
        for write in (str, escape, quote, partial(quote, safe="")) if asked.query else ():
            html = html.replace(write(f"{asked.path}?{asked.query}"), write(asked.path))
        return html

    def _addresses(self, written: list[str | None]) -> list[Address]:
        found: dict[str, Address] = {}
        root = absolute_address(self._base, "/")
        for link in dict.fromkeys(filter(None, written)):
            # Such a link means the same on all of a site's pages, so it is worked out once.
            base = root if _ROOTED.match(link) else self._base
            if address := _linked(base, link if self._has_routes else link.partition("#")[0]):
                found.setdefault(address.key, address)
        return list(found.values())


def words_in(text: str) -> set[str]:
    """With no numbers."""
    return set(_WORD.findall(text.casefold()))


@lru_cache(maxsize=2**14)
def _linked(base: str, link: str) -> Address | None:
    url = absolute_address(base, link)
    with suppress(InputError):
        return address_of(url) if url[:8].lower().startswith(("http://", "https://")) else None
    return None
