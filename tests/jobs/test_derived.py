"""Agreement, reliability, site templates and search entries, each against the same cases."""

import errno
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from types import ModuleType

import pytest
from django.db.models import F
from django.utils import timezone

from campaigns.models import Learning, StoredPoll
from campaigns.reliability import polls
from evaluation import agreements
from evaluation.models import CaptureAgreement
from extraction.search import entries
from extraction.search.models import SearchEntry
from extraction.site_templates import template_refresh
from extraction.site_templates.models import PageContent
from extraction.site_templates.stale_templates import BACKLOG
from jobs import runner
from jobs.derived import LONGEST_PAUSE
from jobs.failures import open_failures
from jobs.models import Job, State
from jobs.sweep import run_sweepers
from pageseg.errors import InputError
from repository.models import Capture
from repository.removal import erase_everywhere
from segmentations.best.best_compute import recompute_now
from segmentations.models import Best
from tests.support.generated_sites import site_page
from tests.support.site import api_as, make_capture, pages_as, segment, settle

pytestmark = pytest.mark.sweep

OUTAGE = OSError(errno.EIO, "The store is down")


@dataclass
class Data:
    kind: str
    module: ModuleType
    step: str
    """The function of the module that works on one capture."""
    capture_of: Callable
    rows: Callable

    def has(self, *captures):
        return set(self.rows().values_list("capture", flat=True)) == {capture.pk for capture in captures}

    def jobs(self):
        return Job.objects.filter(kind=self.kind)

    def failure(self):
        return open_failures().get(kind=self.kind)


# The kinds' names are those that 0.1.0 stored.
DATA = [
    Data(
        "evaluation.measure_agreement",
        agreements,
        "_figures",
        lambda row: row.capture_id,
        lambda: CaptureAgreement.objects.filter(f1__isnull=False, due_at=None),
    ),
    Data("campaigns.learn_reliability", polls, "_taken", lambda _, pk, *more: pk, StoredPoll.objects.all),
    Data(
        "site_templates.refresh",
        template_refresh,
        "read_capture",
        lambda capture, _: capture.pk,
        lambda: PageContent.objects.filter(is_stripped=True),
    ),
    Data("search.update_entries", entries, "read_capture", lambda capture, _: capture.pk, SearchEntry.objects.all),
]


@pytest.fixture(params=DATA, ids=lambda data: data.kind)
def data(request):
    return request.param


@pytest.fixture
def add_page(collection, owner, teammate):
    Learning.objects.create(collection=collection)
    numbers = itertools.count()

    def add():
        capture = make_capture(collection, html=site_page("alpha", next(numbers)))
        for person in (owner, teammate):
            segment(capture, person)
        recompute_now(Best.objects.all())
        return capture

    return add


@pytest.fixture
def during_work(data, monkeypatch):
    """Sets what happens, with the capture's id, whenever the job turns to a capture."""
    step = getattr(data.module, data.step)

    def happen(event):
        monkeypatch.setattr(data.module, data.step, lambda *args: (event(data.capture_of(*args)), step(*args))[1])

    return happen


def raising(error, only=None):
    def event(capture_id):
        if only is None or capture_id == only.pk:
            raise error

    return event


def work():
    """With no wait for further changes. Only the pause after a failure holds."""
    for _ in range(2):
        CaptureAgreement.objects.exclude(due_at=None).update(due_at=timezone.now())
        Learning.objects.update(rests_until=None)
        settle()


def wait(time):
    Job.objects.update(seen_at=F("seen_at") - time, retry_at=F("retry_at") - time)
    work()


def pause_of(job):
    return round((job.retry_at - job.seen_at).total_seconds())


def test_a_burst_makes_one_job(data, add_page):
    captures = []
    for _ in range(3):
        captures.append(add_page())
        CaptureAgreement.objects.update(due_at=timezone.now())
        run_sweepers()
    work()
    assert (data.has(*captures), data.jobs().count()) == (True, 1)


def test_a_change_during_the_job_is_not_lost(data, add_page, during_work):
    captures = [add_page()]
    during_work(lambda _: len(captures) == 1 and captures.append(add_page()))
    work()
    assert len(captures) == 2
    assert data.has(*captures)


def test_a_capture_that_is_taken_back_during_the_job_fails_nothing(data, add_page, during_work, caplog):
    gone, staying = add_page(), add_page()
    during_work(lambda pk: pk == gone.pk and erase_everywhere(Capture.objects.filter(pk=pk)))
    work()
    assert data.has(staying)
    assert not Job.objects.filter(state=State.FAILED).exists()
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


@pytest.mark.parametrize("error", [OUTAGE, ZeroDivisionError()], ids=["the whole job", "one page"])
def test_the_pause_grows_to_a_cap_and_success_resets_it(data, add_page, during_work, error):
    capture, pauses = add_page(), []
    during_work(raising(error))
    for _ in range(8):
        wait(LONGEST_PAUSE)
        pauses.append(pause_of(data.failure()))
    assert pauses == [10, 20, 40, 80, 160, 320, 600, 600]
    during_work(lambda _: None)
    wait(timedelta(minutes=9))
    assert data.has()
    wait(timedelta(minutes=1))
    assert data.has(capture)
    assert not open_failures().exists()
    add_page()
    during_work(raising(error))
    work()
    assert pause_of(data.failure()) == 10


