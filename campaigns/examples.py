"""The pictures in a campaign's guidelines."""

import io
from typing import IO

from django.utils.translation import gettext as _

from campaigns.models import Campaign, Example
from pageseg.errors import InputError
from repository import files

MOST_EXAMPLES = 50

_MOST_PIXELS = 50_000_000
_LARGEST_SIZE = (1400, 6000)


def add_example(campaign: Campaign, picture: IO[bytes], caption: str, *, is_mistake: bool) -> Example:
    if campaign.examples.count() >= MOST_EXAMPLES:
        raise InputError(_("A campaign has at most %(most)s examples. Remove one first.") % {"most": MOST_EXAMPLES})
    name = files.store(_redrawn(picture), ".png")
    return campaign.examples.create(picture=name, caption=caption, is_mistake=is_mistake)


def _redrawn(picture: IO[bytes]) -> bytes:
    """As a PNG of a size that loads quickly, with nothing of the file but its pixels."""
    from PIL import Image, ImageOps

    output = io.BytesIO()
    try:
        with Image.open(picture, formats=("PNG", "JPEG", "WEBP", "GIF", "BMP")) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise InputError(_("The picture has over 50 million pixels. Crop it to the part that matters.")) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(_("The file is not a readable picture. Save it as PNG or JPEG.")) from error
    upright.thumbnail(_LARGEST_SIZE)
    upright.save(output, "PNG")
    return output.getvalue()
