"""Which segmentations of a Webis file the commands take as people's."""

from pathlib import Path

import click

from pageseg.formats.webis import WebisPage
from pageseg.formats.webis_pages import comparable_names


def voters_of(page: WebisPage, data: bytes, path: Path) -> list[str]:
    """MoB's own exports also hold best segmentations, algorithms and other granularities, which a note names."""
    names = comparable_names(data, path)
    if others := [name for name in page.segmentations if name not in names]:
        click.echo(f"Note: {path}: left out, as no person's or of another granularity: {', '.join(others)}.", err=True)
    return names
