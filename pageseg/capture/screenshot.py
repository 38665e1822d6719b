"""The full-page screenshot, taken in tiles so that memory does not grow with the page."""

import asyncio
import base64
import io
import struct
import zlib
from dataclasses import asdict, dataclass, replace
from typing import Self

import numpy as np
from PIL import Image
from playwright.async_api import CDPSession

from pageseg.capture.in_page import World
from pageseg.geometry import Rect
from pageseg.png_bands import png_chunk

_TILE_PIXELS = 7_000_000
_MAX_TILE_HEIGHT = 8_000
_FRAME_PAUSES = (0, 0.03, 0.1, 0.25)
_FILTER_UP = 2


@dataclass(frozen=True, slots=True)
class Camera:
    session: CDPSession
    world: World
    window_height: int
    left: float

    @classmethod
    async def create(cls, session: CDPSession, world: World, window_height: int) -> Self:
        return cls(session, world, window_height, await world.call("hiddenOnTheLeft"))

    async def shoot(self, box: Rect, *, beyond_window: bool = True) -> bytes:
        clip = {**asdict(box), "x": box.x + self.left, "scale": 1}
        shot = await self.session.send(
            "Page.captureScreenshot", {"clip": clip, "captureBeyondViewport": beyond_window, "optimizeForSpeed": True}
        )
        return base64.b64decode(shot["data"])


async def take_screenshot(camera: Camera, width: int, height: int, frames: list[Rect]) -> bytes:
    """The page stays at its top for the tiles, so fixed and sticky elements show once and the tiles line up.

    `frames` are those of other origins, which Chromium leaves blank in a tile: below the first window always.
    """
    step = min(_MAX_TILE_HEIGHT, _TILE_PIXELS // width)
    patches = await _frame_pictures(camera, [replace(box, height=min(box.height, step)) for box in frames])
    tile = await camera.shoot(Rect(0, 0, width, min(step, height)))
    if height <= step and not patches:
        return tile
    png = _GrowingPng(width, height, patches)
    for top in range(step, height, step):
        tile, _ = await asyncio.gather(
            camera.shoot(Rect(0, top, width, min(step, height - top))), asyncio.to_thread(png.append, tile)
        )
    await asyncio.to_thread(png.append, tile)
    return png.finish()


async def photograph_canvases(camera: Camera, max_height: int) -> None:
    """Gives the page's HTML the pictures of the canvases that cannot be read."""
    pictures = {}
    for number, box in enumerate(Rect(*box) for box in await camera.world.call("canvasesToPhotograph", max_height)):
        if box.width * box.height <= _TILE_PIXELS:
            pictures[number] = f"data:image/png;base64,{base64.b64encode(await camera.shoot(box)).decode()}"
    await camera.world.call("setCanvasPictures", pictures)


async def _frame_pictures(camera: Camera, frames: list[Rect]) -> dict[Rect, bytes]:
    pictures = {box: await _frame_picture(camera, box) for box in frames if box.bottom <= camera.window_height}
    if below := [box for box in frames if box not in pictures]:
        await camera.world.evaluate("void (globalThis.showFollowers = hideFollowers())")
        for box in below:
            await camera.world.call("scrollTo", {"top": box.y, "behavior": "instant"})
            pictures[box] = await _frame_picture(camera, box)
        await camera.world.evaluate("showFollowers(); scrollTo({top: 0, behavior: 'instant'})")
    return pictures


async def _frame_picture(camera: Camera, box: Rect) -> bytes:
    # The frame is drawn by another process, which gives no sign of being done.
    for pause in _FRAME_PAUSES:
        await asyncio.sleep(pause)
        picture = await camera.shoot(box, beyond_window=box.height > camera.window_height)
        if not _is_blank(picture):
            break
    return picture


def _is_blank(png: bytes) -> bool:
    with Image.open(io.BytesIO(png)) as image:
        # The margin leaves out the frame's border.
        return image.crop((4, 4, image.width - 4, image.height - 4)).getcolors(1) is not None


class _GrowingPng:
    """A PNG written from top to bottom. Pillow would need all of its pixels at once."""

    def __init__(self, width: int, height: int, patches: dict[Rect, bytes]) -> None:
        self._patches = patches
        self._top = 0
        self._chunks = [b"\x89PNG\r\n\x1a\n", png_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))]
        self._packer = zlib.compressobj(level=3)
        self._last_row = np.zeros(width * 3, dtype=np.uint8)

    def append(self, tile: bytes) -> None:
        with Image.open(io.BytesIO(tile)) as image:
            for box, patch in self._patches.items():
                if box.y < self._top + image.height and box.bottom > self._top:
                    image.paste(Image.open(io.BytesIO(patch)), (int(box.x), int(box.y) - self._top))
            self._top += image.height
            rows = np.asarray(image if image.mode == "RGB" else image.convert("RGB")).reshape(image.height, -1)
        lines = np.full((len(rows), rows.shape[1] + 1), _FILTER_UP, dtype=np.uint8)
        np.subtract(rows[0], self._last_row, out=lines[0, 1:])
        np.subtract(rows[1:], rows[:-1], out=lines[1:, 1:])
        self._last_row = rows[-1].copy()
        self._chunks.append(png_chunk(b"IDAT", self._packer.compress(lines.data)))

    def finish(self) -> bytes:
        return b"".join([*self._chunks, png_chunk(b"IDAT", self._packer.flush()), png_chunk(b"IEND")])
