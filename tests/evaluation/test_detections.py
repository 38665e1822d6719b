"""A detector's results, from the upload to the run's rows and figures."""

import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from evaluation.models import Run
from evaluation.runs import score_again, submit_results
from pageseg.errors import InputError
from pageseg.formats import detections
from pageseg.formats.data_set_read import read_items
from pageseg.formats.image_ids import Image
from pageseg.formats.tiles import tiles_of
from pageseg.geometry import Block
from repository.models import Capture
from repository.removal import erase_captures
from tests.support.evaluation import released, scored, submit
from tests.support.site import make_capture, pages_as, segment, settle

WIDTH, HEIGHT = 1000, 2000
TRUTH = (Block(100, 50, 700, 100, "nav"), Block(400, 300, 500, 1500, "article"), Block(150, 1850, 300, 100, "footer"))
IDS = {"nav": 2, "article": 3, "footer": 6}
TILES = tiles_of(HEIGHT, 800)


@pytest.fixture
def pages(collection, owner):
    made = [make_capture(collection, url=f"https://{host}.example/") for host in "ab"]
    for capture in made:
        segment(capture, owner, TRUTH)
    settle()
    return made


@pytest.fixture
def add(collection, tmp_path):
    """Writes files into a folder, and starts a run on it."""

    def start(files, **options):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return submit_results(None, collection, [(tmp_path, "run")], algorithm="mine", **options)

    return start


def boxes(tile):
    top, bottom = (tile.top, tile.bottom) if tile else (0, HEIGHT)
    cut = ((each, max(each.y, top), min(each.bottom, bottom)) for each in TRUTH)
    return [
        (IDS[each.label], [each.x, start - top, each.width, end - start]) for each, start, end in cut if start < end
    ]


def listed(pages, tiles=(None,), change=lambda record: {}):
    records = [
        {"image_id": Image(str(page.pk), tile).id, "category_id": category, "bbox": box, "score": 0.9}
        for page in pages
        for tile in tiles
        for category, box in boxes(tile)
    ]
    return [record | change(record) for record in records]


def labels(pages, tiles=(None,), ending=" 0.9"):
    def text(tile):
        height = tile.height if tile else HEIGHT
        return "".join(
            f"{number - 1} {(x + w / 2) / WIDTH:g} {(y + h / 2) / height:g} {w / WIDTH:g} {h / height:g}{ending}\n"
            for number, (x, y, w, h) in boxes(tile)
        )

    return {f"labels/{Image(str(page.pk), tile).stem('a')}.txt": text(tile) for page in pages for tile in tiles}


def stored(run):
    return [row.content["blocks"] for row in run.results.order_by("number")]


def notices(run):
    return " ".join(run.arguments.get("notices", []))


PERFECT = [{**block.to_json(), "confidence": 0.9} for block in TRUTH]
FORMS = {
    "list": lambda pages, tiles: {"r.json": listed(pages, tiles)},
    "ids as text": lambda pages, tiles: {
        "r.json": listed(pages, tiles, lambda r: {key: str(r[key]) for key in ("image_id", "category_id", "score")})
    },
    "floats and masks": lambda pages, tiles: {
        "r.json": listed(
            pages,
            tiles,
            lambda r: {"image_id": r["image_id"] * 1.0, "category_id": r["category_id"] * 1.0, "segmentation": {}},
        )
    },
    "yolo val": lambda pages, tiles: {
        "predictions.json": listed(pages, tiles, lambda r: {"image_id": f"a-example_{r['image_id']}"}),
        **labels(pages, tiles),
    },
    "yolo predict": lambda pages, tiles: {**labels(pages, tiles), "args.yaml": "task: detect", "results.csv": "a,b"},
    "no images": lambda pages, tiles: {"coco.json": {"annotations": listed(pages, tiles)}},
    "own numbers": lambda pages, tiles: {
        "coco.json": {
            "images": [
                {"id": image.id % 99991, "file_name": f"{image.stem('a')}.png"}
                for image in (Image(str(page.pk), tile) for page in pages for tile in tiles)
            ],
            "categories": [{"id": number - 2, "name": label.title()} for label, number in IDS.items()],
            "annotations": listed(
                pages, tiles, lambda r: {"image_id": r["image_id"] % 99991, "category_id": r["category_id"] - 2}
            ),
        }
    },
}


