from celery import shared_task

from jobs import runner
from jobs.attendance import is_attended
from jobs.dispatch import send
from jobs.double_clicks import under_way
from jobs.models import Job
from jobs.quick_look import quick_look
from jobs.sweep import chore, sweeper

_any_job_under_way = quick_look(Job.objects.filter(under_way()))


@shared_task
def run_queue(queue: str) -> None:
    runner.drain(queue)


@sweeper
def wake_queues() -> None:
    if not _any_job_under_way():
        return
    runner.revive_silent_jobs()
    for queue in runner.due_jobs().values_list("queue", flat=True).distinct():
        # Messages that no worker takes would pile up in the broker.
        if is_attended(queue):
            send(run_queue, queue, queue=queue)


chore(runner.forget_old_jobs)
