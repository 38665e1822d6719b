"""Exports for training, of today's truth and of a release, and the one split that they share with releases."""

import io
import json
import zipfile

import pytest
from django.db.models import Q
from django.urls import reverse

from pageseg.errors import InputError
from repository.models import Capture
from repository.page_deletion import delete_pages
from repository.takedown import set_taken_down
from segmentations import visibility
from segmentations.exchange.collection_export import ExportOptions, export_collection
from segmentations.exchange.models import ExportedSide
from segmentations.models import Segmentation
from segmentations.withdrawal import withdraw
from tests.support.evaluation import (
    HALVES,
    WHOLE,
    drawn_capture,
    released,
    scored,
    segmented_captures,
    submit,
    verified,
)
from tests.support.evaluation import result as found
from tests.support.site import api_as, make_capture, pages_as, png, segment, settle

EXPORTS = "/api/v1/collections/news/exports"


def exported(user, **options):
    """The job's result, and the zip file."""
    answer = api_as(user).post(EXPORTS, {"format": "yolo", **options})
    assert answer.status_code == 202, answer.json()
    settle()
    job = api_as(user).get(f"/api/v1/jobs/{answer.json()['id']}").json()
    assert job["state"] == "done", job["error"]
    return job["result"], zipfile.ZipFile(io.BytesIO(api_as(user).get(job["result"]["download"]).getvalue()))


def sides(packed):
    return {line["capture"]: line["split"] for line in map(json.loads, packed.read("images.jsonl").splitlines())}


def released_sides(collection, name="v1"):
    rows = collection.releases.get(name=name).pages.values_list("capture", "split")
    return {str(capture): split for capture, split in rows}


def says(answer, text):
    return any(text in notice for notice in answer["notices"])


@pytest.fixture
def one_site(collection, owner):
    return segmented_captures(collection, [owner], hosts=[f"{name}.a.example" for name in "abc"])


def test_it_has_each_truth_once_and_says_what_is_left_out(collection, captures, owner):
    drawn_capture(collection, "https://unsegmented.example/")
    segment(make_capture(collection, url="https://no-picture.example/"), owner)
    result, packed = exported(owner)
    found = sides(packed)
    assert (set(found), set(found.values())) == ({str(each.pk) for each in captures}, {"train", "test"})
    assert found[str(captures[0].pk)] == found[str(captures[1].pk)]
    assert {len(packed.read(name).splitlines()) for name in packed.namelist() if name.endswith(".txt")} == {2}
    assert [notice.partition("because they have ")[2] for notice in result["notices"]] == [
        "no ground truth that you see: 1.",
        "no screenshot: 1.",
    ]
    assert b"no screenshot: 1." in pages_as(owner).get("/collections/news/export/").content


def test_what_makes_no_sense_is_refused_at_once(collection, captures, evaluator):
    released(evaluator, collection)
    for options, remedy in (
        ({"kinds": ["truth", "manual"]}, "one kind"),
        ({"blocks_only": True}, "blocks only"),
        ({"format": "csv", "tile_height": 1000}, "no tiles"),
        ({"tile_height": 0}, "from 256"),
        ({"format": "text", "release": "v1"}, "no splits"),
        ({"release": "v9"}, "Its releases are: v1"),
        ({"release": "v1", "kinds": ["manual"]}, "only its ground truth"),
        ({"release": "v1", "granularity": 3}, "own granularity"),
        ({"release": "v1", "split_by": "page"}, "own split"),
        ({"granularity": 3}, "has a ground truth"),
    ):
        assert remedy in api_as(evaluator).post(EXPORTS, {"format": "yolo", **options}).json()["errors"][0]["message"]
    Capture.objects.update(screenshot="")
    assert b"needs screenshots" in pages_as(evaluator).post("/collections/news/export/", {"format": "yolo"}).content


def test_a_refused_export_leaves_nothing_and_binds_no_later_one(collection, captures, tmp_path):
    (tmp_path / "taken.txt").touch()
    for kinds, out, cause in ((("manual",), tmp_path / "new", "has 2"), ((), tmp_path, "not empty")):
        with pytest.raises(InputError, match=cause):
            export_collection(collection, None, ExportOptions(format="yolo", kinds=kinds), out, lambda pages, _: pages)
    assert not ExportedSide.objects.exists()
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("is_released", [False, True])
def test_a_site_that_was_trained_on_is_in_no_later_test_split(collection, owner, evaluator, admin, is_released):
    first = segmented_captures(collection, [owner], hosts=("a.example", "b.example"))
    if is_released:
        released(evaluator, collection, "v0")
    before = released_sides(collection, "v0") if is_released else sides(exported(owner)[1])
    trained = next(each for each in first if before[str(each.pk)] == "train")
    delete_pages(admin, collection.pages.all())
    again, other = segmented_captures(collection, [owner], hosts=(trained.page.url[8:-1], "c.example"))
    # With no memory, the share would be met best by testing on the small site.
    more = [drawn_capture(collection, f"https://c.example/{number}") for number in range(3)]
    for capture in more:
        segment(capture, owner, HALVES)
    release = released(evaluator, collection)
    frozen = released_sides(collection)
    assert (frozen[str(again.pk)], frozen[str(other.pk)], release["notices"]) == ("train", "test", [])
    assert sides(exported(owner)[1]) == frozen


