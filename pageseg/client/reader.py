"""The half of the client that only reads. On a public collection it needs no token."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, Self, get_args

from pageseg.client.address import route
from pageseg.client.connection import Connection
from pageseg.client.download import check_destination, download
from pageseg.client.errors import ApiError
from pageseg.client.progress import Waiter
from pageseg.client.records import (
    Capture,
    Collection,
    GroundTruth,
    Json,
    Page,
    Release,
    Run,
    read,
    read_page,
    read_truth,
)
from pageseg.errors import InputError
from pageseg.formats import layout_json
from pageseg.limits import Limits
from pageseg.metrics.table import Table
from pageseg.metrics.table_document import from_document
from pageseg.snapshot import Snapshot

Part = Literal["screenshot", "layout", "html", "warc"]
Split = Literal["train", "test"]
AnyCollection = Collection | str
AnyCapture = Capture | Page | str
"""A page stands for its newest capture, and text is a capture's id."""

OWN_PLACE = "~me"
# The site has applied its own, which may be higher than the library's.
_NO_LIMITS = Limits(width=sys.maxsize, height=sys.maxsize, nodes=sys.maxsize)


class SiteReader:
    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        progress: bool | None = None,
        timeout: float | None = 3600,
        retries: int = 8,
    ) -> None:
        """`timeout` is the seconds to wait for one job or capture. Bars show in a terminal and in a notebook."""
        self._site = Connection(url, token, retries, timeout)
        self._waiter = Waiter(self._site, progress, timeout)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.url!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._site.close()

    @property
    def url(self) -> str:
        return self._site.site

    def collections(self) -> list[Collection]:
        return [read(Collection, each) for each in self._site.listed("collections")]

    def collection(self, slug: AnyCollection) -> Collection:
        """`~me` is the caller's private place."""
        return read(Collection, self._collection(slug))

    def pages(
        self, collection: AnyCollection, *, category: str | None = None, url: str | None = None
    ) -> Iterator[Page]:
        """The newest first, asked for as they are needed."""
        slug = self.collection(collection).slug
        return map(read_page, self._site.listed("pages", collection=slug, category=category, url=url))

    def capture(self, capture: AnyCapture) -> Capture:
        return read(Capture, self._site.get(route("captures", id_of(capture))))

    def snapshot(self, capture: AnyCapture, parts: Iterable[Part] = ("screenshot", "layout", "html")) -> Snapshot:
        """With those of the `parts` that the capture has."""
        wanted = {parts} if isinstance(parts, str) else set(parts)
        if unknown := wanted - set(get_args(Part)):
            raise InputError(f'A capture has no part "{unknown.pop()}". Choose among: {", ".join(get_args(Part))}.')
        found = self.capture(capture)
        if found.status != "ready":
            raise InputError(f"The capture of {found.url} is {found.status}. {found.reason or 'Wait for it.'}")
        content = {
            part: self._site.fetch(route("captures", found.id, part), lambda answer: answer.data)
            for part in wanted.intersection(found.parts)
        }
        layout = layout_json.read(content["layout"], _NO_LIMITS) if "layout" in content else None
        html = content["html"].decode(errors="replace") if "html" in content else None
        png, warc = content.get("screenshot"), content.get("warc")
        return Snapshot(found.width, found.height, found.url, found.title, png, layout, html, warc, found.notes)

    def ground_truth(self, capture: AnyCapture, *, granularity: int | None = None) -> GroundTruth | None:
        """As it is now, with every upload counted. None where the capture has none."""
        found = self.capture(capture)
        answer = self._truth(found.id, granularity)
        return read_truth(answer, found) if answer else None

    def ground_truths(
        self,
        collection: AnyCollection,
        *,
        release: Release | str | None = None,
        split: Split | None = None,
        granularity: int | None = None,
    ) -> Iterator[GroundTruth]:
        """Of each capture that has one: as it is now, or as a release froze it."""
        if release is None:
            if split:
                raise InputError("Only a release has splits. Name one, or make one with the same split as your export.")
            return self._current_truths(self.pages(collection), granularity)
        frozen = self.release(collection, release)
        if granularity not in (None, frozen.granularity):
            raise InputError("A release has its own granularity. Leave the granularity out.")
        rows = self._site.listed(route("collections", frozen.collection, "releases", frozen.name, "pages"), split=split)
        return (read_truth(row, read(Capture, row["capture"])) for row in rows)

    def releases(self, collection: AnyCollection) -> list[Release]:
        """Those that are frozen, the newest first."""
        return [read(Release, each) for each in self._listed_in(collection, "releases") if each["checksum"]]

    def release(self, collection: AnyCollection, name: Release | str) -> Release:
        frozen = {each.name: each for each in self.releases(collection)}
        if (wanted := name_of(name)) not in frozen:
            remedy = f"Choose one of: {', '.join(list(frozen)[:20])}." if frozen else "Freeze one first."
            raise ApiError(f'The collection has no release named "{wanted}". {remedy}', 404, "not_found")
        return frozen[wanted]

    def download_release(self, collection: AnyCollection, name: Release | str, path: str | Path) -> Path:
        """To a `.zip` file, or unpacked into a folder, which `evaluate` takes."""
        destination, frozen = check_destination(path), self.release(collection, name)
        source = route("collections", frozen.collection, "releases", frozen.name, "download")
        return download(self._waiter, source, destination)

    def runs(self, collection: AnyCollection) -> list[Run]:
        """Those that are scored, the newest first."""
        return [read(Run, each) for each in self._listed_in(collection, "runs") if each["finished"]]

    def table(self, run: Run | str, name: Literal["means", "levels", "labels", "ap", "pages"] = "means") -> Table:
        run_id = run.id if isinstance(run, Run) else run
        return from_document(self._site.get(route("runs", run_id, "tables", f"{name}.json")))

    def leaderboard(
        self,
        collection: AnyCollection,
        *,
        release: Release | str | None = None,
        split: Split | None = None,
        granularity: int | None = None,
    ) -> Table:
        """With no keyword, the one that has the newest run. With `release=""`, that of the current ground truth."""
        path = route("collections", self._existing(collection).slug, "algorithms.json")
        name = None if release is None else name_of(release)
        return from_document(self._site.get(path, release=name, split=split, granularity=granularity))

    def _collection(self, collection: AnyCollection) -> Json:
        slug = collection.slug if isinstance(collection, Collection) else collection
        try:
            return self._site.get(route("collections", slug))
        except ApiError as error:
            if error.status != 404:
                raise
        seen = ", ".join(each["slug"] for each in self._site.get("collections", page_size=20)["results"])
        message = f'{self.url} has no collection "{slug}" that you may see. Check its slug and your token, '
        raise ApiError(f"{message}or ask an admin to make you a member. You see: {seen}.", 404, "not_found")

    def _existing(self, collection: AnyCollection) -> Collection:
        """With the slug that routes take."""
        if (found := self.collection(collection)).slug == OWN_PLACE:
            raise InputError("Your private place has no pages yet. Add some first.")
        return found

    def _listed_in(self, collection: AnyCollection, name: str) -> Iterable[Json]:
        slug = self.collection(collection).slug
        return () if slug == OWN_PLACE else self._site.listed(route("collections", slug, name))

    def _truth(self, capture_id: str, granularity: int | None) -> Json | None:
        try:
            return self._site.get(route("captures", capture_id, "truth"), granularity=granularity)
        except ApiError as error:
            if error.status != 404:
                raise
            return None

    def _current_truths(self, pages: Iterable[Page], granularity: int | None) -> Iterator[GroundTruth]:
        hidden = 0
        for capture_id in (each for page in pages for each in page.captures):
            try:
                if answer := self._truth(capture_id, granularity):
                    yield read_truth(answer, self.capture(capture_id))
            except ApiError as error:
                if error.status != 403:
                    raise
                hidden += 1
        if hidden:
            warnings.warn(f"Captures left out, because a campaign hides their blocks from you: {hidden}.", stacklevel=2)


def id_of(capture: AnyCapture) -> str:
    if isinstance(capture, Page):
        if not capture.captures:
            raise InputError(f"{capture.url or capture.title} has no capture that you may see. Add it again.")
        return capture.captures[0]
    if isinstance(capture, str) and "/" in capture:
        raise InputError(f"{capture} is no capture's id. Give what add_pages or pages(collection, url=…) gave for it.")
    return capture.id if isinstance(capture, Capture) else capture


def name_of(release: Release | str) -> str:
    return release.name if isinstance(release, Release) else release