@pytest.mark.parametrize("tiles", [[None], TILES], ids=["whole", "tiles"])
def test_every_form_gives_the_same_blocks(pages, collection, tmp_path, add, tiles):
    for name, form in FORMS.items():
        files = {f"{name}/{path}": content for path, content in form(pages, tiles).items()}
        run = add(files, version=name)
        assert (stored(run), notices(run)) == ([PERFECT] * 2, ""), name
        (tmp_path / name).rename(tmp_path / f".{name}")


def test_the_api_scores_a_list_and_scores_it_again(evaluator, collection, pages):
    guess = {"image_id": Image(str(pages[0].pk)).id, "category_id": 2, "bbox": [-5.25, 0, 2000.125, 0], "score": 0.01}
    answer = scored(evaluator, collection, [guess, *listed(pages)])
    assert (answer["f1"], answer["map"], answer["notices"]) == (1, pytest.approx(1), [])
    run = Run.objects.get(pk=answer["id"])
    first = run.results.get(capture=pages[0]).content["blocks"][0]
    assert Block.from_json(first) == Block(-5.25, 0, 2000.125, 0, "nav", None, 0.01)
    again = score_again(evaluator, run)
    assert (stored(again), again.arguments["min_confidence"]) == (stored(run), 0.25)


def test_the_form_takes_a_zip_or_several_files(evaluator, collection, pages):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in labels(pages, TILES).items():
            archive.writestr(f"predict/{name}", text)
    single = [SimpleUploadedFile(name, f"\ufeff{text}".encode()) for name, text in labels(pages).items()]
    for name, files in {"zip": [SimpleUploadedFile("p.zip", packed.getvalue())], "single": single}.items():
        pages_as(evaluator).post(
            "/collections/news/new-run/", {"algorithm": name, "file": files, "min_confidence": 0.5}
        )
        run = Run.objects.get(algorithm=name)
        assert (stored(run), run.arguments["min_confidence"]) == ([PERFECT] * 2, 0.5)


def test_a_scored_file_with_the_old_export_s_images_finds_its_pages_by_name(pages, add):
    images = [{"id": n, "page": "", "url": page.page.url, "file_name": f"{n}.png"} for n, page in enumerate(pages, 1)]
    images[0]["page"], images[1]["capture"] = "a", str(pages[1].pk)
    drawn = [record | {"image_id": number} for number in (1, 2) for record in listed(pages[:1])]
    assert stored(add({"coco.json": {"images": images, "annotations": drawn}})) == [PERFECT] * 2


def test_one_of_several_segmentations_on_tiles_is_chosen(pages, add):
    drawn = [*listed(pages, TILES[:1], lambda r: {"author": "ann"}), *listed(pages, TILES, lambda r: {"author": "bo"})]
    with pytest.raises(InputError, match="Name one of: ann, bo"):
        add({"coco.json": {"annotations": drawn}})
    assert stored(add({}, segmentation="bo")) == [PERFECT] * 2


def test_an_outline_keeps_its_shape(pages, add):
    ((block,),) = stored(add({next(iter(labels(pages))): "1 0.1 0.1 0.5 0.1 0.1 0.5 0.75"}))
    assert (Block.from_json(block).to_shape().area, block["confidence"]) == (400 * 800 / 2, 0.75)


def test_a_picture_with_no_file_of_labels_has_no_detection(pages, add):
    assert "do not name, and that count as 0: 1" in notices(add(labels(pages[:1])))
    run = add({f"{Image(str(pages[1].pk)).stem('b')}.jpg": ""})
    assert (sorted(stored(run), key=len), notices(run)) == ([[], PERFECT], "")


