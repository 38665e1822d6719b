"""Work on more pages than memory holds, on every core."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent import futures
from contextlib import suppress
from itertools import chain, islice
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

from pageseg.mining.garbage import collector_paused

T = TypeVar("T")
R = TypeVar("R")

_FEWEST_BATCHES_FOR_PROCESSES = 8


class Workers:
    """Processes that start only when there is enough work to pay for them."""

    def __init__(self, count: int | None = None, residents: Sequence[Callable[[Any], Any]] = ()) -> None:
        """`residents` are functions for `map` that carry much data. Each process gets them once, at its start."""
        self._residents = residents
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._count = count or cores or 1
        self._pool: _Pool | None = None

    def map(self, function: Callable[[T], R], items: Iterable[T], batch_size: int = 8) -> Iterator[R]:
        """Results in order. Items are read only a little ahead. Raises `BrokenExecutor` if a process dies."""
        items = iter(items)
        if self._pool is None:
            fewest = _FEWEST_BATCHES_FOR_PROCESSES * batch_size
            first = list(islice(items, fewest if self._count > 1 else 0))
            items = chain(first, items)
            if len(first) < fewest:
                for item in items:
                    yield from _apply(function, [item])
                return
            self._pool = _Pool(self._count, self._residents)
        sent = self._residents.index(function) if function in self._residents else function
        pending: deque[futures.Future[list[R]]] = deque()
        while batch := list(islice(items, batch_size)):
            pending.append(self._pool.submit(sent, batch))
            if len(pending) > 4 * self._count:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()

    def close(self) -> None:
        if self._pool is not None:
            self._pool.close()


class _Pool:
    """Each process has its own pipe, which closes when it dies.

    Those of `ProcessPoolExecutor` share one, and it waits for ever for the rest of a killed process's answer.
    """

    def __init__(self, count: int, residents: Sequence[Callable[[Any], Any]]) -> None:
        self._processes: list[multiprocessing.Process] = []
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            with theirs:
                process = multiprocessing.Process(target=_serve, args=(theirs, residents), daemon=True)
                process.start()
            self._processes.append(process)
            self._idle.put(ours)
        self._askers = futures.ThreadPoolExecutor(count)

    def submit(self, function: Callable[[T], R] | int, batch: list[T]) -> futures.Future[list[R]]:
        """A number names a resident."""
        return self._askers.submit(self._ask, function, batch)

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            process.join()
        self._askers.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().close()

    def _ask(self, function: Callable[[T], R] | int, batch: list[T]) -> list[R]:
        pipe = self._idle.get()
        try:
            pipe.send((function, batch))
            answer: list[R] | Exception = pipe.recv()
        except (EOFError, OSError) as error:
            raise futures.BrokenExecutor("A worker process was killed.") from error
        finally:
            self._idle.put(pipe)
        if isinstance(answer, Exception):
            raise answer
        return answer


def _serve(pipe: Connection, residents: Sequence[Callable[[Any], Any]]) -> None:
    _follow_parent()
    # The pipe may tell of the parent's death first.
    with suppress(EOFError, OSError):
        while True:
            function, batch = pipe.recv()
            try:
                pipe.send(_apply(residents[function] if isinstance(function, int) else function, batch))
            except Exception as error:
                error.add_note(traceback.format_exc())
                pipe.send(error)


def _follow_parent() -> None:
    """Ctrl+C is left to the parent, which then stops its workers. One that is killed cannot, so they watch it."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@collector_paused()
def _apply(function: Callable[[T], R], batch: list[T]) -> list[R]:
    return list(map(function, batch))
