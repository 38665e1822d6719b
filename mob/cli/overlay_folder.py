"""The folder of pictures that `mob segment --overlay` fills."""

import tempfile
from pathlib import Path

from mob.cli.page_batch import tell
from mob.cli.page_name import page_name
from pageseg.errors import InputError
from pageseg.files.page_read import FilePage
from pageseg.formats import png_preview
from pageseg.formats.records import PageRecord, SegmentationRecord, file_stem
from pageseg.sources import CaptureOptions


class OverlayFolder:
    def __init__(self, path: Path, options: CaptureOptions, settings: list[str]) -> None:
        """`settings` end each name, so that runs which differ can be compared in one folder."""
        self._path, self._options = path, options
        self._ending = file_stem("-".join([f"{options.width}px"] * (options.width is not None) + settings))
        try:
            path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
        except OSError as error:
            cause = error.strerror or error
            raise InputError(f"Nothing can be written in {path} ({cause}). Give --overlay another folder.") from error

    def draw(self, page: FilePage, is_alone: bool, record: PageRecord, result: SegmentationRecord) -> Path:
        if record.snapshot.screenshot is None:
            tell(page.name, ["It has no screenshot, so its blocks are drawn on white."])
        path = self._path / f"{page_name(page, is_alone, self._options)}-{self._ending}.png"
        path.write_bytes(png_preview.write(record, result))
        return path
