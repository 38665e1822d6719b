"""Writing COCO object detection JSON: an image for each capture or tile, and an annotation for each block."""

import io
import itertools
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import IO, Any

import shapely

from pageseg.assistance import joined
from pageseg.formats.categories import UNLABELLED_NAME, Categories
from pageseg.formats.destination import Destination, write_json_list
from pageseg.formats.image_ids import with_captures
from pageseg.formats.json_text import json_bytes
from pageseg.formats.page_images import PageImage, page_images, pictures_of
from pageseg.formats.records import DataSet, DescribedBlock, LabelRecord, PageRecord, SegmentationRecord
from pageseg.geometry import Block, plain_number
from pageseg.translation import gettext as _
from pageseg.translation import grouped


def write(page: PageRecord, segmentation: SegmentationRecord, labels: Sequence[LabelRecord] = ()) -> bytes:
    file = io.BytesIO()
    [(capture, alone)] = with_captures([replace(page, segmentations=(segmentation,))])
    _write(DataSet(page.snapshot.title, [alone], labels), [page_images(capture, alone, None)], file)
    return file.getvalue()


def write_data_set(
    data_set: DataSet, destination: Destination, tile_height: int | None, on_notice: Callable[[str], object]
) -> None:
    uncut = 0

    def pages() -> Iterator[list[PageImage]]:
        nonlocal uncut
        for capture, page in with_captures(data_set.pages):
            images = page_images(capture, page, tile_height)
            if destination.holds_files and (screenshot := page.snapshot.screenshot):
                pictures = pictures_of(images) if images[0].image.tile else [screenshot]
                uncut += not pictures
                for image, picture in zip(images, pictures, strict=False):
                    destination.add(f"images/{image.stem}.png", picture)
            yield images

    with destination.document("coco.json") as file:
        _write(data_set, pages(), file)
    if uncut:
        message = _(
            "Pages whose tiles have no pictures, because the screenshot is damaged or has another size than the page: "
            "%(count)s. Capture them again."
        )
        on_notice(message % {"count": grouped(uncut)})


def _write(data_set: DataSet, pages: Iterable[list[PageImage]], file: IO[bytes]) -> None:
    categories = Categories(data_set.labels)

    def list_images(annotations: IO[bytes]) -> Iterator[dict[str, Any]]:
        next_id = 1
        for images in pages:
            page = images[0].page
            described = [(work, list(page.described_blocks(work))) for work in page.segmentations]
            for image in images:
                for work, items in described:
                    for annotation in _annotations(image, items, categories, next_id):
                        annotations.write((b",\n" if next_id > 1 else b"\n") + json_bytes(annotation | work.identity()))
                        next_id += 1
                yield _image(image)

    info = {"description": data_set.name, "contributor": "MoB", "version": "1"}
    file.write(json_bytes({"info": info, "licenses": []})[:-1] + b',"images":')
    with tempfile.TemporaryFile() as annotations:
        write_json_list(file, list_images(annotations))
        file.write(b',"annotations":[')
        annotations.seek(0)
        shutil.copyfileobj(annotations, file)
    file.write(b'\n],"categories":')
    write_json_list(file, itertools.starmap(_category, categories.listed()))
    file.write(b"}\n")


def _image(image: PageImage) -> dict[str, Any]:
    page = image.page
    own = {"id": image.image.id, "page": page.id, "file_name": f"{image.stem}.png", "height": image.height}
    assisted_by = joined(*(work.assisted_by for work in page.segmentations))
    marks = {"split": page.split, "assisted_by": list(assisted_by)}
    return {**page.description(), **own, **image.tile_field(), **{key: mark for key, mark in marks.items() if mark}}


def _annotations(
    image: PageImage, items: list[DescribedBlock], categories: Categories, first_id: int
) -> Iterator[dict[str, Any]]:
    """A whole page keeps its blocks as they are, even beyond its edges, so that an import gets them back."""
    tile = image.image.tile
    pieces = list(image.pieces(items)) if tile else [(item.block, item) for item in items]
    ids = {item.index: number for number, (_box, item) in enumerate(pieces, first_id)}
    for box, item in pieces:
        shape = image.shape(item.block) if tile and item.block.polygons else box
        outlines = _outlines(shape) if shape.area or not tile else []
        yield {
            "id": ids[item.index],
            "image_id": image.image.id,
            "category_id": categories.id_of(box.label),
            **item.parent_field(ids.get),
            "bbox": [plain_number(value) for value in (box.x, box.y, box.width, box.height)],
            "area": plain_number(shape.to_shape().area if shape.polygons else shape.area),
            "iscrowd": 0,
            "segmentation": [[value for point in ring[:-1] for value in point] for ring in outlines],
            **({"polygons": shape.to_json()["polygons"]} if shape.polygons else {}),
            **({"block": item.index} if tile else {}),
            **item.details(),
        }


def _category(number: int, label: str | None) -> dict[str, Any]:
    category = {"id": number, "name": label or UNLABELLED_NAME, "supercategory": "block"}
    return category if label else {**category, "unlabelled": True}


def _outlines(block: Block) -> list[Any]:
    """COCO's polygons have no holes, so a shape with holes is cut into triangles."""
    if all(len(rings) == 1 and len(rings[0]) > 3 for rings in block.to_polygons()):
        return [rings[0] for rings in block.to_polygons()]
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(block.to_shape()))
    return [list(triangle.exterior.coords) for triangle in triangles]
