"""Small pictures of the top of each screenshot, made on first use."""

import io

from django.http import HttpRequest, HttpResponseBase
from PIL import Image

from pageseg.png_bands import bands
from repository import files
from repository.models import Capture

WIDTH, HEIGHT = 480, 360


def serve_thumbnail(request: HttpRequest, capture: Capture) -> HttpResponseBase:
    return files.serve_derived(request, capture.screenshot, lambda: _draw(capture), "image/webp")


def _draw(capture: Capture) -> bytes:
    top = next(bands(files.read(capture.screenshot), max(1, capture.width * HEIGHT // WIDTH)))
    height = min(HEIGHT, max(1, round(top.height * WIDTH / top.width)))
    thumbnail = Image.new("RGB", (WIDTH, HEIGHT), "white")
    thumbnail.paste(top.resize((WIDTH, height), Image.Resampling.LANCZOS, reducing_gap=2))
    output = io.BytesIO()
    thumbnail.save(output, "WEBP", quality=75, method=2)
    return output.getvalue()
