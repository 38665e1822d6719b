import click


@click.command("worker")
@click.option("--queues", help="Some of consensus, captures, jobs and upkeep, with commas.  [default: all]")
@click.option("--concurrency", type=click.IntRange(1), help="Processes.  [default: one for each queue, and one more]")
def command(queues: str | None, concurrency: int | None) -> None:
    """Run a Celery worker on REDIS_URL."""
    from mob.startup import start_django
    from pageseg.errors import InputError

    start_django()
    from django.conf import settings
    from django.db import connections

    from mob.celery import app
    from repository.jobs.kinds import Queue

    if settings.MOB_EMBEDDED_WORKER:
        raise InputError("A separate worker needs REDIS_URL. Set it, or use `mob serve`, which has a worker inside.")
    known = [queue.value for queue in Queue]
    names = [name.strip() for name in queues.split(",")] if queues else known
    if unknown := set(names) - set(known):
        raise InputError(f"There is no queue {min(unknown)!r}. Choose among {', '.join(known)}.")
    connections.close_all()
    options = ["--queues", ",".join(names), "--concurrency", str(concurrency or len(names) + 1)]
    app.worker_main(["worker", *options, "--without-mingle", "--without-gossip", "--without-heartbeat"])
