"""The addresses that an archived page or style sheet loads."""

from contextlib import suppress

from pageseg.addresses import absolute_address
from pageseg.dom.css import decode_sheet
from pageseg.dom.parser import parse_html
from pageseg.dom.resources import base_address, page_addresses, sheet_addresses
from pageseg.errors import InputError
from pageseg.files.archive import Resource
from pageseg.files.html_text import decode_html

# A replay runs scripts, and lazy loaders keep addresses in attributes of their own.
REPLAYED = (
    ("script, video, audio, source", "src"),
    ("link[rel*=preload i]", "href"),
    *((f"[{name}]", name) for name in ("data-src", "data-lazy-src", "data-original")),
)


def frames_of(page: Resource) -> list[str]:
    # Whoever reads a page that cannot be parsed is told why.
    with suppress(InputError):
        tree = parse_html(decode_html(page.body, page.content_type))
        base, frames = base_address(tree, page.url), tree.css("iframe, frame, object, embed")
        written = (frame.attributes.get("data" if frame.tag == "object" else "src") for frame in frames)
        return [absolute_address(base, address).partition("#")[0] for address in written if address]
    return []


def references_of(resource: Resource) -> list[str]:
    with suppress(InputError):
        if resource.media_type == "text/css":
            return sheet_addresses(decode_sheet(resource.body, resource.content_type), resource.url)
        return page_addresses(decode_html(resource.body, resource.content_type), resource.url, REPLAYED)
    return []
