"""The kinds of job. An app declares its own in its `tasks` module."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Queue(StrEnum):
    CONSENSUS = "consensus"
    """Small majorities and sweeps, which nothing slow may delay. Other best segmentations go to its `lanes`."""
    CAPTURES = "captures"
    JOBS = "jobs"
    """What a person starts and waits for."""
    UPKEEP = "upkeep"
    """What MoB keeps current by itself."""


Work = Callable[..., dict[str, Any] | None]
"""Takes a `Progress` and the job's arguments. It must be safe to run twice, and may give a result with a `url`."""


@dataclass(frozen=True)
class Kind:
    name: str
    title: StrOrPromise
    queue: Queue
    work: Work
    on_failure: Callable[..., None] | None
    """Takes the job."""
    same_subjects: Callable[..., list[str]] | None
    """Takes the job, and gives other subjects under which its work may have been tried before."""


KINDS: dict[str, Kind] = {}


def job_kind(
    name: str,
    title: StrOrPromise,
    queue: Queue = Queue.JOBS,
    on_failure: Callable[..., None] | None = None,
    same_subjects: Callable[..., list[str]] | None = None,
) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        KINDS[name] = Kind(name, title, queue, work, on_failure, same_subjects)
        return work

    return register
