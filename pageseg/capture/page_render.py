"""One capture, from opening the page to its snapshot."""

import asyncio
import dataclasses
import json
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Browser, CDPSession, Error, Page

from pageseg.capture.controls import Controls
from pageseg.capture.in_page import World
from pageseg.capture.login import Login
from pageseg.capture.navigation import check_answer, failure_at, open_page
from pageseg.capture.options import CaptureError, CaptureOptions, OnStage
from pageseg.capture.origins import Origin
from pageseg.capture.page_load import Loading
from pageseg.capture.redaction import Redactor
from pageseg.capture.screenshot import Camera, photograph_canvases, take_screenshot
from pageseg.capture.traffic import Traffic
from pageseg.capture.window import new_window, open_session
from pageseg.dom.node_limit import cut_to_limit
from pageseg.fetch.guard import RefusedAddress
from pageseg.fetch.proxy import GuardedProxy
from pageseg.files import warc
from pageseg.files.archive import FILE_ORIGIN, Archive, Resource
from pageseg.formats import layout_json
from pageseg.geometry import Rect
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _
from pageseg.translation import grouped

_MAX_NAVIGATIONS = 5
_MAX_PHOTOGRAPHS = 3
_BODY_SECONDS = 10


async def render(browser: Browser, origin: Origin, options: CaptureOptions, on_stage: OnStage) -> Snapshot:
    guard = None if origin.archive else options.guard
    async with (
        GuardedProxy(guard, options.limits.upload_bytes * 2) as proxy,
        new_window(browser, origin, options, proxy) as page,
    ):
        return await _Capture(page, origin, options, proxy, on_stage).run()


