"""The Celery worker that runs inside the web process when there is no Redis."""

import threading

from mob.celery import app
from repository.jobs.dispatch import announce_embedded_worker
from repository.jobs.kinds import Queue
from repository.jobs.sweep import start_sweeping

# One thread for each queue of jobs leaves two that best segmentations never wait for.
_THREADS = len(Queue) + 1


def start_embedded_worker() -> None:
    app.loader.import_default_modules()
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=_THREADS,
        queues=[queue.value for queue in Queue],
        ready_callback=lambda _: start_sweeping(list(Queue)),
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    announce_embedded_worker()
    threading.Thread(target=worker.start, name="celery", daemon=True).start()
