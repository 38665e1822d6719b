"""What the person who captures asks for before the page is frozen: hidden elements, clicks, and an element to await."""

from collections import deque

from playwright.async_api import Locator, Page
from playwright.async_api import TimeoutError as PlaywrightTimeout

from pageseg.capture.in_page import World
from pageseg.capture.options import CaptureError, CaptureOptions
from pageseg.translation import gettext as _


class Controls:
    """It outlasts a document, since a click may lead to another and must not be repeated there."""

    def __init__(self, page: Page, options: CaptureOptions) -> None:
        self._clicks = deque(options.click)
        self._awaited = options.wait_for
        self._page = page
        self._options = options
        self._seconds = options.timeout / 2

    @property
    def next_selector(self) -> str:
        """Empty once all is done."""
        return self._clicks[0] if self._clicks else self._awaited

    @property
    def has_clicks(self) -> bool:
        return bool(self._clicks)

    async def check_selectors(self, world: World) -> None:
        for selector in (*self._options.hide, *self._clicks, *filter(None, [self._options.wait_for])):
            if not await world.call("isSelector", selector):
                raise CaptureError(
                    _("%(selector)r is not a CSS selector. Give one such as '#banner' or '.dialog'.")
                    % {"selector": selector}
                )

    async def hide(self, world: World) -> None:
        if self._options.hide_cookie_dialogs:
            await world.call("hideDialogs")
        for selector in self._options.hide:
            await world.call("hideMatching", selector)

    async def is_on_page(self, selector: str) -> bool:
        return await self._page.locator(f"css={selector}").count() > 0

    async def await_element(self, world: World) -> None:
        await self._await_shown(world, self._awaited)
        self._awaited = ""

    async def click_next(self, world: World) -> None:
        target = await self._await_shown(world, self._clicks[0])
        selector = self._clicks.popleft()
        await world.call("noteFloating")
        # A cookie dialog must not be in a click's way, unless the click is its answer.
        await self.hide(world)
        if not await target.is_visible():
            await world.call("showDialogs")
        try:
            await target.click(timeout=self._seconds * 1000)
        except PlaywrightTimeout as error:
            raise CaptureError(
                _("%(selector)r could not be clicked: it is disabled, hidden or covered. Hide what covers it first.")
                % {"selector": selector}
            ) from error

    def check_done(self) -> None:
        if self.next_selector:
            raise CaptureError(
                _("A script kept the page busy before %(selector)r showed. Try again, or capture the page as it is.")
                % {"selector": self.next_selector}
            )

    async def _await_shown(self, world: World, selector: str) -> Locator:
        await world.call("showDialogs")
        target = self._page.locator(f"css={selector}").locator("visible=true").first
        try:
            await target.wait_for(timeout=self._seconds * 1000)
        except PlaywrightTimeout as error:
            raise CaptureError(
                _("Nothing that matches %(selector)r showed within %(seconds)g s. Check the selector.")
                % {"selector": selector, "seconds": self._seconds}
            ) from error
        return target
