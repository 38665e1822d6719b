"""Label Studio's three JSON exports: the full one, the snapshot, and the short one (JSON-MIN)."""

import itertools
import sys
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from typing import Any

from pageseg.errors import InputError
from pageseg.formats import fields, folder
from pageseg.formats import label_studio_regions as regions
from pageseg.formats.annotators import AnnotatorNames
from pageseg.formats.destination import Destination, write_json_list
from pageseg.formats.json_stream import JsonFile
from pageseg.formats.picture_finder import PictureFinder, size_unknown
from pageseg.formats.picture_names import PICTURE_ENDINGS, page_name
from pageseg.formats.records import (
    ALGORITHM,
    MANUAL,
    DataSet,
    Item,
    Notice,
    PageRecord,
    SegmentationRecord,
    attempt,
    named_pages,
)
from pageseg.formats.spool import Spool
from pageseg.formats.stated_parents import in_whole_pixels, names_a_parent, with_parents
from pageseg.translation import gettext as _

FULL, SNAPSHOT, SHORT = "full", "snapshot", "short"
_Work = tuple[str, SegmentationRecord, list[Any]]
"""Where it is, whose it is, and its regions."""


def write_data_set(data_set: DataSet, destination: Destination, form: str = FULL) -> None:
    users, work_ids = dict[str, int](), itertools.count(1)
    labels = dict.fromkeys(label.name for label in data_set.labels)

    def write_work(page: PageRecord, segmentation: SegmentationRecord) -> dict[str, Any]:
        result = [regions.write(item, page.snapshot) for item in page.described_blocks(segmentation)]
        labels.update((block.label, None) for block in segmentation.blocks if block.label)
        work = {"id": next(work_ids), "result": result, "mob": segmentation.identity()}
        user = users.setdefault(segmentation.name, len(users) + 1)
        person = {"id": user, "email": "", "first_name": segmentation.name, "last_name": ""}
        if segmentation.kind == ALGORITHM and form != SHORT:
            return {**work, "model_version": segmentation.name}
        author = person if form == SNAPSHOT else user
        return {**work, "completed_by": author, "was_cancelled": False, "ground_truth": segmentation.kind != MANUAL}

    def write_records() -> Iterator[dict[str, Any]]:
        for task_id, (name, page) in enumerate(named_pages(data_set.pages), 1):
            image = f"images/{name}.png"
            if page.snapshot.screenshot:
                destination.add(image, page.snapshot.screenshot)
            data = {"image": image, "mob_page": page.description()}
            works = [write_work(page, segmentation) for segmentation in page.segmentations]
            if form == SHORT:
                yield from ({**data, "id": task_id, **_shorten(work)} for work in works or [{}])
            else:
                annotations = [work for work in works if "completed_by" in work]
                predictions = [work for work in works if "completed_by" not in work]
                yield {"id": task_id, "data": data, "annotations": annotations, "predictions": predictions}

    with destination.document("label-studio.json") as file:
        write_json_list(file, write_records())
    choices = "".join(f'    <Label value="{escape(label)}"/>\n' for label in labels)
    controls = f'  <RectangleLabels name="label" toName="image">\n{choices}  </RectangleLabels>\n'
    destination.add("label-config.xml", f'<View>\n  <Image name="image" value="$image"/>\n{controls}</View>\n'.encode())


def recognises(file: JsonFile) -> bool:
    return _has_tasks(file) or (file.is_list and bool(file.keys & {"annotator", "annotation_id"}))


def read_items(file: JsonFile, name: str, pictures: PictureFinder) -> Iterator[Item]:
    reader = _Reader(pictures)
    if _has_tasks(file):
        for number, task in enumerate(file.records(), 1):
            place = _("%(name)s, task %(number)s") % {"name": name, "number": number}
            yield from attempt(place, reader.read_task, task, place)
    else:
        with Spool() as spool:
            for number, row in enumerate(file.records(), 1):
                spool.add(row.get("id", [number]) if isinstance(row, dict) else [number], (number, row))
            for rows in spool.groups():
                place = _("%(name)s, row %(number)s") % {"name": name, "number": rows[0][0]}
                yield from attempt(name, reader.read_rows, rows, place)
    yield from pictures.notices()


def _has_tasks(file: JsonFile) -> bool:
    return "data" in file.keys and bool(file.keys & {"annotations", "predictions", "completions"})


def _shorten(work: dict[str, Any]) -> dict[str, Any]:
    if not work:
        return {"annotator": None, "annotation_id": None}
    drawn = regions.flatten(work["result"])
    return {"label": drawn, "annotator": work["completed_by"], "annotation_id": work["id"], "mob": work["mob"]}


