import copy
import functools
import json
import operator
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pageseg.formats.data_set_read import read_items
from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.exports import export
from pageseg.formats.records import DataSet
from pageseg.geometry import Block

SQUARE = [[[[0, 0], [9, 0], [9, 9], [0, 9], [0, 0]]]]
WEBIS = {"id": "p", "width": 100, "height": 100, "segmentations": {"a": [SQUARE]}}
COCO = {
    "images": [{"id": 1, "file_name": "p.png", "width": 200, "height": 300}],
    "categories": [{"id": 7, "name": "nav"}],
    "annotations": [{"id": 1, "image_id": 1, "category_id": 7, "bbox": [0, 9.999999, 20.000001, 30]}],
}
REGION = {"x": 10, "y": 10, "width": 20, "height": 10, "rectanglelabels": ["nav"]}
UPLOAD = {
    **{"url": "https://example.org/", "width": 90, "height": 90, "gran": 5, "seg_type": "mob", "capture": ""},
    "blocks": {"block": [{"tag": "nav", "left": 0, "top": 0, "width": 5, "height": 5}]},
    "mob_html": '<a href="#" data-href="/x" data-mobid="1">x</a><div class="MobBlock"></div>',
}


def task(*values):
    results = [{"id": "r", "original_width": 200, "original_height": 100, "value": value} for value in values]
    return {"data": {"image": "p.png"}, "annotations": [{"completed_by": 1, "result": results}]}


def save(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data))
    return path


def test_a_webis_folder_gives_people_references_and_labels(read, tmp_path):
    save(tmp_path / "set/1/annotations.json", WEBIS)
    save(tmp_path / "set/1/fitted-annotations.json", WEBIS)
    save(tmp_path / "set/1/labels.json", {"a": ["nav"]})
    save(tmp_path / "set/1/ground-truth.json", {**WEBIS, "segmentations": {"coarse": [SQUARE], "fine": [SQUARE]}})
    box = {"x": 0, "y": 0, "width": 9, "height": 9}
    marked = [{**box, "level": 1, "type": "Header"}, {**box, "level": 2, "type": "Logo"}]
    save(tmp_path / "set/1/blocks.json", {"url": "https://example.org/", "blocks": marked})
    (tmp_path / "set/notes.csv").write_text("a,b\n1,2\n")
    (page,), errors = read(tmp_path / "set")
    assert (page.id, page.snapshot.url, errors) == ("p", "https://example.org/", [])
    assert [(item.kind, item.name, item.blocks[0].label) for item in page.segmentations] == [
        ("manual", "a", "nav"),
        ("reference", "coarse", "Header"),
        ("reference", "fine", "Logo"),
    ]


@pytest.mark.parametrize(
    ("name", "label"), [("ground-truth.json", "Menu"), ("algorithms.json", None), ("mine.json", None)]
)
def test_an_algorithm_does_not_get_the_labels_of_people_s_blocks(read, tmp_path, name, label):
    for file_name in ("ground-truth.json", name):
        (tmp_path / file_name).write_text(json.dumps(WEBIS))
    marked = {"x": 0, "y": 0, "width": 9, "height": 9, "type": "Menu"}
    (tmp_path / "blocks.json").write_text(json.dumps({"blocks": [marked]}))
    assert read(tmp_path / name)[0][0].segmentations[0].blocks[0].label == label


def test_lines_of_webis_json_are_pages_and_a_bad_one_costs_only_itself(read, tmp_path):
    records = [WEBIS, {**WEBIS, "segmentations": {"a": [SQUARE, [1]]}}, {**WEBIS, "id": "q"}]
    (tmp_path / "lines").write_text("\n".join(map(json.dumps, records)))
    pages, (error,) = read(tmp_path / "lines")
    assert [page.id for page in pages] == ["p", "q"]
    assert "lines, record 2" in error
    assert 'segmentation "a", segment 2' in error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_coco_is_known_by_content_and_rounded(read, tmp_path, encoding):
    (tmp_path / "annotations.json").write_text(json.dumps(COCO), encoding)
    (page,), _ = read(tmp_path)
    assert page.segmentations[0].blocks == (Block(0, 10, 20, 30, "nav"),)


