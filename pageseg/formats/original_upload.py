"""The body that the original MoB's extension posts to its server."""

import base64
import hashlib
from collections.abc import Iterator
from typing import Any

from pageseg.dom.parser import parse_html
from pageseg.errors import InputError
from pageseg.formats import fields, images, mob_json
from pageseg.formats.json_text import json_bytes
from pageseg.formats.records import Item, Notice
from pageseg.translation import gettext as _

_CONTROLS = ".MobBlock, .MoB-span, .MoB-tool, #loadscreen"


def read(record: Any, place: str) -> Iterator[Item]:
    upload = fields.mapping(record, _("The upload"))
    seg = {"type": upload.get("seg_type"), "gran": upload.get("gran"), "blocks": upload.get("blocks")}
    # An upload names nobody. A name from its content keeps two uploads two votes, and a repeated one a single vote.
    drawn = [block.to_json() for block in mob_json.read_seg(seg).blocks]
    content = json_bytes([drawn, *(fields.text(upload, key) for key in ("browser", "capture", "mob_html"))])
    seg["user"] = f"upload-{hashlib.sha256(content).hexdigest()[:8]}"
    picture = _picture(fields.text(upload, "capture"))
    screenshot = images.fitting(picture, fields.number(upload, "width"), fields.number(upload, "height"))
    html = _unmarked(fields.text(upload, "mob_html"))
    yield fields.page({**upload, "capture": ""}, [mob_json.read_seg(seg)], place, screenshot=screenshot, html=html)
    if picture and not screenshot:
        yield Notice(place, _("Its picture shows one window of the page, at an unknown position, and is left out."))


def _picture(address: str) -> bytes | None:
    if not address.startswith("data:image/"):
        return None
    try:
        data = base64.b64decode(address.partition(",")[2])
    except ValueError as error:
        raise InputError(_('"capture" is not a Base64 picture. Correct or remove it.')) from error
    return images.as_png(data, '"capture"')


def _unmarked(html: str) -> str | None:
    """The page as it was before the extension added its controls and disabled the links."""
    if not html:
        return None
    tree = parse_html(html)
    for control in reversed(tree.css(_CONTROLS)):
        control.decompose()
    for element in tree.css("[data-mobid], [data-mobdomtag], a[data-href]"):
        if element.tag == "a" and "data-href" in element.attrs:
            element.attrs["href"] = element.attrs["data-href"] or ""
            del element.attrs["data-href"]
        for mark in {"data-mobid", "data-mobdomtag"} & set(element.attributes):
            del element.attrs[mark]
    return tree.html
