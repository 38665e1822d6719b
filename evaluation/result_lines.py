"""Results in any data set format, as a line of JSON for each page."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from django.conf import settings
from django.utils.text import slugify
from django.utils.translation import gettext as _

from evaluation.own_models import model_named
from evaluation.uploads import MOST_NOTICES
from jobs.stored_text import storable
from pageseg.addresses import normalise_url
from pageseg.errors import InputError
from pageseg.formats.data_set_read import read_items
from pageseg.formats.records import Notice, PageRecord, SegmentationRecord
from pageseg.geometry import Block


@dataclass(frozen=True)
class Upload:
    lines: list[bytes]
    """JSON for each page. It stays text until its page comes, which takes a tenth of the memory."""
    notices: list[str]

    @property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(self.lines)).hexdigest()

    @property
    def has_confidences(self) -> bool:
        return any(b'"confidence":' in line for line in self.lines)


def read_results(
    paths: Iterable[tuple[Path, str]], algorithm: str, segmentation: str = "", min_confidence: float = 0
) -> Upload:
    """Reads each path, which messages call by the name beside it. A bad record becomes a notice.

    Where a page has several segmentations, it takes the one named `segmentation`, or else `algorithm`.
    """
    upload, errors = Upload([], []), 0
    for path, name in paths:
        for item in read_items(path, settings.MOB_LIMITS, name):
            if isinstance(item, PageRecord):
                item = _write(upload.lines, item, algorithm, segmentation, min_confidence) or item
            if isinstance(item, Notice) and item.is_error and (errors := errors + 1) <= MOST_NOTICES:
                upload.notices.append(storable(str(item)))
    if not upload.lines:
        if errors:
            raise InputError(_("No page of the results can be read. %(cause)s") % {"cause": upload.notices[0]})
        raise InputError(_("The results hold no page. Give at least one."))
    if errors > MOST_NOTICES:
        upload.notices.insert(0, _("The results gave %(count)s notices. Only the first are kept.") % {"count": errors})
    return upload


def _write(lines: list[bytes], page: PageRecord, algorithm: str, wanted: str, least: float) -> Notice | None:
    try:
        chosen = chosen_work(page.segmentations, algorithm, wanted)
        counted_blocks(chosen.blocks, least)
    except InputError as error:
        return Notice(page.place, str(error), is_error=True)
    entry = {
        "names": page_names(page.id, page.snapshot.url, page.capture),
        "title": page.id or page.snapshot.url,
        "size": [page.snapshot.width, page.snapshot.height],
        "blocks": [
            {**block.to_json(), "label": slugify(block.label or "", allow_unicode=True) or None}
            for block in chosen.blocks
        ],
        **maker_of(chosen),
        **({"nested_blocks": True} if page.nested_blocks else {}),
    }
    lines.append(json.dumps(entry).encode())
    return None


def page_names(name: str, url: str = "", capture: str = "") -> list[str]:
    names = {capture, name, PureWindowsPath(name).name if "://" not in name else ""}
    for address in (url, name):
        with suppress(InputError):
            names.add(normalise_url(address))
    return sorted(names - {""})


def maker_of(work: SegmentationRecord) -> dict[str, str]:
    return {"model": storable(model_named(work.name, work.version) or ""), "author": storable(work.name)[:100]}


def chosen_work(found: Sequence[SegmentationRecord], algorithm: str, wanted: str) -> SegmentationRecord:
    named = [each for each in found if each.name.casefold() == (wanted or algorithm).casefold()]
    if not named and (wanted or len(found) != 1):
        names = {"wanted": wanted or algorithm, "names": ", ".join(each.name for each in found[:20]) or "–"}
        raise InputError(_("It has no segmentation named “%(wanted)s”. Name one of: %(names)s.") % names)
    return (named or found)[0]


def counted_blocks(blocks: Sequence[Block], min_confidence: float) -> int:
    """How many every measure takes. The limit on blocks is for these."""
    count = sum(block.certainty >= min_confidence for block in blocks)
    if count <= (most := settings.MOB_LIMITS.blocks):
        return count
    if any(block.confidence is not None for block in blocks):
        raise InputError(_("It has over %(most)s blocks. Give a higher minimum confidence.") % {"most": most})
    raise InputError(_("It has over %(most)s blocks. Give fewer.") % {"most": most})
