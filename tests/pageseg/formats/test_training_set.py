import json
from dataclasses import replace

import pytest
import yaml
from pyarrow import parquet

from pageseg.errors import InputError
from pageseg.formats import training_set
from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.records import DataSet
from pageseg.geometry import Block
from tests.support.training_pages import striped, training_page


@pytest.fixture
def write(tmp_path):
    def run(pages, name="yolo", title="news", **options):
        notices = []
        write_data_set(DataSet(title, iter(pages)), name, tmp_path / name, on_notice=notices.append, **options)
        return tmp_path / name, notices

    return run


def listing(folder):
    return [json.loads(line) for line in (folder / "images.jsonl").read_text().splitlines()]


def labels_of(folder, row):
    return (folder / row["file_name"].replace("images/", "labels/")).with_suffix(".txt").read_text()


def with_screenshot(name, screenshot):
    page = training_page(name)
    return replace(page, snapshot=replace(page.snapshot, screenshot=screenshot))


def test_yolo_boxes_are_cut_to_the_picture(write):
    page = training_page(
        "a", blocks=[Block(-50, 150, 100, 100, "nav"), Block(0, 0, 200, 50), Block(300, 0, 9, 9, "ad")]
    )
    folder, [notice] = write([page])
    rows = [list(map(float, line.split())) for line in labels_of(folder, listing(folder)[0]).splitlines()]
    assert rows == [[1, 0.125, 0.875, 0.25, 0.25], [12, 0.5, 0.125, 1, 0.25]]
    assert "no part of them lies on the page: 1" in notice


def test_a_tile_without_blocks_has_an_empty_file_of_labels(write):
    folder, _ = write([training_page("a", 500, [Block(0, 0, 9, 9, "nav")])], tile_height=320)
    assert [bool(labels_of(folder, row)) for row in listing(folder)] == [True, False]


def test_pages_without_splits_are_split_by_site(write):
    folder, notices = write([training_page(f"p{number}", split="", site=f"s{number % 3}") for number in range(9)])
    sides = {(row["site"], row["split"]) for row in listing(folder)}
    assert (sorted(split for _site, split in sides), notices) == (["test", "train", "train"], [])
    assert len(list(folder.glob("images/test/*.png"))) == len(list(folder.glob("labels/test/*.txt"))) == 3


def test_one_site_has_no_test_pages_and_says_so(write):
    folder, [notice] = write([training_page(name, split="", site="one") for name in "ab"])
    data = yaml.safe_load((folder / "data.yaml").read_text())
    assert "no test pages" in notice
    assert (data["val"], "test" in data, "path" in data) == ("images/train", False, False)


def test_pages_that_cannot_be_used_are_counted(write):
    good = striped(200, 200)
    damaged = good[:60] + b"\xff\xff" + good[62:]
    screenshots = {"none": None, "other": striped(400, 400), "damaged": damaged, "short": good[:99], "text": b"GIF89a"}
    pages = [with_screenshot(*each) for each in screenshots.items()]
    folder, notices = write(
        [*pages, replace(training_page("bare"), segmentations=()), training_page("ok", split="test")]
    )
    assert [row["page"] for row in listing(folder)] == ["ok"]
    assert "no screenshot: 1 (https://none.example/none)" in notices[0]
    assert "10 px wide or high: 4 (" in notices[1]
    assert "no segmentation: 1" in notices[2]


def test_a_page_too_large_for_the_readers_is_cut_and_a_tall_one_is_named(write, monkeypatch):
    monkeypatch.setattr(training_set, "_MOST_PIXELS", 200 * 2100)
    folder, notices = write([training_page("huge", 2200), training_page("tall", 900)])
    assert [(row["page"], row["height"]) for row in listing(folder)] == [("huge", 2048), ("huge", 408), ("tall", 900)]
    assert "cut into tiles" in notices[0]
    assert "Give a tile height" in notices[1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"segmentations": ()}, "nothing to train on"),
        ({"segmentations": training_page("a").segmentations * 2}, "has 2 segmentations"),
        ({"split": "../val"}, "Give train or test"),
    ],
)
@pytest.mark.parametrize("name", ["yolo", "huggingface"])
def test_a_refusal_leaves_nothing(write, tmp_path, name, change, cause):
    with pytest.raises(InputError, match=cause):
        write([replace(training_page("a"), **change)], name)
    assert list(tmp_path.iterdir()) == []


def test_the_reference_is_taken_from_among_peoples_work(write, page):
    assert listing(write([replace(page, split="train")])[0])[0]["author"] == "truth"


def test_all_three_formats_have_the_same_ids_and_marks(write):
    pages = [training_page("a", 500, assisted_by=("vips",)), training_page("b")]
    yolo, hub, coco = (write(pages, name, tile_height=320)[0] for name in ("yolo", "huggingface", "coco"))
    rows = parquet.read_table(hub / "train/metadata.parquet").to_pylist()
    document = json.loads((coco / "coco.json").read_text())
    expected = [(image["id"], image["file_name"], image.get("assisted_by", [])) for image in document["images"]]
    for table in (rows, listing(yolo)):
        assert [(row["image_id"], row["file_name"].split("/")[-1], row["assisted_by"]) for row in table] == expected
    objects = [
        each for row in rows for each in zip(*map(row["objects"].get, ("category", "bbox", "text")), strict=True)
    ]
    assert objects == [(each["category_id"], each["bbox"], each["text"]) for each in document["annotations"]]
    assert yaml.safe_load((yolo / "data.yaml").read_text())["assisted_by"] == {"vips": 1}
    assert "| vips | 1 |" in (hub / "README.md").read_text()


def test_names_stay_text_in_yaml_and_markdown(write):
    names = ["no", "12", "a: b\ndownload: x", "<b>|*", "\ud800"]
    pages = [training_page("a", blocks=[Block(0, 0, 9, 9, name) for name in names])]
    data = yaml.safe_load((write(pages)[0] / "data.yaml").read_text())
    assert (list(data), list(data["names"].values())[13:]) == (["train", "val", "names"], names)
    card = (write(pages, "huggingface", title="x\n---\n<i>")[0] / "README.md").read_text()
    _, head, body = card.split("---\n", 2)
    assert yaml.safe_load(head)["pretty_name"] == "x --- <i>"
    assert "# x --- \\<i\\>" in body
    assert "| 17 | \\<b\\>\\|\\* |" in body
