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
_SWEEPS_PER_CHORE = 5

Sweeper = Callable[[], None]
_SWEEPERS: dict[str, list[Sweeper]] = defaultdict(list)
_CHORES: set[Sweeper] = set()


def sweeper(function: Sweeper, queue: str = Queue.CONSENSUS) -> Sweeper:
    """Runs the function in every sweep, on any worker of `consensus` or of that lane. Only in a lane may it be slow."""
    _SWEEPERS[queue].append(function)
    return function


def chore(function: Sweeper) -> Sweeper:
    """As `sweeper`, for tidying up that nobody waits for. Only some sweeps run it, to spare an idle site."""
    _CHORES.add(function)
    return sweeper(function)


def run_sweepers(queue: str = Queue.CONSENSUS, *, with_chores: bool = True) -> None:
    for function in _SWEEPERS[queue]:
        if function in _CHORES and not with_chores:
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
                run_sweepers(swept, with_chores=number % _SWEEPS_PER_CHORE == 0)
            time.sleep(max(0, next_sweep - time.monotonic()))

    threading.Thread(target=sweep_forever, args=(queues, Queue.CONSENSUS), name="sweep", daemon=True).start()
    for lane in Lane:
        if lane in queues:
            threading.Thread(target=sweep_forever, args=((), lane), name=lane, daemon=True).start()
