import pytest

from evaluation.automatic import timeline
from evaluation.automatic.models import VersionChange
from jobs.models import Job
from pageseg.errors import InputError
from pageseg.geometry import Block
from repository.models import Capture
from tests.support.drawn_pages import news_page
from tests.support.site import api_as, make_capture, pages_as, segment, settle

URL = "https://news.test/"


def version(collection, stories, **details):
    layout = news_page(stories=stories, **details)[0]
    return make_capture(collection, url=URL, width=layout.width, height=layout.height, layout=layout)


@pytest.fixture
def versions(collection):
    return [
        version(collection, [1, 2, 3]),
        version(collection, [9, 1, 2]),
        version(collection, [9, 1, 2], date="4 May"),
    ]


def entries(capture, query=""):
    return api_as().get(f"/api/v1/captures/{capture.pk}/timeline{query}").json()["results"]


def settled(capture):
    entries(capture)
    settle()
    return entries(capture)


def test_one_job_weighs_each_version_as_the_diff_does(versions):
    for _ in range(2):
        assert [each["pending"] for each in entries(versions[0])] == [True, True, False]
    assert Job.objects.filter(kind=timeline.WEIGH_VERSIONS).count() == 1
    newest, middle, first = settled(versions[0])
    assert newest["importance"] < 0.3 < middle["importance"]
    assert (first["before"], first["importance"], first["changed_blocks"]) == (None, None, None)
    for each in (newest, middle):
        compared = api_as().get(f"/api/v1/captures/{each['capture']}/diff").json()
        assert (each["before"], round(each["importance"], 4)) == (compared["old"], compared["importance"])
    assert entries(versions[0], "?page_size=1") == [newest]


def test_the_page_waits_for_the_job_and_the_menu_shows_its_figures(versions):
    address = f"/captures/{versions[2].pk}/timeline/"
    assert address in pages_as().get(versions[2].get_absolute_url()).text
    assert "data-live" in pages_as().get(address).text
    figure = f"{settled(versions[2])[1]['importance']:.2f}"
    text = pages_as().get(address).text
    assert "data-live" not in text
    assert f"/captures/{versions[1].pk}/changes/?with={versions[0].pk}" in text
    assert f"Importance {figure}" in pages_as().get(versions[2].get_absolute_url()).text


def test_a_figure_follows_a_deleted_version_and_peoples_blocks(versions, owner):
    settled(versions[0])
    Capture.objects.filter(pk=versions[1].pk).delete()
    assert entries(versions[0])[0]["pending"]
    assert settled(versions[0])[0]["importance"] > 0.3
    segment(versions[0], owner, [Block(0, 0, 1000, versions[0].height, "article")])
    assert entries(versions[0])[0]["pending"]
    assert not settled(versions[0])[0]["pending"]


def test_a_version_with_no_layout_is_passed_over(collection):
    first, bare, last = version(collection, [1]), make_capture(collection, url=URL), version(collection, [2])
    assert [each["before"] for each in settled(last)] == [str(first.pk), None, None]
    assert "no layout to compare" in pages_as().get(f"/captures/{bare.pk}/timeline/").text


@pytest.mark.parametrize("error", [InputError("Too large."), RuntimeError("Broken.")])
def test_a_comparison_that_fails_is_told_and_not_tried_again_and_again(versions, monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(timeline, "diff", fail)
    entries(versions[0])
    settle()
    text = pages_as().get(f"/captures/{versions[0].pk}/timeline/").text
    assert "data-live" not in text
    assert ("Too large." if isinstance(error, InputError) else "notice error") in text
    assert not Job.objects.filter(kind=timeline.WEIGH_VERSIONS, state="queued").exists()
    assert not VersionChange.objects.exclude(importance=None).exists()