def test_an_export_follows_the_newest_release_and_another_share_says_where_it_crosses(collection, owner, evaluator):
    segmented_captures(collection, [owner], hosts=[f"{name}.example" for name in "abcd"])
    released(evaluator, collection, test_percent=50)
    result, packed = exported(owner)
    assert (sides(packed), result["test_percent"], result["notices"]) == (released_sides(collection), 50, [])
    result, packed = exported(owner, test_percent=25)
    assert {each for each in sides(packed).items() if each[1] == "test"} < released_sides(collection).items()
    assert says(result, "test side of exports or releases with other settings: 1.")
    assert says(result, "by site with 50% for tests (v1)")
    assert says(api_as().get("/api/v1/collections/news/releases/v1").json(), "by site with 25% for tests")
    run = scored(evaluator, collection, [found(pk) for pk in sides(packed)], release="v1", split="test")
    for address in (reverse("run", args=[run["id"]]), reverse("evaluation", args=["news"])):
        assert b"by site with 25% for tests" in pages_as().get(address).content


@pytest.mark.parametrize("percent", [30, 80])
def test_one_site_has_no_test_pages_and_is_offered_a_split_by_page(collection, one_site, evaluator, percent):
    release = released(evaluator, collection, test_percent=percent)
    description = verified(api_as().get("/api/v1/collections/news/releases/v1/download").getvalue())
    for answer in (release, description, exported(evaluator)[0], exported(evaluator, release="v1")[0]):
        assert (answer["split_by"], answer["splits"]["test"]["pages"]) == ("site", 0)
        assert says(answer, "no test pages")
        assert says(answer, "--split-by page")
    run = submit(evaluator, collection, [found(one_site[0].pk)], release="v1", split="test")
    assert "no pages in this split" in run.json()["errors"][0]["message"]
    client = pages_as(evaluator)
    assert b"?by_page=v1" in client.get("/collections/news/releases/v1/").content
    form = client.get(reverse("add-release", args=["news"]), {"by_page": "v1"}).context["form"]
    assert {"name": "v1-by-page", "split_by": "page", "test_percent": percent}.items() <= form.initial.items()


def test_a_split_by_page_keeps_a_page_s_captures_together_and_says_so(collection, one_site, owner, evaluator):
    for capture in one_site:
        version = make_capture(collection, url=capture.page.url, width=200, height=400, screenshot=png(200, 400))
        segment(version, owner, HALVES)
    release = released(evaluator, collection, split_by="page")
    assert [side["pages"] for side in map(release["splits"].get, ("train", "test"))] == [4, 2]
    assert len(set(collection.releases.get().pages.values_list("capture__page", "split"))) == 3
    result, packed = exported(owner)
    assert sides(packed) == released_sides(collection)
    assert says(release, "split by page")
    assert says(result, "split by page")
    assert b"split by page" in pages_as().get("/collections/news/releases/").content
    assert says(exported(owner, split_by="site")[0], "test side of exports or releases with other settings: 6.")


def test_pages_with_no_address_are_said_to_be_sites_of_their_own(collection, captures, evaluator):
    for number, page in enumerate(collection.pages.all()):
        collection.pages.filter(pk=page.pk).update(url="", source_id=f"{number}.png")
    assert says(released(evaluator, collection), "no address, each of which counts as a site of its own: 4.")


def test_a_release_s_export_is_as_it_was_frozen(collection, owner, evaluator):
    captures = [drawn_capture(collection, f"https://{name}.example/") for name in "ab"]
    segment(captures[0], owner, HALVES, granularity=4, assisted_by=("vips",))
    segment(captures[1], owner, HALVES, granularity=7)
    release, (_, today) = released(evaluator, collection), exported(owner)
    description = verified(api_as().get("/api/v1/collections/news/releases/v1/download").getvalue())
    assert release["assisted_by"] == description["assisted_by"] == {"vips": 1}
    for segmentation in Segmentation.objects.all():
        withdraw(segmentation)
    segment(captures[0], owner, WHOLE)
    result, frozen = exported(owner, release="v1")
    assert {name: frozen.read(name) for name in frozen.namelist()} == {
        each: today.read(each) for each in today.namelist()
    }
    assert says(result, "“vips”")
    images = json.loads(exported(owner, release="v1", format="coco")[1].read("coco.json"))["images"]
    assert {image["capture"]: image["split"] for image in images} == released_sides(collection)


def test_a_release_s_export_holds_only_what_its_reader_may_see(
    collection, captures, owner, evaluator, admin, monkeypatch
):
    released(evaluator, collection)
    earlier = exported(owner, release="v1")[0]
    rule = visibility.BlindRule(lambda viewer, path: Q(**{f"{path}pk": captures[0].page_id}), lambda *_: False)
    monkeypatch.setattr(visibility, "BLIND_RULES", [rule])
    assert "blind" in api_as(owner).get(earlier["download"]).json()["errors"][0]["message"]
    set_taken_down(admin, captures[1].page, True)
    result, packed = exported(owner, release="v1")
    assert set(sides(packed)) == {str(each.pk) for each in captures[2:]}
    assert says(result, "edition 2")
    assert says(result, "hidden from you: 1.")
