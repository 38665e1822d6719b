"""One capture, from opening the page to its snapshot."""

import asyncio
import contextlib
import dataclasses
import json
from collections.abc import AsyncIterator
from typing import Any

from playwright.async_api import Browser, CDPSession, Error, Page, Route

from pageseg.capture import warc
from pageseg.capture.archive import FILE_ORIGIN, Archive, Resource
from pageseg.capture.in_page import World, script
from pageseg.capture.loading import Loading, check_answer, open_page
from pageseg.capture.options import WINDOW_HEIGHT, CaptureError, CaptureOptions, OnStage
from pageseg.capture.origins import Origin
from pageseg.capture.screenshot import Box, take_screenshot
from pageseg.capture.traffic import Traffic
from pageseg.fetch.guard import RefusedAddress
from pageseg.fetch.proxy import GuardedProxy
from pageseg.formats import layout_json
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _
from pageseg.translation import grouped

_MAX_NAVIGATIONS = 5
_BODY_SECONDS = 10
_GRACE_SECONDS = 15
_REPLAYED_HEADERS = ("access-control-", "content-security-policy")


async def render(browser: Browser, origin: Origin, options: CaptureOptions, on_stage: OnStage) -> Snapshot:
    guard = None if origin.archive else options.guard
    async with (
        GuardedProxy(guard, options.limits.upload_bytes * 2) as proxy,
        _new_page(browser, origin, options, proxy) as page,
    ):
        return await _Capture(page, origin, options, proxy, on_stage).run()


@contextlib.asynccontextmanager
async def _new_page(
    browser: Browser, origin: Origin, options: CaptureOptions, proxy: GuardedProxy
) -> AsyncIterator[Page]:
    async def answer(route: Route) -> None:
        resource = origin.serve(route.request.url) if origin.serve else None
        with contextlib.suppress(Error):
            await (_fulfil(route, resource) if resource else route.fulfill(status=404, body=""))

    context = await browser.new_context(
        viewport={"width": options.width, "height": WINDOW_HEIGHT},
        # Chromium would otherwise reach loopback and link-local addresses directly.
        proxy={"server": proxy.address, "bypass": "<-loopback>"},
        service_workers="block",
        accept_downloads=False,
    )
    try:
        await context.add_init_script(f"(() => {{{script('timer-watch')}\nwatchTimers();}})()")
        if origin.serve:
            await context.route(origin.served, answer)
        page = await context.new_page()
        page.on("popup", lambda popup: popup.close())
        yield page
    finally:
        with contextlib.suppress(Error, TimeoutError):
            await asyncio.wait_for(context.close(), _GRACE_SECONDS)


async def _fulfil(route: Route, resource: Resource) -> None:
    headers = {name.lower(): value for name, value in resource.headers if name.lower().startswith(_REPLAYED_HEADERS)}
    if resource.content_type.isprintable():
        headers["content-type"] = resource.content_type
    status = resource.status if 200 <= resource.status < 600 else 404
    await route.fulfill(status=status, headers=headers, body=resource.body)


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
        record = not options.layout_only and origin.archive is None
        self._traffic = Traffic(page, record=record, max_bytes=options.limits.upload_bytes)

    async def run(self) -> Snapshot:
        self._on_stage("loading")
        session = await self._page.context.new_cdp_session(self._page)
        await open_page(self._page, self._origin.url, self._traffic, self._proxy, self._options.timeout)
        world = await self._load_and_freeze(session)
        self._on_stage("reading")
        limits = self._options.limits
        read = json.loads(await world.call("readPageAsJson", limits.nodes, limits.height))
        snapshot = self._snapshot(read)
        if not self._options.layout_only:
            self._on_stage("screenshot")
            frames = [Box(*frame) for frame in read["foreignFrames"]]
            screenshot, archive = await asyncio.gather(
                take_screenshot(session, world, snapshot.width, snapshot.height, frames), self._archive(snapshot)
            )
            snapshot = dataclasses.replace(snapshot, screenshot=screenshot, warc=archive)
        return dataclasses.replace(snapshot, notes=(*self._notes, *self._network_notes()))

    async def _load_and_freeze(self, session: CDPSession) -> World:
        for _navigation in range(_MAX_NAVIGATIONS):
            loading = Loading(self._page, session, self._traffic, self._options)
            try:
                world = await loading.freeze(self._on_stage)
            except Error as error:
                # A page that moves on to another takes its script worlds with it.
                if self._page.is_closed() or "crash" in error.message:
                    raise
                await session.send("Emulation.setScriptExecutionDisabled", {"value": False})
                continue
            if not self._page.url.startswith("http"):
                raise next(iter(self._proxy.failures.values()), None) or CaptureError(
                    _("The page moves on to an address that cannot be loaded. Give the address that it should end at.")
                )
            if self._traffic.document:
                check_answer(self._traffic.document)
            self._notes += loading.notes
            return world
        raise CaptureError(_("The page keeps moving on to other pages. Give the address that it should end at."))

    def _snapshot(self, read: dict[str, Any]) -> Snapshot:
        url = "" if read["layout"]["url"].startswith(FILE_ORIGIN) else read["layout"]["url"]
        layout = layout_json.from_json({**read["layout"], "url": url}, self._options.limits)
        if read["fullHeight"] > layout.height:
            self._notes.append(
                _("The page is %(full_height)s px tall, and was cut at %(height)s px.")
                % {"full_height": grouped(read["fullHeight"]), "height": grouped(layout.height)}
            )
        if read["truncated"]:
            self._notes.append(
                _("The page has too many nodes. Its layout stops after %(count)s.")
                % {"count": grouped(len(layout.nodes))}
            )
        return Snapshot(layout.width, layout.height, url, layout.title, layout=layout, html=read["html"])

    async def _archive(self, snapshot: Snapshot) -> bytes:
        replayed = self._origin.archive
        resources = replayed.resources if replayed else await self._traffic.resources(_BODY_SECONDS)
        return await asyncio.to_thread(warc.write, Archive(self._page.url, resources, snapshot.html))

    def _network_notes(self) -> list[str]:
        notes = []
        if refused := sorted(host for host, error in self._proxy.failures.items() if isinstance(error, RefusedAddress)):
            notes.append(
                _("Resources at private addresses were not loaded: %(hosts)s.") % {"hosts": ", ".join(refused[:5])}
            )
        if self._proxy.exhausted:
            notes.append(_("The page loads too much data. Its last resources were not loaded."))
        if self._traffic.lost:
            notes.append(
                _("The archive lacks %(count)s of the page's resources.") % {"count": grouped(self._traffic.lost)}
            )
        return notes
