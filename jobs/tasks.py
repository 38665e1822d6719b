from celery import shared_task

from jobs import runner
from jobs.attendance import is_attended
from jobs.dispatch import send
from jobs.sweep import sweeper


@shared_task
def run_queue(queue: str) -> None:
    runner.drain(queue)


@sweeper
def wake_queues() -> None:
    runner.revive_silent_jobs()
    for queue in runner.due_jobs().values_list("queue", flat=True).distinct():
        # Messages that no worker takes would pile up in the broker.
        if is_attended(queue):
            send(run_queue, queue, queue=queue)


sweeper(runner.forget_old_jobs)
