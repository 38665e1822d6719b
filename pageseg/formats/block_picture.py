"""Drawing blocks and their labels on a page's picture."""

from collections.abc import Collection, Sequence

from PIL import Image, ImageColor, ImageDraw, ImageFont

from pageseg.formats.captions import caption_offsets
from pageseg.formats.palette import Colours, colour_of
from pageseg.geometry import Block

_TINT = 40
_CAPTION_HEIGHT = 24
# Tinting costs a block's area, so thousands of overlapping blocks get their outlines alone.
_MOST_TINTED_PIXELS = 300_000_000


def draw_blocks(
    image: Image.Image,
    shrink: int,
    blocks: Sequence[Block],
    holders: Collection[int | None],
    colours: Colours | None = None,
    *,
    captions: Sequence[str] | None = None,
) -> None:
    """`holders` are the indices of the blocks that have others inside. `captions` stand in place of the labels."""
    order = sorted(range(len(blocks)), key=lambda index: -blocks[index].area)
    tinted = sum(blocks[index].area for index in order if index not in holders) / shrink**2 <= _MOST_TINTED_PIXELS
    captioned = []
    for index in order:
        block, is_holder = blocks[index], index in holders
        colour, caption = colour_of(block.label, colours), captions[index] if captions else block.label
        # Tints would add up until the page is hidden. The wider line shows beside a child's on the same edge.
        _draw_block(image, block, shrink, colour, tinted and not is_holder, 6 if is_holder else 3)
        left, top, width, height = (value / shrink for value in (max(block.x, 0), block.y, block.width, block.height))
        if caption and block.right >= 0 and left < image.width and 0 <= top < image.height:
            captioned.append((Block(left, top, width, height, caption), colour))
    _draw_captions(image, captioned, give_way=bool(holders or captions))


def _draw_captions(image: Image.Image, captioned: list[tuple[Block, str]], *, give_way: bool) -> None:
    """With `give_way` they stand side by side, outermost first, each framed in the colour of its block."""
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(15)

    def width_of(label: str) -> float:
        return draw.textlength(" ".join(label.split()), font) + 12

    blocks = [block for block, _colour in captioned]
    offsets = caption_offsets(blocks, width_of, _CAPTION_HEIGHT) if give_way else [(0, 0)] * len(blocks)
    for (block, colour), offset in zip(captioned, offsets, strict=True):
        if block.label and offset:
            corner, name = (block.x + offset[0] + 7, block.y + offset[1] + 5), " ".join(block.label.split())
            draw.rectangle(_grown(draw.textbbox(corner, name, font)), "#1b1f27", colour if give_way else None, width=2)
            draw.text(corner, name, "#fff", font)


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
