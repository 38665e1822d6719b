import importlib
import json

import pytest
from django.apps import apps
from django.core.files.base import ContentFile

from accounts.suspension import set_suspended
from evaluation.lost_pages import FOLLOW_PAGES
from evaluation.models import Release, ReleasePage, Run, RunPage, UploadedResult
from evaluation.result_lines import read_results
from evaluation.uploads import on_disk
from jobs.models import Job, State
from jobs.progress import Progress
from repository import files
from repository.collection_deletion import delete_collection
from repository.models import Capture, Collection, Page
from repository.page_moves import move_pages
from repository.removal import ERASURE_PRIORITY, erase_everywhere
from repository.takedown import set_taken_down
from tests.support.evaluation import HALVES, WHOLE, released, result, scored, submit, verified
from tests.support.site import api_as, open_collection, pages_as, segment, settle, supplied_capture

pytestmark = pytest.mark.sweep

RELEASE = "/api/v1/collections/news/releases/v1"
FIGURES = ("f1", "figures", "ceiling", "truth_sources", "truth_digest")


def erase(*captures):
    erase_everywhere(Capture.objects.filter(pk__in=[capture.pk for capture in captures]))


@pytest.fixture(params=["taken down", "moved", "erased"])
def lose(request, admin):
    def lose_page(capture):
        if request.param == "erased":
            erase(capture)
        elif request.param == "moved":
            move_pages(admin, Page.objects.filter(pk=capture.page_id), open_collection("Elsewhere"))
        else:
            set_taken_down(admin, capture.page, True)

    return lose_page


@pytest.fixture
def results(captures):
    """Right on the first page only."""
    return [result(each.page.url, HALVES if each == captures[0] else WHOLE) for each in captures]


def get(address):
    return api_as().get(address).json()


def read_again(run, query=""):
    return get(f"/api/v1/runs/{run['id']}{query}")


def ranks():
    return [(row["rank"], row["run"]["algorithm"]) for row in get("/api/v1/collections/news/algorithms")["results"]]


def download():
    return verified(api_as().get(f"{RELEASE}/download").getvalue())


def test_a_release_that_loses_a_page_is_a_new_edition_at_once(evaluator, collection, captures, lose):
    segment(captures[3], evaluator, HALVES)
    first = released(evaluator, collection)
    lose(captures[3])
    packed, second = download(), get(RELEASE)
    assert (packed["edition"], packed["withheld_pages"], packed["truth_sources"]) == (2, 0, {"majority": 3})
    assert packed["checksum"] == second["checksum"] != first["checksum"]
    assert sum(split["sites"] for split in second["splits"].values()) == 2
    assert [(credit["name"], credit["pages"]) for credit in second["credits"]] == [("owner", 3), ("teammate", 3)]
    assert [(each["edition"], each["checksum"]) for each in second["earlier_editions"]] == [(1, first["checksum"])]
    settle()
    assert get(RELEASE) == second
    assert first["checksum"] in pages_as().get("/collections/news/releases/v1/").text


@pytest.mark.parametrize("board", [{"release": "v1"}, {}])
def test_runs_are_scored_again_and_stay_ranked(evaluator, collection, captures, results, lose, board):
    released(evaluator, collection)
    before = scored(evaluator, collection, results, **board)
    scored(evaluator, collection, [result(each.pk) for each in captures], "right", **board)
    lose(captures[0])
    assert read_again(before)["pending"]
    assert ranks() == [(1, "right"), (2, "mine")]
    settle()
    after, fresh = read_again(before), scored(evaluator, collection, results, "fresh", **board)
    assert (after["figures"]["pages"], after["pending"]) == (3, False)
    assert after["f1"] < before["f1"]
    assert [after[key] for key in FIGURES] == [fresh[key] for key in FIGURES]
    assert ranks() == [(1, "right"), (2, "mine"), (2, "fresh")]
    assert ": 1" in fresh["notices"][0]
    (earlier,) = after["earlier_figures"]
    assert [earlier[key] for key in (*FIGURES, "edition")] == [before[key] for key in (*FIGURES, "edition")]
    assert len(get(f"/api/v1/runs/{before['id']}/pages")["results"]) == 3
    assert "Earlier figures" in pages_as().get(f"/runs/{before['id']}/").text


