"""The full-page screenshot, taken in tiles so that memory does not grow with the page."""

import asyncio
import base64
import io
import struct
import zlib

import numpy as np
from PIL import Image
from playwright.async_api import CDPSession

_TILE_PIXELS = 11_000_000
_MAX_TILE_HEIGHT = 8_000
_FILTER_UP = 2


async def take_screenshot(session: CDPSession, width: int, height: int, left: int = 0) -> bytes:
    """The page is never scrolled for it, so fixed and sticky elements show once and the tiles line up."""
    step = min(_MAX_TILE_HEIGHT, _TILE_PIXELS // width)
    if height <= step:
        return await _tile(session, left, 0, width, height)
    png = _GrowingPng(width, height)
    tile = await _tile(session, left, 0, width, step)
    for top in range(step, height, step):
        tile, _ = await asyncio.gather(
            _tile(session, left, top, width, min(step, height - top)), asyncio.to_thread(png.append, tile)
        )
    png.append(tile)
    return png.finish()


async def _tile(session: CDPSession, left: int, top: int, width: int, height: int) -> bytes:
    clip = {"x": left, "y": top, "width": width, "height": height, "scale": 1}
    shot = await session.send(
        "Page.captureScreenshot", {"clip": clip, "captureBeyondViewport": True, "optimizeForSpeed": True}
    )
    return base64.b64decode(shot["data"])


class _GrowingPng:
    """A PNG written from top to bottom. Pillow would need all of its pixels at once."""

    def __init__(self, width: int, height: int) -> None:
        self._chunks = [b"\x89PNG\r\n\x1a\n", _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))]
        self._packer = zlib.compressobj(level=3)
        self._last_row = np.zeros(width * 3, dtype=np.uint8)

    def append(self, tile: bytes) -> None:
        with Image.open(io.BytesIO(tile)) as image:
            rows = np.asarray(image if image.mode == "RGB" else image.convert("RGB")).reshape(image.height, -1)
        lines = np.full((len(rows), rows.shape[1] + 1), _FILTER_UP, dtype=np.uint8)
        np.subtract(rows[0], self._last_row, out=lines[0, 1:])
        np.subtract(rows[1:], rows[:-1], out=lines[1:, 1:])
        self._last_row = rows[-1].copy()
        self._chunks.append(_chunk(b"IDAT", self._packer.compress(lines.data)))

    def finish(self) -> bytes:
        return b"".join([*self._chunks, _chunk(b"IDAT", self._packer.flush()), _chunk(b"IEND", b"")])


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
