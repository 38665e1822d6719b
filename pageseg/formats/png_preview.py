"""A PNG of the blocks over the screenshot. Very large pages are scaled down."""

import io
import math

from PIL import PngImagePlugin

from pageseg.display.page_picture import background
from pageseg.formats.block_picture import draw_blocks
from pageseg.formats.json_text import json_bytes
from pageseg.formats.palette import Colours
from pageseg.formats.records import DescribedBlock, PageRecord, SegmentationRecord

MOST_PIXELS = 30_000_000
# Pillow refuses to open a picture whose text unpacks to more than this.
_MOST_TEXT_BYTES = PngImagePlugin.MAX_TEXT_CHUNK


def write(page: PageRecord, segmentation: SegmentationRecord, colours: Colours | None = None) -> bytes:
    snapshot = page.snapshot
    shrink = math.ceil(math.sqrt(snapshot.width * snapshot.height / MOST_PIXELS))
    image = background(snapshot.width, snapshot.height, snapshot.screenshot, shrink)
    items = list(page.described_blocks(segmentation))
    draw_blocks(image, shrink, segmentation.blocks, {item.parent for item in items} - {None}, colours)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3, pnginfo=_description(page, segmentation, items))
    return file.getvalue()


def _description(
    page: PageRecord, segmentation: SegmentationRecord, items: list[DescribedBlock]
) -> PngImagePlugin.PngInfo:
    info = PngImagePlugin.PngInfo()
    blocks = [{**item.block.to_json(), **item.parent_field(), **item.details()} for item in items]
    text = json_bytes({"page": page.description(), **segmentation.identity(), "blocks": blocks})
    if len(text) < _MOST_TEXT_BYTES:
        info.add_itxt("mob", text.decode(), zip=True)
    elif segmentation.assisted_by:
        info.add_itxt("mob", json_bytes(segmentation.identity()).decode(), zip=True)
    return info
