"""Captures the demo's pages again, after a change to them: `python -m mob.demo.regenerate`. It needs Chromium."""

import dataclasses
import io
import mimetypes
from urllib.parse import urljoin

from PIL import Image

from mob.demo.catalogue import CAPTURES, DEMO_PAGES, PAGES, DemoPage
from pageseg.capture import origins
from pageseg.files.archive import UTF8_HTML, Archive, Resource
from pageseg.formats import folder
from pageseg.metrics.edges import make_edge_images, write_edge_image
from pageseg.sources import Browser, CaptureOptions


def main() -> None:
    with Browser() as browser:
        for page in DEMO_PAGES:
            snapshot = browser.capture(origins.of_archive(_archive(page)), CaptureOptions(guard=None))
            small = dataclasses.replace(snapshot, screenshot=_with_palette(snapshot.screenshot or b""))
            folder.write_capture(small, CAPTURES / page.name)
            # Shipped, so that a first start spends no time or memory on making them.
            for edge_type, image in make_edge_images(small.screenshot or b"").items():
                (CAPTURES / page.name / folder.EDGE_IMAGES[edge_type]).write_bytes(write_edge_image(image))
            # layout.json says all that these do.
            for name in (folder.NODES, folder.TEXTS):
                (CAPTURES / page.name / name).unlink()


def _archive(page: DemoPage) -> Archive:
    html = (PAGES / f"{page.name}.html").read_bytes()
    assets = [
        Resource(urljoin(page.url, f"/{path.name}"), path.read_bytes(), mimetypes.guess_type(path)[0] or "")
        for path in sorted(PAGES.iterdir())
        if f'"/{path.name}"'.encode() in html
    ]
    return Archive(page.url, (Resource(page.url, html, UTF8_HTML), *assets))


def _with_palette(png: bytes) -> bytes:
    """Flat drawings and text look the same in 256 colours, at half the size."""
    small = io.BytesIO()
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture.quantize(256, dither=Image.Dither.NONE).save(small, "PNG", optimize=True)
    return small.getvalue()


if __name__ == "__main__":
    main()
