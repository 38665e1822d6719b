"""A crawl and its webhook, on PostgreSQL, Redis and real workers."""

import pytest

from tests.support.server import Server, wait_until
from tests.support.services import Postgres, Redis, Worker

pytestmark = [pytest.mark.services, pytest.mark.browser, pytest.mark.timeout(900)]


def test_one_worker_adds_a_site_and_another_tells_of_its_end(receiver, tmp_path):
    home, linked = receiver.page("<a href=/next>On</a>"), receiver.page("<a href=/>Back</a>", "/next")
    variables = {"MOB_ALLOW_PRIVATE_ADDRESSES": "1"}
    with (
        Postgres() as postgres,
        Redis() as redis,
        Server(tmp_path, "--processes", "1", DATABASE_URL=postgres.url, REDIS_URL=redis.url, **variables) as server,
        Worker(server.environment, "--queues", "consensus,captures", "--concurrency", "1") as worker,
    ):
        [api] = server.add_users("archivist")
        webhook = api.post("me/webhooks", json={"url": receiver.listen(), "events": ["crawl.finished"]}).json()
        crawl = api.post("crawls", json={"urls": home, "collection": "default"}).json()
        told = wait_until(lambda: receiver.messages(webhook["secret"]), 300, "the delivery")[0]["data"]
        assert (told["id"], told["state"], told["added"]) == (crawl["id"], "done", 2)
        added = api.get(f"crawls/{crawl['id']}/addresses", params={"outcome": "page"}).json()["results"]
        assert [each["url"] for each in added if each["page"]] == [home, linked]
        assert "Traceback" not in server.output() + worker.output()
