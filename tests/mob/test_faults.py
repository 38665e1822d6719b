"""Things die or fill up during a stream of uploads. Nobody does more than start them again."""

import os
import signal
from types import SimpleNamespace

import psutil
import pytest

from tests.support.server import Api, Server, wait_until
from tests.support.services import Postgres, Redis, Worker, filled, kill, small_disk
from tests.support.upload_stream import UploadStream, queue_lengths

pytestmark = [pytest.mark.services, pytest.mark.timeout(900)]

PEOPLE = ("ana", "ben", "chen", "dara")


def stream_to(server):
    (admin,) = server.add_users("operator", role="admin")
    return SimpleNamespace(server=server, admin=admin, stream=UploadStream(server.add_users(*PEOPLE)))


def health(site):
    answer = Api(site.server).get(f"{site.server.url}/healthz")
    return {"code": answer.status_code, **answer.json()}


def wait_for_the_bests(site):
    wait_until(lambda: queue_lengths(site.admin).get("consensus") == 0, 180, "the best segmentations")


def assert_all_is_well(site, *, refusals=()):
    wait_for_the_bests(site)
    site.stream.assert_nothing_is_lost(site.server)
    seen, site.stream.refusals = set(site.stream.refusals), []
    assert seen <= set(refusals)


def assert_jobs_run(site):
    """Only a message through the broker starts a job."""
    job = site.admin.post("collections/default/exports", json={"format": "csv"}).json()
    wait_until(lambda: site.admin.get(f"jobs/{job['id']}").json()["state"] == "done", 180, "the export")


@pytest.fixture(scope="module")
def production(tmp_path_factory):
    folder = tmp_path_factory.mktemp("production")
    with (
        small_disk(folder / "data" / "files", 64) as files,
        Postgres() as postgres,
        Redis() as redis,
        Server(folder, DATABASE_URL=postgres.url, REDIS_URL=redis.url) as server,
        Worker(server.environment) as worker,
    ):
        yield SimpleNamespace(**vars(stream_to(server)), files=files, postgres=postgres, redis=redis, worker=worker)


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("embedded")
    with small_disk(folder / "data", 128) as files, Server(folder) as server:
        yield SimpleNamespace(**vars(stream_to(server)), files=files)


@pytest.fixture(params=["production", "embedded"])
def site(request):
    return request.getfixturevalue(request.param)


def test_the_web_server_is_killed(site):
    with site.stream as stream:
        for _ in range(2):
            stream.wait_for_more()
            kill(site.server.process)
            site.server.start()
        stream.wait_for_more()
    assert_all_is_well(site, refusals=["no answer"])


def test_the_file_store_fills_up(site):
    with site.stream as stream:
        stream.wait_for_more()
        with filled(site.files):
            wait_until(lambda: stream.refusals.count("storage_full") >= 8, what="refusals")
            assert health(site)["files"] == "full"
        stream.wait_for_more(25)
    # On a full disk, SQLite may also fail to grow its shared memory, which it reports as an I/O error.
    assert_all_is_well(site, refusals=["storage_full", "database_unavailable"])


def test_single_web_and_worker_processes_are_killed_and_replaced(production):
    with production.stream as stream:
        stream.wait_for_more()
        for parent in (production.server, production.worker):
            for child in psutil.Process(parent.process.pid).children():
                os.kill(child.pid, signal.SIGKILL)
        stream.wait_for_more()
    assert_all_is_well(production, refusals=["no answer"])
    assert_jobs_run(production)


def test_the_worker_is_killed(production):
    with production.stream as stream:
        stream.wait_for_more()
        kill(production.worker.process)
        stream.wait_for_more()
        assert queue_lengths(production.admin)["consensus"] > 0
        production.worker.start()
        stream.wait_for_more()
    assert_all_is_well(production)


def test_redis_is_killed_and_uploads_are_still_taken_and_counted(production):
    with production.stream as stream:
        stream.wait_for_more()
        kill(production.redis.process)
        stream.wait_for_more(25)
    assert {"code": 200, "status": "degraded", "redis": "down"}.items() <= health(production).items()
    assert_all_is_well(production)
    production.redis.start()
    wait_until(lambda: health(production)["status"] == "ok", what="health")
    assert_jobs_run(production)


def test_postgresql_is_killed(production):
    with production.stream as stream:
        stream.wait_for_more()
        kill(production.postgres.process)
        wait_until(lambda: len(stream.refusals) >= 8, what="refusals")
        assert {"code": 503, "database": "down"}.items() <= health(production).items()
        assert "cannot use its database" in Api(production.server).get(f"{production.server.url}/").text
        production.postgres.start()
        stream.wait_for_more()
    assert_all_is_well(production, refusals=["database_unavailable"])
    assert_jobs_run(production)
