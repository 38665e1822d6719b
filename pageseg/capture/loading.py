"""Opening a page, and waiting until it has shown all that it has, within bounds."""

import asyncio
import contextlib
from time import monotonic
from urllib.parse import urlsplit

from playwright.async_api import CDPSession, Error, Page, Response
from playwright.async_api import TimeoutError as PlaywrightTimeout

from pageseg.capture.archive import HTML_TYPES
from pageseg.capture.in_page import World
from pageseg.capture.options import CaptureError, CaptureOptions, OnStage
from pageseg.capture.traffic import Traffic
from pageseg.fetch.proxy import GuardedProxy
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MAX_GROWTHS = 10
"""How often a page may grow when its end is reached, before it counts as endless."""

_SETTLE_SECONDS = 3.0
_POLL_SECONDS = 0.02
_WAITING_TIMERS = "window[Symbol.for('mob.timers')]"


async def open_page(page: Page, url: str, traffic: Traffic, proxy: GuardedProxy, timeout: float) -> None:
    """Returns once the document starts to arrive."""
    requested = [url]
    page.on("request", lambda request: requested.append(request.url) if request.is_navigation_request() else None)
    try:
        await page.goto(url, wait_until="commit", timeout=timeout * 1000)
    except PlaywrightTimeout as error:
        raise CaptureError(
            _("%(host)s did not answer within %(seconds)g s. Try again later.")
            % {"host": _host(url), "seconds": timeout}
        ) from error
    except Error as error:
        if traffic.document and not 300 <= traffic.document.status < 400:
            check_answer(traffic.document)
        if "Download is starting" in error.message:
            raise _not_a_page(_("a download")) from error
        raise proxy.failures.get(_host(requested[-1])) or _unreachable(requested[-1], error) from error
    if traffic.document:
        check_answer(traffic.document)


def check_answer(response: Response) -> None:
    media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    if response.status >= 400:
        raise CaptureError(
            _(
                "%(host)s answered with HTTP status %(status)s. Check the address. "
                "If the page needs a login, save it and capture the file."
            )
            % {"host": _host(response.url), "status": response.status}
        )
    if media_type and media_type not in HTML_TYPES:
        kind = (
            _("a PDF")
            if media_type == "application/pdf"
            else _("a file of type %(media_type)s") % {"media_type": media_type}
        )
        raise _not_a_page(kind)


def _not_a_page(kind: str) -> CaptureError:
    return CaptureError(
        _("The address leads to %(kind)s, not to a web page. Give the address of an HTML page.") % {"kind": kind}
    )


def _unreachable(url: str, error: Error) -> CaptureError:
    code = error.message.partition("net::")[2].partition(" ")[0].strip() or error.message.partition("\n")[0]
    if "CERT" in code or "SSL" in code:
        return CaptureError(
            _("%(host)s has no valid certificate (%(code)s). Try http://, or capture a saved file.")
            % {"host": _host(url), "code": code}
        )
    return CaptureError(
        _("The page could not be loaded (%(code)s). Check the address, or try again later.") % {"code": code}
    )


def _host(url: str) -> str:
    return urlsplit(url).hostname or url


class Loading:
    """One document on its way to being complete. `notes` say where it was not."""

    def __init__(self, page: Page, session: CDPSession, traffic: Traffic, options: CaptureOptions) -> None:
        self.notes: list[str] = []
        self._page = page
        self._session = session
        self._traffic = traffic
        self._options = options
        self._budget = options.timeout / 2

    async def freeze(self, on_stage: OnStage) -> World:
        """Returns with the page loaded, at its top, and its scripts and animations stopped."""
        try:
            async with asyncio.timeout(self._options.timeout + 5 * _SETTLE_SECONDS):
                await self._wait_for_load()
                on_stage("scrolling")
                world = await asyncio.wait_for(World.create(self._session), self._budget)
                await self._reveal(world)
                await self._stop_scripts()
        except TimeoutError:
            self.notes.append(_("A script kept the page busy, and was stopped."))
            await asyncio.gather(self._session.send("Runtime.terminateExecution"), self._stop_scripts())
            world = await World.create(self._session)
            await world.evaluate("void scrollToTop()")
        await world.evaluate("removeOverlays(); stopMotion()")
        return world

    async def _stop_scripts(self) -> None:
        await self._session.send("Emulation.setScriptExecutionDisabled", {"value": True})

    async def _wait_for_load(self) -> None:
        try:
            await self._page.wait_for_load_state("load", timeout=self._budget * 1000)
        except PlaywrightTimeout:
            self.notes.append(
                _("The page was still loading after %(seconds)g s, and was captured as it stood.")
                % {"seconds": self._budget}
            )
            self._traffic.stop_awaiting()

    async def _reveal(self, world: World) -> None:
        """Makes the page load what it holds back, and returns to its top."""
        await world.call("loadLazyContent")
        if await world.evaluate("!!document.querySelector('script, [onload], [onscroll]')"):
            await self._settle()
            await self._hide(world)
            await self._scroll_to_end(world)
            await world.call("loadLazyContent")
        await world.call("scrollToTop")
        await self._hide(world)
        if self._options.unroll:
            await world.evaluate("void unroll()")
        await world.call("contentLoaded", 0 if self.notes else _SETTLE_SECONDS * 1000)
        await self._settle()

    async def _scroll_to_end(self, world: World) -> None:
        deadline, seen, limit = monotonic() + self._budget, 0, self._options.limits.height
        for growths in range(MAX_GROWTHS + 2):
            height = min(limit, await world.evaluate("mainScroller().scrollHeight"))
            if seen >= height:
                return
            if growths > MAX_GROWTHS or monotonic() >= deadline:
                break
            seen = await world.call("scrollThrough", seen, height, (deadline - monotonic()) * 1000)
            await self._settle()
        self.notes.append(
            _("The page keeps growing or loading as it is scrolled. Scrolling stopped at %(height)s px.")
            % {"height": grouped(seen)}
        )

    async def _hide(self, world: World) -> None:
        if self._options.hide_cookie_dialogs:
            await world.evaluate("hideCookieDialogs().count")
        for selector in self._options.hide:
            if not await world.call("hideMatching", selector):
                raise CaptureError(
                    _("%(selector)r is not a CSS selector. Give one such as '#banner' or '.dialog'.")
                    % {"selector": selector}
                )

    async def _settle(self) -> None:
        """Waits until no request and no short timer is under way."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_SETTLE_SECONDS):
                while await self._in_main_world(f"{_WAITING_TIMERS}?.size") or self._traffic.pending:
                    await asyncio.sleep(_POLL_SECONDS)
                return
        self._traffic.stop_awaiting()

    async def _in_main_world(self, expression: str) -> object:
        return (await self._session.send("Runtime.evaluate", {"expression": expression}))["result"].get("value")
