from celery import shared_task

from repository.jobs.sweep import SWEEP_SECONDS, sweeper
from segmentations.best import computing


@shared_task
def recompute_best(best_id: int) -> None:
    computing.recompute(best_id)


@sweeper
def recompute_overdue_bests() -> None:
    computing.recompute_overdue(seconds=SWEEP_SECONDS * 0.9)
