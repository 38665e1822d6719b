"""Turning the pictures of a data set into screenshots, and putting pictures into other files."""

import base64
import io

from PIL import Image

from pageseg.errors import InputError
from pageseg.formats.folder import png_size
from pageseg.translation import gettext as _

_MOST_CONVERTED_PIXELS = 80_000_000


def as_png(data: bytes, name: str) -> bytes:
    if data.startswith(b"\x89PNG"):
        png_size(data, name)
        return data
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "WEBP", "GIF", "BMP")) as image:
            if image.width * image.height > _MOST_CONVERTED_PIXELS:
                raise InputError(_("%(name)s is too large to convert. Save it as PNG.") % {"name": name})
            converted = io.BytesIO()
            image.convert("RGB").save(converted, "PNG", compress_level=3)
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(
            _("%(name)s is not a readable picture. Save it as PNG or JPEG, or remove it.") % {"name": name}
        ) from error
    return converted.getvalue()


def data_address(body: bytes, media_type: str = "image/png") -> str:
    return f"data:{media_type};base64,{base64.b64encode(body).decode()}"


def fitting(screenshot: bytes | None, width: float, height: float) -> bytes | None:
    """The screenshot if it has the page's size: on any other, the blocks would lie in the wrong places."""
    return screenshot if screenshot and png_size(screenshot, _("The screenshot")) == (width, height) else None
