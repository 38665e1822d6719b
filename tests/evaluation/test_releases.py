import hashlib
import io
import json
import zipfile

import pytest

from accounts.account_deletion import close_account
from accounts.models import User
from pageseg.metrics.experiment import evaluate
from segmentations.models import Kind, Segmentation
from segmentations.withdrawal import withdraw
from tests.support.evaluation import HALVES, WHOLE, released, result, scored, segmented_captures
from tests.support.site import api_as, pages_as, segment, settle


def download(name="v1"):
    return api_as().get(f"/api/v1/collections/news/releases/{name}/download").getvalue()


def folders(data):
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    return {name.split("/")[2]: name.split("/")[1] for name in names if name.endswith("/ground-truth.json")}


def test_the_download_matches_its_checksums_and_credits_its_people(evaluator, collection, captures, tmp_path):
    release = released(evaluator, collection)
    zipfile.ZipFile(io.BytesIO(download())).extractall(tmp_path)
    root = tmp_path / "news-v1"
    listed = dict(line.split("  ")[::-1] for line in (root / "SHA256SUMS").read_text().splitlines())
    found = {path.relative_to(root).as_posix(): path.read_bytes() for path in root.glob("*/*/*")}
    assert listed == {name: hashlib.sha256(content).hexdigest() for name, content in found.items()}
    assert hashlib.sha256((root / "SHA256SUMS").read_bytes()).hexdigest() == release["checksum"]
    credits = json.loads((root / "release.json").read_text())["credits"]
    assert [(credit["name"], credit["pages"]) for credit in credits] == [("owner", 4), ("teammate", 4)]


def test_a_researcher_s_own_figures_are_the_server_s(evaluator, collection, captures, tmp_path):
    released(evaluator, collection)
    zipfile.ZipFile(io.BytesIO(download())).extractall(tmp_path)
    at_home = evaluate({"whole": lambda page: WHOLE}, tmp_path / "news-v1/test").summary("whole").to_json()
    run = scored(
        evaluator, collection, [result(name, WHOLE) for name in folders(download())], release="v1", split="test"
    )
    assert run["figures"]["means"] == at_home["means"]
    assert "edges-coarse" in at_home["means"]


def test_a_release_and_its_figures_outlive_the_work_behind_it(evaluator, collection, captures):
    released(evaluator, collection)
    results = [result(capture.pk, WHOLE) for capture in captures]
    before, packed = scored(evaluator, collection, results, release="v1"), download()
    for segmentation in Segmentation.objects.all():
        withdraw(segmentation)
    segment(captures[0], evaluator, WHOLE)
    settle()
    after = scored(evaluator, collection, results, release="v1")
    assert [after[key] for key in ("figures", "ceiling", "release")] == [before["figures"], before["ceiling"], "v1"]
    assert download() == packed
    assert scored(evaluator, collection, results)["f1"] == 1


def test_a_site_stays_on_one_side_in_every_release(evaluator, collection, captures, owner):
    released(evaluator, collection, test_percent=50)
    first = folders(download())
    assert first["a-example"] == first["news-a-example"]
    assert set(first.values()) == {"train", "test"}
    segmented_captures(collection, [owner], hosts=("d.example", "e.example", "shop.b.example"))
    released(evaluator, collection, "v2", test_percent=50)
    second = folders(download("v2"))
    assert first.items() < second.items()
    assert second["shop-b-example"] == first["b-example"]


def test_an_approved_reference_comes_before_the_consensus(evaluator, collection, captures):
    segment(captures[0], evaluator, WHOLE, kind=Kind.REFERENCE, name="approved")
    release = released(evaluator, collection)
    assert release["truth_sources"] == {"approved": 1, "majority": 3}
    assert release["credits"][-1] == {"name": "evaluator", "data_set": "", "pages": 1}
    assert collection.releases.get().pages.get(capture=captures[0]).truth == WHOLE


@pytest.mark.parametrize("name", ["v1", "V1", "../v2", "..", "v 2", "v2\n3", "v" * 51])
def test_a_name_that_is_taken_or_unfit_for_a_file_is_refused(evaluator, collection, capture, owner, name):
    segment(capture, owner)
    released(evaluator, collection)
    assert api_as(evaluator).post("/api/v1/collections/news/releases", {"name": name}).status_code == 400
    assert collection.releases.count() == 1


def test_a_failed_release_gives_its_name_back(evaluator, collection, capture, owner, teammate):
    segment(capture, owner, HALVES)
    segment(capture, teammate, WHOLE)
    assert "has a ground truth" in released(evaluator, collection)["job"]["error"]
    segment(capture, teammate, HALVES)
    assert released(evaluator, collection)["checksum"]


@pytest.mark.parametrize("keep_work", [True, False])
def test_a_release_and_its_runs_outlive_deleted_accounts(evaluator, owner, collection, captures, keep_work):
    checksum = released(evaluator, collection)["checksum"]
    run = scored(evaluator, collection, [result(capture.pk) for capture in captures], release="v1")
    for person in (evaluator, owner):
        close_account(person, typed_name=person.username, keep_work=keep_work)
    settle()
    assert User.objects.filter(pk__in=[evaluator.pk, owner.pk]).exists() == keep_work
    release = api_as().get("/api/v1/collections/news/releases/v1").json()
    names = sorted(credit["name"].partition("-")[0] for credit in release["credits"])
    assert (release["checksum"], names) == (checksum, ["anonymous"] * keep_work + ["teammate"])
    assert api_as().get(f"/api/v1/runs/{run['id']}").json()["figures"] == run["figures"]
    for address in (f"/runs/{run['id']}/", "/collections/news/algorithms/", "/collections/news/runs/"):
        assert pages_as().get(address).status_code == 200


def test_a_suspended_person_is_not_named(evaluator, owner, collection, captures):
    released(evaluator, collection)
    User.objects.filter(pk=owner.pk).update(suspended=True)
    credits = api_as().get("/api/v1/collections/news/releases/v1").json()["credits"]
    assert [credit["name"] for credit in credits] == ["teammate"]
