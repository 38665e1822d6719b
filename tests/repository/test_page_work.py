"""A large page's answers come from a job, and are those that a small page gets at once."""

import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from evaluation.automatic import page_works
from evaluation.models import CaptureAgreement
from jobs.models import Job, State
from mob import large_page_wait
from pageseg.files import warc
from pageseg.files.archive import Archive, Resource
from pageseg.geometry import Block
from repository import files, page_weight, page_work
from repository.models import Capture, Page, PageAnswer
from repository.removal import erase_everywhere
from tests.support.drawn_pages import demo_page
from tests.support.site import api_as, make_capture, pages_as, segment, settle

pytestmark = pytest.mark.sweep

_CAPTURE, _SEGMENTATION = "/api/v1/captures/{capture}", "/api/v1/segmentations/{segmentation}"
JSON_EXPORT = f"{_SEGMENTATION}/export/json"
WITH_HTML = (
    f"{_CAPTURE}/html5",
    f"{_CAPTURE}/hide?label=nav",
    f"{_CAPTURE}/content",
    f"{_SEGMENTATION}/export/html",
    "/captures/{capture}/archive/file",
)
WITH_LAYOUT = (
    f"{_CAPTURE}/importance",
    f"{_CAPTURE}/diff?old={{old}}",
    f"{_CAPTURE}/vips-tree",
    f"{_CAPTURE}/tree",
    JSON_EXPORT,
    f"{_SEGMENTATION}?content=true",
    "/captures/{capture}/viewer/content/?block=1",
)


@pytest.fixture
def ids(collection, owner):
    old, new = (make_capture(collection, demo_page(f"ledger-front-{number}")) for number in (1, 2))
    segmentation = segment(new, owner, [Block(0, 0, 1000, 200, "nav"), Block(0, 200, 1000, 500, "article")])
    settle()
    return {"capture": new.pk, "old": old.pk, "segmentation": segmentation.pk}


@pytest.fixture
def enlarge(monkeypatch):
    def make_every_page_large():
        monkeypatch.setattr(page_weight, "LAYOUT_BYTES", 0)
        monkeypatch.setattr(page_weight, "_is_heavy_html", lambda *_: True)

    return make_every_page_large


def when_ready(address):
    for _ in range(3):
        if (answer := pages_as().get(address)).status_code != 202:
            break
        settle()
    return answer


@pytest.mark.parametrize("route", WITH_HTML + WITH_LAYOUT)
def test_a_large_page_gets_the_same_answer_from_one_job(route, ids, enlarge):
    address = route.format(**ids)
    at_once = pages_as().get(address)
    assert (at_once.status_code, PageAnswer.objects.count()) == (200, 0)
    enlarge()
    waiting = [pages_as().get(address) for _ in range(2)]
    assert [(each.status_code, each["Retry-After"]) for each in waiting] == [(202, "2")] * 2
    assert Job.objects.filter(kind=page_work.ANSWER).count() == 1
    assert when_ready(address).content == at_once.content


def test_a_program_gets_a_large_page_s_file_from_its_first_request(ids, enlarge, settings, monkeypatch):
    address = WITH_HTML[0].format(**ids)
    at_once = pages_as().get(address)
    enlarge()
    settings.MOB_LARGE_PAGE_WAIT = 45
    monkeypatch.setattr(large_page_wait, "time", SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: settle()))
    answer = pages_as().get(address)
    assert (answer.status_code, answer.content, PageAnswer.objects.count()) == (200, at_once.content, 1)


@pytest.mark.parametrize("route", WITH_HTML)
def test_a_page_past_the_limit_is_refused_at_once(route, collection, owner, monkeypatch):
    capture = make_capture(collection, layout=demo_page().layout, html="<p>a</p>" * 5_001)
    address = route.format(capture=capture.pk, segmentation=segment(capture, owner).pk)
    monkeypatch.setenv("MOB_MAX_NODES", "5000")
    answer = pages_as().get(address)
    assert (answer.status_code, "MOB_MAX_NODES" in answer.text) == (400, True)


def test_what_only_the_job_can_refuse_reaches_the_visitor(collection, monkeypatch):
    monkeypatch.setenv("MOB_MAX_NODES", "30000")
    archive = Archive("http://site.test/", (Resource("http://site.test/", b"<p>a</p>" * 30_001, "text/html"),))
    answer = when_ready(f"/captures/{make_capture(collection, warc=warc.write(archive)).pk}/archive/")
    assert (answer.status_code, "MOB_MAX_NODES" in answer.text) == (400, True)
    assert not Job.objects.filter(state=State.FAILED).exists()