def test_coco_names_an_annotation_without_its_image(read, tmp_path):
    annotations = [*COCO["annotations"], {"image_id": 5, "bbox": [0, 0, 1, 1]}]
    pages, (error,) = read(save(tmp_path / "c.json", {**COCO, "annotations": annotations}))
    assert len(pages) == 1
    assert "c.json, annotation 2: No image has the id 5" in error


@pytest.mark.parametrize("reference", ["../p.png", "link.png", "{outside}"])
def test_a_picture_outside_the_data_set_is_not_read(page, read, tmp_path, reference):
    (tmp_path / "p.png").write_bytes(page.snapshot.screenshot)
    image = {**COCO["images"][0], "file_name": reference.format(outside=tmp_path / "p.png")}
    path = save(tmp_path / "set/c.json", {**COCO, "images": [image]})
    (tmp_path / "set/link.png").symlink_to(tmp_path / "p.png")
    assert read(path)[0][0].snapshot.screenshot is None


def test_label_studio_rotations_polygons_and_separate_labels(read, tmp_path):
    box = {key: REGION[key] for key in ("x", "y", "width", "height")}
    triangle = {"points": [[0, 0], [50, 0], [0, 50]], "polygonlabels": ["ad"]}
    tasks = [task({**REGION, "rotation": 90}), task(triangle, {"choices": ["x"]}), task(box, {**box, "labels": ["ad"]})]
    pages, _ = read(save(tmp_path / "tasks", tasks))
    assert [page.segmentations[0].blocks for page in pages] == [
        (Block(10, 10, 10, 40, "nav"),),
        (Block.from_polygons([[[(0, 0), (100, 0), (0, 50)]]], "ad"),),
        (Block(20, 10, 40, 10, "ad"),),
    ]


def test_an_original_upload_loses_the_extensions_marks(read, tmp_path):
    (page,), _ = read(save(tmp_path / "upload", UPLOAD))
    assert '<body><a href="/x">x</a></body>' in page.snapshot.html
    assert (page.segmentations[0].kind, page.segmentations[0].granularity) == ("manual", 5)


def test_an_original_upload_is_one_vote_however_it_is_saved(read, tmp_path):
    resaved = {**dict(reversed(UPLOAD.items())), "width": 90.0, "note": "checked"}
    (tmp_path / "a.json").write_text(json.dumps([UPLOAD, resaved, {**UPLOAD, "browser": "Firefox"}]))
    first, same, other = (page.segmentations[0].name for page in read(tmp_path / "a.json")[0])
    assert first == same != other


def test_a_table_as_a_spreadsheet_saves_it(read, tmp_path):
    rows = [
        "Page,Page Width,Page Height,X,Y,Width,Height",
        "p,90,90,0,0,9,9",
        "p,90.0,90,9,0,9,9",
        "Total,180,180,9,0,18,18",
    ]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    (page,), errors = read(tmp_path / "a.csv")
    assert (page.segmentations[0].blocks, errors) == ((Block(0, 0, 9, 9), Block(9, 0, 9, 9)), [])


@pytest.mark.parametrize(
    "content", ["page,x,y,width,height\np,0,0,9,9", "page,page_width,page_height,x,y,width,height\np,wide,9,0,0,9,9"]
)
def test_a_table_s_error_names_the_column(read, tmp_path, content):
    (tmp_path / "a.csv").write_text(content)
    assert "page_width" in read(tmp_path / "a.csv")[1][0]


