"""500 seeded steps, up to five at once, on a real site. Afterwards its files, backups and counts are all true."""

import json
import os
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.random_use import RandomUse
from tests.support.server import Server, wait_until
from tests.support.services import Postgres, Redis, Worker

pytestmark = [pytest.mark.services, pytest.mark.timeout(900)]

SEED = int(os.environ.get("MOB_TEST_SEED", "1"))
STEPS = {
    **{"add": 120, "add_file": 4, "upload": 110, "withdraw": 55, "move": 45, "delete": 30, "delete_collection": 2},
    **{"take_down": 15, "change_tolerance": 25, "import_pages": 20, "undo_import": 16, "release": 12, "export": 10},
    **{"look": 31, "back_up": 5},
}

# It looks for names in every column, so that it does not rest on what the apps declare.
_INSPECT = r"""
import hashlib, json, re
from django.apps import apps
from pageseg.geometry import Block
from repository.files import file_store, read, source_of
from jobs.models import Job
from repository.models import Collection, FileNotice
from repository.stray_files import marks_among
from segmentations.best.best_compute import voting
from segmentations.best.methods import METHODS, Ballot
from segmentations.models import Best, Segmentation, Standing

rows = [row for model in apps.get_models() if model is not FileNotice for row in model._base_manager.values_list()]
named = set(re.findall(r"[0-9a-f]{2}/[0-9a-f]{64}[.\w]*", json.dumps(rows, default=str)))
listed = set(file_store().names())
stored = set(map(source_of, listed - set(marks_among(listed))))

def standing(collection):
    return collection.pages.filter(taken_down=False).count()

def is_fresh(best):
    votes = voting().filter(capture=best.capture, granularity=best.granularity)
    ballots = [Ballot(each.pk, each.author_id, each.as_blocks(), each.granularity) for each in votes]
    blocks = METHODS[best.method].compute(best.capture, ballots).blocks if ballots else ()
    fresh = json.loads(json.dumps([each.to_json() for each in blocks]))
    return (fresh, len(ballots)) == (best.blocks, best.contributors)

supports = Segmentation.objects.filter(support__isnull=False).order_by("support")
pages = {}
supports = supports.values_list("author", "capture__page__collection", "capture__page", "support")
for author, place, page, support in supports:
    pages.setdefault((author, place), {})[page] = support
counted = {(*key, sum(highest.values()), len(highest)) for key, highest in pages.items()}
standings = Standing.objects.exclude(points=0, segmentations=0)
standings = standings.values_list("user", "collection", "points", "segmentations")
voted = set(voting().values_list("capture", "granularity"))
print(json.dumps({
    "busy": Job.objects.filter(state__in=["queued", "running"]).count() + Best.objects.exclude(due_at=None).count(),
    "files": len(named),
    "bests": Best.objects.count(),
    "stray": sorted(stored - named),
    "missing": sorted(named - stored),
    "damaged": [name for name in named & stored if hashlib.sha256(read(name)).hexdigest() not in name],
    "wrong": [
        *(f"best {best.pk}" for best in Best.objects.filter(due_at=None) if not is_fresh(best)),
        *(f"no best {each}" for each in voted - set(Best.objects.values_list("capture", "granularity"))),
        *(f"standing {each}" for each in set(standings) ^ counted),
        *(f"page count {each}" for each in Collection.objects.all() if each.page_count != standing(each)),
    ],
}))
"""


def inspect(site):
    return json.loads(site.python(_INSPECT))


@pytest.fixture(params=["sqlite", "postgresql"])
def running(request, tmp_path):
    """A site, and everything that logs for it."""
    with ExitStack() as stack:
        if request.param == "sqlite":
            site = stack.enter_context(Server(tmp_path / "site"))
            yield site, [site]
            return
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        site = stack.enter_context(Server(tmp_path / "site", DATABASE_URL=postgres.url, REDIS_URL=redis.url))
        yield site, [site, postgres, stack.enter_context(Worker(site.environment))]


def test_random_use_leaves_files_backups_and_best_segmentations_true(running, tmp_path):
    site, processes = running
    chance, use = random.Random(SEED), RandomUse(site)
    steps = [(name, random.Random(chance.random())) for name, times in STEPS.items() for _ in range(times)]
    chance.shuffle(steps)
    assert len(steps) == 500

    with ThreadPoolExecutor(8) as pool:
        backups = []
        while steps:
            together = [steps.pop() for _ in range(min(chance.randint(1, 5), len(steps)))]
            started = [(name, pool.submit(use.step, name, own)) for name, own in together]
            # The next steps go on under a backup.
            backups += [step for name, step in started if name == "back_up"]
            for step in (step for name, step in started if name != "back_up"):
                step.result()
        for backup in backups:
            backup.result()

    assert {name: use.succeeded[name] for name, times in STEPS.items() if use.succeeded[name] < times / 5} == {}
    wait_until(lambda: not inspect(site)["busy"], 180, "the background work")
    wait_until(lambda: not inspect(site)["stray"], 60, "the unnamed files to go")
    found = inspect(site)
    assert (found["missing"], found["damaged"], found["wrong"]) == ([], [], [])
    assert min(found["files"], found["bests"]) > 10
    for log in (process.output() for process in processes):
        assert not any(fault in log for fault in ("Traceback", "deadlock")), log[-20_000:]

    for number, backup in enumerate(use.backups):
        restored = Server(tmp_path / f"restored-{number}")
        restored.mob("restore", backup)
        found = inspect(restored)
        assert (found["stray"], found["missing"], found["damaged"], found["wrong"]) == ([], [], [], [])
