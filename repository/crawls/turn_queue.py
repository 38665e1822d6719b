"""A crawl has one job at a time, which takes one step. The next goes to the queue's end, so crawls take turns."""

from django.db.models import QuerySet

from jobs.models import Job, State
from jobs.service import start_job
from repository.capturing.capture_order import FILL_PRIORITY
from repository.models import Crawl

CRAWL_JOB = "crawls.turn"
# The lowest of its queue. Any higher, and a long crawl would hold up the checks of watched pages.
CRAWL_PRIORITY = FILL_PRIORITY - 1


def queue_turn(crawl: Crawl, delay: float = 0) -> None:
    """The job has no owner, so that it is soon forgotten. The crawl is what its owner follows."""
    arguments = {"crawl_id": str(crawl.pk)}
    start_job(CRAWL_JOB, arguments, collection=crawl.collection, subject=crawl.pk, priority=CRAWL_PRIORITY, delay=delay)


def queued_turns(crawl: Crawl) -> QuerySet[Job]:
    return Job.objects.filter(kind=CRAWL_JOB, subject=str(crawl.pk), state=State.QUEUED)
