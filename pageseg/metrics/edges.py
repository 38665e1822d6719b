"""Edge images: the pixels of a screenshot where something is drawn, which weigh the edge metrics."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from pageseg.errors import InputError
from pageseg.extras import require_extra
from pageseg.translation import gettext as _
from pageseg.translation import grouped

EDGE_TYPES = {"edges-fine": (1.0, 0.01, 0.02), "edges-coarse": (5.0, 0.01, 0.16)}
"""Canny's σ, lower threshold and upper threshold, as in Webis-WebSeg-20."""

MOST_PIXELS = 80_000_000

_BAND_PIXELS = 2_000_000
_LUMA = np.array([0.2126, 0.7152, 0.0722], dtype=np.float32)
_TAN_22_5 = 2**0.5 - 1


def make_edge_images(screenshot: bytes) -> dict[str, NDArray[np.bool_]]:
    """Both edge images of a screenshot. They are close to ImageMagick's, not equal: prefer a data set's own."""
    require_extra("capture")
    image = _open(screenshot, _("The screenshot"), "RGB")
    return {edge_type: _canny(image, *parameters) for edge_type, parameters in EDGE_TYPES.items()}


def read_edge_image(data: bytes, name: str = "The edge image") -> NDArray[np.bool_]:
    return np.asarray(_open(data, name, "L")) > 127


def write_edge_image(edges: NDArray[np.bool_]) -> bytes:
    """A 1-bit PNG."""
    output = io.BytesIO()
    Image.fromarray(edges).save(output, "PNG")
    return output.getvalue()


def _open(data: bytes, name: str, mode: str) -> Image.Image:
    try:
        # Image.open would first import the readers of four other formats.
        image = PngImageFile(io.BytesIO(data))
        if image.width * image.height <= MOST_PIXELS:
            return image.convert(mode)
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(_("%(name)s is not a whole PNG image. Replace it or remove it.") % {"name": name}) from error
    raise InputError(
        _("%(name)s has over %(limit)s pixels. Score this page without edges.")
        % {"name": name, "limit": grouped(MOST_PIXELS)}
    )


def _canny(image: Image.Image, sigma: float, lower: float, upper: float) -> NDArray[np.bool_]:
    from scipy import ndimage

    ridges = np.empty((image.height, image.width), dtype=np.float32)
    step, margin = max(256, _BAND_PIXELS // image.width), int(4 * sigma) + 3
    for top in range(0, image.height, step):
        first, last = max(0, top - margin), min(image.height, top + step + margin)
        colours = np.asarray(image.crop((0, first, image.width, last)))
        grey = sum(colours[..., channel] * _LUMA[channel] for channel in range(3))
        blurred = ndimage.gaussian_filter(grey, sigma, mode="nearest")
        ridges[top : top + step] = _ridges(blurred)[top - first :][:step]
    peak = ridges.max()
    if not peak:
        return np.zeros(ridges.shape, dtype=np.bool_)
    groups, count = ndimage.label(ridges >= lower * peak, structure=np.ones((3, 3)))
    strong = np.zeros(count + 1, dtype=np.bool_)
    strong[groups[ridges >= upper * peak]] = True
    return strong[groups]


def _ridges(grey: NDArray[np.float32]) -> NDArray[np.float32]:
    """The gradient's magnitude where no neighbour along the gradient has a larger one, and 0 elsewhere."""
    padded = np.pad(grey, (0, 1), mode="edge")
    across, down = np.diff(padded, axis=1), np.diff(padded, axis=0)
    dx, dy = across[:-1] + across[1:], down[:, :-1] + down[:, 1:]
    magnitude = np.sqrt(dx * dx + dy * dy)
    around = np.pad(magnitude, 1, mode="edge")
    level, upright = np.abs(dy) <= _TAN_22_5 * np.abs(dx), np.abs(dx) <= _TAN_22_5 * np.abs(dy)
    slanted, falling = ~(level | upright), (dx > 0) == (dy > 0)
    beaten = level & (magnitude < np.maximum(around[1:-1, :-2], around[1:-1, 2:]))
    beaten |= upright & (magnitude < np.maximum(around[:-2, 1:-1], around[2:, 1:-1]))
    beaten |= slanted & falling & (magnitude < np.maximum(around[:-2, :-2], around[2:, 2:]))
    beaten |= slanted & ~falling & (magnitude < np.maximum(around[:-2, 2:], around[2:, :-2]))
    return magnitude * ~beaten
