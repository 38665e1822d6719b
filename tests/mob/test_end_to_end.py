"""The same uploads against a real server: embedded, and on PostgreSQL with Redis and a separate worker."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Api, Server
from tests.support.services import Postgres, Redis, Worker
from tests.support.site import BLOCKS


@pytest.fixture(scope="module", params=["embedded", pytest.param("production", marks=pytest.mark.services)])
def site(request, tmp_path_factory):
    if request.param == "embedded":
        yield request.getfixturevalue("server")
        return
    with (
        Postgres() as postgres,
        Redis() as redis,
        Server(tmp_path_factory.mktemp("site"), DATABASE_URL=postgres.url, REDIS_URL=redis.url) as running,
        Worker(running.environment) as worker,
    ):
        yield running
        assert "Traceback" not in running.output() + worker.output()


def upload(client, url, **options):
    page = {"url": url, "width": 1000, "height": 2000}
    body = {"page": page, "granularity": 5, "blocks": [block.to_json() for block in BLOCKS]}
    return client.post("segmentations", json=body, **options)


def test_eight_clients_at_once_make_one_page_one_capture_and_one_best(site):
    clients = site.add_users(*(f"at-once-{number}" for number in range(8)))
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda client: [upload(client, "https://at-once.example/") for _ in range(3)], clients))
    assert {answer.status_code for own in answers for answer in own} == {201}
    (page,) = Api(site).get("pages", params={"url": "https://at-once.example/"}).json()["results"]
    (capture,) = page["captures"]
    best = Api(site).settled_best(capture)
    assert best["blocks"] == [{**block.to_json(), "geometric_score": 8, "semantic_score": 8} for block in BLOCKS]
    places = Api(site).get("leaderboard").json()["results"]
    assert [place["points"] for place in places if place["name"].startswith("at-once")] == [56] * 8


def test_retries_that_race_store_one_segmentation(site):
    (client,) = site.add_users("retrier")

    def retry(_):
        return upload(Api(site, client.token), "https://retry.example/", headers={"Idempotency-Key": "same"})

    with ThreadPoolExecutor(6) as pool:
        answers = [(answer.status_code, answer.json()) for answer in pool.map(retry, range(6))]
    assert answers == [(201, answers[0][1])] * 6


def test_the_admins_password_is_printed_and_works(site):
    password = re.search(r"password (\S+)", site.output())[1]
    login = Api(site).post(f"{site.url}/_allauth/app/v1/auth/login", json={"username": "admin", "password": password})
    assert Api(site, login.json()["meta"]["access_token"]).get("me").json()["role"] == "admin"
