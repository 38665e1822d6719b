import json

import pytest

from pageseg import (
    Block,
    DataSet,
    InputError,
    LabelRecord,
    PageRecord,
    SegmentationRecord,
    Snapshot,
    read_data_set,
    write_capture,
    write_data_set,
)

WORK = SegmentationRecord("manual", "reader-1", (Block(0, 0, 90, 10, "menu"),))
PAGES = [PageRecord(name, Snapshot(100, 100), (WORK,)) for name in ("first", "second")]


def test_what_is_read_can_be_written_and_gone_through_again(tmp_path):
    write_data_set(DataSet("mine", PAGES, [LabelRecord("menu", {"colour": "#112233"})]), "json", f"{tmp_path}/a.zip")
    data_set = read_data_set(f"{tmp_path}/a.zip")
    assert [label.definition["colour"] for label in data_set.labels] == ["#112233"]
    write_data_set(data_set, "coco", tmp_path / "b.json")
    assert list(data_set.pages) == list(read_data_set(tmp_path / "b.json").pages) == PAGES
    assert len(data_set.labels) == 1


def test_a_wrong_path_raises_at_once(tmp_path):
    with pytest.raises(InputError, match="absent: No such file"):
        read_data_set(tmp_path / "absent")


def test_a_bad_record_raises_unless_the_caller_takes_the_notices(tmp_path):
    good = {"id": "p", "width": 9, "height": 9, "segmentations": {}}
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, [good, {**good, "width": -1}, good])))
    with pytest.raises(InputError, match="record 2"):
        list(read_data_set(tmp_path).pages)
    notices = []
    assert len(list(read_data_set(tmp_path, on_notice=notices.append).pages)) == 2
    assert [notice.is_error for notice in notices] == [True]


def test_a_file_that_is_passed_over_gives_a_warning(tmp_path):
    write_data_set(DataSet("mine", PAGES), "csv", tmp_path / "blocks.csv")
    (tmp_path / "settings.json").write_text("{}")
    with pytest.warns(UserWarning, match="settings.json: It is not a data set"):
        assert list(read_data_set(tmp_path).pages) == PAGES


def test_a_page_prints_without_its_files():
    page = PageRecord("p", Snapshot(9, 9, screenshot=bytes(9000), html="x" * 9000), mhtml=bytes(9000))
    assert len(repr(page)) < 300


def test_label_studio_is_offered_the_labels_that_the_blocks_have(tmp_path):
    write_data_set(DataSet("mine", PAGES), "label-studio", tmp_path / "out")
    assert '<Label value="menu"/>' in (tmp_path / "out/label-config.xml").read_text()


def test_an_unknown_kind_is_refused_and_not_left_out_of_a_webis_folder():
    with pytest.raises(InputError, match="manual, algorithm"):
        SegmentationRecord("Algorithm", "mine", ())


def test_edge_images_stay_in_a_folder_only_as_long_as_their_screenshot(tmp_path):
    write_capture(Snapshot(9, 9, screenshot=b"first"), tmp_path)
    (edges := tmp_path / "screenshot-edges-fine.png").touch()
    write_capture(Snapshot(9, 9, screenshot=b"first", html="<p>"), tmp_path)
    assert edges.exists()
    write_capture(Snapshot(9, 9, screenshot=b"second"), tmp_path)
    assert not edges.exists()


def test_decimal_commas_are_read_in_a_table_with_semicolons_unless_they_may_mark_thousands(tmp_path):
    (tmp_path / "a.csv").write_text("page;page_width;page_height;x;y;width;height\np;100;100;0,125;1;90,5;10\n")
    [page] = read_data_set(tmp_path).pages
    assert page.segmentations[0].blocks == (Block(0.125, 1, 90.5, 10),)
    (tmp_path / "a.csv").write_text("page;page_width;page_height;x;y;width;height\np;2000;100;0;1;1,366;10\n")
    with pytest.raises(InputError, match="1,366"):
        read_data_set(tmp_path)


def test_coco_annotations_of_one_author_stay_together_however_they_spell_the_kind(tmp_path):
    block = {"image_id": 1, "bbox": [0, 0, 9, 9], "author": "a"}
    annotations = [{**block, "kind": "manual", "granularity": 5}, {**block, "kind": "Manual", "granularity": 5.0}]
    images = [{"id": 1, "file_name": "p.png", "width": 99, "height": 99}]
    (tmp_path / "a.json").write_text(json.dumps({"images": images, "annotations": annotations}))
    [page] = read_data_set(tmp_path).pages
    assert [len(each.blocks) for each in page.segmentations] == [2]
