from celery import shared_task

from repository.jobs.lanes import Lane
from repository.jobs.sweep import SWEEP_SECONDS, sweeper
from segmentations.best import routing


@shared_task
def recompute_best(best_id: int) -> None:
    routing.recompute_or_pass_on(best_id)


@shared_task
def drain_lane(lane: str) -> None:
    routing.drain(Lane(lane))


@sweeper
def recompute_overdue_bests() -> None:
    routing.recompute_overdue(seconds=SWEEP_SECONDS * 0.9)


def drain_large_pages() -> None:
    routing.drain(Lane.LARGE)


def drain_other_methods() -> None:
    routing.drain(Lane.METHODS)


sweeper(drain_large_pages, Lane.LARGE)
sweeper(drain_other_methods, Lane.METHODS)
