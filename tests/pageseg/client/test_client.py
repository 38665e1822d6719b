"""The client against the real routes, through a proxy that serves them under a prefix."""

import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from evaluation.models import Release, Run
from jobs.models import Job
from pageseg import ApiError, Baseline, Block, Client, InputError, evaluate
from pageseg.client import connection
from segmentations.models import Segmentation
from tests.support.evaluation import BOTTOM, HALVES, TOP, WHOLE, drawn_capture
from tests.support.site import api_as, segment


def halves(page):
    assert page.screenshot.startswith(b"\x89PNG")
    assert page.layout.height == page.height
    return HALVES


def test_an_admin_makes_a_collection_once(relay, admin):
    relay.loses_answers = True
    mob = relay.client(admin)
    made = mob.make_collection("lab", name="The lab")
    assert (made.name, made.public, "header" in made.labels) == ("The lab", False, True)
    assert mob.make_collection("lab") == made
    with pytest.raises(InputError, match="exists with public=False"):
        mob.make_collection("lab", public=True)
    with pytest.raises(ApiError, match=r"^slug: "):
        mob.make_collection("no slug")


def test_errors_name_their_remedy(relay, mob, owner, collection, captures, private_collection):
    slug = collection.slug
    attempts = {
        'only admins make one.*"~me"': lambda: mob.make_collection("lab"),
        f"no collection .* You see: default, {slug}\\.": lambda: mob.pages(private_collection.slug),
        'no collection "a/b"': lambda: mob.collection("a/b"),
        "does not know this token": lambda: Client(relay.url, "mob_wrong").collections(),
        "needs a token": lambda: relay.client().freeze(slug, "v1"),
        "role “Evaluator”": lambda: relay.client(owner).freeze(slug, "v1"),
        "no pages yet": lambda: mob.freeze("~me", "v1"),
        "Freeze one first": lambda: mob.score(slug, halves, release="v1"),
        "Only a release has splits": lambda: mob.score(slug, halves, split="test"),
        "needs a name": lambda: mob.score(slug, lambda page: HALVES),
        'Leave "algorithm" out': lambda: mob.score(slug, Baseline("vips"), algorithm="mine"),
        'give Baseline\\("vips"\\)': lambda: mob.score(slug, "vips", algorithm="vips"),
        "Give blocks as": lambda: mob.score(slug, list(HALVES), algorithm="mine"),
        "example/: The segmenter gave": lambda: mob.score(slug, lambda page: [(0, 0, 9, 9)], algorithm="mine"),
        "Name a .zip file or a folder": lambda: mob.export(slug, "coco", "coco.json"),
        "no capture's id": lambda: mob.snapshot("https://a.example/"),
        'no part "picture"': lambda: mob.snapshot(str(captures[0].pk), ["picture"]),
        "Block 2": lambda: mob.upload(str(captures[0].pk), [TOP, Block(0, 900, 10, 10)]),
    }
    for expected, attempt in attempts.items():
        with pytest.raises(InputError, match=expected):
            attempt()


def test_a_public_collection_is_read_with_no_token_across_pages_of_a_list(relay, collection, captures, monkeypatch):
    monkeypatch.setattr(connection, "PAGE_SIZE", 2)
    bare = drawn_capture(collection, "https://d.example/")
    mob = relay.client()
    pages = list(mob.pages(collection.slug))
    assert [page.captures for page in pages] == [(str(capture.pk),) for capture in (bare, *reversed(captures))]
    assert sum("cursor=" in path for _method, path in relay.requests) == 2
    assert [page.id for page in mob.pages(collection.slug, url="HTTPS://B.example")] == [str(captures[2].page_id)]
    assert (mob.ground_truth(pages[0]), mob.ground_truth(pages[1]).blocks) == (None, HALVES)
    assert {truth.capture.url for truth in mob.ground_truths(collection.slug)} == {each.page.url for each in captures}
    snapshot = mob.snapshot(pages[0], ["layout"])
    assert (snapshot.url, snapshot.height, snapshot.screenshot, snapshot.layout.height) == (
        bare.page.url,
        400,
        None,
        400,
    )


def test_a_release_keeps_its_blocks_and_its_name(mob, collection, captures, owner, tmp_path):
    release = mob.freeze(collection.slug, "v1", test_percent=50)
    segment(captures[0], owner, WHOLE)
    with pytest.warns(UserWarning, match="freeze under another name"):
        assert mob.freeze(collection.slug, "v1", test_percent=50) == release
    with pytest.raises(ApiError, match="not used again"):
        mob.freeze(collection.slug, "v1", test_percent=20)
    truths = list(mob.ground_truths(collection.slug, release=release))
    assert [truth.blocks for truth in truths] == [HALVES] * 4
    tested = list(mob.ground_truths(collection.slug, release="v1", split="test"))
    assert tested == [truth for truth in truths if truth.split == "test"]
    assert len(tested) == release.splits["test"]["pages"] == 2
    folder = mob.download_release(collection.slug, release, tmp_path / "v1")
    assert evaluate({"halves": halves}, folder).summary("halves").pages == 4


