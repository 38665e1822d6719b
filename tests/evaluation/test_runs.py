import csv
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from evaluation import sources
from evaluation.models import Run
from evaluation.runs import start_run
from jobs.models import Job
from pageseg.geometry import Block
from segmentations.models import Kind
from tests.support.evaluation import HALVES, WHOLE, result, scored, submit
from tests.support.site import api_as, make_capture, pages_as, segment, settle


def results_for(captures, blocks=HALVES):
    return [result(capture.pk, blocks) for capture in captures]


def board(**query):
    rows = api_as().get("/api/v1/collections/news/algorithms", query).json()["results"]
    return [(row["run"]["algorithm"], row["rank"]) for row in rows]


def test_a_run_has_all_measures_and_the_people_s_ceiling(evaluator, collection, captures):
    run = scored(evaluator, collection, results_for(captures, WHOLE))
    means = run["figures"]["means"]
    assert (run["job"]["state"], run["job"]["done"], run["f1"]) == ("done", 4, pytest.approx(2 / 3))
    assert set(means) == set(run["ceiling"]) == {"overall", "pixels", "nodes", "chars", "edges-fine", "edges-coarse"}
    assert (means["nodes"]["precision"]["mean"], run["ceiling"]["overall"]["mean"]) == (0.5, 1)
    assert run["figures"]["outcomes"]["under_segmented"] == 4


def test_pages_left_out_count_against_it_visibly(evaluator, collection, captures):
    run = scored(evaluator, collection, results_for(captures[:3]))
    assert (run["f1"], run["figures"]["left_out"]) == (0.75, 1)
    assert "left out 1 of 4 pages" in pages_as().get(f"/runs/{run['id']}/").text
    assert "Left out 1 of these 4 pages" in pages_as().get("/collections/news/algorithms/").text
    first, *_ = csv.DictReader(io.StringIO(api_as().get(f"/api/v1/runs/{run['id']}/tables/pages.csv").text))
    assert (first["page"], first["left out"], first["pixels f1"]) == ("https://c.example/", "1", "0.0")


def test_the_table_of_means_says_how_many_pages_were_left_out(evaluator, collection, captures):
    run = scored(evaluator, collection, [result(captures[0].pk)])
    assert (
        "Left out, counted as 0 & – & – & – & – & 3" in api_as().get(f"/api/v1/runs/{run['id']}/tables/means.tex").text
    )


def test_a_result_finds_its_page_by_any_of_its_names(evaluator, collection, captures):
    names = [captures[0].page_id, "HTTPS://NEWS.A.example", "pages/b-example", captures[3].pk, "nowhere"]
    run = scored(evaluator, collection, [result(name) for name in names])
    assert run["f1"] == 1
    assert "1 (nowhere)" in run["notices"][0]
    assert api_as().get(f"/api/v1/runs/{run['id']}").json()["notices"] == []


def test_the_size_tells_two_versions_of_a_page_apart(evaluator, collection, owner):
    for height in (400, 900):
        segment(make_capture(collection, url="https://a.example/", width=200, height=height), owner, HALVES)
    run = scored(evaluator, collection, [result("https://a.example/", size=(200, 900))])
    assert Run.objects.get(pk=run["id"]).pages.get(left_out=False).capture.height == 900


def test_a_bad_record_is_named_and_the_rest_is_scored(evaluator, collection, captures):
    results = results_for(captures)
    results[1]["segmentations"]["mine"] = [[1]]
    run = scored(evaluator, collection, results)
    assert run["f1"] == 0.75
    assert "results, record 2" in run["notices"][0]


def test_a_table_with_labels_can_be_uploaded_on_the_page(evaluator, collection, captures):
    rows = "".join(f"{capture.page.url};200;400;0;0;200;200;Header\r\n" for capture in captures)
    file = SimpleUploadedFile("mine.csv", f"\ufeffURL;page_width;page_height;x;y;width;height;label\r\n{rows}".encode())
    client = pages_as(evaluator)
    address = client.post("/collections/news/new-run/", {"algorithm": "mine", "file": file}).url
    assert 'data-live="job"' in client.get(address).text
    settle()
    labels = client.get(address).context["summary"].labels
    assert {label: score.f1 for label, score in labels.items()} == {"header": 1, "article": 0}


