"""Sandboxed frames with no address: neither the page may read them, nor does the network see them."""

import asyncio
import contextlib

from playwright.async_api import Error, Frame, Page

from pageseg.capture.in_page import World, script

_READ_SECONDS = 3


async def keep_opaque_frames(page: Page, world: World) -> None:
    """Reads each from the inside, for the page's HTML."""
    if not await world.call("numberOpaqueFrames"):
        return
    documents: dict[str, str] = {}
    reader = f"() => {{{script('dom-serializer')}\nreturn serializeDom();}}"

    async def read(frame: Frame) -> None:
        # One that gives no answer is archived as its source says.
        with contextlib.suppress(Error, TimeoutError):
            async with asyncio.timeout(_READ_SECONDS):
                if number := await (await frame.frame_element()).get_attribute("data-mob-frame"):
                    documents[number] = str(await frame.evaluate(reader))

    await asyncio.gather(*(read(frame) for frame in page.frames if not frame.url.startswith("http")))
    await world.call("setFrameDocuments", documents)
