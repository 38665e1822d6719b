"""Failed jobs name their page, clear, and can be dismissed."""

import pytest

from jobs.failures import open_failures
from jobs.models import Job, State
from mob.cli.stored_work import finish_job
from pageseg.errors import InputError
from repository.capturing import tasks
from repository.capturing.capture_order import Order, order_address
from repository.capturing.controls import Controls
from repository.models import Capture, Status
from repository.removal import erase_captures
from tests.support.site import api_as, pages_as, settle

ADDRESS = "https://example.org/flaky"


class Browser:
    is_broken = True

    def make(self, capture, job, show):
        self.controls = Controls.among(job.arguments)
        if self.is_broken:
            raise InputError("The site is down.")
        Capture.objects.filter(pk=capture.pk).update(status=Status.READY, width=1000, height=2000)


@pytest.fixture
def browser(monkeypatch):
    stand_in = Browser()
    monkeypatch.setattr(tasks, "make", stand_in.make)
    return stand_in


@pytest.fixture
def failed(browser, owner, collection):
    capture = order_address(Order(owner, collection, controls=Controls(width=800)), ADDRESS)
    settle()
    return Job.objects.get(subject=str(capture.pk), state=State.FAILED)


def test_it_names_its_page(failed, admin, owner):
    link = f'href="/captures/{failed.subject}/">{ADDRESS}<'
    assert link in pages_as(admin).get("/manage/queues/").text
    assert link in pages_as(owner).get(failed.get_absolute_url()).text
    assert [job["page"]["url"] for job in api_as(admin).get("/api/v1/jobs/failed").json()["results"]] == [ADDRESS]


RETRIES = {
    "the job's page": lambda job, admin: pages_as(job.owner).post(f"/jobs/{job.pk}/retry/"),
    "the job's route": lambda job, admin: api_as(job.owner).post(f"/api/v1/jobs/{job.pk}/retry"),
    "all": lambda job, admin: api_as(admin).post("/api/v1/jobs/failed/retry"),
    "the capture": lambda job, admin: pages_as(job.owner).post(f"/captures/{job.subject}/retry/"),
    "adding it again": lambda job, admin: order_address(
        Order(job.owner, job.collection, controls=Controls(width=800)), ADDRESS
    ),
    "another's adding it": lambda job, admin: order_address(
        Order(admin, job.collection, controls=Controls(width=800)), ADDRESS
    ),
}


@pytest.mark.parametrize("road", RETRIES)
@pytest.mark.parametrize("is_broken", [False, True])
def test_only_the_last_try_is_listed_and_only_if_it_failed(failed, browser, admin, road, is_broken):
    other = order_address(Order(admin, failed.collection), "https://example.org/other")
    settle()
    browser.is_broken = is_broken
    RETRIES[road](failed, admin)
    settle()
    assert open_failures().exclude(subject=str(other.pk)).count() == is_broken
    assert open_failures().filter(subject=str(other.pk)).count() == (is_broken or road != "all")


@pytest.mark.parametrize(
    "address",
    ["/manage/queues/dismiss/", "/manage/queues/dismiss/{}/", "/api/v1/jobs/failed/dismiss", "/api/v1/jobs/{}/dismiss"],
)
def test_a_dismissed_capture_can_still_be_retried_as_it_was_ordered(failed, browser, admin, owner, address):
    assert pages_as(owner).post(address.format(failed.pk)).status_code == 403
    pages_as(admin).post(address.format(failed.pk))
    assert "No job has failed." in pages_as(admin).get("/manage/queues/").text
    browser.is_broken, browser.controls = False, None
    pages_as(owner).post(f"/captures/{failed.subject}/retry/")
    settle()
    assert (Capture.objects.get().status, browser.controls.width) == (Status.READY, 800)


def test_a_retry_or_a_dismissal_of_nothing_says_so(failed, admin):
    pages, api = pages_as(admin), api_as(admin)
    pages.post(f"/captures/{failed.subject}/retry/")
    assert "tried again already" in pages.post(f"/captures/{failed.subject}/retry/", follow=True).text
    assert api.post(f"/api/v1/jobs/{failed.pk}/retry").status_code == 202
    for address in (f"/jobs/{failed.pk}/retry/", f"/manage/queues/dismiss/{failed.pk}/"):
        assert "This job has not failed" in pages.post(address, follow=True).text
    for address in (f"{failed.pk}/retry", f"{failed.pk}/dismiss", "failed/retry", "failed/dismiss"):
        assert api.post(f"/api/v1/jobs/{address}").status_code == 400


@pytest.mark.parametrize("trips", [False, True])
def test_a_job_whose_page_is_erased_under_it_ends_quietly(owner, collection, monkeypatch, caplog, trips):
    def make(capture, *_):
        erase_captures(collection.pk, Capture.objects.all())
        if trips:
            capture.refresh_from_db()

    monkeypatch.setattr(tasks, "make", make)
    job = Job.objects.get(subject=str(order_address(Order(owner, collection), ADDRESS).pk))
    if trips:
        with pytest.raises(InputError, match="has been deleted"):
            finish_job(job, show_progress=False)
    else:
        finish_job(job, show_progress=False)
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
    assert not Job.objects.filter(pk=job.pk).exists()
