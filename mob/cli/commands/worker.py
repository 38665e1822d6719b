import click
from django.conf import settings

from jobs.kinds import Queue
from jobs.lanes import with_lanes
from mob.startup import start_service
from mob.workers import supervise
from pageseg.errors import InputError


@click.command()
@click.option("--queues", help="Some of consensus, captures, jobs and upkeep, with commas.  [default: all]")
@click.option(
    "--concurrency", type=click.IntRange(1, 256), help="Processes for each queue.  [default: 2 for consensus, else 1]"
)
def command(queues: str | None, concurrency: int | None) -> None:
    if settings.MOB_EMBEDDED_WORKER:
        raise InputError("A separate worker needs REDIS_URL. Set it, or use `mob serve`, which has a worker inside.")
    known = [queue.value for queue in Queue]
    names = dict.fromkeys((queues or "").lower().replace(",", " ").split() or known)
    if unknown := set(names) - set(known):
        raise InputError(f"There is no queue {min(unknown)!r}. Choose among {', '.join(known)}.")
    start_service(renders=Queue.CAPTURES in names or Queue.JOBS in names)
    supervise([name for name in with_lanes(names) for _ in range(concurrency or (2 if name == Queue.CONSENSUS else 1))])
