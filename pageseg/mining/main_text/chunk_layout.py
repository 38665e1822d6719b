"""The layout that gives a page's chunks their boxes, where its file has one."""

from pageseg.files.file_page import FilePage
from pageseg.files.folder_walk import LAYOUT, NODES
from pageseg.formats import layout_json, webis_nodes
from pageseg.formats.folder import TEXTS, read_file
from pageseg.layout import Layout
from pageseg.limits import DEFAULT_LIMITS, Limits


def layout_of(page: FilePage, limits: Limits = DEFAULT_LIMITS) -> Layout | None:
    """That of a capture folder or a Webis folder. No other form holds one, not even MoB's own WARC."""
    if page.form != "folder" or page.folder is None:
        return None
    if (stored := read_file(page.folder / LAYOUT, limits)) is not None:
        return layout_json.read(stored, limits)
    if (nodes := read_file(page.folder / NODES, limits)) is not None:
        return webis_nodes.read(nodes, read_file(page.folder / TEXTS, limits), 1, 1, limits)
    return None
