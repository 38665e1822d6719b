import pytest
from django.core.files.storage import default_storage

from pageseg.snapshot import Snapshot
from repository.captures import PARTS
from repository.models import Capture, Collection, Page
from tests.support.files import collect_noticed_files
from tests.support.fluid_layouts import fluid_layout, redesigned_layout
from tests.support.site import api_as, make_capture, settle

LAYOUT = fluid_layout(1280)


@pytest.fixture
def take_back(django_capture_on_commit_callbacks):
    def withdraw(user, answer):
        with django_capture_on_commit_callbacks(execute=True):
            assert api_as(user).delete(f"/api/v1/segmentations/{answer.json()['id']}").status_code == 204

    return withdraw


def test_the_capture_its_files_and_its_page_go_with_the_last_work(send, take_back, owner, teammate):
    first, second = send(owner, LAYOUT), send(teammate, LAYOUT)
    settle()
    names = [getattr(Capture.objects.get(), part) for part in PARTS]
    take_back(owner, first)
    collect_noticed_files()
    assert all(map(default_storage.exists, names))
    take_back(teammate, second)
    collect_noticed_files()
    assert not any(map(default_storage.exists, names))
    assert not Page.objects.exists()
    assert Collection.objects.get(slug="default").page_count == 0
    settle()


def test_work_at_another_granularity_keeps_it(send, take_back, owner):
    send(owner, LAYOUT, granularity=5)
    take_back(owner, send(owner, LAYOUT))
    assert Capture.objects.count() == 1


def test_an_earlier_version_and_the_files_that_it_shares_stay(send, take_back, owner):
    kept = send(owner, LAYOUT).json()["capture"]
    take_back(owner, send(owner, redesigned_layout(1280), ["HEADER"]))
    assert str(Page.objects.get().cover_id) == kept
    collect_noticed_files()
    assert default_storage.exists(Capture.objects.get().html)


def test_a_capture_that_came_another_way_stays(send, take_back, owner):
    capture = make_capture(snapshot=Snapshot(LAYOUT.width, LAYOUT.height, "https://news.example/front", layout=LAYOUT))
    answer = send(owner, LAYOUT)
    assert answer.json()["capture"] == str(capture.pk)
    take_back(owner, answer)
    assert Capture.objects.get() == capture


def test_a_person_lists_only_their_own_work_on_an_address(send, owner, teammate):
    own = send(owner, LAYOUT).json()["id"]
    send(teammate, LAYOUT)
    send(owner, LAYOUT, page={"url": "https://news.example/other"})
    listed = api_as(owner).get("/api/v1/me/segmentations", {"url": "HTTPS://news.example/front#top"}).json()
    assert [work["id"] for work in listed["results"]] == [own]
    assert api_as(owner).get("/api/v1/me/segmentations", {"url": "nonsense"}).status_code == 400
    assert api_as().get("/api/v1/me/segmentations").status_code == 401


def test_every_capture_that_was_sent_for_the_work_goes_with_its_last_revision(send, take_back, owner):
    first = send(owner, LAYOUT).json()
    second = send(owner, redesigned_layout(1280), ["HEADER"], granularity=5, replaces=first["id"])
    assert second.json()["capture"] != first["capture"]
    assert [each["id"] for each in api_as(owner).get("/api/v1/me/segmentations").json()["results"]] == [
        second.json()["id"]
    ]
    take_back(owner, second)
    assert not Page.objects.exists()
