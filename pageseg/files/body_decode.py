"""An archived HTTP body as its content. Crawlers often decode a body and keep its headers, so the bytes decide."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator

import brotli

from pageseg.errors import InputError
from pageseg.files.compression import DAMAGE, PIECE, Allowance, is_packed, joined, unpacked_once
from pageseg.files.kinds import kind_of
from pageseg.translation import gettext as _

_CODING = re.compile(r"\b(?:chunked|gzip|deflate|br|zstd)\b")
_CHUNK = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,16})[ \t]*(?:;[^\r\n]*)?\r?\n")
_CUT_CHUNK = re.compile(rb"\s*[0-9a-fA-F]*\r?")
_MAX_CODINGS = 6


def decode_body(body: bytes, codings: str, max_bytes: int, allowance: Allowance) -> tuple[bytes, bool]:
    """The content, and whether it is whole. `codings` is Content-Encoding and then Transfer-Encoding."""
    is_whole = True
    for coding in reversed(_CODING.findall(codings.lower())[-_MAX_CODINGS:]):
        body, has_end = _unchunked(body) if coding == "chunked" else _decoded(body, coding, max_bytes, allowance)
        is_whole &= has_end
    return body, is_whole


def _unchunked(body: bytes) -> tuple[bytes, bool]:
    content, place = bytearray(), 0
    while chunk := _CHUNK.match(body, place):
        if not (size := int(chunk[1], 16)):
            return bytes(content), True
        place = min(chunk.end() + size, len(body))
        content += body[chunk.end() : place]
    return (bytes(content), False) if place and _CUT_CHUNK.fullmatch(body, place) else (body, True)


def _decoded(body: bytes, coding: str, max_bytes: int, allowance: Allowance) -> tuple[bytes, bool]:
    errors: list[Exception] = []

    def up_to_damage(decode: Callable[[bytes], Iterator[bytes]]) -> Iterator[bytes]:
        try:
            yield from decode(body)
        except (*DAMAGE, brotli.error) as error:
            errors.append(error)

    decode = _unpack if is_packed(body) else _unbrotli if coding == "br" else _inflate
    content = joined(allowance.spending(up_to_damage(decode)), max_bytes)
    # Browsers overlook stray bytes after the end.
    if not errors or (isinstance(errors[0], gzip.BadGzipFile) and str(errors[0]).startswith("Not a gzipped")):
        return content, True
    is_cut = isinstance(errors[0], EOFError)
    if is_packed(body) and not is_cut:
        raise InputError(_("Its compressed content is damaged. Archive the page again."))
    # Brotli and bare deflate have no signature: only a failure tells that the body was decoded already.
    if is_packed(body) or (is_cut and content and coding in ("br", "deflate") and kind_of(body) == "binary"):
        return content, False
    return body, True


def _unpack(body: bytes) -> Iterator[bytes]:
    return unpacked_once(body, io.BytesIO(body))


def _inflate(body: bytes) -> Iterator[bytes]:
    has_header = body[:1] and body[0] & 0x8F == 8 and int.from_bytes(body[:2]) % 31 == 0
    decoder = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    while not decoder.eof and (piece := decoder.decompress(body, PIECE)):
        yield piece
        body = decoder.unconsumed_tail
    if not decoder.eof:
        raise EOFError
    if decoder.unused_data and not has_header:
        raise zlib.error


def _unbrotli(body: bytes) -> Iterator[bytes]:
    decoder = brotli.Decompressor()
    while not decoder.is_finished() and (piece := decoder.process(body, output_buffer_limit=PIECE)):
        yield piece
        body = b""
    if not decoder.is_finished():
        raise EOFError
