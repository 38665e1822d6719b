"""Work on more pages than memory holds, on every core."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent import futures
from itertools import chain, islice
from typing import Any, TypeVar

from pageseg.mining.garbage import collector_paused

T = TypeVar("T")
R = TypeVar("R")

_FEWEST_BATCHES_FOR_PROCESSES = 8

_residents: list[Callable[[Any], Any]] = []
"""Filled only in a worker process."""


class Workers:
    """Processes that start only when there is enough work to pay for them."""

    def __init__(self, count: int | None = None, residents: Sequence[Callable[[Any], Any]] = ()) -> None:
        """`residents` are functions for `map` that carry much data. Each process gets them once, at its start."""
        self._residents = residents
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._count = count or cores or 1
        self._pool: futures.Executor | None = None

    def map(self, function: Callable[[T], R], items: Iterable[T], batch_size: int = 8) -> Iterator[R]:
        """Results in order. Items are read only a little ahead."""
        items = iter(items)
        if self._pool is None:
            fewest = _FEWEST_BATCHES_FOR_PROCESSES * batch_size
            first = list(islice(items, fewest if self._count > 1 else 0))
            items = chain(first, items)
            if len(first) < fewest:
                for item in items:
                    yield from _apply(function, [item])
                return
            self._pool = futures.ProcessPoolExecutor(self._count, initializer=_start, initargs=(self._residents,))
        sent = self._residents.index(function) if function in self._residents else function
        pending: deque[futures.Future[list[R]]] = deque()
        while batch := list(islice(items, batch_size)):
            pending.append(self._pool.submit(_apply, sent, batch))
            if len(pending) > 4 * self._count:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)


def _start(residents: Sequence[Callable[[Any], Any]]) -> None:
    _residents[:] = residents
    _follow_parent()


def _follow_parent() -> None:
    """Ctrl+C is left to the parent, which then stops its workers. One that is killed cannot, so they watch it."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@collector_paused()
def _apply(function: Callable[[T], R] | int, batch: list[T]) -> list[R]:
    return list(map(_residents[function] if isinstance(function, int) else function, batch))
