"""Telling a detector's results from those in a data set format, and reading either for a run."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from evaluation.detected_pages import DetectedPages
from evaluation.detected_pictures import Scope
from evaluation.models import Run
from evaluation.result_lines import read_results
from evaluation.uploads import Matches, has_lost_pages
from pageseg.errors import InputError
from pageseg.formats.detections import Detections
from pageseg.formats.detections_read import is_by_product, read_detections
from pageseg.formats.spool import Spool


@dataclass(frozen=True)
class ReadUpload:
    arguments: dict[str, Any]
    keep: Callable[[Run], None]


@contextmanager
def read_upload(
    paths: Sequence[tuple[Path, str]], scope: Scope, algorithm: str, segmentation: str, min_confidence: float
) -> Iterator[ReadUpload]:
    with ExitStack() as stack:
        found = Detections(stack.enter_context(Spool()))
        others = [(path, name) for path, name in dict.fromkeys(paths) if not read_detections(path, name, found)]
        if len(others) == len(set(paths)):
            yield _of_pages(paths, scope, algorithm, segmentation, min_confidence)
            return
        if strays := [name for path, name in others if not is_by_product(path, name)]:
            message = _("%(name)s holds no results of a detector, as the other files do. Check it, or leave it out.")
            raise InputError(message % {"name": strays[0]})
        pages = DetectedPages(found, scope, stack.enter_context(Spool()), (algorithm, segmentation), min_confidence)
        yield ReadUpload(pages.arguments, pages.keep)


def _of_pages(
    paths: Sequence[tuple[Path, str]], scope: Scope, algorithm: str, segmentation: str, min_confidence: float
) -> ReadUpload:
    upload = read_results(paths, algorithm, segmentation, min_confidence)
    matches = Matches(upload.lines, scope.collection, scope.release)
    unmatched = [] if has_lost_pages(scope.release) else matches.unmatched_titles()
    arguments: dict[str, Any] = {"given": len(upload.lines), "digest": upload.digest}
    arguments |= {name: texts for name, texts in (("notices", upload.notices), ("unmatched", unmatched)) if texts}
    arguments |= {"min_confidence": min_confidence} if upload.has_confidences else {}
    return ReadUpload(arguments, matches.keep)
