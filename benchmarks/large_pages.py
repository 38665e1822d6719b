"""What a visitor's request for a large page costs the web process. Arguments: numbers of elements, and routes' names.

Each request runs in a forked process, and its jobs in another, so that each has a peak of memory of its own.
"""

import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any

import django

os.environ.update(MOB_DATA=(_folder := tempfile.TemporaryDirectory()).name, DJANGO_SETTINGS_MODULE="mob.settings")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.test import Client  # noqa: E402

import mob.urls  # noqa: E402, F401
from benchmarks.reporting import report  # noqa: E402
from jobs.models import Job, State  # noqa: E402
from jobs.runner import run_job  # noqa: E402
from pageseg.geometry import Block  # noqa: E402
from pageseg.layout import TEXT, Layout, Node  # noqa: E402
from repository.page_work import ANSWER  # noqa: E402
from tests.support.site import make_capture, open_collection, segment  # noqa: E402

ROUTES = {
    "html5": "/api/v1/captures/{capture}/html5",
    "hide": "/api/v1/captures/{capture}/hide?label=ad",
    "diff": "/api/v1/captures/{capture}/diff?old={capture}",
    "importance": "/api/v1/captures/{capture}/importance",
    "tree": "/api/v1/captures/{capture}/tree",
    "vips-tree": "/api/v1/captures/{capture}/vips-tree",
    "export-html": "/api/v1/segmentations/{segmentation}/export/html",
    "export-json": "/api/v1/segmentations/{segmentation}/export/json",
    "block-content": "/api/v1/segmentations/{segmentation}?content=true",
    "main-text": "/api/v1/captures/{capture}/content",
    "replay": "/captures/{capture}/archive/file",
    "sketch": "/captures/{capture}/sketch",
}


def store(elements: int) -> dict[str, Any]:
    nodes = [Node(0, 0, 1000, 50_000, "BODY", "/HTML/BODY[1]", -1, style={"display": "block"})]
    for number in range(min(elements, 95_000)):
        box, path = (number % 50 * 20, number // 50 * 20, 20, 20), f"/HTML/BODY[1]/P[{number + 1}]"
        nodes.append(Node(*box, "P", path, 0, style={"display": "block"}))
        nodes.append(Node(*box, TEXT, f"{path}/text()[1]", len(nodes) - 1, "a", 1))
    layout = Layout(1000, 50_000, tuple(nodes))
    capture = make_capture(open_collection("Large"), height=50_000, layout=layout, html="<p>a</p>" * elements)
    blocks = (Block(0, 0, 1000, 100, "ad"), Block(0, 100, 1000, 49_900, "article"))
    return {"capture": capture.pk, "segmentation": segment(capture, None, blocks, kind="reference", name="truth").pk}


def ask(address: str) -> tuple[int, float, float]:
    start = time.process_time()
    status = Client(headers={"host": "localhost"}).get(address).status_code
    return status, time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def work() -> None:
    for job in Job.objects.filter(kind=ANSWER, state=State.QUEUED):
        run_job(job)


def forked(function: Callable[[], Any]) -> Any:
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        return pool.submit(function).result()


def main(arguments: list[str]) -> None:
    forked(partial(call_command, "migrate", verbosity=0))
    for elements in [int(each) for each in arguments if each.isdecimal()] or (20_000, 190_000, 1_125_000):
        ids = forked(partial(store, elements))
        for name in [each for each in arguments if each in ROUTES] or ROUTES:
            answers = [forked(request := partial(ask, ROUTES[name].format(**ids)))]
            while answers[-1][0] == 202:
                forked(work)
                answers.append(forked(request))
            statuses, seconds, peaks = zip(*answers, strict=True)
            title = f"{name}, {elements:,} elements, status {' '.join(map(str, statuses))}"
            report(f"{title}: CPU", sum(seconds), "s", at_most=3)
            report(f"{title}: peak", max(peaks), "MiB", at_most=500)


if __name__ == "__main__":
    main(sys.argv[1:])
