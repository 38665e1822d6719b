"""The formats in which one segmentation is exported."""

import importlib
from collections.abc import Sequence
from dataclasses import dataclass

from pageseg.errors import InputError
from pageseg.formats.palette import Colours
from pageseg.formats.records import LabelRecord, PageRecord, SegmentationRecord
from pageseg.translation import gettext as _


@dataclass(frozen=True)
class ExportFormat:
    title: str
    module: str
    suffix: str
    media_type: str
    parts: tuple[str, ...] = ("layout",)
    """The parts of the snapshot that it uses, so that callers load no others."""
    is_coloured: bool = False
    is_numbered: bool = False
    """Whether it gives labels by their numbers."""

    def write(
        self,
        page: PageRecord,
        segmentation: SegmentationRecord,
        colours: Colours | None = None,
        labels: Sequence[LabelRecord] = (),
    ) -> bytes:
        module = importlib.import_module(f"pageseg.formats.{self.module}")
        if self.is_numbered:
            return module.write(page, segmentation, labels)
        return module.write(page, segmentation, colours) if self.is_coloured else module.write(page, segmentation)


FORMATS = {
    "json": ExportFormat("JSON", "mob_json", ".json", "application/json"),
    "vprima": ExportFormat("V-PRIMA XML", "vprima", ".xml", "application/xml"),
    "html": ExportFormat(
        "MoB HTML", "mob_html", ".html", "text/html; charset=utf-8", ("layout", "html", "warc", "screenshot"), True
    ),
    "webis": ExportFormat("Webis", "webis_pages", ".webis.json", "application/json"),
    "coco": ExportFormat("COCO", "coco_write", ".coco.json", "application/json", is_numbered=True),
    "csv": ExportFormat("CSV", "block_table", ".csv", "text/csv; charset=utf-8"),
    "svg": ExportFormat("SVG", "svg", ".svg", "image/svg+xml", ("layout", "screenshot"), True),
    "png": ExportFormat("PNG", "png_preview", ".png", "image/png", ("layout", "screenshot"), True),
}


def export(page: PageRecord, segmentation: SegmentationRecord, format: str, colours: Colours | None = None) -> bytes:
    """The content of a file. `colours` gives labels their #rrggbb in the formats that draw them."""
    if (chosen := FORMATS.get(format.strip().lower())) is None:
        raise InputError(
            _('"%(name).40s" is not an export format. Choose one of: %(choices)s.')
            % {"name": format, "choices": ", ".join(FORMATS)}
        )
    return chosen.write(page, segmentation, colours)
