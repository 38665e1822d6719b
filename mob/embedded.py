"""The Celery worker that runs inside the web process when there is no Redis."""

import sys
import threading

from jobs.dispatch import announce_embedded_worker
from jobs.kinds import Queue
from jobs.lanes import with_lanes
from jobs.sweep import start_sweeping
from mob.celery import app
from repository.file_collector import start_collecting
from webhooks.senders import start_sending

_QUEUES = with_lanes(Queue)
# One thread for each queue of jobs and each lane leaves two that small majorities never wait for.
_THREADS = len(_QUEUES) + 1
# After each query, a thread waits this long for one that computes. Python's 5 ms add up to seconds.
_SWITCH_SECONDS = 0.001


def start_embedded_worker() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    app.loader.import_default_modules()
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=_THREADS,
        queues=_QUEUES,
        ready_callback=lambda _: start_sweeping(_QUEUES),
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    announce_embedded_worker()
    start_collecting()
    start_sending()
    threading.Thread(target=worker.start, name="celery", daemon=True).start()