def corners(record):
    x, y, width, height = record["bbox"]
    return {"bbox": [x, y, x + width, y + height]}


def centres(record):
    x, y, width, height = record["bbox"]
    return {"bbox": [x + width / 2, y + height / 2, width, height]}


def test_results_that_cannot_be_scored_rightly_are_refused(evaluator, collection, pages):
    cases = {
        "add 1 to each": listed(pages, change=lambda r: {"category_id": r["category_id"] - 2}),
        "divide percentages": listed(pages, change=lambda r: {"score": 90}),
        "shares of the picture": listed(pages, change=lambda r: {"bbox": [each / 2000 for each in r["bbox"]]}),
        "left, top, right, bottom": listed(pages, change=corners),
        "exports of MoB 0.1.0": listed(pages, change=lambda r: {"image_id": 1}),
        "all 16 digits": listed(pages, change=lambda r: {"image_id": r["image_id"] // 10**8 * 10**8}),
        "two exports": listed(pages, [None, *TILES]),
        "no label with their category": listed(pages, change=lambda r: {"category_id": 80}),
        "not four numbers": listed(pages, change=lambda r: {"bbox": None}),
    }
    for cause, results in cases.items():
        assert cause in submit(evaluator, collection, results).json()["errors"][0]["message"]
    assert not Run.objects.exists()


def test_what_is_doubtful_or_passed_over_is_named(pages, add):
    one = listed(pages)[0]
    cases = {
        "one too low": listed(pages, change=lambda r: {"category_id": r["category_id"] - 1}),
        "one too high": listed(pages, change=lambda r: {"category_id": r["category_id"] + 1}),
        "begin with their centre": listed(pages, change=centres),
        "left, top, right, bottom": [*listed(pages, change=corners), listed(pages)[2]],
        "at their own size": listed(pages, change=lambda r: {"bbox": [each * 0.32 for each in r["bbox"]]}),
        "match no page: 1 (7)": [*listed(pages), one | {"image_id": 7}],
        "category or class: 1 (99)": [*listed(pages), one | {"category_id": 99}],
        "record 7: It has a negative size": [*listed(pages), one | {"bbox": [0, 0, -1, 5]}],
        "takes as certain: 6": listed(pages, change=lambda r: {"score": None}),
        "lower minimum confidence": listed(pages, change=lambda r: {"score": 0.2}),
    }
    for cause, results in cases.items():
        assert cause in notices(add({"r.json": results})), cause


def test_boxes_past_the_edge_are_not_taken_for_corners(pages, add):
    run = add({"r.json": listed(pages, change=lambda r: {"bbox": [400, 300, 700, 1500]})})
    assert len(stored(run)) == 2


def test_yolo_s_mistakes(pages, add):
    name = next(iter(labels(pages)))
    assert "line 4: It is not a detection" in notices(add({name: labels(pages)[name] + "1 0.5 0."}))
    assert "detections twice: 1" in notices(add({name: labels(pages)[name] * 2}))
    with pytest.raises(InputError, match="line 1: YOLO's coordinates go from 0 to 1"):
        add({name: "1 450 100 700 100 0.9"})
    with pytest.raises(InputError, match="both have results for one picture"):
        add({**labels(pages), f"predict2/{name}": ""})


def test_results_for_the_other_split_are_not_scored_in_silence(evaluator, collection, pages, add):
    released(evaluator, collection, test_percent=50)
    train, test = (collection.releases.get().pages.get(split=split).capture for split in ("train", "test"))
    with pytest.raises(InputError, match="not in the split “test”: 1"):
        add({"r.json": listed([train])}, release="v1", split="test")
    assert "not in the split “test”: 1" in notices(add({"r.json": listed(pages)}, release="v1", split="test"))
    assert "choose the exported release and its split" in notices(add({"r.json": listed([test])}, release="v1"))


@pytest.mark.parametrize(("inner", "has_pictures"), [("", True), ("", False), ("labels", True)])
def test_a_prediction_that_found_nothing_is_refused_as_such(collection, pages, tmp_path, inner, has_pictures):
    (tmp_path / "labels").mkdir()
    for page in pages * has_pictures:
        (tmp_path / f"{Image(str(page.pk)).stem('page')}.jpg").write_bytes(b"")
    with pytest.raises(InputError, match="hold no detection"):
        submit_results(None, collection, [(tmp_path / inner, "predict")], algorithm="mine")


def test_a_guess_of_the_unused_category_zero_costs_only_itself(pages, add):
    guess = listed(pages)[0] | {"category_id": 0, "score": 0.01}
    assert "no label with their category or class: 1 (0)" in notices(add({"r.json": [*listed(pages), guess]}))
    classes = listed(pages, change=lambda record: {"category_id": record["category_id"] - 1})
    for results in ([guess], [*classes, guess]):
        with pytest.raises(InputError, match="If these are YOLO's classes, add 1"):
            add({"r.json": results})


def test_a_page_that_no_detector_could_see_is_not_blamed_on_it(pages, add):
    Capture.objects.filter(pk=pages[0].pk).update(screenshot="a-picture")
    said = notices(add(labels(pages[:1])))
    assert "no screenshot for a detector to see: 1" in said
    assert "found nothing" not in said


def test_the_test_split_of_one_site_is_refused_with_the_way_to_get_one(evaluator, collection, owner, add):
    made = [make_capture(collection, url=f"https://a.example/{number}") for number in range(2)]
    for capture in made:
        segment(capture, owner, TRUTH)
    released(evaluator, collection)
    with pytest.raises(InputError, match=r"of one site.*--split-by page"):
        add({"r.json": listed(made)}, release="v1", split="test")


def test_a_leaderboard_states_each_minimum_confidence_once(client, collection, pages, tmp_path):
    (path := tmp_path / "r.json").write_text(json.dumps(listed(pages)))
    for name, least in (("one", 0.25), ("two", 0.25), ("three", 0.5)):
        submit_results(None, collection, [(path, path.name)], algorithm=name, min_confidence=least)
    settle()
    notes = client.get(f"/api/v1/collections/{collection.slug}/algorithms.json").json()["notes"]
    stated = [note for note in notes if "of confidence" in note]
    named = [[name for name in ("one", "two", "three") if f" {name}," in note] for note in stated]
    assert sorted(named) == [["one", "two"], ["three"]]


def test_an_erased_page_takes_its_results_and_the_rest_is_scored_again(evaluator, collection, pages, add):
    released(evaluator, collection)
    run = add({"r.json": listed(pages[:1], TILES) + listed(pages[1:])[:1]}, release="v1")
    results = listed(pages)
    settle()
    erase_captures(collection.pk, pages[1].page.captures.all())
    settle()
    run.refresh_from_db()
    assert (run.edition, run.f1, stored(run)) == (2, 1, [PERFECT])
    assert "match no page: 1 (–)" in notices(add({"r.json": results}, release="v1"))


def test_only_sure_detections_count_towards_the_limit_and_all_keep_their_order(pages, add, settings, monkeypatch):
    monkeypatch.setattr(detections, "_HELD_AT_ONCE", 999)
    one, count = listed(pages)[0], settings.MOB_LIMITS.blocks + 1
    faint = [one | {"bbox": [number / 8, 0, 10, 10], "score": 0.1} for number in range(count)]
    assert [block["x"] * 8 for block in stored(add({"r.json": faint}))[0]] == list(range(count))
    with pytest.raises(InputError, match="Give a higher minimum confidence"):
        add({}, min_confidence=0.1)


def test_an_import_says_where_results_belong(pages, tmp_path, add):
    add({"predictions.json": listed(pages), **labels(pages)})
    for path in ("predictions.json", "labels", next(iter(labels(pages)))):
        (notice,) = read_items(tmp_path / path)
        assert notice.is_error
        assert "mob runs add" in notice.message
