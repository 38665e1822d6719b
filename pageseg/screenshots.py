"""Reading screenshots, which may be far taller than image libraries expect."""

from typing import IO

from PIL import Image, PngImagePlugin


def read_top(file: IO[bytes], rows: int) -> Image.Image:
    """The first rows of a PNG, in RGB. The rest is not decoded."""
    # Not Image.open, which refuses tall pages for their pixel count. MoB checks sizes against its own limits.
    image = PngImagePlugin.PngImageFile(file)
    box = (0, 0, image.width, min(rows, image.height))
    if image.info.get("interlace"):
        return image.convert("RGB").crop(box)
    image._size = box[2:]
    image.tile = [image.tile[0]._replace(extents=box)]
    return image.convert("RGB")
