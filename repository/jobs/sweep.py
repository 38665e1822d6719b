"""The sweep, which finds the work that no message announced."""

import logging
import threading
import time
from collections.abc import Callable, Sequence

from django.db import InterfaceError, OperationalError, close_old_connections

from repository.file_collector import start_collecting
from repository.jobs.attendance import attend
from repository.jobs.kinds import Queue

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2

Sweeper = Callable[[], None]
_SWEEPERS: list[Sweeper] = []


def sweeper(function: Sweeper) -> Sweeper:
    """Runs the function in every sweep, on any worker of `consensus`. It must be quick when there is nothing to do."""
    _SWEEPERS.append(function)
    return function


def run_sweepers() -> None:
    for function in _SWEEPERS:
        try:
            function()
        except (OperationalError, InterfaceError) as error:
            logger.warning("The sweep cannot use the database (%s). It will try again.", str(error).strip())
            return
        except Exception:
            logger.exception("The sweeper %s failed", function.__name__)


def start_sweeping(queues: Sequence[str]) -> None:
    """For a worker of these queues. It needs no message, so best segmentations stay current while Redis is down."""

    def sweep_forever() -> None:
        while True:
            next_sweep = time.monotonic() + SWEEP_SECONDS
            attend(queues)
            if Queue.CONSENSUS in queues:
                close_old_connections()
                run_sweepers()
            time.sleep(max(0, next_sweep - time.monotonic()))

    threading.Thread(target=sweep_forever, name="sweep", daemon=True).start()
    if Queue.CONSENSUS in queues:
        start_collecting()
