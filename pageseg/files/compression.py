"""Unpacking gzip and zstd, whole or by record, with a bound on what comes out."""

import gzip
import io
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO

from pageseg.errors import InputError
from pageseg.limits import Limits
from pageseg.translation import gettext as _

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__ = ["zstd"]

PIECE = 2**18
UNPACKED_FACTOR = 3
"""Any file may unpack to this many times the greatest upload, and one page's archive to no more."""
DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, zstd.ZstdError)
_GREATEST_RATIO = 200
_MAX_LAYERS = 2
_HELD_BYTES = 2**23
_GZIP = b"\x1f\x8b"
_ZSTD = b"\x28\xb5\x2f\xfd"
_DICTIONARY = b"\x5d\x2a\x4d\x18"
_SKIPPABLE = tuple(bytes([first]) + _DICTIONARY[1:] for first in range(0x50, 0x60))
_MAX_DICTIONARY_BYTES = 2**25


class Allowance:
    """How much one file may still unpack to. It grows as the file is read, so a crawl may be of any size."""

    def __init__(self, limits: Limits) -> None:
        self._left = self._free = limits.upload_bytes * UNPACKED_FACTOR

    def earn(self, size: int) -> None:
        self._left += size * _GREATEST_RATIO

    def earning(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        for piece in pieces:
            self.earn(len(piece))
            yield piece

    def spending(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        for piece in pieces:
            self.spend(len(piece))
            yield piece

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise InputError(
                _("The file unpacks to over %(megabytes)s MB and %(ratio)s times its size. Unpack it yourself.")
                % {"megabytes": self._free // 2**20, "ratio": _GREATEST_RATIO}
            )


class _Stream(io.RawIOBase):
    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._pieces = iter(pieces)
        self._piece = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        self._piece = self._piece or memoryview(next(self._pieces, b""))
        size = min(len(buffer), len(self._piece))
        buffer[:size], self._piece = self._piece[:size], self._piece[size:]
        return size


def stream_of(pieces: Iterable[bytes]) -> IO[bytes]:
    return io.BufferedReader(_Stream(pieces), 2**16)


def pieces_of(stream: IO[bytes] | io.BufferedIOBase) -> Iterator[bytes]:
    # `read` would lose what it has unpacked when it meets a cut.
    read: Callable[[int], bytes] = getattr(stream, "read1", stream.read)
    return iter(lambda: read(PIECE), b"")


def peeked(pieces: Iterator[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """The start, and all the pieces again. Damage is raised only when the reader comes to it."""
    start = b""
    try:
        while len(start) < size and (piece := next(pieces, b"")):
            start += piece
    except DAMAGE as error:
        if not start:
            raise
        pieces = _raising(error)
    return start[:size], chain([start] if start else [], pieces)


def _raising(error: Exception) -> Iterator[bytes]:
    yield from ()
    raise error


def is_packed(start: bytes) -> bool:
    return start.startswith((_GZIP, _ZSTD, *_SKIPPABLE))


def unpacked(pieces: Iterator[bytes], allowance: Allowance) -> Iterator[bytes]:
    """As they are, where they are not packed. A download often packs a packed file again."""
    for _layer in range(_MAX_LAYERS):
        start, pieces = peeked(pieces, len(_ZSTD))
        if not is_packed(start):
            break
        pieces = allowance.spending(unpacked_once(start, stream_of(pieces)))
    yield from pieces


def unpacked_once(start: bytes, stream: IO[bytes]) -> Iterator[bytes]:
    if start.startswith(_GZIP):
        return pieces_of(gzip.GzipFile(fileobj=stream))
    dictionary = None
    # A .warc.zst may begin with the dictionary of its records, which may itself be packed.
    if start.startswith(_DICTIONARY):
        content = stream.read(min(int.from_bytes(stream.read(8)[4:], "little"), _MAX_DICTIONARY_BYTES))
        if content.startswith(_ZSTD):
            content = zstd.ZstdDecompressor().decompress(content, _MAX_DICTIONARY_BYTES)
        try:
            dictionary = zstd.ZstdDict(content, is_raw=not content.startswith(b"\x37\xa4\x30\xec"))
        except ValueError as error:
            raise zstd.ZstdError from error
    return pieces_of(zstd.ZstdFile(stream, zstd_dict=dictionary))


def joined(pieces: Iterable[bytes], max_bytes: int) -> bytes:
    """Waits on disk until its size is known, so that a bomb is refused in little memory."""
    with tempfile.SpooledTemporaryFile(_HELD_BYTES) as file:
        for piece in pieces:
            file.write(piece)
            if file.tell() > max_bytes:
                raise too_large(max_bytes)
        file.seek(0)
        return file.read()


def too_large(max_bytes: int) -> InputError:
    return InputError(_("It holds over %(megabytes)s MB. Use a smaller page.") % {"megabytes": max_bytes // 2**20})