def test_a_sorted_table_gives_the_same_segmentations(page, read, tmp_path):
    write_data_set(DataSet("news", [page]), "csv", tmp_path / "a.csv")
    header, *rows = (tmp_path / "a.csv").read_text().splitlines()
    (tmp_path / "a.csv").write_text("\n".join(["My blocks", "", header.upper(), *reversed(rows)]), "utf-8-sig")
    assert set(read(tmp_path / "a.csv")[0][0].segmentations) == set(page.segmentations)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("hello", "not one that MoB imports"),
        ("[]", "not of a format"),
        ('{"id": "p",\n "width": NaN}', "line 2, column 11"),
        ('{"segmentations": {"a": [', "not valid JSON at line 1"),
        ("[" * 100_000, "nested"),
        ("PK\x03\x04 broken", "zip file is damaged"),
        ('<XML> <Document url="a&b" Version="test">', "no positions"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_named_with_its_cause(read, tmp_path, content, message):
    (tmp_path / "bad").write_text(content)
    pages, (error,) = read(tmp_path / "bad", name="upload.json")
    assert (pages, error.startswith("upload.json: ")) == ([], True)
    assert message in error


@pytest.mark.parametrize(
    ("name", "size", "message"),
    [
        ("../out.json", 1, "unsafe path"),
        ("/out.json", 1, "unsafe path"),
        ("a\\..\\..\\b", 1, "unsafe path"),
        ("zeros.json", 70 * 2**20, "would unpack to 70 MB"),
    ],
)
def test_a_hostile_zip_is_refused(read, tmp_path, name, size, message):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("good.json", json.dumps(WEBIS))
        archive.writestr(name, bytes(size))
    pages, (error,) = read(tmp_path / "a.zip")
    assert pages == []
    assert message in error


def paths_in(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for key, child in children for found in [(*path, key), *paths_in(child, (*path, key))]]


@pytest.mark.parametrize("name", ["webis", "coco", "other-coco", "json", "tasks", "rows", "upload"])
@settings(max_examples=100)
@given(data=st.data())
def test_a_wrong_value_anywhere_gives_records_or_notices(make_page, tmp_path_factory, name, data):
    page = make_page()
    row = {"id": 1, "image": "p.png", "annotator": 1, "label": [{**REGION, "original_width": 9, "original_height": 9}]}
    written = {"other-coco": COCO, "tasks": [task(REGION)], "rows": [row], "upload": UPLOAD}
    sample = copy.deepcopy(written.get(name)) or json.loads(export(page, page.segmentations[3], name))
    *parents, key = data.draw(st.sampled_from(paths_in(sample)))
    wrong = data.draw(st.sampled_from([None, True, -1, 0, 1e300, "", "x\0", [], [[]], [None], {}, {"a": 1}]))
    functools.reduce(operator.getitem, parents, sample)[key] = wrong
    assert list(read_items(save(tmp_path_factory.getbasetemp() / "wrong" / "sample.json", sample)))


HEADER, ARTICLE = Block(0, 0, 1366, 140, "header"), Block(40, 230, 900, 1500, "article")


@pytest.mark.parametrize("name", ["", "-snapshot", "-min", "-coco"])
def test_label_studios_own_files(shared_data, read, name):
    pages, errors = read(shared_data / "formats" / f"label-studio{name}.json")
    people = [item.blocks for item in pages[0].segmentations if item.kind == "manual"]
    assert (pages[0].id, errors, sorted(map(len, people))) == ("5a3d1a26-page.png", [], [5, 6, 6])
    assert [sum(block in blocks for blocks in people) for block in (HEADER, ARTICLE)] == [2, 3]
    assert pages[0].snapshot.screenshot == (shared_data / "formats/page.png").read_bytes()


@pytest.mark.parametrize(("name", "kind"), [("upload", "manual"), ("export", "manual"), ("best", "reference")])
def test_the_original_mobs_own_files(shared_data, read, name, kind):
    (page,), _ = read(shared_data / "formats" / f"original-{name}.json")
    assert (page.snapshot.title, page.category, page.segmentations[0].kind) == ("Café & Montaña", "news", kind)
    assert Block(24, 200, 660, 620, "article") in page.segmentations[0].blocks
