"""Imports, undos and uploads at the same moment, on a real server."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Server, wait_until
from tests.support.services import Postgres

PAGES = 120
BLOCKS = [{"x": 0, "y": 0, "width": 50, "height": 50}]
_SQUARE = [[[[[0, 0], [9, 0], [9, 9], [0, 9], [0, 0]]]]]


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def result(api, job_id):
    def ended():
        job = api.get(f"jobs/{job_id}").json()
        return job if job["state"] in ("done", "failed") else None

    job = wait_until(ended)
    assert job["error"] == ""
    return job["result"]


def assert_nothing_doubles_and_nothing_is_lost(server, folder):
    (admin,) = server.add_users("race-admin", role="admin")
    lines = [
        json.dumps({"id": f"p{number}", "width": 99, "height": 99, "segmentations": {"a": _SQUARE, "b": _SQUARE}})
        for number in range(PAGES)
    ]
    forward, backward = folder / "forward.jsonl", folder / "backward.jsonl"
    forward.write_text("\n".join(lines))
    backward.write_text("\n".join(reversed(lines)))

    def load(path):
        return lambda: json.loads(server.mob("import", path, "--collection", "Raced", "--kind", "manual", "--json"))

    reports = at_once(load(forward), load(backward))
    added = [sum(report["counts"][name] for report in reports) for name in ("pages", "captures", "segmentations")]
    assert (added, sum(report["collection_added"] for report in reports)) == ([PAGES, PAGES, 2 * PAGES], 1)

    def captures():
        return [page["captures"][0] for page in admin.get("pages", params={"collection": "raced"}).json()["results"]]

    def draw(chosen):
        sent = {
            pk: admin.post("segmentations", json={"capture": pk, "granularity": 0, "blocks": BLOCKS}) for pk in chosen
        }
        assert all(answer.status_code < 500 for answer in sent.values())
        return {pk for pk, answer in sent.items() if answer.ok}

    def undo(report):
        return lambda: admin.post(f"imports/{report['import_id']}/undo").json()["id"]

    first, *others = captures()[:15]
    drawn = draw([first])
    export = admin.post("collections/raced/exports", json={"format": "json"}).json()["id"]
    by_command = ("imports", "undo", reports[1]["import_id"], "--yes")
    job, again, _, more = at_once(
        undo(reports[0]), undo(reports[0]), lambda: server.mob(*by_command), lambda: draw(others)
    )
    assert job == again
    result(admin, job)
    assert set(captures()) == drawn | more
    assert not admin.get(f"exports/{export}").ok
    assert "Traceback" not in server.output()


@pytest.mark.slow
def test_on_sqlite(tmp_path):
    with Server(tmp_path) as server:
        assert_nothing_doubles_and_nothing_is_lost(server, tmp_path)


@pytest.mark.services
def test_on_postgresql(tmp_path):
    with Postgres() as database, Server(tmp_path, DATABASE_URL=database.url) as server:
        assert_nothing_doubles_and_nothing_is_lost(server, tmp_path)