def test_a_small_archive_with_a_huge_sheet_is_heavy(collection):
    page = Resource("http://site.test/", b"<p>a", "text/html")
    sheet = Resource("http://site.test/a.css", b"p{color:red}" * 200_000, "text/css")
    light, heavy = (
        make_capture(collection, warc=warc.write(Archive(page.url, each))) for each in ((page,), (page, sheet))
    )
    assert [page_weight.is_heavy(each, ["warc"]) for each in (light, heavy)] == [False, True]


@pytest.mark.parametrize("tab", ["importance/", "html5/", "hide/?sent=1&label=nav", "archive/", "content/"])
def test_a_tab_waits_for_its_job_and_for_that_of_its_frame(tab, ids, enlarge):
    enlarge()
    waiting = pages_as().get(address := f"/captures/{ids['capture']}/{tab}")
    assert (waiting.status_code, waiting["Refresh"], "Working on a large page" in waiting.text) == (202, "2", True)
    assert when_ready(address).status_code == 200


def test_new_blocks_get_a_new_answer(ids, enlarge, owner):
    enlarge()
    assert len(when_ready(address := WITH_LAYOUT[0].format(**ids)).json()["blocks"]) == 2
    segment(Capture.objects.get(pk=ids["capture"]), owner, [Block(0, 0, 1000, 200, "nav")])
    settle()
    assert len(when_ready(address).json()["blocks"]) == 1


def test_an_export_follows_the_page_s_category(ids, enlarge, collection):
    enlarge()
    assert "Gazettes" not in when_ready(address := JSON_EXPORT.format(**ids)).text
    Page.objects.update(category=collection.categories.create(name="Gazettes"))
    assert "Gazettes" in when_ready(address).text


def test_a_failed_export_keeps_its_author_and_blocks_for_no_more_than_an_hour(ids, enlarge, monkeypatch):
    enlarge()
    monkeypatch.setattr("segmentations.exchange.downloads.page_record", None)
    assert "MoB failed" in when_ready(JSON_EXPORT.format(**ids)).text
    assert PageAnswer.objects.exists()
    Job.objects.update(seen_at=timezone.now() - timedelta(minutes=61))
    settle()
    assert not PageAnswer.objects.exists()


def test_a_diff_goes_with_either_capture(ids, enlarge):
    enlarge()
    when_ready(WITH_LAYOUT[1].format(**ids))
    name = PageAnswer.objects.get(other=ids["old"]).file
    erase_everywhere(Capture.objects.filter(pk=ids["old"]))
    settle()
    with pytest.raises(files.FileGone):
        files.read(name)


def test_a_failure_is_told_and_tried_again_later(ids, enlarge, monkeypatch):
    enlarge()
    with monkeypatch.context() as patch:
        patch.setattr(page_works, "rank_blocks", None)
        assert "MoB failed" in when_ready(address := WITH_LAYOUT[0].format(**ids)).text
    Job.objects.update(seen_at=timezone.now() - timedelta(minutes=11))
    assert when_ready(address).status_code == 200


def test_visitors_cannot_fill_the_queue(ids, enlarge, monkeypatch):
    enlarge()
    monkeypatch.setattr(page_work, "MOST_WAITING", 2)
    statuses = {pages_as().get(route.format(**ids)).status_code for route in WITH_HTML}
    assert (statuses, PageAnswer.objects.count()) == ({202}, 2)


def test_a_large_page_is_segmented_by_one_job(ids, enlarge, admin):
    enlarge()
    first, second = (api_as(admin).post(f"{_CAPTURE}/segment".format(**ids), {"algorithm": "vips"}) for _ in range(2))
    assert (first.status_code, first.json()["id"]) == (202, second.json()["id"])
    settle()
    made = Job.objects.get(pk=first.json()["id"]).result["segmentation"]
    assert Capture.objects.get(pk=ids["capture"]).segmentations.get(pk=made).name == "vips"


def test_a_large_sketch_says_that_it_is_being_drawn(ids, enlarge):
    enlarge()
    assert "in the background" in pages_as().get(address := f"/captures/{ids['capture']}/sketch").text
    assert b"Opinion" in when_ready(address).getvalue()


@pytest.mark.parametrize("route", ["best/export/json?method=fusion", "agreement", "heat-map"])
def test_a_large_pages_votes_are_not_fused_or_measured_in_a_request(route, ids, enlarge, teammate):
    enlarge()
    segment(Capture.objects.get(pk=ids["capture"]), teammate, [Block(0, 0, 1000, 200, "nav")])
    assert pages_as().get(address := f"{_CAPTURE}/{route}".format(**ids)).status_code == 202
    CaptureAgreement.objects.update(due_at=timezone.now())
    assert when_ready(address).status_code == 200
