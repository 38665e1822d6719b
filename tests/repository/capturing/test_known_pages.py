import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from jobs.models import Job
from jobs.runner import drain
from repository.capturing import capture_order
from repository.models import Capture, Status
from tests.support.page_views import DARK, DESKTOP, PHONE, URL, capture_in
from tests.support.site import api_as, pages_as, segment


def add(user, **fields):
    return pages_as(user).post("/captures/new/", {"url": URL, "place": "news", "hide_cookie_dialogs": "on", **fields})


def pending():
    return list(Capture.objects.filter(status=Status.PENDING).order_by("pk"))


def test_a_known_address_offers_the_version_with_work_and_is_captured_again_with_one_click(collection, owner, teammate):
    worked, _ = capture_in(collection), capture_in(collection)
    segment(worked, teammate)
    offer = add(owner, url="News.example/front#top", click="#more").text
    assert f'href="/captures/{worked.pk}/edit/"' in offer
    assert ("1 contributor" in offer, pending()) == (True, [])
    again = dict(
        re.findall(
            r'type="hidden" name="(\w+)" value="([^"]*)"', offer.split('id="capture-again"')[1].split("</form>")[0]
        )
    )
    answers = [pages_as(owner).post("/captures/new/", again) for _ in range(2)]
    (capture,) = pending()
    job = capture_order.job_of(capture)
    assert ({answer.url for answer in answers}, job.arguments["click"]) == ({job.get_absolute_url()}, ["#more"])


@pytest.mark.parametrize(
    ("fields", "view"), [({"device": "phone"}, PHONE), ({"width": 390}, PHONE), ({"dark": "on"}, DARK)]
)
def test_a_view_that_the_page_lacks_is_captured_at_once(collection, owner, fields, view):
    capture_in(collection)
    assert add(owner, **fields).status_code == 302
    assert [capture.view for capture in pending()] == [view]


def test_a_pending_capture_is_joined_unless_it_was_asked_for_otherwise(collection, owner):
    add(owner)
    (first,) = pending()
    assert add(owner, device="desktop").url == capture_order.job_of(first).get_absolute_url()
    add(owner, wait_for="#late")
    for _ in range(2):
        add(owner, file=SimpleUploadedFile("a.html", b"<p>Saved"))
    assert [capture.origin for capture in pending()] == ["server", "server", "file"]


def test_capturing_again_keeps_the_view_and_the_controls_and_makes_one_capture(collection, owner):
    controls = {"width": 430, "dark": True, "click": ["#more"], "wait_for": "#late"}
    asked = api_as(owner).post("/api/v1/captures", {"url": URL, "collection": "news", **controls}).json()["id"]
    Capture.objects.update(status=Status.READY)
    imported = capture_in(collection, PHONE)
    for capture_id in (asked, asked, imported.pk):
        pages_as(owner).post(f"/captures/{capture_id}/again/")
    like_asked, like_imported = pending()
    assert controls.items() <= capture_order.job_of(like_asked).arguments.items()
    assert like_imported.view == PHONE


@pytest.mark.parametrize(
    ("fields", "views"), [({}, [DESKTOP]), ({"again": "on"}, [DESKTOP] * 2), ({"device": "phone"}, [PHONE] * 2)]
)
def test_a_list_leaves_known_pages_alone_unless_it_is_told(collection, admin, fields, views):
    capture_in(collection)
    body = {"addresses": f"{URL}\nhttps://new.example/", "place": "news", **fields}
    (job_url,) = {pages_as(admin).post("/manage/captures/", body).url for _ in range(2)}
    drain("jobs")
    assert [capture.view for capture in pending()] == views
    assert ("left as it is (1)" in pages_as(admin).get(job_url, follow=True).text) == (not fields)


def test_a_page_at_the_end_of_a_list_moves_up_when_its_supplier_waits_for_it(collection, admin):
    pages_as(admin).post("/manage/captures/", {"addresses": URL, "place": "news", "hide_cookie_dialogs": "on"})
    drain("jobs")
    add(admin)
    assert Job.objects.get(kind=capture_order.CAPTURE_JOB).priority == 0
