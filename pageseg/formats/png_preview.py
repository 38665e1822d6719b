"""A PNG of the blocks over the screenshot. Very large pages are scaled down."""

import contextlib
import io
import math

from PIL import Image, ImageColor, ImageDraw, ImageFont, PngImagePlugin

from pageseg.errors import InputError
from pageseg.formats.captions import caption_offsets
from pageseg.formats.json_text import json_bytes
from pageseg.formats.palette import Colours, colour_of
from pageseg.formats.records import DescribedBlock, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.png_bands import bands
from pageseg.snapshot import Snapshot

MOST_PIXELS = 30_000_000
_BAND_ROWS = 400
_TINT = 40
_CAPTION_HEIGHT = 24
# Tinting costs a block's area, so thousands of overlapping blocks get their outlines alone.
_MOST_TINTED_PIXELS = 10 * MOST_PIXELS
# Pillow refuses to open a picture whose text unpacks to more than this.
_MOST_TEXT_BYTES = PngImagePlugin.MAX_TEXT_CHUNK


def write(page: PageRecord, segmentation: SegmentationRecord, colours: Colours | None = None) -> bytes:
    snapshot = page.snapshot
    shrink = math.ceil(math.sqrt(snapshot.width * snapshot.height / MOST_PIXELS))
    image = _background(snapshot, shrink)
    items = list(page.described_blocks(segmentation))
    holders = {item.parent for item in items} - {None}
    ordered = sorted(items, key=lambda item: -item.block.area)
    tinted = sum(item.block.area for item in items if item.index not in holders) / shrink**2 <= _MOST_TINTED_PIXELS
    for item in ordered:
        # Tints would add up until the page is hidden. The wider line shows beside a child's on the same edge.
        is_holder, colour = item.index in holders, colour_of(item.block.label, colours)
        _draw_block(image, item.block, shrink, colour, tinted and not is_holder, 6 if is_holder else 3)
    captioned = [
        Block(max(block.x, 0) / shrink, block.y / shrink, block.width / shrink, block.height / shrink, block.label)
        for block in (item.block for item in ordered)
        if block.label and block.right >= 0 and block.x < snapshot.width and 0 <= block.y < snapshot.height
    ]
    _draw_captions(image, captioned, colours, is_tree=bool(holders))
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3, pnginfo=_description(page, segmentation, items))
    return file.getvalue()


def _draw_captions(image: Image.Image, blocks: list[Block], colours: Colours | None, *, is_tree: bool) -> None:
    """In a tree they stand side by side, outermost first, each framed in the colour of its block."""
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(15)

    def width_of(label: str) -> float:
        return draw.textlength(" ".join(label.split()), font) + 12

    offsets = caption_offsets(blocks, width_of, _CAPTION_HEIGHT) if is_tree else [(0, 0)] * len(blocks)
    for block, offset in zip(blocks, offsets, strict=True):
        if block.label and offset:
            corner, name = (block.x + offset[0] + 7, block.y + offset[1] + 5), " ".join(block.label.split())
            frame = colour_of(block.label, colours) if is_tree else None
            draw.rectangle(_grown(draw.textbbox(corner, name, font)), "#1b1f27", frame, width=2)
            draw.text(corner, name, "#fff", font)


def _background(snapshot: Snapshot, shrink: int) -> Image.Image:
    image = Image.new("RGB", (math.ceil(snapshot.width / shrink), math.ceil(snapshot.height / shrink)), "#fff")
    if snapshot.screenshot:
        top, rows = 0, max(1, _BAND_ROWS // shrink) * shrink
        # The blocks are still worth showing over a damaged screenshot.
        with contextlib.suppress(InputError):
            for band in bands(snapshot.screenshot, rows):
                image.paste(band.convert("RGB").reduce(shrink), (0, top // shrink))
                top += band.height
    return image


def _draw_block(image: Image.Image, block: Block, shrink: int, colour: str, tinted: bool, line: int) -> None:
    def pixel(x: float, y: float) -> tuple[int, int]:
        return min(max(round(x / shrink), 0), image.width - 1), min(max(round(y / shrink), 0), image.height - 1)

    (left, top), (right, bottom) = pixel(block.x, block.y), pixel(block.right, block.bottom)
    draw = ImageDraw.Draw(image, "RGBA")
    if not block.polygons:
        tint = (*ImageColor.getrgb(colour)[:3], _TINT) if tinted else None
        draw.rectangle((left, top, right, bottom), tint, colour, width=line)
        return
    polygons = [[[pixel(*point) for point in ring] for ring in rings if len(ring) > 2] for rings in block.polygons]
    if tinted:
        mask = Image.new("L", (right - left + 1, bottom - top + 1))
        for rings in polygons:
            for index, ring in enumerate(rings):
                ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in ring], 0 if index else _TINT)
        image.paste(colour, (left, top), mask)
    for rings in polygons:
        for ring in rings:
            draw.line(ring, colour, width=line)


def _grown(box: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    return box[0] - 4, box[1] - 4, box[2] + 4, box[3] + 4


def _description(
    page: PageRecord, segmentation: SegmentationRecord, items: list[DescribedBlock]
) -> PngImagePlugin.PngInfo:
    info = PngImagePlugin.PngInfo()
    blocks = [{**item.block.to_json(), **item.parent_field(), **item.details()} for item in items]
    text = json_bytes({"page": page.description(), **segmentation.identity(), "blocks": blocks})
    if len(text) < _MOST_TEXT_BYTES:
        info.add_itxt("mob", text.decode(), zip=True)
    return info
