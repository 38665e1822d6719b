"""`mob worker`. Each Celery worker is a process with one queue, so no queue's work can hold up another's."""

import gc
import logging
import multiprocessing
import signal
import socket
import time
from collections.abc import Sequence
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from django.db import connections

from jobs.kinds import Queue
from jobs.sweep import start_sweeping
from mob.celery import app
from mob.lifeline import Lifeline
from mob.presence import start_beating
from repository.file_collector import start_collecting
from webhooks.senders import start_sending

logger = logging.getLogger(__name__)

_RESTART_SECONDS = 1
# A job that is cut off is taken up again.
_STOP_SECONDS = 8


def supervise(queues: Sequence[str]) -> None:
    """Keeps a process running for each item of `queues`, until interrupted."""
    connections.close_all()
    # Searching what is loaded for garbage would make each process copy it.
    gc.freeze()
    lifeline = Lifeline()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers = [_start(queue, lifeline) for queue in queues]
    logger.info("Working on %s", ", ".join(dict.fromkeys(queues)))
    try:
        while True:
            wait([worker.sentinel for worker in workers], timeout=5)
            time.sleep(_RESTART_SECONDS)
            for place, worker in enumerate(workers):
                if not worker.is_alive():
                    logger.error("A worker of %s ended with %s, and starts again.", worker.name, worker.exitcode)
                    workers[place] = _start(worker.name, lifeline)
    except KeyboardInterrupt:
        _stop(workers)


def _start(queue: str, lifeline: Lifeline) -> BaseProcess:
    worker = multiprocessing.get_context("fork").Process(target=_work, args=(queue, lifeline), name=queue)
    worker.start()
    return worker


def _work(queue: str, lifeline: Lifeline) -> None:
    lifeline.hold()
    # Celery sets its own handler once it is ready.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    start_beating()
    start_sweeping([queue])
    if queue == Queue.CONSENSUS:
        start_collecting()
        start_sending()
    app.Worker(
        hostname=f"{queue}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="solo",
        concurrency=1,
        quiet=True,
        redirect_stdouts=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    ).start()


def _stop(workers: Sequence[BaseProcess]) -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()
