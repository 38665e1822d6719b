from datetime import timedelta

import pytest
from django.utils import timezone, translation

from jobs import runner
from jobs.kinds import KINDS, job_kind
from jobs.models import Job, State
from jobs.service import start_job
from pageseg.errors import InputError
from tests.support.site import api_as, pages_as, settle


@pytest.fixture
def runs(db):
    done = []

    @job_kind("test.count", "Counting", on_failure=lambda job: done.append("failed"))
    def count(progress, to):
        if to < 0:
            raise InputError("Count to a positive number.")
        done.append(len(list(progress.track(range(to), to))))
        return {"url": "/collections/"}

    yield done
    del KINDS["test.count"]


def test_its_owner_follows_a_job_to_its_result(runs, owner, outsider):
    job = start_job("test.count", {"to": 3}, owner=owner)
    assert "Waiting" in pages_as(owner).get(job.get_absolute_url()).text
    settle()
    assert {"state": "done", "done": 3, "total": 3}.items() <= api_as(owner).get(
        f"/api/v1/jobs/{job.pk}"
    ).json().items()
    assert pages_as(owner).get(job.get_absolute_url()).url == "/collections/"
    assert api_as(outsider).get(f"/api/v1/jobs/{job.pk}").status_code == 404


def test_a_failure_says_why_and_can_be_retried(runs, owner):
    job = start_job("test.count", {"to": -1}, owner=owner)
    settle()
    assert "Count to a positive number." in pages_as(owner).get(job.get_absolute_url()).text
    Job.objects.update(arguments={"to": 1})
    pages_as(owner).post(f"/jobs/{job.pk}/retry/")
    settle()
    assert runs == ["failed", 1]


def test_a_job_fails_in_the_language_in_which_it_was_started(runs):
    with translation.override("es"):
        spanish = start_job("test.count", {"to": None})
    english = start_job("test.count", {"to": None})
    settle()
    assert Job.objects.get(pk=spanish.pk).error.startswith("MoB ha fallado (TypeError)")
    assert Job.objects.get(pk=english.pk).error.startswith("MoB failed (TypeError)")


def test_jobs_of_one_subject_coalesce_and_priority_goes_first(runs):
    for _ in range(3):
        start_job("test.count", {"to": 1}, subject="same")
    start_job("test.count", {"to": 2}, priority=1)
    settle()
    assert runs == [2, 1]


@pytest.mark.parametrize(("attempts", "outcome"), [(1, [2]), (runner.MOST_ATTEMPTS, ["failed"])])
def test_a_job_whose_worker_died_runs_again_but_not_for_ever(runs, attempts, outcome):
    start_job("test.count", {"to": 2})
    Job.objects.update(state=State.RUNNING, attempts=attempts, seen_at=timezone.now())
    settle()
    assert runs == []
    Job.objects.update(seen_at=timezone.now() - timedelta(minutes=5))
    settle()
    assert runs == outcome
