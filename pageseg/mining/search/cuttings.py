"""A block, cut from a screenshot."""

import io

from PIL import Image

from pageseg.errors import InputError
from pageseg.formats.folder import png_size
from pageseg.mining.outline.boxes import Box
from pageseg.png_bands import bands
from pageseg.translation import gettext as _

_MARGIN = 12
_TALLEST, _WIDEST = 480, 1000
_BAND = 512


def cut_out(png: bytes, box: Box) -> bytes:
    """A WebP of the box and a margin. A tall box gives its top, and a wide one is scaled down."""
    width, height = png_size(png, _("The screenshot"))
    left, top = max(box[0] - _MARGIN, 0), max(box[1] - _MARGIN, 0)
    right, bottom = min(box[2] + _MARGIN, width), min(box[3] + _MARGIN, height, top + _TALLEST)
    if left >= right or top >= bottom:
        raise InputError(_("The box lies outside the screenshot. Give one within it."))
    cutting = Image.new("RGB", (right - left, bottom - top), "white")
    reached = 0
    for band in bands(png, _BAND):
        if reached + band.height > top:
            cutting.paste(band, (-left, reached - top))
        if (reached := reached + band.height) >= bottom:
            break
    cutting.thumbnail((_WIDEST, _TALLEST), Image.Resampling.LANCZOS)
    output = io.BytesIO()
    cutting.save(output, "WEBP", quality=85, method=2)
    return output.getvalue()
