"""A Chromium that captures one page after another."""

import asyncio
import contextlib
import queue
import threading
from typing import TYPE_CHECKING, Any, Self

from pageseg.capture.options import CaptureError, CaptureOptions, ChromiumMissing, OnStage, Stage
from pageseg.capture.origins import Origin
from pageseg.chromium import explain_failed_launch, launch_options, launch_refusal
from pageseg.extras import require_extra
from pageseg.fetch.proxy import BROWSER_FLAGS
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _

if TYPE_CHECKING:
    from playwright.async_api import Browser as Chromium
    from playwright.async_api import Playwright

# Beyond the page's own time-outs: enough to read and photograph the largest page on a busy machine.
_WORK_SECONDS = 240
_CLOSE_SECONDS = 20
# A page's own emulation of touch is forgotten at its first screenshot, so the whole browser is told.
_TOUCH_FLAGS = (
    "--blink-settings=primaryHoverType=1,availableHoverTypes=1,primaryPointerType=2,availablePointerTypes=2",
)


def _report_unless_driver_is_gone(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Ctrl+C also ends Playwright's driver, and then the calls that nobody waits for any more fail."""
    if "Connection closed while reading from the driver" not in str(context.get("exception")):
        loop.default_exception_handler(context)


class Browser:
    """Starts with its first capture and stops on `close`. Each page has a fresh profile.

    Playwright has a thread of its own, so the caller may use the ORM, a notebook's event loop or another Playwright.
    """

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._playwright: Playwright | None = None
        self._chromium: Chromium | None = None
        self._is_for_touch = False
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def capture(self, origin: Origin, options: CaptureOptions, on_stage: OnStage | None = None) -> Snapshot:
        """`on_stage` is called in the caller's thread."""
        require_extra("capture", ChromiumMissing)
        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                self._loop.set_exception_handler(_report_unless_driver_is_gone)
                self._thread = threading.Thread(target=self._loop.run_forever, name="chromium", daemon=True)
                self._thread.start()
            stages: queue.SimpleQueue[Stage | None] = queue.SimpleQueue()
            result = asyncio.run_coroutine_threadsafe(self._capture(origin, options, stages.put), self._loop)
            result.add_done_callback(lambda _: stages.put(None))
            try:
                while stage := stages.get():
                    if on_stage:
                        on_stage(stage)
                return result.result()
            finally:
                result.cancel()

    def close(self) -> None:
        with self._lock:
            if self._loop is not None:
                asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
                self._loop.call_soon_threadsafe(self._loop.stop)
                self._thread.join()
                self._loop.close()
                self._loop = None

    async def _capture(self, origin: Origin, options: CaptureOptions, on_stage: OnStage) -> Snapshot:
        from playwright.async_api import Error

        from pageseg.capture.page_render import render

        chromium = await self._start(for_touch=options.view.has_touch)
        try:
            async with asyncio.timeout(options.timeout + options.patience + _WORK_SECONDS):
                return await render(chromium, origin, options, on_stage)
        except TimeoutError as error:
            await self._stop()
            raise CaptureError(
                _("The page took too long to capture. Try again later, or use a smaller page.")
            ) from error
        except Error as error:
            cause = error.message.partition("\n")[0]
            raise CaptureError(
                _("Chromium failed on the page (%(cause)s). Try again, or use a smaller page.") % {"cause": cause}
            ) from error

    async def _start(self, *, for_touch: bool) -> "Chromium":
        from playwright.async_api import Error, async_playwright

        if for_touch != self._is_for_touch:
            await self._stop()
            self._is_for_touch = for_touch
        if self._chromium is None or not self._chromium.is_connected():
            if refusal := launch_refusal():
                raise ChromiumMissing(refusal)
            self._playwright = self._playwright or await async_playwright().start()
            options = launch_options()
            options["args"] += [*BROWSER_FLAGS, *(_TOUCH_FLAGS if for_touch else ())]
            try:
                self._chromium = await self._playwright.chromium.launch(**options)
            except Error as error:
                raise ChromiumMissing(explain_failed_launch(error.message)) from error
        return self._chromium

    async def _stop(self) -> None:
        from playwright.async_api import Error

        chromium, playwright, self._chromium, self._playwright = self._chromium, self._playwright, None, None
        if chromium:
            with contextlib.suppress(Error, TimeoutError):
                await asyncio.wait_for(chromium.close(), _CLOSE_SECONDS)
        if playwright:
            await playwright.stop()
