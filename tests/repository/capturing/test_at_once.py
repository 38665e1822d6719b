"""Requests for captures that reach a real server at once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.server import Server
from tests.support.services import Postgres

_AT_ONCE = """
from concurrent.futures import ThreadPoolExecutor
from accounts.users import add_user
from jobs.models import Job
from tests.support.site import make_capture, pages_as
boss, known = add_user("boss", "admin"), make_capture(url={url!r} + "known")
listed = {{"addresses": {url!r} + "listed", "place": "~me", "again": "on"}}
for path, body in (("/manage/captures/", listed), (f"/captures/{{known.pk}}/again/", {{}})):
    clients = [pages_as(boss) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        print(*set(pool.map(lambda client: client.post(path, body, HTTP_HOST="localhost").status_code, clients)))
print(Job.objects.filter(kind="capturing.list").count(), known.page.captures.count())
"""


@pytest.fixture(
    params=[pytest.param(False, marks=pytest.mark.slow), pytest.param(True, marks=pytest.mark.services)],
    ids=["sqlite", "postgresql"],
)
def busy_server(request, tmp_path):
    """It has no browser, so every capture fails at once."""
    with ExitStack() as stack:
        database = {"DATABASE_URL": stack.enter_context(Postgres()).url} if request.param else {}
        variables = {"MOB_QUOTA_BYTES": "10000", "MOB_CHROMIUM": str(tmp_path / "absent"), **database}
        server = stack.enter_context(Server(tmp_path, **variables))
        yield server
        assert "Traceback" not in server.output(), server.output()


def test_clicks_make_one_capture_and_uploads_keep_to_the_quota(busy_server, site):
    clicker, filler = busy_server.add_users("clicker", "filler")

    def upload(api, data, **fields):
        return api.post("captures", files={"file": ("a.html", data)}, data=fields)

    with ThreadPoolExecutor(8) as pool:
        addresses = pool.map(lambda _: clicker.post("captures", json={"url": site.url("/a")}), range(8))
        assert len({answer.json()["id"] for answer in addresses}) == 1
        files = pool.map(lambda _: upload(clicker, b"<p>" + b"a" * 6000, collection="~me"), range(8))
        assert len({answer.json()["id"] for answer in files}) == 1
        # On known pages, so that no collection's lock puts them in line.
        urls = [site.url(f"/{number}") for number in range(8)]
        for url in urls:
            clicker.post("captures", json={"url": url}).raise_for_status()
        junk = pool.map(lambda number: upload(filler, b"%d" % number * 3000, url=urls[number]), range(8))
        assert sorted(answer.status_code for answer in junk) == [202] * 3 + [400] * 5
    assert filler.get("me").json()["storage"] == {"used": 9000, "quota": 10000}
    assert busy_server.python(_AT_ONCE.format(url=site.url("/"))).split() == ["302", "302", "1", "2"]
