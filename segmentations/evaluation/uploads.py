"""Uploaded results: reading them in any data set format, and finding each page's own."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import IO, Any

from django.conf import settings
from django.utils.text import slugify
from django.utils.translation import gettext as _

from pageseg import segmenters
from pageseg.addresses import normalise_url
from pageseg.errors import InputError
from pageseg.formats.reading import read_items
from pageseg.formats.records import Notice, PageRecord, SegmentationRecord, file_stem
from pageseg.geometry import Block
from pageseg.layout import Layout
from repository import files
from repository.captures import SIZE_TOLERANCE
from repository.models import Capture
from repository.pages import storable
from segmentations.evaluation.models import Run
from segmentations.evaluation.own_models import OwnModels
from segmentations.evaluation.sources import Results, result_source

UPLOAD = "upload"
MOST_NOTICES = 50


@dataclass(frozen=True)
class Upload:
    name: str
    """Its name in the file store. It holds a line of JSON for each page."""
    notices: list[str]


@contextmanager
def on_disk(chunks: Iterable[bytes]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="mob-results-") as temporary:
        path = Path(temporary) / "results"
        with path.open("wb") as file:
            file.writelines(chunks)
        yield path


def store_results(paths: Iterable[tuple[Path, str]], algorithm: str, segmentation: str = "") -> Upload:
    """Reads each path, which messages call by the name beside it. A bad record becomes a notice.

    Where a page has several segmentations, it takes the one named `segmentation`, or else `algorithm`.
    """
    notices: list[str] = []
    with tempfile.TemporaryFile() as lines:
        for path, name in paths:
            for item in read_items(path, settings.MOB_LIMITS, name):
                if isinstance(item, PageRecord):
                    item = _write(lines, item, algorithm, segmentation) or item
                if isinstance(item, Notice) and item.is_error and len(notices) < MOST_NOTICES:
                    notices.append(storable(str(item)))
        if not lines.tell():
            raise InputError(notices[0] if notices else _("The results hold no page. Give at least one."))
        return Upload(files.store_file(lines, ".jsonl"), notices)


def _write(lines: IO[bytes], page: PageRecord, algorithm: str, wanted: str) -> Notice | None:
    try:
        chosen = _chosen(page.segmentations, algorithm, wanted)
    except InputError as error:
        return Notice(page.place, str(error), is_error=True)
    names = {page.capture, page.id, PureWindowsPath(page.id).name if "://" not in page.id else ""}
    for address in (page.snapshot.url, page.id):
        with suppress(InputError):
            names.add(normalise_url(address))
    entry = {
        "names": sorted(names - {""}),
        "title": page.id or page.snapshot.url,
        "size": [page.snapshot.width, page.snapshot.height],
        "blocks": [
            {**block.to_json(), "label": slugify(block.label or "", allow_unicode=True) or None}
            for block in chosen.blocks
        ],
        "model": storable(chosen.version) if chosen.name == segmenters.OWN else "",
    }
    lines.write(json.dumps(entry).encode() + b"\n")
    return None


def _chosen(found: Sequence[SegmentationRecord], algorithm: str, wanted: str) -> SegmentationRecord:
    named = [each for each in found if each.name.casefold() == (wanted or algorithm).casefold()]
    if not named and (wanted or len(found) != 1):
        names = {"wanted": wanted or algorithm, "names": ", ".join(each.name for each in found[:20]) or "–"}
        raise InputError(_("It has no segmentation named “%(wanted)s”. Name one of: %(names)s.") % names)
    chosen, most = (named or found)[0], settings.MOB_LIMITS.blocks
    if len(chosen.blocks) > most:
        raise InputError(_("It has over %(most)s blocks. Give fewer.") % {"most": most})
    return chosen


@result_source(UPLOAD)
def _uploaded(run: Run) -> Results:
    entries = _Entries(run)
    return Results(entries.blocks_of, entries.trained_on, entries.notices)


class _Entries:
    """The upload's lines stay text until their page comes, which takes a tenth of the memory."""

    def __init__(self, run: Run) -> None:
        self._lines = files.read(run.upload).splitlines()
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for number, line in enumerate(self._lines):
            for name in json.loads(line)["names"]:
                self._by_name[name].append(number)
        self._folders = dict(run.release.pages.values_list("capture", "folder")) if run.release else {}
        self._models = OwnModels(run.collection)
        self._unused = set(range(len(self._lines)))
        self._notices: list[str] = list(run.arguments.get("notices", []))

    def blocks_of(self, capture: Capture, layout: Layout | None) -> Sequence[Block] | None:
        number = self._find(capture)
        if number is None:
            return None
        self._unused.discard(number)
        entry = json.loads(self._lines[number])
        if not _fits(entry, capture):
            sizes = {
                "page": entry["title"],
                "given": "{} × {}".format(*entry["size"]),
                "own": f"{capture.width} × {capture.height}",
            }
            self._notices.append(_("%(page)s: the result is for %(given)s px, and the capture is %(own)s px.") % sizes)
        return [Block.from_json(block) for block in entry["blocks"]]

    def trained_on(self, capture: Capture) -> bool:
        number = self._find(capture)
        model = "" if number is None else json.loads(self._lines[number]).get("model", "")
        return self._models.was_trained_on(model, capture)

    def notices(self) -> list[str]:
        if not self._unused:
            return self._notices
        titles = [json.loads(self._lines[number])["title"][:200] for number in sorted(self._unused)[:5]]
        message = _(
            "Results that were not used, because they repeat a page or match none of this run: %(count)s (%(pages)s)."
        )
        return [message % {"count": len(self._unused), "pages": ", ".join(titles)}, *self._notices]

    def _find(self, capture: Capture) -> int | None:
        """By the capture's own names, or else by its page's, where the size tells the versions apart."""
        for name in (str(capture.pk), self._folders.get(capture.pk)):
            if name in self._by_name:
                return self._by_name[name][0]
        page = capture.page
        names = (str(page.pk), page.url, page.source_id, file_stem(page.source_id or page.url))
        numbers = [number for name in names for number in self._by_name.get(name, ())]
        others = (
            {str(pk) for pk in page.captures.exclude(pk=capture.pk).values_list("pk", flat=True)} if numbers else ()
        )
        for number in numbers:
            entry = json.loads(self._lines[number])
            if not others or (_fits(entry, capture) and not set(entry["names"]).intersection(others)):
                return number
        return None


def _fits(entry: dict[str, Any], capture: Capture) -> bool:
    width, height = entry["size"]
    return max(abs(width - capture.width), abs(height - capture.height)) <= SIZE_TOLERANCE
