"""What a run does when its pages, its worker or its owner misbehave is the same for each kind."""

import json

import pytest

from extraction.acquisition.models import Acquisition
from extraction.runs.models import Run
from extraction.wrappers.models import StoredWrapper
from jobs.models import Job, State
from jobs.progress import Progress
from jobs.service import retry_jobs
from pageseg.limits import DEFAULT_LIMITS
from repository import files
from repository.models import Capture, Page
from repository.page_moves import move_pages
from repository.removal import erase_everywhere
from repository.signals import parts_erased
from repository.takedown import set_taken_down
from tests.support.data import ROOT
from tests.support.shops.stored import store_shop
from tests.support.site import api_as, make_capture, pages_as, settle

pytestmark = pytest.mark.sweep

ASKED = {StoredWrapper: {}, Acquisition: {"ontology": (ROOT / "examples/ontologies/book.yaml").read_text()}}


@pytest.fixture(params=Run.__subclasses__(), ids=lambda model: model.NAME)
def start(request, collection, evaluator):
    def queue():
        address = f"/api/v1/collections/{collection.slug}/{request.param.NAME}s"
        answer = api_as(evaluator).post(address, {"name": "Books", **ASKED[request.param]})
        return request.param.objects.get(pk=answer.json()["id"])

    return queue


@pytest.fixture
def books(collection):
    return [capture for capture, _ in store_shop(collection, pages=4)]


@pytest.fixture
def ways(admin, collection, private_collection):
    """Each takes a capture's page away, or with False brings it back."""

    def lose_text(capture, _):
        Capture.objects.filter(pk=capture.pk).update(html="")
        parts_erased.send(Capture, capture=capture, parts={"html"}, since=capture.created_at)

    return {
        "taken down": lambda capture, away: set_taken_down(admin, Page.objects.get(pk=capture.page_id), away),
        "moved": lambda capture, away: move_pages(
            admin, Page.objects.filter(pk=capture.page_id), private_collection if away else collection
        ),
        "erased": lambda capture, _: erase_everywhere(Capture.objects.filter(pk=capture.pk)),
        "without text": lose_text,
    }


def address(run):
    return f"/api/v1/{run.NAME}s/{run.pk}"


def records(run):
    settle()
    assert api_as().get(address(run)).json()["job"]["state"] == "done"
    return api_as().get(f"{address(run)}/records").json()["results"]


def urls(captures):
    return [capture.page.url for capture in captures]


def interrupt(monkeypatch, action):
    """Once, after the job's first page."""
    track, actions = Progress.track, [action]

    def tracked(self, items, *arguments):
        for item in track(self, items, *arguments):
            yield item
            if actions and self.job.kind in (model.JOB for model in ASKED):
                actions.pop()()

    monkeypatch.setattr(Progress, "track", tracked)


@pytest.mark.parametrize("when", ["afterwards", "meanwhile"])
@pytest.mark.parametrize("how", ["taken down", "moved", "erased", "without text"])
def test_nothing_of_a_lost_page_is_left(start, books, ways, monkeypatch, how, when):
    lost, run = books.pop(1), start()
    monkeypatch.setattr(
        "extraction.acquisition.acquisition_job.Renderer.__enter__", lambda self: self._on_note(lost.page.url) or self
    )
    if when == "meanwhile":
        interrupt(monkeypatch, lambda: ways[how](lost, True))
    else:
        assert len(records(run)) == 4
        ways[how](lost, True)
    assert [row["url"] for row in records(run)] == urls(books)
    assert lost.page.url not in pages_as().get(run.get_absolute_url()).text
    assert not StoredWrapper.objects.filter(learned_on=lost.pk).exists()


def test_a_moved_page_is_in_no_record_of_its_old_collection_for_anybody(start, books, ways, admin):
    run = start()
    settle()
    ways["moved"](books[3], True)
    settle()
    assert [row["url"] for row in api_as(admin).get(f"{address(run)}/records").json()["results"]] == urls(books[:3])


@pytest.mark.parametrize("how", ["taken down", "moved"])
def test_a_page_that_was_away_is_taken_in(start, books, ways, how):
    ways[how](books[1], True)
    run = start()
    assert len(records(run)) == 3
    ways[how](books[1], False)
    assert [row["url"] for row in records(run)] == urls(books)


@pytest.mark.parametrize(
    ("html", "reason"),
    [("<div>" * 10_001, "too deeply"), ("<p>a" * (DEFAULT_LIMITS.nodes + 1), "200,000"), ("<p>Gone", "is missing")],
    ids=["deep", "large", "missing"],
)
def test_a_page_that_cannot_be_read_says_why_and_the_rest_go_on(start, books, collection, html, reason):
    bad = make_capture(collection, url="https://a.test/", html=html)
    if reason == "is missing":
        files.file_store().delete(bad.html)
    first, *others = records(start())
    assert (first["url"], reason in first["error"]) == (bad.page.url, True)
    assert [(row["url"], row["error"]) for row in others] == [(url, "") for url in urls(books)]


def test_a_reason_is_given_in_the_readers_language(start, books, collection):
    make_capture(collection, url="https://a.test/", html="<div>" * 10_001)
    run = start()
    english = records(run)[0]["error"]
    french = api_as().get(f"{address(run)}/records", headers={"Accept-Language": "fr"}).json()["results"][0]["error"]
    assert "" != french != english


def test_a_job_that_stopped_half_way_gives_the_same_records(start, books, monkeypatch):
    run = start()
    whole = records(run)
    Job.objects.filter(pk=run.job_id).update(state=State.QUEUED)
    interrupt(monkeypatch, lambda: 1 / 0)
    settle()
    assert api_as().get(f"{address(run)}/export/jsonl").status_code == 400
    assert retry_jobs(Job.objects.filter(pk=run.job_id)) == 1
    assert records(run) == whole


def test_a_download_waits_for_the_last_page(start, books, monkeypatch):
    run, statuses = start(), []
    interrupt(monkeypatch, lambda: statuses.append(api_as().get(f"{address(run)}/export/jsonl").status_code))
    whole = records(run)
    assert statuses == [400]
    assert list(map(json.loads, api_as().get(f"{address(run)}/export/jsonl").getvalue().splitlines())) == whole


def test_a_double_click_starts_one_even_after_a_short_job(start, books):
    run = start()
    assert start() == run
    settle()
    type(run).objects.update(created_at=run.created_at.replace(year=run.created_at.year + 1))
    assert start() == run
    type(run).objects.update(created_at=run.created_at.replace(year=run.created_at.year - 1))
    assert start() != run
