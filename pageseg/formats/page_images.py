"""A page as the images of a detector's data set: the whole page, or its tiles with the pieces of its blocks."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import PIL.Image
import shapely
from PIL.PngImagePlugin import PngImageFile

from pageseg.content import content_of
from pageseg.errors import InputError
from pageseg.formats.image_ids import Image
from pageseg.formats.images import fitting
from pageseg.formats.records import DescribedBlock, PageRecord
from pageseg.formats.tiles import Tile, tiles_of
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.png_bands import bands

_BAND_PIXELS = 1_000_000
_UNDIVIDED_TAGS = ("A", "IMG")


@dataclass(frozen=True)
class PageImage:
    page: PageRecord
    image: Image

    @property
    def top(self) -> int:
        return self.image.tile.top if self.image.tile else 0

    @property
    def width(self) -> int:
        return self.page.snapshot.width

    @property
    def height(self) -> int:
        return self.image.tile.height if self.image.tile else self.page.snapshot.height

    @property
    def stem(self) -> str:
        return self.image.stem(self.page.id or self.page.snapshot.url)

    def tile_field(self) -> dict[str, Any]:
        """`tile` for JSON: where it lies in its page. A whole page has no such key."""
        if (tile := self.image.tile) is None:
            return {}
        page = {"page_height": self.page.snapshot.height, "page_image_id": Image(self.image.capture).id}
        return {"tile": {"number": tile.number, "top": tile.top, **page}}

    def box(self, block: Block) -> Block | None:
        """What it shows of the block's rectangle, from its own top left.

        A cut polygon's own bounds would differ between two tiles, and the pieces could not be joined again.
        """
        left, right = max(block.x, 0), min(block.right, self.width)
        top, bottom = max(block.y - self.top, 0), min(block.bottom - self.top, self.height)
        return Block.from_edges(left, top, right, bottom, block.label) if left < right and top < bottom else None

    def shape(self, block: Block) -> Block:
        """What it shows of a polygon, which may be nothing."""
        moved = shapely.transform(block.to_shape(), lambda points: points - (0, self.top))
        return Block.from_shape(moved.intersection(shapely.box(0, 0, self.width, self.height)), block.label)

    def pieces(self, items: Sequence[DescribedBlock]) -> Iterator[tuple[Block, DescribedBlock]]:
        """The box of each block that it shows, and the block with only the content of that part."""
        layout, tile = self.page.snapshot.layout, self.image.tile
        for item in items:
            if (box := self.box(item.block)) is None:
                continue
            if layout and tile and (item.block.y < tile.top or item.block.bottom > tile.bottom):
                nodes = _nodes_in(tile, layout, item, self.page.snapshot.height)
                yield box, replace(item, nodes=nodes, content=content_of(layout, nodes))
            else:
                yield box, item


def page_images(capture: str, page: PageRecord, tile_height: int | None) -> list[PageImage]:
    tiles = [] if tile_height is None else tiles_of(page.snapshot.height, tile_height)
    return [PageImage(page, Image(capture, tile)) for tile in tiles] or [PageImage(page, Image(capture))]


def pictures_of(images: Sequence[PageImage]) -> list[bytes]:
    """A PNG for each of a page's images. None at all where its screenshot is missing, damaged or of another size."""
    snapshot = images[0].page.snapshot
    try:
        if not (screenshot := fitting(snapshot.screenshot, snapshot.width, snapshot.height)):
            return []
        # The checksums only, and without `Image.open`, which would refuse a large page.
        PngImageFile(io.BytesIO(screenshot)).verify()
        return _cut(screenshot, images) if images[0].image.tile else [screenshot]
    except (InputError, OSError, SyntaxError, ValueError, IndexError):
        return []


def _cut(screenshot: bytes, images: Sequence[PageImage]) -> list[bytes]:
    """Only one tile at a time is unpacked."""
    width, pictures = images[0].width, []
    source = bands(screenshot, max(1, _BAND_PIXELS // width))
    # The bands that reach into this tile or below it, each with its top.
    held: list[tuple[int, PIL.Image.Image]] = []
    decoded = 0
    for image, following in zip(images, [*images[1:], None], strict=True):
        canvas = PIL.Image.new("RGB", (width, image.height))
        for top, band in held:
            canvas.paste(band, (0, top - image.top))
        keep_below = following.top if following else image.top + image.height
        held = [(top, band) for top, band in held if top + band.height > keep_below]
        while decoded < image.top + image.height:
            band = next(source).convert("RGB")
            canvas.paste(band, (0, decoded - image.top))
            if decoded + band.height > keep_below:
                held.append((decoded, band))
            decoded += band.height
        file = io.BytesIO()
        canvas.save(file, "PNG", compress_level=3)
        pictures.append(file.getvalue())
    return pictures


def _nodes_in(tile: Tile, layout: Layout, item: DescribedBlock, page_height: int) -> list[int]:
    """A text, link or picture goes with its middle, so some piece has it. Any other element must lie in the tile."""
    nodes = np.array(item.nodes, dtype=np.intp)
    tops, bottoms = layout.edges[nodes, 1], layout.edges[nodes, 3]
    first, last = max(item.block.y, 0), min(item.block.bottom, page_height)
    middles = ((tops + bottoms) / 2).clip(first, np.nextafter(last, first))
    has_tag = np.array([layout.nodes[index].tag in _UNDIVIDED_TAGS for index in item.nodes], dtype=np.bool_)
    is_undivided = has_tag | layout.anchors.is_text[nodes] | layout.anchors.is_inline[nodes]
    by_middle = (middles >= tile.top) & (middles < tile.bottom)
    return nodes[np.where(is_undivided, by_middle, (tops >= tile.top) & (bottoms <= tile.bottom))].tolist()
