"""PostgreSQL, reached directly and through a real PgBouncer."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from io import BytesIO
from zipfile import ZipFile

import psycopg2
import pytest

from tests.support.server import Api, Server
from tests.support.services import PgBouncer, Postgres, Redis, Worker
from tests.support.upload_stream import body_for

pytestmark = pytest.mark.services

_LOOK = """
import json
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
def ask(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]
def streams():
    rows = MigrationRecorder.Migration.objects.iterator(2)
    next(rows)
    cursors = ask("SELECT count(*) FROM pg_cursors")
    assert 1 + len(list(rows)) == MigrationRecorder.Migration.objects.count()
    return bool(cursors)
print(json.dumps({"jit": ask("SHOW jit"), "streams": [streams(), transaction.atomic(streams)()]}))
"""

_TAKE_TURNS = """
from concurrent.futures import ThreadPoolExecutor
from django.db import connection
from mob.startup import one_process_at_a_time
def take_turn(_):
    with one_process_at_a_time():
        print("in")
        for _ in range(5):
            connection.cursor().execute("SELECT pg_sleep(0.02)")
        print("out")
list(ThreadPoolExecutor(5).map(take_turn, range(5)))
"""


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


def ask(url, sql):
    with closing(psycopg2.connect(url)) as database, database.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


def test_a_direct_connection_compiles_no_query_and_streams_all_rows(postgres, tmp_path):
    assert ask(postgres.url, "SHOW jit") == "on"
    site = Server(tmp_path, DATABASE_URL=postgres.url)
    site.mob("user", "add", "first")
    assert json.loads(site.python(_LOOK)) == {"jit": "off", "streams": [True, True]}


@pytest.mark.parametrize(("mode", "size"), [("session", 20), ("transaction", 3)])
def test_a_site_works_behind_pgbouncer(postgres, tmp_path, mode, size):
    with PgBouncer(postgres, mode, size) as pooler, Redis() as redis:
        site = Server(tmp_path, "--processes", "1", DATABASE_URL=pooler.url, REDIS_URL=redis.url)
        worker = Worker(site.environment, "--queues", "consensus,jobs", "--concurrency", "1")
        with ThreadPoolExecutor() as pool, ExitStack() as running:
            # Both find the database empty, and would migrate it.
            list(pool.map(running.enter_context, (site, worker)))
            people = site.add_users("ana", "ben", "cleo", role="admin")
            answers = pool.map(lambda one: one.post("segmentations", json=body_for("https://pool.example/")), people)
            (capture,) = {answer.json()["capture"] for answer in answers}
            assert Api(site).settled_best(capture)["contributors"] == 3
            own_data = ZipFile(BytesIO(people[0].get("me/data").content))
            assert capture in own_data.read("segmentations.jsonl").decode()
            site.mob("backup", tmp_path / "site.zip")
            assert "Traceback" not in site.output() + worker.output()
        site.mob("restore", tmp_path / "site.zip", "--yes")
        assert ask(pooler.direct_url, "SELECT count(*) FROM segmentations_segmentation") == 3
        assert ask(pooler.direct_url, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == 0
        # The sessions from before MoB's first start end with the pooler.
        pooler.stop()
        pooler.start()
        assert json.loads(site.python(_LOOK)) == {"jit": "off", "streams": [False, True]}


def test_processes_take_turns_to_migrate_in_a_pool_of_two(postgres, tmp_path):
    with PgBouncer(postgres, "transaction", 2) as pooler:
        assert Server(tmp_path, DATABASE_URL=pooler.url).python(_TAKE_TURNS).split() == ["in", "out"] * 5
