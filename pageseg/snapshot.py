"""A frozen page, as it is captured, stored and exchanged."""

from dataclasses import dataclass, field

from pageseg.layout import Layout


@dataclass(frozen=True)
class Snapshot:
    """Every part but the size may be missing."""

    width: int
    height: int
    url: str = ""
    title: str = ""
    screenshot: bytes | None = field(default=None, repr=False)
    """A PNG with one pixel for each CSS pixel."""
    layout: Layout | None = None
    html: str | None = field(default=None, repr=False)
    """The DOM after scripts ran."""
    warc: bytes | None = field(default=None, repr=False)
    """A gzipped WARC."""
    notes: tuple[str, ...] = ()
    """What the capture lacks, such as where an endless page was cut."""
