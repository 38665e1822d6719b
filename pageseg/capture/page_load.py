"""Waiting until a page has shown all that it has, within bounds, and freezing it."""

import asyncio
import contextlib
from time import monotonic

from playwright.async_api import CDPSession, Page
from playwright.async_api import TimeoutError as PlaywrightTimeout

from pageseg.capture.controls import Controls
from pageseg.capture.in_page import World
from pageseg.capture.opaque_frames import keep_opaque_frames
from pageseg.capture.options import CaptureOptions, OnStage
from pageseg.capture.script_stop import end_busy_script, pause_scripts
from pageseg.capture.traffic import Traffic
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MAX_GROWTHS = 10
"""How often a page may grow when its end is reached, before it counts as endless."""

_SETTLE_SECONDS = 3.0
_POLL_SECONDS = 0.02
_LOADING_SCREEN_POLL_SECONDS = 0.2
_MAX_ROUNDS = 3
_MAX_FRUITLESS_STOPS = 6
"""After so many in a row, a page's blank places are just blank."""
_REACTION_MS = 600
"""The longest timer that counts as a page's reaction to scrolling."""
_TIMER_DELAYS = "[...window[Symbol.for('mob.timers')]?.values() ?? []]"
_SCRIPTED = "script:not([type*=json i]), [onload], [onscroll]"