def test_earlier_figures_are_read_by_their_edition(evaluator, collection, captures, results):
    released(evaluator, collection)
    before = scored(evaluator, collection, results, release="v1")
    means = f"/api/v1/runs/{before['id']}/tables/means.csv"
    table = api_as().get(means).content
    erase(captures[0])
    settle()
    assert (read_again(before)["edition"], read_again(before, "?edition=1")["f1"]) == (2, before["f1"])
    assert api_as().get(f"{means}?edition=1").content == table != api_as().get(means).content
    assert "Choose one of: 1, 2" in read_again(before, "?edition=3")["errors"][0]["message"]


@pytest.mark.parametrize("how", ["restored", "moved back"])
def test_a_page_that_comes_back_gives_another_edition(admin, evaluator, collection, captures, results, how):
    def put_away(away):
        if how == "restored":
            set_taken_down(admin, captures[0].page, away)
        else:
            target = open_collection("Elsewhere") if away else collection
            move_pages(admin, Page.objects.filter(pk=captures[0].page_id), target)
        settle()

    first = released(evaluator, collection)
    before = scored(evaluator, collection, results, release="v1")
    put_away(True)
    meanwhile = scored(evaluator, collection, results, "meanwhile", release="v1")
    put_away(False)
    assert (download()["edition"], download()["checksum"]) == (3, first["checksum"])
    assert get(RELEASE)["credits"] == first["credits"]
    for run in map(read_again, (before, meanwhile)):
        assert [run[key] for key in (*FIGURES, "edition")] == [*(before[key] for key in FIGURES), 3]
    assert [rank for rank, _ in ranks()] == [1, 1]


def test_the_batches_of_a_large_deletion_make_one_edition(evaluator, collection, captures):
    released(evaluator, collection)
    deleting = Job.objects.create(kind="deleting", queue="jobs", state=State.RUNNING, priority=ERASURE_PRIORITY)
    starts = []
    for capture in captures[:3]:
        erase(capture)
        assert (get(RELEASE)["edition"], get(RELEASE)["pending"]) == (1, True)
        starts.append(Job.objects.get(kind=FOLLOW_PAGES).not_before)
    assert starts[0] < starts[1] < starts[2]
    deleting.delete()
    settle()
    assert Release.objects.get().edition == 2


def test_a_download_that_has_begun_keeps_to_its_checksums(admin, evaluator, collection, captures):
    released(evaluator, collection)
    chunks = iter(api_as().get(f"{RELEASE}/download").streaming_content)
    start = [next(chunks) for _ in range(3)]
    set_taken_down(admin, captures[3].page, True)
    assert verified(b"".join([*start, *chunks]))["edition"] == 1


def test_a_release_that_loses_all_its_pages(admin, evaluator, collection, captures, results):
    released(evaluator, collection)
    run = scored(evaluator, collection, results, release="v1")
    set_taken_down(admin, captures[0].page, True)
    erase(*captures[1:])
    shown = [f"/runs/{run['id']}/", *(f"/collections/news/{end}/" for end in ("algorithms", "runs", "releases/v1"))]
    for _ in ("before the job", "after it"):
        assert {pages_as(evaluator).get(address).status_code for address in shown} == {200}
        settle()
    empty = read_again(run)
    assert (empty["finished"], empty["f1"], empty["earlier_figures"][0]["f1"]) == (True, None, run["f1"])
    assert (download()["credits"], ranks()) == ([], [])
    assert "lost all its pages" in submit(evaluator, collection, results, release="v1").json()["errors"][0]["message"]
    set_taken_down(admin, captures[0].page, False)
    settle()
    assert (read_again(run)["f1"], ranks()) == (1, [(1, "mine")])


