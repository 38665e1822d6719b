"""Completing a stored page from a rendering of its archive."""

import dataclasses

from pageseg.capture.browser import Browser
from pageseg.capture.options import CaptureOptions
from pageseg.capture.origins import Origin
from pageseg.files import warc
from pageseg.layout import Layout, Node
from pageseg.snapshot import Snapshot


def complete(stored: Snapshot, origin: Origin, browser: Browser, options: CaptureOptions) -> Snapshot:
    """Renders the page as its screenshot and boxes saw it, and takes from that what `stored` lacks."""
    view = stored.layout.view if stored.layout else options.view
    as_stored = dataclasses.replace(
        options,
        width=stored.width,
        device=view.device,
        dark=view.dark,
        layout_only=options.layout_only or stored.screenshot is not None,
        hide_cookie_dialogs=False,
        hide=(),
        unroll=False,
    )
    rendered = browser.capture(origin, as_stored)
    if origin.archive and not (options.layout_only or stored.warc or rendered.warc):
        archived = warc.write(dataclasses.replace(origin.archive, rendered=rendered.html))
        rendered = dataclasses.replace(rendered, warc=archived)
    return fill(stored, rendered)


def fill(stored: Snapshot, rendered: Snapshot) -> Snapshot:
    """The stored size, screenshot and boxes stay. What is missing comes from the rendering."""
    url, title = stored.url or rendered.url, stored.title or rendered.title
    layout = stored.layout or rendered.layout
    if stored.layout and rendered.layout:
        layout = with_details(stored.layout, rendered.layout)
    return Snapshot(
        stored.width,
        stored.height,
        url,
        title,
        stored.screenshot or rendered.screenshot,
        layout and dataclasses.replace(layout, width=stored.width, height=stored.height, url=url, title=title),
        stored.html or rendered.html,
        stored.warc or rendered.warc,
        stored.notes,
    )


def with_details(boxes: Layout, rendered: Layout) -> Layout:
    """The same nodes, each with the text, attributes and style of the rendered node at its path."""
    twins = {node.xpath: node for node in rendered.nodes}

    def detailed(node: Node) -> Node:
        twin = twins.get(node.xpath.replace("/HTML[1]/", "/HTML/"))
        if twin is None:
            return node
        return dataclasses.replace(
            node,
            text=node.text or twin.text,
            characters=node.characters or twin.characters,
            attributes=node.attributes or twin.attributes,
            style=node.style or twin.style,
        )

    return dataclasses.replace(boxes, nodes=tuple(map(detailed, boxes.nodes)))
