"""The pictures in a campaign's guidelines."""

import io
from typing import IO
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from campaigns.locks import locked_campaign
from campaigns.models import Campaign, Example
from pageseg.errors import InputError
from repository import files
from repository.models import Capture

MOST_EXAMPLES = 50

_MOST_PIXELS = 50_000_000
_LARGEST_SIZE = (1400, 6000)


def add_example(
    campaign: Campaign, picture: IO[bytes], caption: str, *, is_mistake: bool, capture: UUID | None = None
) -> Example:
    """Gives the stored one where the campaign has the very same, as after a double click."""
    name = files.store(_redrawn(picture), ".png")
    details = {"picture": name, "caption": caption, "is_mistake": is_mistake, "capture_id": capture}
    with transaction.atomic():
        locked_campaign(campaign)
        if capture and not Capture.objects.filter(pk=capture, page__collection=campaign.collection_id).exists():
            raise InputError(_("That page is not in the campaign's collection. Copy the address of one that is."))
        if twin := campaign.examples.filter(**details).first():
            return twin
        if campaign.examples.count() >= MOST_EXAMPLES:
            message = _("A campaign has at most %(most)s examples. Remove one first.")
            raise InputError(message % {"most": MOST_EXAMPLES})
        return campaign.examples.create(**details)


def _redrawn(picture: IO[bytes]) -> bytes:
    """As a PNG of a size that loads quickly, with nothing of the file but its pixels."""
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