def after_the_second_page(monkeypatch, act):
    update, waiting = Progress.update, [act]

    def updating(self, done, total, message=""):
        update(self, done, total, message)
        if done == 2 and waiting:
            waiting.pop()()

    monkeypatch.setattr(Progress, "update", updating)


@pytest.mark.parametrize("number", [0, 3])
def test_a_page_lost_while_a_release_is_frozen_is_not_in_it(evaluator, collection, captures, lose, monkeypatch, number):
    after_the_second_page(monkeypatch, lambda: lose(captures[number]))
    release = released(evaluator, collection)
    assert (release["edition"], release["truth_sources"]) == (1, {"majority": 3})
    assert download()["checksum"] == release["checksum"]


@pytest.mark.parametrize("board", [{"release": "v1"}, {}])
@pytest.mark.parametrize("number", [0, 3])
def test_a_page_lost_while_a_run_is_scored_does_not_count(
    evaluator, collection, captures, results, lose, monkeypatch, number, board
):
    released(evaluator, collection)
    after_the_second_page(monkeypatch, lambda: lose(captures[number]))
    run, fresh = (scored(evaluator, collection, results, name, **board) for name in ("mine", "fresh"))
    assert [run[key] for key in (*FIGURES, "edition")] == [fresh[key] for key in (*FIGURES, "edition")]
    assert (run["figures"]["pages"], run["earlier_figures"]) == (3, [])


def test_a_collection_is_deleted_with_its_releases_under_a_running_job(
    admin, evaluator, collection, captures, results, monkeypatch, caplog
):
    released(evaluator, collection)
    scored(evaluator, collection, results, release="v1")
    submit(evaluator, collection, results, "second", release="v1")
    after_the_second_page(monkeypatch, lambda: delete_collection(admin, collection, "news"))
    settle()
    assert not Collection.objects.filter(slug="news").exists()
    assert not Job.objects.filter(state=State.FAILED).exists()
    assert "ERROR" not in caplog.text


def test_a_release_of_the_first_version_that_had_lost_a_page(evaluator, collection, captures, results):
    first = released(evaluator, collection)
    run = scored(evaluator, collection, results, release="v1")
    with on_disk(ContentFile(json.dumps(results).encode(), "results")) as paths:
        upload = files.store(b"\n".join(read_results(paths, "mine").lines), ".jsonl")
    UploadedResult.objects.all().delete()
    Run.objects.update(edition=None, upload=upload, arguments={"trained": False, "notices": []})
    RunPage.objects.update(truth_source="", agreement={}, trained_on=None)
    ReleasePage.objects.update(authors=None)
    captures[0].segmentations.all().delete()
    captures[0].delete()
    importlib.import_module("evaluation.migrations.0003_first_editions").note_first_editions(apps, None)
    settle()
    assert [each["checksum"] for each in download()["earlier_editions"]] == [first["checksum"]]
    assert [credit["pages"] for credit in download()["credits"]] == [3, 3]
    assert read_again(run, "?edition=1")["f1"] == run["f1"]
    assert (Run.objects.get().upload, UploadedResult.objects.count()) == ("", 3)
    again = pages_as(evaluator).post(f"/runs/{run['id']}/again/").url
    settle()
    assert [get(f"/api/v1{again[:-1]}")[key] for key in FIGURES] == [read_again(run)[key] for key in FIGURES]


def test_a_hidden_capture_is_out_of_a_release_while_its_supplier_is_suspended(admin, outsider, collection, captures):
    forged = supplied_capture(outsider, collection, url=captures[0].page.url, html="<p>Forged")
    segment(forged, outsider)
    settle()
    first = released(admin, collection)
    folder = ReleasePage.objects.get(capture=forged).folder
    for suspended, edition in ((True, 2), (False, 3)):
        set_suspended(admin, outsider, suspended)
        settle()
        assert (f"/{folder}/".encode() in api_as().get(f"{RELEASE}/download").getvalue()) is not suspended
        assert get(RELEASE)["edition"] == edition
    assert download()["checksum"] == first["checksum"]
