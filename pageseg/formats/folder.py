"""A capture folder or a Webis folder: one frozen page as plain files. Reading one needs no browser."""

import dataclasses
import struct
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pageseg.errors import InputError
from pageseg.files.folder_walk import DESCRIPTIONS, HTML, LAYOUT, NODES, SCREENSHOT, WARC
from pageseg.formats import layout_json, webis_nodes
from pageseg.formats.json_text import is_number, json_bytes, parse_json
from pageseg.layout import Layout
from pageseg.limits import DEFAULT_LIMITS, Limits
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _
from pageseg.translation import grouped

TEXTS = "nodes-texts.csv"
EDGE_IMAGES = {edge_type: f"screenshot-{edge_type}.png" for edge_type in ("edges-fine", "edges-coarse")}
_PNG_START = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"


def is_page_folder(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (LAYOUT, NODES, SCREENSHOT, *DESCRIPTIONS))


def read(folder: Path, limits: Limits = DEFAULT_LIMITS) -> Snapshot:
    """The parts that the folder holds. Its `page.mhtml`, if any, is not rendered."""
    if not is_page_folder(folder):
        raise InputError(
            _("The folder holds no page. Give one with %(layout)s, %(nodes)s or %(screenshot)s.")
            % {"layout": LAYOUT, "nodes": NODES, "screenshot": SCREENSHOT}
        )
    stored_layout = read_file(folder / LAYOUT, limits)
    layout = layout_json.read(stored_layout, limits) if stored_layout is not None else None
    screenshot = read_file(folder / SCREENSHOT, limits)
    screenshot_size = png_size(screenshot, SCREENSHOT) if screenshot is not None else None
    facts = _facts(folder, limits)
    size = (layout.width, layout.height) if layout else facts.get("size", screenshot_size)
    if layout is None and (nodes := read_file(folder / NODES, limits)) is not None:
        layout = webis_nodes.read(nodes, read_file(folder / TEXTS, limits), 1, 1, limits)
        size = size or _extent(layout)
    if size is None:
        raise InputError(
            _('The page\'s size is unknown. Add %(screenshot)s, or "width" and "height" to its JSON.')
            % {"screenshot": SCREENSHOT}
        )
    width, height = size
    check_size(width, height, limits)
    if screenshot_size:
        check_size(*screenshot_size, limits)
    url = facts.get("url") or (layout.url if layout else "")
    title = facts.get("title") or (layout.title if layout else "")
    html = read_file(folder / HTML, limits)
    return Snapshot(
        width,
        height,
        url,
        title,
        screenshot,
        layout and dataclasses.replace(layout, width=width, height=height, url=url, title=title),
        # The DOM was serialised as UTF-8, whatever its own meta element says.
        None if html is None else html.decode("utf-8-sig", errors="replace"),
        read_file(folder / WARC, limits),
    )


def write_capture(snapshot: Snapshot, path: str | Path) -> None:
    """Writes a folder with the parts that the snapshot has, and removes those of an earlier page that it lacks."""
    folder = Path(path)
    folder.mkdir(parents=True, exist_ok=True)
    is_same_picture = (folder / SCREENSHOT).is_file() and (folder / SCREENSHOT).read_bytes() == snapshot.screenshot
    outdated = () if is_same_picture else EDGE_IMAGES.values()
    for name in (SCREENSHOT, HTML, NODES, TEXTS, LAYOUT, WARC, "page.json", *outdated):
        (folder / name).unlink(missing_ok=True)
    for name, content in files(snapshot):
        (folder / name).write_bytes(content)


def files(snapshot: Snapshot, edge_images: Mapping[str, bytes] | None = None) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file of the snapshot's folder."""
    yield from ((EDGE_IMAGES[edge_type], png) for edge_type, png in (edge_images or {}).items())
    if snapshot.screenshot is not None:
        yield SCREENSHOT, snapshot.screenshot
    if snapshot.html is not None:
        yield HTML, snapshot.html.encode(errors="replace")
    if snapshot.layout is not None:
        yield from zip((NODES, TEXTS), webis_nodes.write(snapshot.layout), strict=True)
        url, title = snapshot.url or snapshot.layout.url, snapshot.title or snapshot.layout.title
        yield LAYOUT, layout_json.write(dataclasses.replace(snapshot.layout, url=url, title=title))
    else:
        facts = {"url": snapshot.url, "title": snapshot.title, "width": snapshot.width, "height": snapshot.height}
        yield "page.json", json_bytes(facts)
    if snapshot.warc is not None:
        yield WARC, snapshot.warc


def read_edge_images(folder: Path, limits: Limits = DEFAULT_LIMITS) -> dict[str, bytes]:
    """The PNGs that the folder holds, by element type."""
    images = {}
    for edge_type, name in EDGE_IMAGES.items():
        if (png := read_file(folder / name, limits)) is not None:
            check_size(*png_size(png, name), limits)
            images[edge_type] = png
    return images


def read_file(path: Path, limits: Limits = DEFAULT_LIMITS) -> bytes | None:
    """A part's content, or None where it is missing."""
    if not path.is_file():
        return None
    if path.stat().st_size > limits.upload_bytes:
        raise InputError(
            _("%(name)s is over %(megabytes)s MB. Use a smaller page.")
            % {"name": path.name, "megabytes": limits.upload_bytes // 2**20}
        )
    return path.read_bytes()


def png_size(data: bytes, name: str) -> tuple[int, int]:
    if not data.startswith(_PNG_START) or len(data) < 24:
        raise InputError(_("%(name)s is not a PNG image. Save it as PNG, or remove it.") % {"name": name})
    if data.rfind(b"IEND") < 0:
        raise InputError(_("%(name)s is cut short. Copy it again, or remove it.") % {"name": name})
    width, height = struct.unpack(">II", data[16:24])
    return width, height


def check_size(width: float, height: float, limits: Limits) -> None:
    if not (1 <= width <= limits.width and 1 <= height <= limits.height):
        raise InputError(
            _("The page is %(width)s × %(height)s px. Use one from 1 × 1 to %(widest)s × %(tallest)s px.")
            % {
                "width": grouped(width),
                "height": grouped(height),
                "widest": grouped(limits.width),
                "tallest": grouped(limits.height),
            }
        )


def _facts(folder: Path, limits: Limits) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for name in DESCRIPTIONS:
        content = read_file(folder / name, limits)
        data = parse_json(content, name) if content is not None else None
        if not isinstance(data, dict):
            continue
        for key in ("url", "title"):
            if isinstance(data.get(key), str) and data[key].strip():
                facts.setdefault(key, data[key].strip())
        if is_number(data.get("width")) and is_number(data.get("height")):
            facts["size"] = (round(data["width"]), round(data["height"]))
            break
    return facts


def _extent(layout: Layout) -> tuple[int, int] | None:
    if not layout.nodes:
        return None
    right, bottom = layout.edges[:, 2:].max(axis=0)
    return round(right), round(bottom)
