"""A person's own segmentations, and the captures that they sent, in the download of their data."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from uuid import UUID

from accounts.models import User
from accounts.personal_data import PersonalFile, json_lines
from repository import files
from repository.captures import PARTS
from repository.models import Capture, Origin
from repository.visibility import visible_captures
from segmentations.models import Segmentation


def own_work(user: User) -> Iterator[PersonalFile]:
    segmentations = user.segmentations.select_related("capture__page__collection").order_by("pk")
    on_unseen = user.segmentations.exclude(capture__in=visible_captures(user)).exclude(capture__supplier=user)
    unseen = set(on_unseen.values_list("capture", flat=True))
    yield "segmentations.jsonl", json_lines(_segmentation_json(each, unseen) for each in segmentations.iterator())
    captures = user.captures.select_related("page__collection").order_by("pk")
    yield "captures.jsonl", json_lines(map(_capture_json, captures.iterator()))
    # What the server fetched or an import loaded is not the person's own.
    for capture in captures.filter(origin__in=[Origin.EXTENSION, Origin.FILE], page__taken_down=False).iterator():
        for part in PARTS:
            if name := getattr(capture, part):
                yield f"captures/{capture.pk}/{part}{''.join(PurePosixPath(name).suffixes)}", _pieces(name)


def _segmentation_json(segmentation: Segmentation, unseen: set[UUID]) -> dict[str, Any]:
    """Their blocks are always theirs. Somebody else's page is named only while they may see it."""
    capture = segmentation.capture
    fields = (
        *("id", "kind", "name", "version", "granularity", "revision"),
        *("is_current", "is_set_aside", "replaced_by", "assisted_by", "seconds", "created_at"),
    )
    return {
        **{field: getattr(segmentation, field) for field in fields},
        "capture": {"id": capture.pk} if capture.pk in unseen else _capture_json(capture),
        "blocks": segmentation.blocks,
    }


def _capture_json(capture: Capture) -> dict[str, Any]:
    page = capture.page
    return {
        **{field: getattr(capture, field) for field in ("id", "origin", "width", "height", "created_at")},
        **{"url": page.url, "title": page.title, "collection": page.collection.slug},
    }


def _pieces(name: str) -> Iterator[bytes]:
    # It may have been erased since its row was read.
    with suppress(files.FileGone), files.open_file(name) as file:
        yield from file.chunks()