class _Reader:
    def __init__(self, pictures: PictureFinder) -> None:
        self._pictures = pictures
        self._people = AnnotatorNames()

    def read_task(self, task: Any, place: str) -> Iterator[Item]:
        task = fields.mapping(task, _("The task"))
        works: list[_Work] = []
        for key in ("annotations", "completions", "predictions"):
            for number, work in enumerate(fields.items(task, key), 1):
                where = f"{key[:-1]} {number}"
                if key == "predictions" and isinstance(work, int | float | str):
                    yield Notice(place, _("A prediction is given by its id alone. A snapshot export has its regions."))
                    continue
                with fields.within(where):
                    work = fields.mapping(work)
                    if not work.get("was_cancelled"):
                        drawn = regions.flatten(fields.items(work, "result"), with_ids=True)
                        works.append((where, self._author(work, key == "predictions"), drawn))
        yield from self._read_page(fields.part(task, "data"), works, place)

    def read_rows(self, rows: list[tuple[int, Any]], place: str) -> Iterator[Item]:
        works: list[_Work] = []
        for number, row in rows:
            where = _("row %(number)s") % {"number": number}
            with fields.within(where):
                row = fields.mapping(row)
                # The regions stand under the name of their control, which each project chooses.
                drawn = regions.join_controls(value for value in row.values() if isinstance(value, list))
                work = {"id": row.get("annotation_id"), "completed_by": row.get("annotator"), "mob": row.get("mob")}
                works.append((where, self._author(work, False), drawn))
        yield from self._read_page(rows[0][1], works, place)

    def _author(self, work: dict[str, Any], is_prediction: bool) -> SegmentationRecord:
        if work.get("mob"):
            return fields.segmentation(fields.part(work, "mob"), [], "annotator")
        if is_prediction:
            return fields.segmentation({}, [], fields.text(work, "model_version") or "prediction", ALGORITHM)
        return self._people.work_of(work.get("completed_by"), fields.text(work, "id"))

    def _read_page(self, data: dict[str, Any], works: list[_Work], place: str) -> Iterator[Item]:
        reference, first_reference = _picture_references(data)
        picture = self._pictures.find(reference)
        own = fields.part(data, "mob_page")
        drawn = [region for _, _, listed in works for region in listed if regions.is_drawn(region)]
        if sized := next((region for region in drawn if "original_width" in region), None):
            width, height = fields.number(sized, "original_width"), fields.number(sized, "original_height")
        elif own:
            width, height = fields.number(own, "width"), fields.number(own, "height")
        elif picture:
            width, height = folder.png_size(picture, reference)
        elif drawn:
            raise InputError(_('Its regions have no "original_width". Add it, or put the picture beside this file.'))
        else:
            yield size_unknown(place)
            return
        segmentations, is_nested = [], fields.flag(own, "nested_blocks")
        for where, author, listed in sorted(works, key=_oldest_first):
            blocks = []
            for number, region in enumerate(listed, 1):
                if regions.is_drawn(region) and regions.is_block(region):
                    with fields.within(_("%(where)s, region %(number)s") % {"where": where, "number": number}):
                        blocks.append((*regions.id_and_parent(region), *regions.read(region, width, height)))
                elif regions.is_drawn(region):
                    message = _("Region %(number)s is no rectangle or polygon, and is left out.")
                    yield Notice(f"{place}, {where}", message % {"number": number})
            if blocks:
                ids, parents, exact, rounded = zip(*blocks, strict=True)
                work = with_parents(replace(author, blocks=exact), parents, ids)
                segmentations.append(in_whole_pixels(work, rounded, is_nested))
        description = {"id": page_name(reference), **own, "width": width, "height": height}
        if not own:
            description["nested_blocks"] = any(map(names_a_parent, segmentations))
        yield from self._pictures.page(description, segmentations, place, picture, None if own else first_reference)


def _oldest_first(work: _Work) -> tuple[int, str]:
    """Ids count up. The short form lists the newest first, and MoB's own exports keep their order."""
    annotator = work[1].annotator
    return (len(annotator.annotation), annotator.annotation) if annotator else (sys.maxsize, "")


def _picture_references(data: dict[str, Any]) -> tuple[str, str]:
    """The picture, under a key that each project chooses, and the text that MoB 0.1.0 took for it."""
    texts = {key: fields.text(data, key) for key, value in data.items() if isinstance(value, str) and value.strip()}
    if not texts:
        raise InputError(_('It names no picture. Give its file or address as "image".'))
    given = list(texts.values())
    files = [text for text in given if text.partition("?")[0].lower().endswith(PICTURE_ENDINGS)]
    if plain := texts.get("image") or next(iter(files), None):
        return plain, plain
    queried = [text for text in given if page_name(text).lower().endswith(PICTURE_ENDINGS)]
    addresses = [text for text in given if "://" in text]
    return (queried or addresses or given)[0], given[0]
