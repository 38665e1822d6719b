"""Finding the page, or the tile of one, that each picture of a detector's results shows."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PureWindowsPath
from uuid import UUID

from django.utils.translation import gettext as _

from evaluation.models import Release, Split
from evaluation.result_lines import page_names
from evaluation.targets import released_pages
from evaluation.uploads import Matches, has_lost_pages
from pageseg.errors import InputError
from pageseg.formats.detections import Detections, Picture
from pageseg.formats.image_ids import Image, find_images
from pageseg.formats.picture_names import page_name
from pageseg.formats.tiles import Tile
from repository.models import Capture, Collection
from segmentations.truth_captures import segmented_captures

_MOST_NAMED = 5
_LONGEST_POSITION = 7


@dataclass(frozen=True)
class Scope:
    """The pages that a run is scored on."""

    collection: Collection
    release: Release | None
    split: str
    granularity: int | None


@dataclass(frozen=True)
class ShownPage:
    capture: UUID
    title: str
    width: int
    height: int
    pictures: dict[Tile | None, int | str]
    """The keys of those that have results. None stands for the whole page."""


def shown_pages(found: Detections, scope: Scope) -> tuple[list[ShownPage], list[str]]:
    """In the order of their captures, with notices about the rest. Results for none of the pages are refused."""
    captures = Capture.objects.filter(page__collection=scope.collection)
    splits: dict[UUID, str] = {}
    if scope.release:
        # With those that are moved, which may come back.
        captures |= Capture.objects.filter(pk__in=scope.release.pages.values("capture"))
        splits = dict(scope.release.pages.values_list("capture", "split"))
    rows = {str(row[0]): row for row in captures.values_list("pk", "page__url", "page__source_id", "width", "height")}
    ids = (key for key in found.pictures if isinstance(key, int))
    images = list(find_images(ids, {capture: row[-1] for capture, row in rows.items()}).items())
    shown = [*images, *_by_name(found, {key for key, _image in images}, scope)]
    by_capture = defaultdict(list)
    for key, image in shown:
        by_capture[image.capture].append((key, image))
    pages, outside = [], []
    for capture in sorted(by_capture.keys() & rows.keys()):
        pk, url, source_id, width, height = rows[capture]
        given = [(key, image) for key, image in by_capture[capture] if found.pictures[key].source]
        if scope.release and (pk not in splits or scope.split not in ("", splits[pk])):
            outside += [splits.get(pk)] if given else []
        else:
            pages.append(ShownPage(pk, url or source_id, width, height, _one_cut(given, url or source_id)))
    known = {key for key, _image in shown}
    unknown = [picture for key, picture in found.pictures.items() if picture.source and key not in known]
    notices = [*_about_outside(outside, scope), *_about_unknown(unknown, scope)]
    if not any(page.pictures for page in pages):
        raise InputError(" ".join([_("None of the results is for a page of this run."), *notices]))
    return pages, [*notices, *_about_missing({page.capture for page in pages}, splits, scope)]


def _by_name(found: Detections, known: set[int], scope: Scope) -> list[tuple[int | str, Image]]:
    """Pictures from elsewhere than this site's exports are named as the pages of any other results are."""
    entries = {
        key: {"names": names, "size": picture.listing.get("size", [0, 0])}
        for key, picture in found.pictures.items()
        if key not in known and picture.source and (names := _names(key, picture))
    }
    if not entries:
        return []
    matches = Matches([json.dumps(entry).encode() for entry in entries.values()], scope.collection, scope.release)
    keys = list(entries)
    return [(keys[number], Image(str(capture))) for capture, number in matches.numbers.items()]


def _names(key: int | str, picture: Picture) -> list[str]:
    listing = picture.listing
    if not listing:
        name = PureWindowsPath(picture.title).stem if picture.is_yolo else picture.title
        return [] if isinstance(key, int) or _is_position(picture) else page_names(name)
    if isinstance(key, int) and listing["capture"] and key != Image(listing["capture"]).id:
        return []
    if listing["page"] or listing["capture"]:
        return page_names(listing["page"], listing["url"], listing["capture"])
    return page_names(page_name(listing["file_name"]))


def _is_position(picture: Picture) -> bool:
    return picture.title.isdecimal() and len(picture.title) <= _LONGEST_POSITION


def _one_cut(given: list[tuple[int | str, Image]], title: str) -> dict[Tile | None, int | str]:
    pictures = {image.tile: key for key, image in given}
    if len(pictures) < len(given) or len({tile and tile.full_height for tile in pictures}) > 1:
        message = _(
            "%(page)s has results from two exports, such as one with tiles and one without. "
            "Score each as a run of its own."
        )
        raise InputError(message % {"page": title})
    return pictures


def _about_outside(splits: list[str | None], scope: Scope) -> list[str]:
    notices = []
    if count := sum(split is not None for split in splits):
        message = _(
            "Pages with results that are not scored, because they are not in the split “%(split)s”: %(count)s. "
            "Predict on that split's pictures, in an export of this release."
        )
        notices.append(message % {"split": scope.split, "count": count})
    if count := splits.count(None):
        message = _(
            "Pages with results that are not scored, because they are not in the release: %(count)s. "
            "Predict on an export of this release."
        )
        notices.append(message % {"count": count})
    return notices


def _about_unknown(pictures: list[Picture], scope: Scope) -> list[str]:
    if not pictures:
        return []
    if all(map(_is_position, pictures)):
        remedy = _(
            "These ids look like positions, as in the exports of MoB 0.1.0. Export again and use its ids, "
            "or give a whole COCO file with the old export's images and categories."
        )
    else:
        remedy = _("Keep the file names and the ids, all 16 digits, of this collection's export.")
    titles = "" if has_lost_pages(scope.release) else ", ".join(each.title[:100] for each in pictures[:_MOST_NAMED])
    message = _("Pictures whose results are not used, because they match no page: %(count)s (%(pages)s).")
    return [f"{message % {'count': len(pictures), 'pages': titles or '–'}} {remedy}"]


def _about_missing(shown: set[UUID], splits: dict[UUID, str], scope: Scope) -> list[str]:
    if scope.release:
        wanted = set(released_pages(scope.release, scope.split).values_list("capture", flat=True))
    else:
        wanted = set(segmented_captures(scope.collection, scope.granularity).values_list("pk", flat=True))
    if not (missing := wanted - shown):
        return []
    notices = []
    captures = Capture.objects.filter(page__collection=scope.collection)
    pictureless = set(captures.filter(screenshot="").values_list("pk", flat=True))
    # An export for training leaves them out. Results for other such pages were not made from pictures.
    if unseen := missing & pictureless if shown.isdisjoint(pictureless) else set():
        message = _(
            "Pages that count as 0, and have no screenshot for a detector to see: %(count)s. "
            "Import their pictures or move the pages, and then export again."
        )
        notices.append(message % {"count": len(unseen)})
    if missing := missing - unseen:
        message = _(
            "Pages that the results do not name, and that count as 0: %(count)s. "
            "The detector found nothing there, or did not see them."
        )
        notices.append(" ".join(filter(None, [message % {"count": len(missing)}, _split_remedy(shown, splits, scope)])))
    return notices


def _split_remedy(shown: set[UUID], splits: dict[UUID, str], scope: Scope) -> str:
    if not scope.release:
        return _("To score only an export's test pages, make a release with the same split, and choose “test”.")
    if not scope.split and {splits[each] for each in shown} == {Split.TEST}:
        return _("To score only the test pages, choose the exported release and its split “test”.")
    return ""
