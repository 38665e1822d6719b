"""A person's own segmentations, and the captures that they sent, in the download of their data."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from accounts.models import User
from accounts.personal_data import PersonalFile, json_lines, personal_files
from repository import files
from repository.captures import PARTS
from repository.models import Capture, Origin
from segmentations.models import Segmentation


@personal_files(instead_of=[Segmentation, Capture])
def own_work(user: User) -> Iterator[PersonalFile]:
    segmentations = user.segmentations.select_related("capture__page__collection").order_by("pk")
    yield "segmentations.jsonl", json_lines(map(_segmentation_json, segmentations.iterator()))
    captures = user.captures.select_related("page__collection").order_by("pk")
    yield "captures.jsonl", json_lines(map(_capture_json, captures.iterator()))
    # What the server fetched or an import loaded is not the person's own.
    for capture in captures.filter(origin__in=[Origin.EXTENSION, Origin.FILE], page__taken_down=False).iterator():
        for part in PARTS:
            if name := getattr(capture, part):
                yield f"captures/{capture.pk}/{part}{''.join(PurePosixPath(name).suffixes)}", _pieces(name)


def _segmentation_json(segmentation: Segmentation) -> dict[str, Any]:
    fields = ("id", "kind", "name", "version", "granularity", "revision", "is_current", "seconds", "created_at")
    return {
        **{field: getattr(segmentation, field) for field in fields},
        "capture": _capture_json(segmentation.capture),
        "blocks": segmentation.blocks,
    }


def _capture_json(capture: Capture) -> dict[str, Any]:
    page = capture.page
    return {
        **{field: getattr(capture, field) for field in ("id", "origin", "width", "height", "created_at")},
        **{"url": page.url, "title": page.title, "collection": page.collection.slug},
    }


def _pieces(name: str) -> Iterator[bytes]:
    with files.open_file(name) as file:
        yield from file.chunks()
