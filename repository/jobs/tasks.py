from celery import shared_task

from repository.jobs import runner
from repository.jobs.dispatch import send
from repository.jobs.kinds import Queue
from repository.jobs.sweep import SWEEP_SECONDS, run_sweepers, sweeper


@shared_task
def run_queue(queue: str) -> None:
    runner.drain(queue)


@shared_task
def sweep() -> None:
    run_sweepers()


def request_sweep() -> None:
    send(sweep, queue=Queue.CONSENSUS.value, expires=2 * SWEEP_SECONDS)


@sweeper
def wake_queues() -> None:
    runner.revive_silent_jobs()
    for queue in runner.due_jobs().values_list("queue", flat=True).distinct():
        send(run_queue, queue, queue=queue)


sweeper(runner.forget_old_jobs)