class _Capture:
    def __init__(
        self, page: Page, origin: Origin, options: CaptureOptions, proxy: GuardedProxy, on_stage: OnStage
    ) -> None:
        self._page = page
        self._origin = origin
        self._options = options
        self._proxy = proxy
        self._on_stage = on_stage
        self._notes: list[str] = []
        self._redactor: Redactor | None = None
        record = not options.layout_only and origin.archive is None
        self._traffic = Traffic(page, record=record, max_bytes=options.limits.upload_bytes)

    async def run(self) -> Snapshot:
        self._on_stage("loading")
        session = await open_session(self._page, self._options)
        await open_page(self._page, self._origin.url, self._traffic, self._proxy, self._options.timeout)
        world = await self._load_and_freeze(session)
        if self._options.login:
            await self._start_redacting(self._options.login, world)
        self._on_stage("reading")
        if self._options.layout_only:
            snapshot, _frames = await self._read(world)
        else:
            snapshot = await self._photograph(await Camera.create(session, world, self._options.view.window_height))
        return dataclasses.replace(snapshot, notes=(*self._notes, *snapshot.notes, *self._network_notes()))

    async def _load_and_freeze(self, session: CDPSession) -> World:
        controls = Controls(self._page, self._options)
        for _navigation in range(_MAX_NAVIGATIONS + len(self._options.click)):
            loading = Loading(self._page, session, self._traffic, controls, self._options)
            try:
                world = await loading.freeze(self._on_stage)
            except Error as error:
                # A page that moves on to another takes its script worlds with it.
                if self._page.is_closed() or "crash" in error.message:
                    raise
                await session.send("Debugger.disable")
                continue
            if not self._page.url.startswith("http"):
                raise failure_at(self._traffic.destination, self._proxy) or CaptureError(
                    _("The page moves on to an address that cannot be loaded. Give the address that it should end at.")
                )
            if self._traffic.document:
                check_answer(self._traffic.document)
            self._notes += loading.notes
            return world
        raise CaptureError(_("The page keeps moving on to other pages. Give the address that it should end at."))

    async def _start_redacting(self, login: Login, world: World) -> None:
        page = await world.call("storedAndShown")
        shown = f"{urlsplit(self._page.url).netloc} {page['shown']}"
        self._redactor = Redactor(login, await self._page.context.cookies(), page["stored"], shown)
        if self._redactor.is_shown:
            self._notes.append(_("The page shows a token of the login. It is legible in the screenshot."))

    async def _photograph(self, camera: Camera) -> Snapshot:
        """Reads and photographs the page until its boxes are the same before and after."""
        await photograph_canvases(camera, self._options.limits.height)
        resources = await self._resources()
        for _attempt in range(_MAX_PHOTOGRAPHS):
            snapshot, frames = await self._read(camera.world)
            self._on_stage("screenshot")
            url = self._redactor.text(self._page.url) if self._redactor else self._page.url
            screenshot, archive = await asyncio.gather(
                take_screenshot(camera, snapshot.width, snapshot.height, frames),
                asyncio.to_thread(
                    warc.write, Archive(url, resources, snapshot.html, self._options.view, self._options.window_width)
                ),
            )
            if not await camera.world.call("countMovedBoxes"):
                break
        else:
            self._notes.append(
                _("Parts of the page kept moving while it was photographed, so some boxes may not fit the screenshot.")
            )
        return dataclasses.replace(snapshot, screenshot=screenshot, warc=archive)

    async def _read(self, world: World) -> tuple[Snapshot, list[Rect]]:
        """The layout and the HTML, and the boxes of other origins' frames."""
        limits = self._options.limits
        text = await world.call("readPageAsJson", limits.nodes, limits.height, not self._options.layout_only)
        read = json.loads(text)
        if self._redactor:
            read = self._redactor.values(read)
        return self._snapshot(read), [Rect(*frame) for frame in read["foreignFrames"]]

    def _snapshot(self, read: dict[str, Any]) -> Snapshot:
        url = "" if read["layout"]["url"].startswith(FILE_ORIGIN) else read["layout"]["url"]
        layout = layout_json.from_json({**read["layout"], "url": url}, self._options.limits)
        layout = dataclasses.replace(layout, view=self._options.view)
        notes = []
        if read["fullHeight"] > layout.height:
            notes.append(
                _("The page is %(full_height)s px tall, and was cut at %(height)s px.")
                % {"full_height": grouped(read["fullHeight"]), "height": grouped(layout.height)}
            )
        if read["truncated"]:
            notes.append(
                _("The page has too many nodes. Its layout stops after %(count)s.")
                % {"count": grouped(len(layout.nodes))}
            )
        html, cut_notes = cut_to_limit(read["html"], self._options.limits.nodes)
        return Snapshot(
            layout.width, layout.height, url, layout.title, layout=layout, html=html, notes=(*notes, *cut_notes)
        )

    async def _resources(self) -> tuple[Resource, ...]:
        replayed = self._origin.archive
        resources = (
            (*replayed.resources, *self._origin.borrowed) if replayed else await self._traffic.resources(_BODY_SECONDS)
        )
        return self._redactor.resources(resources) if self._redactor else resources

    def _network_notes(self) -> list[str]:
        notes = []
        refused = sorted(host for host, error in self._proxy.failures.items() if isinstance(error, RefusedAddress))
        if refused and self._options.guard:
            note = _("Resources at private addresses were not loaded: %(hosts)s.") % {"hosts": ", ".join(refused[:5])}
            notes.append(f"{note} {self._options.guard.remedy}")
        if failed := sorted(self._traffic.failed):
            names = ", ".join(PurePosixPath(urlsplit(url).path).name[:40] or "/" for url in failed[:3])
            notes.append(
                _("%(count)s of the page's scripts and styles did not load (%(names)s), so it may look different.")
                % {"count": grouped(len(failed)), "names": self._redactor.text(names) if self._redactor else names}
            )
        if self._proxy.exhausted:
            notes.append(_("The page loads too much data. Its last resources were not loaded."))
        if self._traffic.lost:
            notes.append(
                _("The archive lacks %(count)s of the page's resources.") % {"count": grouped(self._traffic.lost)}
            )
        return notes
