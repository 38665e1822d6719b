from celery import shared_task

from jobs.lanes import Lane
from jobs.sweep import SWEEP_SECONDS, sweeper
from segmentations.best import lane_choice


@shared_task
def recompute_best(best_id: int) -> None:
    lane_choice.recompute_or_pass_on(best_id)


@shared_task
def drain_lane(lane: str) -> None:
    lane_choice.drain(Lane(lane))


@sweeper
def recompute_overdue_bests() -> None:
    lane_choice.recompute_overdue(seconds=SWEEP_SECONDS * 0.9)


def drain_large_pages() -> None:
    lane_choice.drain(Lane.LARGE)


def drain_other_methods() -> None:
    lane_choice.drain(Lane.METHODS)


sweeper(drain_large_pages, Lane.LARGE)
sweeper(drain_other_methods, Lane.METHODS)
