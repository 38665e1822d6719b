"""A frozen page, as it is captured, stored and exchanged."""

from dataclasses import dataclass, field

from pageseg.display import markup
from pageseg.display.page_picture import PagePicture
from pageseg.layout import Layout

_MOST_NOTES = 10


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

    def __repr__(self) -> str:
        name = markup.shortened(self.url or self.title, 80)
        return f"<Snapshot{f' of {name}' if name else ''}, {self._facts()}>"

    def _repr_html_(self) -> str:
        has_picture = self.screenshot or self.layout
        picture = PagePicture.of(self.width, self.height, self.screenshot, self.layout).html() if has_picture else ""
        return markup.whole(self.heading_html(), picture)

    def heading_html(self) -> str:
        """What a notebook shows above its picture."""
        title = f"<b>{markup.text(self.title, 150)}</b>" if self.title else ""
        notes = (markup.paragraph(f"<i>{markup.text(note)}</i>") for note in self.notes[:_MOST_NOTES])
        return markup.paragraph(title, markup.text(self.url, 150), self._facts()) + "".join(notes)

    def _facts(self) -> str:
        parts = {"screenshot": self.screenshot, "layout": self.layout, "HTML": self.html, "WARC": self.warc}
        present = ", ".join(name for name, part in parts.items() if part)
        return f"{self.width:,} × {self.height:,} px, {f'with {present}' if present else 'with no content'}"
