"""Work on more pages than memory holds, on every core."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from itertools import chain, islice
from typing import TypeVar

from pageseg.mining.garbage import collector_paused

T = TypeVar("T")
R = TypeVar("R")

_BATCH = 8
_FEWEST_FOR_PROCESSES = 64


class Workers:
    """Processes that start only when there is enough work to pay for them."""

    def __init__(self, count: int | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._count = count or cores or 1
        self._pool: futures.Executor | None = None

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Results in order. Items are read only a little ahead."""
        items = iter(items)
        if self._pool is None:
            first = list(islice(items, _FEWEST_FOR_PROCESSES if self._count > 1 else 0))
            items = chain(first, items)
            if len(first) < _FEWEST_FOR_PROCESSES:
                for item in items:
                    yield from _apply(function, [item])
                return
            # Ctrl+C is left to the parent, which then stops its workers.
            self._pool = futures.ProcessPoolExecutor(
                self._count, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
            )
        pending: deque[futures.Future[list[R]]] = deque()
        while batch := list(islice(items, _BATCH)):
            pending.append(self._pool.submit(_apply, function, batch))
            if len(pending) > 4 * self._count:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)


@collector_paused()
def _apply(function: Callable[[T], R], batch: list[T]) -> list[R]:
    return [function(item) for item in batch]
