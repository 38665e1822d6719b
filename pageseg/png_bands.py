"""Decoding a PNG a band of rows at a time, since a whole screenshot can need gigabytes."""

import io
import struct
import zlib
from collections.abc import Iterator

from PIL import Image

from pageseg.errors import InputError
from pageseg.translation import gettext as _

# Bytes for each pixel by colour type, at 8 bits a channel.
_PIXEL_BYTES = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}


def bands(png: bytes, rows: int) -> Iterator[Image.Image]:
    """The picture from the top down. Interlaced pictures and those of unusual depth come as one band."""
    try:
        width, height, depth, colour_type, _compression, _filter, interlaced = struct.unpack(">IIBBBBB", png[16:29])
        if depth != 8 or interlaced or height <= rows:
            yield _decode(png)
            return
        stride = width * _PIXEL_BYTES[colour_type] + 1
        palette = b"".join(png_chunk(b"PLTE", data) for data in _chunks(png, b"PLTE"))
        inflater, packed = zlib.decompressobj(), b"".join(_chunks(png, b"IDAT"))
        # Rows are stored as differences from the row above, so each band starts with that row in plain form.
        row_above = bytes(stride)
        for top in range(0, height, rows):
            count = min(rows, height - top)
            filtered = row_above + inflater.decompress(packed, count * stride)
            packed = inflater.unconsumed_tail
            header = png_chunk(b"IHDR", struct.pack(">II", width, count + 1) + png[24:29])
            band = _decode(
                png[:8] + header + palette + png_chunk(b"IDAT", zlib.compress(filtered, 0)) + png_chunk(b"IEND")
            )
            row_above = b"\0" + band.crop((0, count, width, count + 1)).tobytes()
            yield band.crop((0, 1, width, count + 1))
    except (
        OSError,
        SyntaxError,
        ValueError,
        KeyError,
        struct.error,
        zlib.error,
        Image.DecompressionBombError,
    ) as error:
        raise InputError(_("The screenshot cannot be decoded. Capture the page again.")) from error


def _decode(png: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(png), formats=("PNG",))
    image.load()
    return image


def _chunks(png: bytes, wanted: bytes) -> Iterator[bytes]:
    position = 8
    while position + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, position)
        if kind == wanted:
            yield png[position + 8 : position + 8 + length]
        position += length + 12


def png_chunk(kind: bytes, data: bytes = b"") -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
