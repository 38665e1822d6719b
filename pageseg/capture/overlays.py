"""Taking the editor out of a page that was saved while it was open."""

import dataclasses

from pageseg.dom.parser import parse_html
from pageseg.files.archive import UTF8_HTML, Archive, Resource
from pageseg.files.html_text import decode_html

_ATTRIBUTE = "data-mob-overlay"


def html_without_overlay(html: str) -> str:
    if _ATTRIBUTE not in html:
        return html
    tree = parse_html(html, keep_splints=True)
    overlays = tree.css(f"[{_ATTRIBUTE}]")
    for overlay in reversed(overlays):
        overlay.decompose()
    return (tree.html or "") if overlays else html


def archive_without_overlay(archive: Archive) -> Archive:
    return dataclasses.replace(archive, resources=tuple(map(_without_overlay, archive.resources)))


def _without_overlay(resource: Resource) -> Resource:
    if not resource.is_page or _ATTRIBUTE.encode() not in resource.body:
        return resource
    html = html_without_overlay(decode_html(resource.body, resource.content_type))
    return dataclasses.replace(resource, body=html.encode(errors="replace"), content_type=UTF8_HTML)
