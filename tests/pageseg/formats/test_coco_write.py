import json
from dataclasses import replace

import pytest
from pycocotools.coco import COCO

from pageseg.errors import InputError
from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.exports import export
from pageseg.formats.folder import png_size
from pageseg.formats.records import DataSet, LabelRecord
from pageseg.geometry import Block
from tests.support.training_pages import training_page


def written(path, pages, labels=(), **options):
    write_data_set(DataSet("news", pages, labels), "coco", path, **options)
    return COCO(path / "coco.json")


def ids_of(coco, name):
    [image] = [image for image in coco["images"] if image["page"] == name]
    return (
        image["id"],
        image["file_name"],
        [a["category_id"] for a in coco["annotations"] if a["image_id"] == image["id"]],
    )


def test_ids_depend_neither_on_the_other_pages_nor_on_the_other_labels(tmp_path):
    page = training_page("mine", blocks=[Block(0, 0, 9, 9, "footer"), Block(0, 9, 9, 9)])
    among = written(tmp_path / "all", [training_page("other"), page], [LabelRecord("teaser"), LabelRecord("nav")])
    alone = json.loads(export(page, page.segmentations[0], "coco"))
    assert ids_of(among.dataset, "mine") == ids_of(alone, "mine")
    assert ids_of(alone, "mine")[2] == [6, 13]


def test_tiles_have_their_pictures_pieces_parents_and_marks(tmp_path):
    blocks = [Block(0, 100, 200, 400, "section"), Block(0, 400, 200, 50, "item")]
    page = training_page("tall", 500, blocks, "test", assisted_by=("vips",))
    coco = written(tmp_path / "out", [page], tile_height=320)
    upper, lower = coco.dataset["images"]
    assert [(each["height"], each["tile"]["top"], each["split"]) for each in (upper, lower)] == [
        (320, 0, "test"),
        (220, 280, "test"),
    ]
    assert png_size((tmp_path / "out/images" / lower["file_name"]).read_bytes(), "") == (200, 220)
    [first], [section, item] = coco.imgToAnns[upper["id"]], coco.imgToAnns[lower["id"]]
    assert [(each["bbox"], each["text"], each["parent"]) for each in (first, section, item)] == [
        ([0, 100, 200, 220], "y100 y150 y200 y250 y300", None),
        ([0, 0, 200, 220], "y300 y350 y400 y450", None),
        ([0, 120, 200, 50], "y400", section["id"]),
    ]
    assert lower["assisted_by"] == item["assisted_by"] == ["vips"]


def test_a_cut_polygon_keeps_the_width_of_its_box(tmp_path):
    hook = [[(0, 0), (200, 0), (200, 10), (20, 10), (20, 300), (0, 300)]]
    far = [[(0, 690), (10, 690), (10, 700), (0, 700)]]
    page = training_page("tall", 700, [Block.from_polygons([hook, far], "nav")])
    pieces = written(tmp_path / "out", [page], tile_height=256).dataset["annotations"]
    assert [each["bbox"] for each in pieces] == [[0, 0, 200, 256]] * 2 + [[0, 0, 200, 252]]
    assert [each["area"] for each in pieces] == [200 * 10 + 20 * 246, 20 * 76, 100]


def test_tiles_are_not_imported_as_pages(tmp_path, read):
    written(tmp_path / "out", [training_page("tall", 500), training_page("short")], tile_height=320)
    pages, [error] = read(tmp_path / "out")
    assert [page.id for page in pages] == ["short"]
    assert "tiles of pages, and are left out: 2" in error


def test_assisted_work_is_still_marked_after_an_import(tmp_path, read):
    written(tmp_path / "out", [training_page("a", assisted_by=("vips",))])
    assert read(tmp_path / "out")[0][0].segmentations[0].assisted_by == ("vips",)


def test_a_screenshot_that_cannot_be_cut_is_reported(tmp_path):
    page = training_page("tall", 500)
    with pytest.warns(UserWarning, match="tiles have no pictures.*: 1"):
        written(tmp_path / "out", [replace(page, snapshot=replace(page.snapshot, height=600))], tile_height=320)


@pytest.mark.parametrize(("name", "height", "cause"), [("csv", 1280, "has no tiles"), ("coco", 0, "cannot be 0 px")])
def test_impossible_tiles_are_refused(tmp_path, name, height, cause):
    with pytest.raises(InputError, match=cause):
        write_data_set(DataSet("news", []), name, tmp_path / "out", tile_height=height)
