"""The slow lanes, on real workers."""

import pytest

from tests.support.server import Server, wait_until
from tests.support.services import Postgres, Redis, Worker

pytestmark = [pytest.mark.services, pytest.mark.timeout(900)]


def test_a_worker_of_consensus_alone_computes_every_best_segmentation_even_without_redis(tmp_path):
    rows = [{"x": 0, "y": 10 * row, "width": 900, "height": 10, "label": "article"} for row in range(3000)]
    body = {"page": {"url": "https://long.example/", "width": 900, "height": 30_000}, "granularity": 0, "blocks": rows}
    with (
        Postgres() as postgres,
        Redis() as redis,
        Server(tmp_path, "--processes", "1", DATABASE_URL=postgres.url, REDIS_URL=redis.url) as site,
        Worker(site.environment, "--queues", "consensus", "--concurrency", "1") as worker,
    ):
        people = site.add_users("ana", "ben", "cleo")

        def contributors_after_upload(person):
            address = f"captures/{person.post('segmentations', json=body).json()['capture']}/best"

            def bests():
                return [person.get(address, params={"method": method}).json() for method in ("majority", "fusion")]

            wait_until(lambda: not any(best["pending"] for best in bests()), 300, "both methods")
            return [(best["contributors"], len(best["blocks"])) for best in bests()]

        people[0].post("segmentations", json=body)
        assert contributors_after_upload(people[1]) == [(2, 3000)] * 2
        assert "Traceback" not in worker.output()
        redis.stop()
        assert contributors_after_upload(people[2]) == [(3, 3000)] * 2
