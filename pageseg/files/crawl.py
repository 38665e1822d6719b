"""The records of WARC and ARC files as pages, each with its own resources.

A page's styles, its frames and the original of a revisit may stand anywhere, so all records wait on disk, packed.
"""

import dataclasses
import re
from array import array
from collections.abc import Iterable, Sequence
from typing import IO, NamedTuple, cast

from pageseg.errors import InputError
from pageseg.files.archive import (
    HTML_TYPES,
    MAX_REDIRECTS,
    MAX_RESOURCES,
    WHOLE_STATUSES,
    Archive,
    Resource,
    address_key,
)
from pageseg.files.compression import UNPACKED_FACTOR, Allowance, zstd
from pageseg.files.crawl_index import CrawlIndex
from pageseg.files.kinds import Notice, OnSkip, PassedOver, kind_of
from pageseg.files.references import frames_of, references_of
from pageseg.files.warc_records import Record, read_records
from pageseg.limits import Limits
from pageseg.spool import Spool
from pageseg.translation import gettext as _
from pageseg.view import DEVICES, Device, View

RENDERED_HEADER = "MoB-Rendered"
WINDOW_HEADER = "MoB-Window"
ROUTE_HEADER = "MoB-Route"
"""The fragment by which a single-page site names a rendered page. A record's own address has none."""
ROLE_HEADER = "MoB-Role"
"""`page` or `part`: as what a crawl asked for the record. A page may be framed, and a picture answered with HTML."""
_ANSWERS = ("response", "resource", "revisit")
_RECORD_BYTES = 2**12
"""What a record counts for besides its size, so that millions of empty ones are a bomb too."""
_WINDOW = re.compile(rf"({'|'.join(DEVICES)}) (light|dark) ([0-9]{{1,5}})")
_FRAME_TAG = re.compile(rb"<(?:i?frame|object|embed)\s", re.IGNORECASE)
_DESTINATION = re.compile(rb"\nsec-fetch-dest: *(\w+)", re.IGNORECASE)
_UNTYPED = ("", "application/octet-stream", "application/xml", "text/xml", "no-type")
_BELONGING = re.compile(r"css|script|font")


class _Entry(NamedTuple):
    url: str
    kind: str
    body: int
    """Its place in the spool. Revisits share it."""
    is_whole: bool = True
    has_frames: bool = False
    capture: range | None = None
    """For a page that MoB captured: its records, of which the last is the page as it was rendered."""
    window: str = ""
    role: str = ""