class Loading:
    """One document on its way to being complete. `notes` say where it was not."""

    def __init__(
        self, page: Page, session: CDPSession, traffic: Traffic, controls: Controls, options: CaptureOptions
    ) -> None:
        self.notes: list[str] = []
        self._page = page
        self._session = session
        self._traffic = traffic
        self._controls = controls
        self._options = options
        self._budget = options.timeout / 2
        self._has_skipped_stops = False
        self._may_be_covered = False

    async def freeze(self, on_stage: OnStage) -> World:
        """Returns with the page loaded, at its top, and its scripts and animations stopped."""
        world = None
        try:
            async with asyncio.timeout(self._options.patience):
                await self._wait_for_load()
                on_stage("scrolling")
                world = await asyncio.wait_for(World.create(self._session), self._budget)
                await self._reveal(world)
                await self._await_frames(world)
                await keep_opaque_frames(self._page, world)
                await pause_scripts(self._session)
        except TimeoutError:
            self.notes.append(_("A script kept the page busy, and was stopped."))
            await end_busy_script(self._session)
            world = world or await World.create(self._session)
            self._controls.check_done()
            await self._controls.hide(world)
            await world.call("scrollToTop")
        if await world.call("finishPage", self._options.limits.height) or self._has_skipped_stops:
            self.notes.append(_("The page shows some content only while it is in sight, and a part may be missing."))
        if not self._may_be_covered and await world.call("isBehindLoadingScreen"):
            self.notes.append(_("The page's content is hidden or covered, as behind a loading screen."))
        return world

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
        await self._controls.check_selectors(world)
        await world.call("removeSplints")
        await world.call("loadLazyContent")
        is_scripted = self._traffic.has_scripts or await world.evaluate(f"!!document.querySelector({_SCRIPTED!r})")
        if is_scripted:
            await self._settle()
            await self._outwait_loading_screen(world)
        await self._operate(world)
        # Every later step is slow on a huge page. The margin is for what may still shrink.
        if await world.call("cutPage", 2 * self._options.limits.height):
            # Chromium would keep the boxes of what is cut, which are most of its memory, until the capture is over.
            await world.evaluate("void pageSize()")
            await self._session.send("HeapProfiler.collectGarbage")
        if is_scripted:
            await self._controls.hide(world)
            await self._look_through(world)
            await world.call("loadLazyContent")
        else:
            await world.wait("scrollToTop")
        await self._controls.hide(world)
        await self._await_content(world)
        if self._options.unroll:
            await world.evaluate("void unroll()")
            await self._await_content(world)

    async def _await_content(self, world: World) -> None:
        await world.wait("contentLoaded", 0 if self.notes else _SETTLE_SECONDS * 1000)
        await self._settle()

    async def _await_frames(self, world: World) -> None:
        """A frame that was not yet drawn when the page is paused stays white."""
        if len(self._page.frames) == 1 or self.notes:
            return
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_SETTLE_SECONDS):
                loads = (frame.wait_for_load_state() for frame in self._page.frames if frame.url)
                await asyncio.gather(*loads, return_exceptions=True)
                await world.evaluate("nextFrame().then(nextFrame)", is_promise=True)

    async def _outwait_loading_screen(self, world: World) -> None:
        deadline = monotonic() + _SETTLE_SECONDS
        while monotonic() < deadline and await world.call("isBehindLoadingScreen"):
            await asyncio.sleep(_LOADING_SCREEN_POLL_SECONDS)

    async def _operate(self, world: World) -> None:
        """Makes the clicks, and waits for the element, that the person has asked for."""
        while selector := self._controls.next_selector:
            if not await self._controls.is_on_page(selector):
                # It may be made only when its place comes into sight.
                await self._scroll_to_end(world, monotonic() + self._budget)
            if self._controls.has_clicks:
                await self._click(world)
            else:
                await self._controls.await_element(world)
                await self._settle()
            await world.wait("scrollToTop")

    async def _click(self, world: World) -> None:
        # A menu that a click opens may cover the page.
        self._may_be_covered |= not await world.call("isBehindLoadingScreen")
        await self._controls.click_next(world)
        await self._settle()
        await world.call("spareOpened")

    async def _look_through(self, world: World) -> None:
        deadline = monotonic() + self._budget
        if stopped_at := await self._scroll_to_end(world, deadline):
            self.notes.append(
                _("The page keeps growing or loading as it is scrolled. Scrolling stopped at %(height)s px.")
                % {"height": grouped(stopped_at)}
            )
        # A list that measures its rows as it draws them grows with each round.
        for _round in range(_MAX_ROUNDS):
            if not await self._look_again(world, stopped_at or self._options.limits.height, deadline):
                break
        await world.wait("scrollToTop")
        await world.wait("finishFades")

    async def _look_again(self, world: World, height: int, deadline: float) -> bool:
        """Whether a longer look at the doubtful places has found anything new."""
        await world.wait("scrollToTop")
        await self._settle(_REACTION_MS)
        stops = await world.call("stopsToRevisit", height)
        found: list[bool] = []
        for top in stops["fleeting"]:
            if monotonic() >= deadline:
                self._has_skipped_stops = True
                return False
            found.append(await self._revisit(world, top))
        for count, top in enumerate(stops["blank"]):
            if monotonic() >= deadline or (count >= _MAX_FRUITLESS_STOPS and not any(found[-_MAX_FRUITLESS_STOPS:])):
                break
            found.append(await self._revisit(world, top))
        return any(found)

    async def _revisit(self, world: World, top: int) -> bool:
        """Whether a longer look has found anything new there."""
        await world.wait("revisit", top)
        await self._settle(_REACTION_MS)
        return bool(await world.wait("lookAtLength"))

    async def _scroll_to_end(self, world: World, deadline: float) -> int | None:
        """Gives the height at which it stopped, if that is not the end."""
        await world.call("startSightings")
        seen, limit = 0, self._options.limits.height
        for growths in range(MAX_GROWTHS + 2):
            height = min(limit, await world.evaluate("mainScroller().scrollHeight"))
            if seen >= height:
                return None
            if growths > MAX_GROWTHS or monotonic() >= deadline:
                break
            seen = await world.wait("scrollAndLook", seen, height, (deadline - monotonic()) * 1000)
            await self._settle()
            await world.call("lookNow")
        return seen

    async def _settle(self, longest_timer_ms: float = float("inf")) -> None:
        """Waits until no request and no short timer is under way."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_SETTLE_SECONDS):
                while min(await self._timer_delays(), default=float("inf")) < longest_timer_ms or self._traffic.pending:
                    await asyncio.sleep(_POLL_SECONDS)
                return
        self._traffic.stop_awaiting()

    async def _timer_delays(self) -> list[float]:
        answer = await self._session.send("Runtime.evaluate", {"expression": _TIMER_DELAYS, "returnByValue": True})
        return [delay for delay in answer["result"].get("value") or () if isinstance(delay, int | float)]
