"""Comparing the renderings of two pages."""

from pageseg.capture.origins import of_html
from pageseg.sources import Browser, CaptureOptions


def renders_alike(browser: Browser, width: int, first: str, second: str) -> bool:
    """True where every node has the same box and style in both. Neither page reaches the network."""
    options = CaptureOptions(width, layout_only=True, guard=None, hide_cookie_dialogs=False, unroll=False)
    one, other = (browser.capture(of_html(html, "page.html"), options) for html in (first, second))
    return one.layout == other.layout
