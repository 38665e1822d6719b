"""Health, metrics and the page of queues."""

import pytest
from prometheus_client.parser import text_string_to_metric_families

from accounts.models import AuditEntry
from jobs.attendance import attend
from jobs.kinds import KINDS, job_kind
from jobs.models import Job, State
from jobs.service import start_job
from pageseg.errors import InputError
from tests.support.site import api_as, pages_as, segment, settle


@pytest.fixture
def failed_jobs(db):
    """Three jobs that fail the first time only."""
    tried = set()

    @job_kind("test.fragile", "Fragile work")
    def fragile(progress):
        if progress.job.pk not in tried:
            tried.add(progress.job.pk)
            raise InputError("It broke <b>once</b>.")

    jobs = [start_job("test.fragile") for _ in range(3)]
    settle()
    yield jobs
    del KINDS["test.fragile"]


def sample(client, name, **labels):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return sum(
        each.value for family in families for each in family.samples if (each.name, each.labels) == (name, labels)
    )


def test_health_answers_a_load_balancer_under_any_host_name(db, client):
    assert client.get("/healthz", HTTP_HOST="web-3:8000").json() == {"status": "ok", "database": "ok", "files": "ok"}
    assert client.get("/", HTTP_HOST="web-3:8000").status_code == 400


def test_metrics_are_for_admins_and_the_metrics_token(admin, evaluator, client, settings):
    def status(secret):
        return client.get("/metrics", headers={"Authorization": f"Bearer {secret}"}).status_code

    assert [status(""), client.get("/metrics").status_code] == [401, 401]
    settings.MOB_METRICS_TOKEN = "right"
    assert [status("right"), status("wrong"), status("é")] == [200, 401, 401]
    for visit_as in (api_as, pages_as):
        assert [visit_as(user).get("/metrics").status_code for user in (admin, evaluator)] == [200, 401]


def test_metrics_count_requests_by_route_and_work_by_queue(admin, owner, capture, failed_jobs):
    client = api_as(admin)
    route = {"method": "GET", "route": "/api/v1/captures/<uuid:capture_id>", "status": "200"}
    before = sample(client, "mob_requests_total", **route)
    client.get(f"/api/v1/captures/{capture.pk}")
    segment(capture, owner)
    attend(["jobs"])
    assert sample(client, "mob_requests_total", **route) == before + 1
    assert sample(client, "mob_queue_waiting", queue="consensus") == 1
    assert sample(client, "mob_queue_failed", queue="jobs") == 3
    assert [sample(client, "mob_queue_has_worker", queue=queue) for queue in ("jobs", "captures")] == [1, 0]
    settle()
    assert sample(client, "mob_queue_waiting", queue="consensus") == 0


def test_an_admin_sees_failed_jobs_and_retries_one_or_all(admin, failed_jobs):
    client = pages_as(admin)
    page = client.get("/manage/queues/").text
    assert page.count("It broke &lt;b&gt;once&lt;/b&gt;.") == 3
    assert "mob worker --queues captures" in page
    client.post(f"/manage/queues/retry/{failed_jobs[0].pk}/")
    settle()
    assert list(Job.objects.filter(state=State.DONE)) == failed_jobs[:1]
    assert "2 jobs will run again." in client.post("/manage/queues/retry/", follow=True).text
    settle()
    assert "No job has failed." in client.get("/manage/queues/").text
    assert AuditEntry.objects.filter(action="job.retry", actor=admin).count() == 2
