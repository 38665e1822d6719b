import io
import json
import shutil
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pageseg.formats.data_set_read import read_items
from pageseg.formats.picture_names import page_name
from pageseg.formats.records import Notice
from pageseg.geometry import Block
from tests.support.annotation_tools import FORMS, SIZE, coco, region, save

WORK = [(1, 1, [10])]
BLOCK = Block(20, 10, 100, 5, "nav")
SIGNATURES = [
    "X-Amz-Algorithm=AWS4&X-Amz-Credential=c&X-Amz-Date=1&X-Amz-Expires=9&X-Amz-SignedHeaders=host&X-Amz-Signature=f",
    "X-Goog-Algorithm=GOOG4&X-Goog-Date=1&X-Goog-Signature=f",
    "AWSAccessKeyId=k&Expires=9&Signature=f",
    "se=2026&sp=r&sv=2024&sr=b&sig=f",
]


def picture(path, colour="white"):
    content = io.BytesIO()
    Image.new("RGB", (200, 100), colour).save(content, "PNG")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.getvalue())
    return content.getvalue()


def notes(path):
    return [item.message for item in read_items(path) if isinstance(item, Notice) and not item.is_error]


@pytest.mark.parametrize(
    ("reference", "name"),
    [
        ("http://localhost:8080/data/local-files/?d=shots/a.png", "shots/a.png"),
        ("/data/local-files/?d=shots/a.png", "shots/a.png"),
        ("/data/upload/1/0a1b2c3d-a.png", "0a1b2c3d-a.png"),
        ("images\\0a1b2c3d-a.png", "0a1b2c3d-a.png"),
        ("images/a.png", "images/a.png"),
        ("https://example.org/shot.png?page=a&token=t", "https://example.org/shot.png?page=a"),
        ("https://example.org/get?token=t", "https://example.org/get?token=t"),
        ("https://example.org/get?se=1", "https://example.org/get?se=1"),
    ],
)
def test_a_page_is_named_after_its_picture(reference, name):
    assert page_name(reference) == name


@settings(derandomize=True)
@given(st.dictionaries(st.sampled_from(["page", "id", "url"]), st.text(), min_size=1), st.sampled_from(SIGNATURES))
def test_a_query_is_part_of_the_name_and_its_signature_is_not(query, signature):
    address = f"https://example.org/get?{urlencode(query)}"
    assert page_name(f"{address}&{signature}") == page_name(address) == address


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.lists(st.integers(0, 90), min_size=1, max_size=4, unique=True), min_size=1, max_size=3))
def test_every_form_gives_the_same_blocks(read, tmp_path_factory, drawn):
    project = {f"https://example.org/get?page={page}": [(page, 1, tops)] for page, tops in enumerate(drawn)}
    for write in FORMS.values():
        pages, errors = read(save(tmp_path_factory.getbasetemp() / "forms" / "a.json", write(project)))
        assert ([page.id for page in pages], errors) == (list(project), [])
        assert [[block.y for block in page.segmentations[0].blocks] for page in pages] == drawn


def test_the_picture_is_found_under_any_key(read, tmp_path):
    [task] = FORMS["json"]({"": WORK})
    task["data"] = {"topic": "news", "shot": "/data/local-files/?d=a.png"}
    assert read(save(tmp_path / "a.json", [task]))[0][0].id == "a.png"


def test_the_short_form_joins_a_region_s_controls_and_keeps_twins_of_one_control(read, tmp_path):
    box = {key: value for key, value in (region(10) | SIZE).items() if key != "rectanglelabels"}
    controls = {"box": [box, box], "label": [box | {"labels": [name]} for name in ("nav", "ad")]}
    row = {"id": 1, "image": "a.png", "annotator": 1, **controls, "note": [box | {"text": ["menu"]}]}
    assert read(save(tmp_path / "a.json", [row]))[0][0].segmentations[0].blocks == (BLOCK, Block(20, 10, 100, 5, "ad"))


