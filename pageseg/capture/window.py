"""A fresh browser window, as a device with its colour scheme and login."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any, cast

from playwright.async_api import Browser, BrowserContext, CDPSession, Error, Page, Route, StorageState

from pageseg.capture.in_page import script
from pageseg.capture.options import CaptureError, CaptureOptions
from pageseg.capture.origins import Origin
from pageseg.fetch.proxy import GuardedProxy
from pageseg.files.archive import Resource
from pageseg.translation import gettext as _
from pageseg.view import Device

_CLOSE_SECONDS = 15
_REPLAYED_HEADERS = ("access-control-", "content-security-policy")
_LIVE_HEADERS = (*_REPLAYED_HEADERS, "set-cookie", "refresh", "referrer-policy", "content-language")


@contextlib.asynccontextmanager
async def new_window(
    browser: Browser, origin: Origin, options: CaptureOptions, proxy: GuardedProxy
) -> AsyncIterator[Page]:
    async def answer(route: Route) -> None:
        resource = origin.serve(route.request.url) if origin.serve else None
        with contextlib.suppress(Error):
            if resource:
                await _fulfil(route, resource, _LIVE_HEADERS if origin.is_live else _REPLAYED_HEADERS)
            elif origin.archive and origin.archive.rendered is not None:
                # It got no answer when the page was captured, and a frame looks different with an empty one.
                await route.abort()
            else:
                await route.fulfill(status=404, body="")

    context = await _new_context(browser, options, proxy)
    try:
        await context.add_init_script(f"(() => {{{script('timer-watch')}\nwatchTimers();}})()")
        if origin.serve:
            await context.route(origin.served, answer, times=1 if origin.is_live else None)
        page = await context.new_page()
        page.on("popup", lambda popup: popup.close())
        yield page
    finally:
        with contextlib.suppress(Error, TimeoutError):
            await asyncio.wait_for(context.close(), _CLOSE_SECONDS)


async def open_session(page: Page, options: CaptureOptions) -> CDPSession:
    """After a screenshot, Chromium goes back to the screen that the same session has set."""
    session = await page.context.new_cdp_session(page)
    width, height = options.window_width, options.view.window_height
    screen = {"width": width, "height": height, "screenWidth": width, "screenHeight": height}
    await session.send("Emulation.setDeviceMetricsOverride", {**screen, "deviceScaleFactor": 1, "mobile": False})
    return session


async def _new_context(browser: Browser, options: CaptureOptions, proxy: GuardedProxy) -> BrowserContext:
    try:
        return await browser.new_context(
            viewport={"width": options.window_width, "height": options.view.window_height},
            color_scheme="dark" if options.dark else "light",
            storage_state=cast(StorageState, options.login.state) if options.login else None,
            # Chromium would otherwise reach loopback and link-local addresses directly.
            proxy={"server": proxy.address, "bypass": "<-loopback>"},
            service_workers="block",
            accept_downloads=False,
            **_traits(options.device, browser.version),
        )
    except Error as error:
        if options.login is None or not browser.is_connected():
            raise
        cause = " ".join(error.message.removeprefix("Browser.new_context: ").splitlines()[:2])
        raise CaptureError(_("The login cannot be used (%(cause)s). Save it again.") % {"cause": cause}) from error


def _traits(device: Device, version: str) -> dict[str, Any]:
    """No `is_mobile`: it would scale a page that is not made for phones, and a pixel would no longer be a CSS pixel."""
    if device == "desktop":
        return {}
    engine = f"AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{version}{' Mobile' if device == 'phone' else ''}"
    return {"has_touch": True, "user_agent": f"Mozilla/5.0 (Linux; Android 10; K) {engine} Safari/537.36"}


async def _fulfil(route: Route, resource: Resource, passed: tuple[str, ...]) -> None:
    headers = {name.lower(): value for name, value in resource.headers if name.lower().startswith(passed)}
    if "set-cookie" in headers:
        headers["set-cookie"] = "\n".join(value for name, value in resource.headers if name.lower() == "set-cookie")
    if resource.content_type.isprintable():
        headers["content-type"] = resource.content_type
    status = resource.status if 200 <= resource.status < 600 else 404
    await route.fulfill(status=status, headers=headers, body=resource.body)
