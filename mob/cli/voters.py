"""Which segmentations of a Webis file the commands take as people's, and what they are fitted to."""

from pathlib import Path

from mob.cli.terminal import say
from pageseg.errors import InputError
from pageseg.formats.webis import WebisPage
from pageseg.formats.webis_pages import comparable_work
from pageseg.layout import Layout


def voters_of(page: WebisPage, data: bytes, path: Path) -> tuple[list[str], int]:
    """With their granularity. MoB's exports also hold algorithms' work and more, which a note names."""
    names, granularity = comparable_work(data, path)
    if others := [name for name in page.segmentations if name not in names]:
        say(f"Note: {path}: left out, as no person's or of another granularity: {', '.join(others)}.")
    return names, granularity


def nodes_to_fit(nodes: Layout | None, path: Path) -> Layout:
    if nodes is None:
        raise InputError(f"--fit needs the page's nodes. Put nodes.csv beside {path}.")
    return nodes