@pytest.mark.parametrize(
    ("change", "block"),
    [
        ({"segmentation": [[]]}, BLOCK),
        ({"segmentation": [[20, 10]]}, BLOCK),
        ({"id": 2**64}, BLOCK),
        ({"bbox": [20, 40, 100, 20], "attributes": {"rotation": 90.0}}, Block(60, 0, 20, 100, "nav")),
    ],
)
def test_other_tools_coco_annotations(read, tmp_path, change, block):
    data = coco({"a.png": WORK})
    data["annotations"][0] |= change
    assert read(save(tmp_path / "a.json", data))[0][0].segmentations[0].blocks == (block,)


def test_huge_ids_stay_apart_and_an_error_after_one_has_its_place(read, tmp_path):
    data = coco({"a.png": WORK, "b.png": [(2, 1, [30])]})
    for number in (0, 1):
        data["images"][number]["id"] = data["annotations"][number]["image_id"] = 2**64 + number
    assert [page.segmentations[0].blocks[0].y for page in read(save(tmp_path / "a.json", data))[0]] == [10, 30]
    (tmp_path / "a.json").write_text(json.dumps(data)[:-1] + ",\n,}")
    assert "at line 2" in read(tmp_path / "a.json")[1][0]


def test_an_image_with_no_size_takes_its_picture_s_or_is_passed_over(read, tmp_path):
    data = coco({"a.png": WORK})
    data["images"] += [{"id": name, "file_name": f"{name}.png", "width": None, "height": None} for name in "bc"]
    picture(tmp_path / "c.png")
    pages, errors = read(path := save(tmp_path / "a.json", data))
    assert ([(page.id, page.snapshot.width) for page in pages], errors) == ([("a.png", 200), ("c.png", 200)], [])
    assert "size is unknown" in notes(path)[0]


@pytest.mark.parametrize("given_as", ["set", "set.zip", "set/annotations", "set/annotations/instances_my_val.json"])
@pytest.mark.parametrize("folder", ["images/my_val", "images", "my_val"])
def test_pictures_are_found_beside_the_annotations_folder(read, tmp_path, given_as, folder):
    save(tmp_path / "set/annotations/instances_my_val.json", coco({"news/a.png": WORK}))
    picture(tmp_path / "set/images/train/news/a.png", "red")
    content = picture(tmp_path / "set" / folder / "news/a.png")
    shutil.make_archive(tmp_path / "set", "zip", tmp_path / "set")
    assert read(tmp_path / given_as)[0][0].snapshot.screenshot == content
    assert notes(tmp_path / given_as) == []


@pytest.mark.parametrize(
    ("reference", "file"),
    [
        ("http://localhost/data/local-files/?d=root/my%20shots/a.png", "my shots/a.png"),
        ("https://example.org/get?file=a.png", "images/a.png"),
        ("/data/upload/1/0a1b2c3d-a.png", "a.png"),
        ("C:\\shots\\a.png", "shots/a.png"),
    ],
)
def test_label_studio_s_pictures_are_found(read, tmp_path, reference, file):
    content = picture(tmp_path / file)
    assert read(save(tmp_path / "a.json", FORMS["json"]({reference: WORK})))[0][0].snapshot.screenshot == content


@pytest.mark.parametrize("document", ["set/a.json", "set/annotations/instances_val.json"])
@pytest.mark.parametrize("reference", ["a.png", "../a.png", "../../a.png", "link/a.png"])
def test_nothing_is_read_outside_the_data_set(read, tmp_path, document, reference):
    picture(tmp_path / "a.png")
    picture(tmp_path / "images/a.png")
    path = save(tmp_path / document, coco({reference: WORK}))
    for link in ("link", "images"):
        (tmp_path / "set" / link).symlink_to(tmp_path / "images")
    assert [read(given_as)[0][0].snapshot.screenshot for given_as in (path, tmp_path / "set")] == [None, None]


@pytest.mark.parametrize("form", FORMS)
def test_missing_pictures_are_counted_in_one_note(tmp_path, form):
    picture(tmp_path / "0.png")
    (note,) = notes(save(tmp_path / "a.json", FORMS[form]({f"{number}.png": WORK for number in range(8)})))
    assert "not found: 7 (1.png, 2.png, 3.png, 4.png, 5.png…)" in note