class Crawl:
    """`read` its files, then ask for its `pages`. A record is known by its number."""

    def __init__(self, name: str, on_skip: OnSkip, limits: Limits, allowance: Allowance) -> None:
        self._name, self._on_skip, self._limits, self._allowance = name, on_skip, limits, allowance
        self._max_bytes = limits.upload_bytes * UNPACKED_FACTOR
        self._entries: Spool[_Entry] = Spool()
        self._heads: Spool[Resource] = Spool()
        self._bodies: Spool[bytes] = Spool()
        # The quick levels skip what is compressed already, as pictures are.
        self._packer = zstd.ZstdCompressor(-1)
        self._index = CrawlIndex()
        self._revisits: Spool[tuple[int, list[str]]] = Spool()
        self._references: dict[int, list[str]] = {}
        self._passed = PassedOver()
        self._pages = array("i")

    def list_pages(self, keys: Iterable[str]) -> None:
        """The keys of addresses that were opened as pages, whoever may frame them."""
        self._index.add("listed", keys)

    def read(self, stream: IO[bytes]) -> None:
        first = len(self._entries)
        for record in read_records(stream, self._limits.upload_bytes):
            self._allowance.spend(_RECORD_BYTES)
            if record.type == "warcinfo":
                first = len(self._entries)
            elif not record.url.lower().startswith(("http://", "https://")):
                if record.declares_html:
                    self._on_skip(self._name_of(record.url), Notice(_("Passed over, as it has no web address.")))
            elif record.type == "request":
                if destination := _DESTINATION.search(record.block):
                    self._index.add("listed" if destination[1] == b"document" else "part", [address_key(record.url)])
            elif record.type in _ANSWERS and self._add(record) and RENDERED_HEADER.lower() in record.fields:
                self._close_capture(range(first, len(self._entries)), record.fields.get(WINDOW_HEADER.lower(), ""))
                first = len(self._entries)

    def pages(self) -> Sequence[int]:
        """Tells `on_skip` of all the rest."""
        for number, names in self._revisits:
            self._resolve(number, names)
        documents = array("i", (number for number, entry in enumerate(self._entries) if entry.kind == "html"))
        frames = self._frames(documents) if len(documents) > 1 else set()
        for number, entry in enumerate(self._entries):
            if entry.kind == "html" and number not in frames:
                self._pages.append(number)
            elif entry.kind:
                self._passed.add("frame" if number in frames else entry.kind, entry.url)
        self._passed.tell(self._name, self._on_skip)
        return self._pages

    def resource(self, number: int) -> Resource:
        return dataclasses.replace(self._heads[number], body=zstd.decompress(self._bodies[self._entries[number].body]))

    def is_whole(self, number: int) -> bool:
        return self._entries[number].is_whole

    def is_captured(self, number: int) -> bool:
        return self._entries[number].capture is not None

    def archive(self, number: int, *, with_all: bool = False) -> Archive:
        """`with_all` takes every record, and not only the page's own."""
        entry = self._entries[number]
        if entry.capture is None:
            # The only page of a file owns all of it, also what its scripts load.
            with_all |= len(self._pages) == 1 and len(self._entries) <= MAX_RESOURCES
            own = dict.fromkeys([number, *range(len(self._entries))]) if with_all else self._own(number)
            return Archive(entry.url, self._loaded(own), elsewhere=lambda url: self._find(url, number))
        *resources, rendered = self._loaded(entry.capture)
        archive = Archive(rendered.url, tuple(resources), rendered.body.decode(errors="replace"))
        if window := _WINDOW.fullmatch(entry.window):
            view = View(cast(Device, window[1]), window[2] == "dark")
            return dataclasses.replace(archive, view=view, width=int(window[3]))
        return archive

    def _add(self, record: Record) -> bool:
        try:
            resource, is_whole = record.answer(self._limits.upload_bytes, self._allowance)
        except InputError as error:
            # A spent allowance ends the file. Anything else costs only this record.
            self._allowance.spend(0)
            self._on_skip(self._name_of(record.url), str(error) if record.declares_html else Notice(error))
            return False
        number, kind = len(self._entries), _kind_of(resource)
        if kind == "html" and resource.media_type not in HTML_TYPES:
            media_type = HTML_TYPES["xml" in resource.media_type]
            resource = dataclasses.replace(resource, content_type=re.sub("^[^;]*", media_type, resource.content_type))
        elif kind == "binary" and resource.is_page:
            self._on_skip(self._name_of(record.url), _("Its content is not HTML, or is damaged. Archive it again."))
            kind = ""
        has_frames = kind == "html" and bool(_FRAME_TAG.search(resource.body))
        role = record.fields.get(ROLE_HEADER.lower(), "")
        self._entries.append(_Entry(record.url, kind, len(self._bodies), is_whole, has_frames, role=role))
        route = record.fields.get(ROUTE_HEADER.lower())
        self._heads.append(dataclasses.replace(resource, url=resource.url + (f"#{route}" if route else ""), body=b""))
        self._bodies.append(self._packer.compress(resource.body, self._packer.FLUSH_FRAME))
        key, digest = address_key(record.url), record.fields.get("warc-payload-digest", "")
        if record.type == "revisit" and resource.status in (200, 304):
            other = address_key(record.fields.get("warc-refers-to-target-uri", "").strip("<>"))
            is_same = resource.status == 304 or not digest
            self._revisits.append((number, [record.fields.get("warc-refers-to", ""), digest, other, key * is_same]))
            return True
        self._index.add(f"{resource.status // 100}xx", [key], number)
        names = (record.fields.get("warc-record-id"), digest, key * (resource.status == 200))
        self._index.add("original", filter(None, names), number)
        return True

    def _close_capture(self, records: range, window: str) -> None:
        """MoB's archives hold one page each: their last record, which has what a capture folder's HTML has."""
        for number in records:
            self._entries[number] = self._entries[number]._replace(kind="")
        page = self._entries[records[-1]]
        self._entries[records[-1]] = page._replace(kind="html", capture=records, window=window, has_frames=False)

    def _resolve(self, number: int, names: list[str]) -> None:
        entry, head = self._entries[number], self._heads[number]
        found = next((self._index.first("original", name) for name in names if self._index.has("original", name)), None)
        if found is None:
            reason = _("It repeats a record of another file. Join the crawl's files into one, with cat.")
            self._on_skip(self._name_of(entry.url), reason if head.media_type in HTML_TYPES else Notice(reason))
            self._entries[number] = entry._replace(kind="")
            return
        original, key = self._entries[found], address_key(entry.url)
        if head.status == 304 or not head.content_type:
            head = self._heads[found]
        kind = "repeat" if original.url == entry.url else _kind_of(dataclasses.replace(head, url=entry.url), original)
        self._heads[number] = dataclasses.replace(head, url=entry.url)
        # A capture's own records have no kind, and are not reported.
        kind = entry.kind and kind
        self._entries[number] = _Entry(entry.url, kind, original.body, original.is_whole, original.has_frames)
        self._index.add("2xx", [key], number)

    def _frames(self, documents: Sequence[int]) -> set[int]:
        """Those that another page shows, or that a browser asked for as a part of one."""
        index = self._index
        for number in (number for number in documents if self._entries[number].has_frames):
            for url in frames_of(self.resource(number)):
                if not (chain := self._chain(url, number)) or self._entries[chain[-1]].kind != "html":
                    continue
                outer, inner = self._key(number), self._key(chain[-1])
                # Of two pages that show each other, the first is the page.
                if inner != outer and not index.has("shown", f"{inner}\n{outer}"):
                    index.add("shown", [f"{outer}\n{inner}"])
                    index.add("part", [inner])
        frames = set(filter(self._is_part, documents))
        return frames if len(frames) < len(documents) else frames - {documents[0]}

    def _is_part(self, number: int) -> bool:
        if role := self._entries[number].role:
            return role == "part"
        key = self._key(number)
        return self._index.has("part", key) and not (self._index.has("listed", key) or self.is_captured(number))

    def _key(self, number: int) -> str:
        return address_key(self._entries[number].url)

    def _own(self, page: int) -> dict[int, None]:
        own, unread = {page: None}, [page]
        while unread:
            number = unread.pop()
            frames = frames_of(self.resource(number)) if self._entries[number].has_frames else []
            for url in self._references_of(number):
                chain = self._chain(url, page)
                # Pages name each other in many attributes. Only a frame brings another document.
                if chain and (url in frames or not self._heads[chain[-1]].is_page):
                    unread += [found for found in chain if found not in own]
                    own.update(dict.fromkeys(chain))
        return own

    def _references_of(self, number: int) -> list[str]:
        if self._heads[number].media_type != "text/css":
            return references_of(self.resource(number)) if self._entries[number].kind == "html" else []
        # Every page of a site has the same style sheets.
        if number not in self._references:
            self._references[number] = references_of(self.resource(number))
        return self._references[number]

    def _chain(self, url: str, near: int) -> list[int]:
        """The records that an address leads through. Of several answers, the nearest of the most successful counts."""
        chain: list[int] = []
        while len(chain) < MAX_REDIRECTS:
            key = address_key(url)
            answers = (self._index.nearest(status, key, near) for status in ("2xx", "3xx", "4xx", "5xx"))
            if (found := next((number for number in answers if number is not None), None)) is None:
                break
            chain.append(found)
            if self._entries[chain[-1]].kind != "redirect" or not (url := self._heads[chain[-1]].redirect or ""):
                break
        return chain

    def _find(self, url: str, near: int) -> list[Resource]:
        return [self.resource(number) for number in self._chain(url, near)]

    def _loaded(self, numbers: Iterable[int]) -> tuple[Resource, ...]:
        resources, size = [], 0
        for resource in map(self.resource, numbers):
            resources.append(resource)
            if (size := size + len(resource.body)) > self._max_bytes:
                raise InputError(
                    _("The WARC file unpacks to over %(megabytes)s MB. Archive the page by itself.")
                    % {"megabytes": self._max_bytes // 2**20}
                )
        return tuple(resources)

    def _name_of(self, url: str) -> str:
        return f"{self._name} ({url})"


def _kind_of(resource: Resource, original: _Entry | None = None) -> str:
    if resource.status not in WHOLE_STATUSES:
        return "redirect" if resource.redirect else "error"
    if address_key(resource.url).partition("/")[2] == "robots.txt":
        return "robots"
    if original:
        return original.kind
    if _BELONGING.search(resource.media_type):
        return "belonging"
    kind = kind_of(resource.body, ".html" if resource.is_page else "")
    # A browser shows as a page whatever text is sent as one, and nothing that is sent as something else.
    if kind in ("html", "text", "mhtml"):
        return "html" if resource.is_page or (kind == "html" and resource.media_type in _UNTYPED) else "text"
    return kind


def no_page() -> InputError:
    return InputError(_("The WARC file holds no HTML page. Archive a web page, with its http or https address."))