def test_every_form_of_results_reaches_the_leaderboard(mob, collection, captures, evaluator):
    slug, pages = collection.slug, list(mob.pages(collection.slug))
    assert mob.score(slug, halves).f1 == 1
    numbers = [Block(*np.float32([0, 0, 200, 400]), "article")]
    assert 0 < mob.score(slug, dict.fromkeys(pages, numbers), algorithm="whole").f1 < 1
    assert mob.score(slug, {pages[0]: HALVES, pages[1]: None}, algorithm="one", version="2").f1 == 0.25
    for page in pages:
        mob.upload(page, HALVES, algorithm="stored")
    assert mob.score(slug, algorithm="stored").f1 == 1
    run = mob.score(slug, Baseline("vips", 3))
    assert mob.runs(slug)[0] == run
    board, routes = mob.leaderboard(slug), api_as(evaluator)
    assert len(board.rows) == 5
    assert board.to_latex() == routes.get(f"/api/v1/collections/{slug}/algorithms.tex").text
    assert mob.table(run, "pages").to_csv() == routes.get(f"/api/v1/runs/{run.id}/tables/pages.csv").text
    assert "Left out 3 of these 4 pages" in board._repr_html_()


def test_blocks_keep_their_confidence(mob, collection, captures):
    blocks = [replace(TOP, confidence=0.9), replace(BOTTOM, confidence=0.8), Block(0, 100, 200, 200, "ad", None, 0.01)]
    run = mob.score(collection.slug, lambda page: blocks, algorithm="detector")
    assert (run.f1, run.map) == (1, 1)
    assert mob.score(collection.slug, lambda page: blocks, algorithm="detector", min_confidence=0).f1 < 1


def test_a_detector_is_scored_by_the_names_in_its_export(mob, collection, captures, tmp_path):
    release = mob.freeze(collection.slug, "v1", test_percent=50)
    packed = mob.export(collection.slug, "coco", tmp_path / "coco.zip", kinds=["truth"])
    boxes = json.loads(zipfile.ZipFile(packed).read("coco.json"))["annotations"]
    found = [
        {"bbox": np.float32(box["bbox"]), **{key: box[key] for key in ("image_id", "category_id")}} for box in boxes
    ]
    run = mob.score(collection.slug, [{**box, "score": np.float32(0.5)} for box in found], algorithm="coco")
    assert (run.f1, run.map, run.average_precision) == (1, 1, {"header": 1, "article": 1})

    data = mob.export(collection.slug, "yolo", tmp_path / "yolo", release=release)
    (tmp_path / "predict" / "labels").mkdir(parents=True)
    for labels in (data / "labels").rglob("*.txt"):
        lines = "".join(f"{line} 0.9\n" for line in labels.read_text().splitlines())
        (tmp_path / "predict" / "labels" / labels.name).write_text(lines)
    assert mob.score(collection.slug, tmp_path / "predict", algorithm="yolo", release=release).map == 1

    # The detector found nothing on one page, so only its picture is there.
    (tmp_path / "predict" / "labels" / labels.name).rename(tmp_path / "predict" / f"{labels.stem}.jpg")
    (tmp_path / "predict" / "labels").rename(tmp_path / "elsewhere")
    (tmp_path / "predict" / "labels").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "circle").symlink_to(tmp_path / "predict")
    assert 0.7 < mob.score(collection.slug, tmp_path / "predict", algorithm="yolo", release=release).map < 0.8
    assert {row["left out"] for row in mob.leaderboard(collection.slug).to_json()} == {0}


def test_a_folder_is_left_as_it_is(mob, collection, captures, tmp_path):
    data = mob.export(collection.slug, "yolo", tmp_path / "data")
    (data / "labels" / "train.cache").write_text("A training's")
    assert mob.export(collection.slug, "yolo", data) == data
    next((data / "labels").rglob("*.txt")).with_name("mine.txt").write_text("0 0.5 0.5 1 1")
    with pytest.raises(InputError, match="holds other files"):
        mob.export(collection.slug, "yolo", data)
    assert (data / "labels" / "train.cache").exists()
    assert [path.name for path in tmp_path.iterdir() if path.name.startswith(".")] == []


def test_a_write_whose_answer_is_lost_is_stored_once_though_its_job_has_ended(
    relay, mob, collection, captures, tmp_path
):
    relay.loses_answers, slug, jobs = True, collection.slug, Job.objects.exclude(owner=None)
    assert mob.upload(str(captures[0].pk), HALVES, assisted_by="bom").revision == 1
    assert Segmentation.objects.get(author__role="evaluator").assisted_by == ["bom"]
    with pytest.warns(UserWarning, match="“bom”, which gets no rank"):
        mob.freeze(slug, "v1")
    mob.score(slug, halves, release="v1")
    mob.score(slug, Baseline("vips"), release="v1")
    mob.export(slug, "coco", tmp_path / "coco.zip")
    assert len(relay.lost) == 5
    assert (Release.objects.count(), Run.objects.count(), jobs.count()) == (1, 2, 5)
