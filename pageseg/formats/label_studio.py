"""Label Studio's three JSON exports: the full one, the snapshot, and the short one (JSON-MIN)."""

import itertools
from collections.abc import Iterator
from html import escape
from typing import Any

from pageseg.errors import InputError
from pageseg.formats import fields, folder, images
from pageseg.formats import label_studio_regions as regions
from pageseg.formats.destination import Destination, write_json_list
from pageseg.formats.json_stream import JsonFile
from pageseg.formats.records import (
    ALGORITHM,
    MANUAL,
    DataSet,
    Item,
    Notice,
    PageRecord,
    SegmentationRecord,
    UniqueNames,
    attempt,
    file_stem,
)
from pageseg.formats.spool import Spool
from pageseg.limits import Limits
from pageseg.translation import gettext as _

FULL, SNAPSHOT, SHORT = "full", "snapshot", "short"
_PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
_Work = tuple[str, dict[str, Any], list[Any]]
"""Where it is, whose it is, and its regions."""


def write_data_set(data_set: DataSet, destination: Destination, form: str = FULL) -> None:
    names, users, work_ids = UniqueNames(), dict[str, int](), itertools.count(1)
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
        for task_id, page in enumerate(data_set.pages, 1):
            image = f"images/{names.take(file_stem(page.id or page.snapshot.url))}.png"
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


def read_items(file: JsonFile, name: str, limits: Limits) -> Iterator[Item]:
    reader = _Reader(file, limits)
    if _has_tasks(file):
        for number, task in enumerate(file.records(), 1):
            place = _("%(name)s, task %(number)s") % {"name": name, "number": number}
            yield from attempt(place, reader.read_task, task, place)
        return
    with Spool() as spool:
        for number, row in enumerate(file.records(), 1):
            spool.add(row.get("id", [number]) if isinstance(row, dict) else [number], (number, row))
        for rows in spool.groups():
            yield from attempt(
                name, reader.read_rows, rows, _("%(name)s, row %(number)s") % {"name": name, "number": rows[0][0]}
            )


def _has_tasks(file: JsonFile) -> bool:
    return "data" in file.keys and bool(file.keys & {"annotations", "predictions", "completions"})


def _shorten(work: dict[str, Any]) -> dict[str, Any]:
    if not work:
        return {"annotator": None, "annotation_id": None}
    drawn = regions.flatten(work["result"])
    return {"label": drawn, "annotator": work["completed_by"], "annotation_id": work["id"], "mob": work["mob"]}


class _Reader:
    def __init__(self, file: JsonFile, limits: Limits) -> None:
        self._document, self._limits = file.path, limits
        self._names = UniqueNames()
        self._people: dict[str, str] = {}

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
                        drawn = regions.flatten(fields.items(work, "result"))
                        works.append((where, self._identity(work, key == "predictions"), drawn))
        yield from self._read_page(fields.part(task, "data"), works, place)

    def read_rows(self, rows: list[tuple[int, Any]], place: str) -> Iterator[Item]:
        works: list[tuple[float, _Work]] = []
        for number, row in rows:
            where = _("row %(number)s") % {"number": number}
            with fields.within(where):
                row = fields.mapping(row)
                # The regions stand under the name of their control, which each project chooses.
                drawn = [region for value in row.values() if isinstance(value, list) for region in value]
                identity = self._identity({"completed_by": row.get("annotator"), "mob": row.get("mob")}, False)
                works.append((fields.number(row, "annotation_id", 0), (where, identity, drawn)))
        yield from self._read_page(rows[0][1], [work for _, work in sorted(works, key=lambda pair: pair[0])], place)

    def _identity(self, work: dict[str, Any], is_prediction: bool) -> dict[str, Any]:
        if work.get("mob"):
            return fields.part(work, "mob")
        if is_prediction:
            return {"kind": ALGORITHM, "author": fields.text(work, "model_version") or "prediction"}
        given = work.get("completed_by")
        person = given if isinstance(given, dict) else {"email" if "@" in str(given) else "id": given}
        user, email = fields.text(person, "id"), fields.text(person, "email")
        key = user or email
        if key not in self._people:
            # Contributors' names are public, and their mail addresses are not.
            self._people[key] = self._names.take(email.partition("@")[0] or f"annotator-{user}".rstrip("-"))
        return {"author": self._people[key]}

    def _read_page(self, data: dict[str, Any], works: list[_Work], place: str) -> Iterator[Item]:
        reference = _picture_reference(data)
        picture = images.find_screenshot(self._document, reference, self._limits)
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
            yield Notice(
                place, _("It has no regions and its picture is missing, so its size is unknown. It is left out.")
            )
            return
        segmentations = []
        for where, identity, listed in works:
            blocks = []
            for number, region in enumerate(listed, 1):
                if regions.is_drawn(region) and regions.is_block(region):
                    with fields.within(_("%(where)s, region %(number)s") % {"where": where, "number": number}):
                        blocks.append(regions.read(region, width, height))
                elif regions.is_drawn(region):
                    yield Notice(
                        f"{place}, {where}",
                        _("Region %(number)s is no rectangle or polygon, and is left out.") % {"number": number},
                    )
            if blocks:
                segmentations.append(fields.segmentation(identity, blocks, "annotator"))
        description = {"id": images.image_name(reference), **own, "width": width, "height": height}
        screenshot = images.fitting(picture, width, height)
        yield fields.page(description, segmentations, place, screenshot=screenshot)
        if picture and not screenshot:
            yield Notice(place, _("Its picture has another size than the file states, and is left out."))


def _picture_reference(data: dict[str, Any]) -> str:
    texts = {key: value for key, value in data.items() if isinstance(value, str) and value.strip()}
    named = (key for key, value in texts.items() if value.partition("?")[0].lower().endswith(_PICTURE_ENDINGS))
    key = "image" if "image" in texts else next(named, next(iter(texts), None))
    if key is None:
        raise InputError(_('It names no picture. Give its file or address as "image".'))
    reference = fields.text(texts, key)
    # A signed address has a new query in each export.
    return reference.partition("?")[0] if "://" in reference else reference