def test_neither_a_sweep_during_the_job_nor_a_change_cuts_the_pause_short(data, add_page, during_work):
    add_page()
    during_work(lambda pk: (run_sweepers(), raising(OUTAGE)(pk)))
    work()
    add_page()
    work()
    assert data.jobs().count() == 1


def test_a_job_that_kills_its_worker_backs_off_too(data, add_page, during_work):
    add_page()
    during_work(raising(KeyboardInterrupt()))
    for _ in range(runner.MOST_ATTEMPTS):
        with pytest.raises(KeyboardInterrupt):
            wait(runner.SILENCE)
    wait(runner.SILENCE)
    assert pause_of(data.failure()) == 10


def test_a_page_that_kills_its_worker_lets_agreement_on_others_go_first(add_page, monkeypatch):
    deadly, other = add_page(), add_page()
    figures, stop = agreements._figures, raising(KeyboardInterrupt(), deadly)
    monkeypatch.setattr(agreements, "_figures", lambda row: stop(row.capture_id) or figures(row))
    CaptureAgreement.objects.update(due_at=F("due_at") - timedelta(minutes=1))
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            agreements.measure_due_agreements()
    assert other.agreements.get().f1 == 1


def test_a_bad_page_holds_up_no_other_and_is_tried_again(data, add_page, during_work):
    bad, good = add_page(), add_page()
    during_work(raising(ZeroDivisionError(), bad))
    work()
    assert data.has(good)
    Job.objects.exclude(retry_at=None).update(retry_at=timezone.now() + LONGEST_PAUSE)
    later = add_page()
    wait(timedelta(seconds=1))
    assert data.has(good, later)
    assert data.failure().failures == 1
    assert data.failure().error.startswith("MoB failed on 1 page,")
    during_work(lambda _: None)
    wait(LONGEST_PAUSE)
    assert data.has(bad, good, later)
    assert not open_failures().exists()


def test_an_admin_sees_what_keeps_failing_and_can_end_the_pause(data, add_page, during_work, admin):
    capture = add_page()
    during_work(raising(ZeroDivisionError()))
    for _ in range(3):
        wait(LONGEST_PAUSE)
    assert "Failures in a row: 3." in pages_as(admin).get("/manage/queues/").text
    (listed,) = api_as(admin).get("/api/v1/jobs/failed").json()["results"]
    assert (listed["kind"], listed["failures"]) == (data.kind, 3)
    during_work(lambda _: None)
    api_as(admin).post(f"/api/v1/jobs/{listed['id']}/retry")
    work()
    assert data.has(capture)
    assert not open_failures().exists()


def test_rows_do_not_pile_up(data, add_page, during_work):
    add_page()
    during_work(raising(OUTAGE))
    for _ in range(5):
        wait(timedelta(hours=2))
    assert data.jobs().count() == 1
    during_work(lambda _: None)
    for _ in range(2):
        wait(timedelta(hours=2))
    assert not data.jobs().exists()


def test_what_0_1_0_left_gets_done_and_its_failures_go(data, add_page, collection):
    capture = add_page()
    is_of_site = data.module is agreements
    stored = {
        "kind": data.kind,
        "queue": "upkeep",
        "subject": "due" if is_of_site else collection.pk,
        "arguments": {} if is_of_site else {"collection_id": collection.pk},
    }
    Job.objects.bulk_create(Job(**stored, state=State.FAILED, seen_at=timezone.now()) for _ in range(30))
    queued = Job.objects.create(**stored)
    work()
    assert data.has(capture)
    assert Job.objects.get(pk=queued.pk).state == State.DONE
    wait(timedelta(hours=2))
    assert not data.jobs().exists()


def test_a_command_finishes_a_backlog_past_a_bad_page_but_not_past_an_outage(add_page, collection, monkeypatch):
    bad, good = add_page(), add_page()
    read = template_refresh.read_capture
    monkeypatch.setattr(template_refresh, "read_capture", lambda each, _: raising(OUTAGE)(each))
    with pytest.raises(InputError, match="The store is down"):
        BACKLOG.finish_now([collection.pk])
    monkeypatch.setattr(template_refresh, "read_capture", lambda each, how: 1 / 0 if each == bad else read(each, how))
    BACKLOG.finish_now([collection.pk])
    assert PageContent.objects.get().capture == good


def test_agreement_that_fails_for_a_reader_is_left_to_the_job(add_page, monkeypatch):
    capture = add_page()
    with monkeypatch.context() as patch:
        patch.setattr(agreements, "_figures", lambda row: 1 / 0)
        assert "could not measure" in api_as().get(f"/api/v1/captures/{capture.pk}/agreement").json()["error"]
    work()
    assert capture.agreements.get().f1 == 1
