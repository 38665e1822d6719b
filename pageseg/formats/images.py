"""Finding the pictures that a data set names, and turning them into screenshots."""

import io
import re
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from pageseg.errors import InputError
from pageseg.formats.folder import png_size, read_file
from pageseg.limits import Limits
from pageseg.translation import gettext as _

# Label Studio keeps an upload in its project's folder, under eight hex digits and the original name.
_UPLOAD_FOLDER = re.compile(r"^.*\bupload/\d+/|^/data/local-files/\?d=")
_UPLOAD_PREFIX = re.compile(r"^[0-9a-f]{8}-")
_MOST_CONVERTED_PIXELS = 80_000_000


def image_name(reference: str) -> str:
    """What names a picture's page, the same in every export of one project."""
    return _UPLOAD_FOLDER.sub("", reference)


def find_screenshot(document: Path, reference: str, limits: Limits) -> bytes | None:
    """The named picture as PNG, if it lies in the document's folder or below. Nothing is fetched."""
    root = document.parent.resolve()
    for name in dict.fromkeys((reference, unquote(reference))):
        parts = PureWindowsPath(image_name(name)).parts or ("",)
        for candidate in ("/".join(parts), parts[-1], _UPLOAD_PREFIX.sub("", parts[-1])):
            for path in (root / candidate, root / "images" / candidate):
                if _is_file_in(path, root):
                    return as_png(read_file(path, limits) or b"", path.name)
    return None


def as_png(data: bytes, name: str) -> bytes:
    if data.startswith(b"\x89PNG"):
        png_size(data, name)
        return data
    from PIL import Image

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


def fitting(screenshot: bytes | None, width: float, height: float) -> bytes | None:
    """The screenshot if it has the page's size: on any other, the blocks would lie in the wrong places."""
    return screenshot if screenshot and png_size(screenshot, _("The screenshot")) == (width, height) else None


def _is_file_in(path: Path, root: Path) -> bool:
    try:
        return path.is_file() and path.resolve().is_relative_to(root)
    except OSError:
        return False
