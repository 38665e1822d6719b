from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from jobs.kinds import Queue, job_kind
from jobs.models import Job
from jobs.progress import Progress
from jobs.sweep import chore
from repository.crawls.crawl_lifecycle import end_crawl, locked_crawl
from repository.crawls.crawl_turn import take_turn
from repository.crawls.limits import KEPT_FOR
from repository.crawls.turn_queue import CRAWL_JOB
from repository.models import Crawl, CrawlStatus


def _halt(job: Job) -> None:
    crawl = Crawl.objects.filter(pk=job.arguments["crawl_id"]).first()
    if crawl and (current := locked_crawl(crawl)) and current.is_running:
        end_crawl(current, CrawlStatus.HALTED, job.error)


@job_kind(CRAWL_JOB, _("Adding a site"), Queue.CAPTURES, _halt)
def crawl_on(_progress: Progress, crawl_id: str) -> None:
    if crawl := Crawl.objects.filter(pk=crawl_id, status=CrawlStatus.RUNNING).first():
        take_turn(crawl)


@chore
def expire_crawls() -> None:
    """One at a time, since each may have very many addresses."""
    expired = Crawl.objects.filter(ended_at__lt=timezone.now() - KEPT_FOR)
    if crawl := expired.order_by("ended_at").first():
        with transaction.atomic():
            locked_crawl(crawl)
            expired.filter(pk=crawl.pk).delete()