@pytest.mark.parametrize(
    ("results", "options", "message"),
    [
        ([], {}, "hold no detection"),
        ([{"id": "a"}], {}, "not of a format"),
        ([result("a")], {"segmentation": "other"}, "Name one of: mine"),
        ([result("a")], {"release": "v9"}, "no release named"),
        ([result("a")], {"split": "test"}, "Only a release has splits"),
        ([result("a")], {"granularity": 7}, "has a ground truth"),
        ([result("a")], {"version": "\0"}, "Null characters"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_stored(evaluator, collection, capture, owner, results, options, message):
    segment(capture, owner)
    answer = submit(evaluator, collection, results, **options)
    assert answer.status_code == 400
    assert message in answer.json()["errors"][0]["message"]
    assert not Run.objects.exists()


def test_results_that_match_no_page_fail_with_the_reason(evaluator, collection, captures):
    run = scored(evaluator, collection, [result("nowhere")])
    assert (run["finished"], run["job"]["state"]) == (False, "failed")
    assert "nowhere" in run["job"]["error"]
    assert api_as().get(f"/api/v1/runs/{run['id']}").status_code == 404


def test_stored_algorithm_segmentations_need_no_file(evaluator, collection, captures):
    segment(captures[0], evaluator, HALVES, kind=Kind.ALGORITHM, name="stored")
    address = "/api/v1/collections/news/runs"
    assert api_as(evaluator).post(address, {"algorithm": "absent"}).status_code == 400
    api_as(evaluator).post(address, {"algorithm": "stored"})
    settle()
    assert Run.objects.get().f1 == 0.25


def test_a_job_that_runs_again_after_a_crash_counts_each_page_once(evaluator, collection, captures):
    before = scored(evaluator, collection, results_for(captures, WHOLE))
    Run.objects.update(f1=None)
    Job.objects.update(state="queued")
    settle()
    assert (Run.objects.get().figures, Run.objects.get().pages.count()) == (before["figures"], 4)


def test_the_leaderboard_ranks_the_latest_runs_and_marks_trained_ones(evaluator, collection, captures, monkeypatch):
    learnt = sources.Results(lambda capture, layout: HALVES, trained_on=lambda capture: capture == captures[0])
    monkeypatch.setitem(sources.SOURCES, "learnt", lambda run: learnt)
    start_run(None, collection, "learnt", source="learnt")
    scored(evaluator, collection, results_for(captures), "worse")
    scored(evaluator, collection, results_for(captures, [Block(0, 0, 9, 9)]), "worse")
    scored(evaluator, collection, results_for(captures, WHOLE), "better")
    assert board() == [("better", 1), ("worse", 2), ("learnt", None)]
    assert "Trained on 1 of these 4 pages" in pages_as().get("/collections/news/algorithms/").text
    assert r"learnt\textsuperscript{a}" in api_as().get("/api/v1/collections/news/algorithms.tex").text


def test_a_run_against_an_earlier_truth_loses_its_rank_until_it_is_scored_again(evaluator, collection, captures):
    first = scored(evaluator, collection, results_for(captures), "first")
    segment(captures[0], evaluator, WHOLE, kind=Kind.REFERENCE, name="approved")
    scored(evaluator, collection, results_for(captures, WHOLE), "second")
    assert board() == [("second", 1), ("first", None)]
    pages_as(evaluator).post(f"/runs/{first['id']}/again/")
    settle()
    assert board() == [("first", 1), ("second", 2)]


def test_two_runs_are_compared_page_by_page(evaluator, collection, captures):
    good, bad = (scored(evaluator, collection, results_for(captures, blocks))["id"] for blocks in (HALVES, WHOLE))
    overall = api_as().get(f"/api/v1/runs/{good}/comparison/{bad}").json()["overall"]
    assert (overall["difference"]["mean"], overall["wins"]) == (pytest.approx(1 / 3), 4)
    assert "Overall & $-$0.333" in api_as().get(f"/api/v1/runs/{bad}/comparison/{good}.tex").text
    assert "chance could explain" in pages_as().get(f"/runs/{good}/comparison/?with={bad}").text
    assert pages_as().get(f"/runs/{good}/comparison/?with=nonsense").status_code == 404


def test_charts_keep_their_decimal_points_in_french(evaluator, collection, captures):
    run = scored(evaluator, collection, results_for(captures, WHOLE))
    page = pages_as().get(f"/runs/{run['id']}/", headers={"Accept-Language": "fr"}).text
    assert "0,667" in page
    assert 'cx="66.7%"' in page
    assert "translate(300.0 150.0)" in page


def test_the_api_takes_a_file_of_lines(evaluator, collection, captures):
    file = SimpleUploadedFile("out.jsonl", "\n".join(map(json.dumps, results_for(captures))).encode())
    api_as(evaluator).post("/api/v1/collections/news/runs", {"algorithm": "m", "file": file}, format="multipart")
    settle()
    assert Run.objects.get().f1 == 1
