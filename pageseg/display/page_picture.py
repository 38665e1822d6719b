"""A page as one picture of modest size. A tall page is cut into columns, which read from left to right."""

import base64
import contextlib
import io
import itertools
import math
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from pageseg.display import markup
from pageseg.errors import InputError
from pageseg.layout import Layout
from pageseg.png_bands import bands

_BAND_ROWS = 400
_LONGEST_SIDE = 1500
_SHOWN_WIDTH = 900
_GAP, _GAP_COLOUR = 8, "#8a8f98"
_PICTURE_TAGS = frozenset({"IMG", "SVG", "VIDEO", "CANVAS", "IFRAME", "INPUT", "BUTTON", "SELECT", "TEXTAREA"})


def background(width: int, height: int, screenshot: bytes | None, shrink: int) -> Image.Image:
    """The screenshot at 1 / `shrink` of its size, and white where there is none."""
    image = Image.new("RGB", (max(1, math.ceil(width / shrink)), max(1, math.ceil(height / shrink))), "#fff")
    if screenshot:
        top, rows = 0, max(1, _BAND_ROWS // shrink) * shrink
        # The blocks are still worth showing over a damaged screenshot.
        with contextlib.suppress(InputError):
            for band in bands(screenshot, rows):
                image.paste(band.convert("RGB").reduce(shrink), (0, top // shrink))
                top += band.height
    return image


@dataclass(frozen=True)
class PagePicture:
    image: Image.Image
    """The whole page in one piece, to draw on."""
    shrink: int
    columns: int

    @staticmethod
    def of(width: int, height: int, screenshot: bytes | None, layout: Layout | None) -> "PagePicture":
        """With no screenshot, it is a sketch of the layout."""
        for shrink in itertools.count(max(1, math.ceil(width / _LONGEST_SIDE))):
            columns = max(1, math.ceil(height / shrink / _LONGEST_SIDE))
            if columns == 1 or columns * (width / shrink + _GAP) <= _LONGEST_SIDE:
                break
        image = background(width, height, screenshot, shrink)
        if layout and not screenshot:
            _sketch(image, layout, shrink)
        return PagePicture(image, shrink, columns)

    def html(self) -> str:
        width, height = self.image.width, math.ceil(self.image.height / self.columns)
        sheet = Image.new("RGB", (self.columns * (width + _GAP) - _GAP + 2, height + 2), _GAP_COLOUR)
        for column in range(self.columns):
            part = self.image.crop((0, column * height, width, min((column + 1) * height, self.image.height)))
            sheet.paste(part, (column * (width + _GAP) + 1, 1))
        file = io.BytesIO()
        sheet.save(file, "JPEG", quality=70, optimize=True)
        source = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
        size = f'width="{min(sheet.width, _SHOWN_WIDTH)}" style="max-width:100%;height:auto"'
        folded = f"<small>The page is cut into {self.columns} columns.</small>" if self.columns > 1 else ""
        return f'<img alt="The page" {size} src="{source}">{markup.paragraph(folded)}'


def _sketch(image: Image.Image, layout: Layout, shrink: int) -> None:
    """Pictures and controls are frames. Texts are bars, with their first words where those can be read."""
    draw, size = ImageDraw.Draw(image), 13 // shrink
    font = ImageFont.load_default(size) if size >= 6 else None
    for node, (left, top, right, bottom) in zip(layout.nodes, (layout.edges / shrink).tolist(), strict=True):
        if not (0 <= left < right and left < image.width and 0 <= top < bottom and top < image.height):
            continue
        box = (left, top, min(right, image.width), min(bottom, image.height))
        if node.tag in _PICTURE_TAGS:
            draw.rectangle(box, outline="#9aa1ac")
        elif node.is_text:
            draw.rectangle(box, "#e3e6eb" if font and node.text else "#b9bec7")
            if font and (room := int((box[2] - left) / (0.55 * size))):
                draw.text((left, top), markup.shortened(node.text, room), "#1b1f27", font)
