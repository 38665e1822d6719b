"""The sweep, which finds the work that no message announced."""

import itertools
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence

from django.db import InterfaceError, OperationalError, close_old_connections

from jobs.attendance import attend
from jobs.kinds import Queue
from jobs.lanes import Lane

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2

Sweeper = Callable[[], None]
_SWEEPERS: dict[str, list[Sweeper]] = defaultdict(list)
_SWEEPS_BETWEEN: dict[Sweeper, int] = {}


def sweeper(function: Sweeper, queue: str = Queue.CONSENSUS) -> Sweeper:
    """Runs the function in every sweep, on any worker of `consensus` or of that lane. Only in a lane may it be slow."""
    _SWEEPERS[queue].append(function)
    return function


def chore(function: Sweeper, seconds: int = 10) -> Sweeper:
    """As `sweeper`, for tidying up that nobody waits for. It runs only every so many seconds."""
    _SWEEPS_BETWEEN[function] = seconds // SWEEP_SECONDS
    return sweeper(function)


def run_sweepers(queue: str = Queue.CONSENSUS, number: int = 0) -> None:
    """The `number` counts a worker's sweeps. Its first has every chore."""
    for function in _SWEEPERS[queue]:
        if number % _SWEEPS_BETWEEN.get(function, 1):
            continue
        try:
            function()
        except (OperationalError, InterfaceError) as error:
            logger.warning("The sweep cannot use the database (%s). It will try again.", str(error).strip())
            return
        except Exception:
            logger.exception("The sweeper %s failed", function.__name__)


def start_sweeping(queues: Sequence[str]) -> None:
    """For a worker of these queues. It needs no message, so best segmentations stay current while Redis is down."""

    def sweep_forever(attended: Sequence[str], swept: str) -> None:
        for number in itertools.count():
            next_sweep = time.monotonic() + SWEEP_SECONDS
            attend(attended)
            if swept in queues:
                close_old_connections()
                run_sweepers(swept, number)
            time.sleep(max(0, next_sweep - time.monotonic()))

    threading.Thread(target=sweep_forever, args=(queues, Queue.CONSENSUS), name="sweep", daemon=True).start()
    for lane in Lane:
        if lane in queues:
            threading.Thread(target=sweep_forever, args=((), lane), name=lane, daemon=True).start()
