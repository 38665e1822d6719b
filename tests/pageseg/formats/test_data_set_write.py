import dataclasses
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pycocotools.coco import COCO

from pageseg.errors import InputError
from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.exports import export
from pageseg.formats.records import DataSet, LabelRecord, SegmentationRecord
from pageseg.geometry import Block

READABLE = ["json", "webis", "coco", "label-studio", "label-studio-snapshot", "label-studio-min", "csv"]


@pytest.mark.parametrize(
    ("name", "out"), [("json", "a.json"), ("json", "a.zip"), ("json", "a"), ("webis", "a"), ("webis", "a.zip")]
)
def test_own_export_imports_to_the_same_data(page, read, tmp_path, name, out):
    second = dataclasses.replace(page, capture="c2", segmentations=())
    write_data_set(DataSet("news", [page, second]), name, tmp_path / out)
    assert read(tmp_path / out) == ([page, second], [])


@pytest.mark.parametrize("name", READABLE)
def test_every_readable_format_gives_the_segmentations_back(make_page, read, tmp_path, name):
    page = make_page(title='=Café, "中" <b>')
    write_data_set(DataSet("news", [page], [LabelRecord("header")]), name, tmp_path / "out.zip")
    (found,), errors = read(tmp_path / "out.zip")
    assert (found.description(), found.segmentations, errors) == (page.description(), page.segmentations, [])
    assert found.snapshot.screenshot == (None if name == "csv" else page.snapshot.screenshot)


@pytest.mark.parametrize("name", ["json", "vprima", "webis", "coco", "csv"])
@settings(max_examples=15)
@given(
    blocks=st.lists(
        st.builds(
            Block,
            *[st.integers(-40, 800).map(lambda quarters: quarters / 4)] * 2,
            *[st.integers(1, 800).map(lambda quarters: quarters / 4)] * 2,
            st.sampled_from([None, "nav", "=x", "é <&>"]),
        ),
        min_size=1,
        max_size=5,
    )
)
def test_one_exported_segmentation_imports_the_same(make_page, read, tmp_path_factory, name, blocks):
    page, segmentation = make_page(), SegmentationRecord("algorithm", "splitter", tuple(blocks), 3, "1.0")
    path = tmp_path_factory.mktemp("one") / "download"
    path.write_bytes(export(page, segmentation, name))
    (found,), _ = read(path)
    assert (found.description(), found.segmentations) == (page.description(), (segmentation,))


def test_coco_has_one_image_and_each_annotations_author(page, tmp_path):
    write_data_set(DataSet("news", [page]), "coco", tmp_path / "out")
    coco = COCO(tmp_path / "out" / "coco.json")
    (image,) = coco.imgs.values()
    assert (tmp_path / "out" / "images" / image["file_name"]).read_bytes() == page.snapshot.screenshot
    assert {item["author"] for item in coco.anns.values()} == {"reader-1", "reader-2", "truth", "splitter"}
    (framed,) = coco.loadAnns(coco.getAnnIds(catIds=coco.getCatIds(["aside"])))
    assert framed["area"] == 90 * 90 - 40 * 30
    assert coco.annToMask(framed).sum() == pytest.approx(framed["area"], rel=0.02)


def test_a_format_of_single_files_gets_one_for_each_segmentation(page, read, tmp_path):
    write_data_set(DataSet("news", [page]), "original-mob", tmp_path / "out")
    assert json.loads((tmp_path / "out/page-1/reader-1-g10.json").read_bytes())["seg"]["gran"] == 10
    assert {found.segmentations[0] for found in read(tmp_path / "out")[0]} == set(page.segmentations)


def test_a_pages_id_cannot_lead_out_of_the_folder(page, tmp_path):
    write_data_set(DataSet("news", [dataclasses.replace(page, id="../../x")]), "webis", tmp_path / "out")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["x"]


def test_a_failed_export_leaves_the_earlier_file(page, tmp_path):
    def pages():
        yield page
        raise InputError("broken")

    (tmp_path / "out.json").write_text("earlier")
    with pytest.raises(InputError):
        write_data_set(DataSet("news", pages()), "coco", tmp_path / "out.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_folder_with_files_is_not_written_into(page, tmp_path):
    (tmp_path / "mine.txt").touch()
    with pytest.raises(InputError, match="not empty"):
        write_data_set(DataSet("news", [page]), "webis", tmp_path)
