"""The slow lanes of `consensus`. Each has workers of its own, which start wherever that queue's do."""

from collections.abc import Iterable
from enum import StrEnum

from jobs.kinds import Queue


class Lane(StrEnum):
    LARGE = "consensus.large"
    """The majority of a page with very many blocks."""
    METHODS = "consensus.methods"
    """Every method but the majority."""


def with_lanes(queues: Iterable[str]) -> list[str]:
    """The names of the Celery queues that a worker of these queues must serve."""
    names = [str(queue) for queue in queues]
    return [*names, *(lane.value for lane in Lane if Queue.CONSENSUS in names)]
