"""Pages that a real server loses while it freezes, scores and sends a release."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.evaluation import HALVES, WHOLE, result, verified
from tests.support.server import Server, wait_until
from tests.support.services import Postgres

_PAGES = """
from accounts.users import add_user
from tests.support.evaluation import HALVES, drawn_capture
from tests.support.site import open_collection, segment
collection, person = open_collection("News"), add_user("person")
for number in range(12):
    capture = drawn_capture(collection, f"https://site{number}.example/")
    segment(capture, person, HALVES)
    print(capture.page_id)
"""
NEWS = "collections/news"


@pytest.fixture(
    params=[pytest.param(False, marks=pytest.mark.slow), pytest.param(True, marks=pytest.mark.services)],
    ids=["sqlite", "postgresql"],
)
def own_server(request, tmp_path):
    with ExitStack() as stack:
        database = {"DATABASE_URL": stack.enter_context(Postgres()).url} if request.param else {}
        server = stack.enter_context(Server(tmp_path, **database))
        yield server
        assert "Traceback" not in server.output(), server.output()


def test_runs_end_on_the_same_edition_whenever_pages_go(own_server):
    (admin,) = own_server.add_users("boss", role="admin")
    pages = own_server.python(_PAGES).split()
    results = [result(page, WHOLE if number % 2 else HALVES) for number, page in enumerate(pages)]

    def release(_):
        return admin.post(f"{NEWS}/releases", json={"name": "v1"}).status_code

    def score(name):
        answer = admin.post(f"{NEWS}/runs", json={"algorithm": name, "release": "v1", "results": results})
        assert answer.status_code == 202, answer.text

    def delete(page):
        assert admin.delete(f"pages/{page}").status_code == 204

    def download(_):
        verified(admin.get(f"{NEWS}/releases/v1/download").content)

    def at_once(*acts):
        with ThreadPoolExecutor(len(acts)) as pool:
            list(pool.map(lambda act: act[0](act[1]), acts))

    def settled_runs():
        runs = admin.get(f"{NEWS}/runs").json()["results"]
        assert not any(run["job"]["error"] for run in runs)
        return all(run["finished"] and not run["pending"] for run in runs) and runs

    at_once((release, 1), (release, 2), (release, 3), (delete, pages[0]))
    wait_until(lambda: admin.get(f"{NEWS}/releases/v1").json()["checksum"])
    for number, page in enumerate(pages[1:5]):
        at_once((score, f"run{number}"), (delete, page), (download, None))
    runs, (final,) = wait_until(settled_runs), admin.get(f"{NEWS}/releases").json()["results"]
    assert {(run["edition"], run["figures"]["pages"], run["f1"]) for run in runs} == {
        (final["edition"], 7, runs[0]["f1"])
    }
    assert [row["rank"] for row in admin.get(f"{NEWS}/algorithms").json()["results"]] == [1] * 4
