"""The id and the file name of a capture's picture, or of one of its tiles. They are the same in every export.

An id comes from a hash of the capture's own, so results for another site or another tool's file match no page.
"""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote

from pageseg.errors import InputError
from pageseg.formats.records import PageRecord, file_stem
from pageseg.formats.tiles import MOST_HEIGHT, MOST_TILES, Tile, tiles_of

# Sixteen digits, and below 2**53, so that JavaScript and NumPy's floats keep them exact.
_FIRST, _COUNT = 10**15, 8 * 10**15
_TILE_BASE = MOST_TILES + 1
_MOST_OFFSET = MOST_HEIGHT * _TILE_BASE + MOST_TILES
_IN_NAME = re.compile(r"(?:^|[_/\\])(\d{16})(?:\.\w+)?\Z")
_STEM_CHARACTERS = 60
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(frozen=True)
class Image:
    capture: str
    tile: Tile | None = None
    """None for the whole page."""

    @property
    def id(self) -> int:
        whole = _FIRST + int.from_bytes(hashlib.sha256(self.capture.encode()).digest()[:16]) % _COUNT
        return whole + (self.tile.full_height * _TILE_BASE + self.tile.number if self.tile else 0)

    def stem(self, page_name: str) -> str:
        """Its file's name, without the ending. Only the id in it counts."""
        return f"{file_stem(page_name)[:_STEM_CHARACTERS]}_{self.id}"


def with_captures(pages: Iterable[PageRecord]) -> Iterator[tuple[str, PageRecord]]:
    """Each with its `Image.capture`. A page that no site has captured is known by its names, and repeats by turn."""
    seen: Counter[str] = Counter()
    for page in pages:
        names = [page.capture] if _UUID.fullmatch(page.capture) else [page.id, page.snapshot.url, page.capture]
        # As ASCII, which can be hashed whatever the names hold.
        key = " ".join(quote(name, errors="surrogatepass") for name in names)
        seen[key] += 1
        yield key if seen[key] == 1 else f"{key} #{seen[key]}", page


def id_in_name(name: str) -> int | None:
    """From a file's path, name or stem."""
    found = _IN_NAME.search(name)
    return int(found[1]) if found else None


def find_images(ids: Iterable[int], page_heights: Mapping[str, int]) -> dict[int, Image]:
    """The ids that belong to these captures, in their order. One that fits two is cut as most of the others are."""
    captures = {Image(capture).id: capture for capture in page_heights}
    wholes = sorted(captures)

    def candidates(image_id: int) -> list[Image]:
        if image_id in captures:
            return [Image(captures[image_id])]
        found = []
        for whole in wholes[bisect_left(wholes, image_id - _MOST_OFFSET) : bisect_right(wholes, image_id)]:
            full_height, number = divmod(image_id - whole, _TILE_BASE)
            with suppress(InputError):
                tiles = tiles_of(page_heights[captures[whole]], full_height)
                found += [Image(captures[whole], tile) for tile in tiles if tile.number == number]
        return found

    def cut(image: Image) -> int:
        return image.tile.full_height if image.tile else 0

    possible = {image_id: images for image_id in ids if (images := candidates(image_id))}
    cuts = Counter(cut(image) for images in possible.values() for image in images)
    return {image_id: max(images, key=lambda image: cuts[cut(image)]) for image_id, images in possible.items()}
