"""Telling a person's webhooks that a site which they asked for is added, or will not be."""

from django.utils.translation import gettext_lazy as _

from repository.crawls.report import report_of
from repository.models import Crawl
from webhooks.events import Event, announce

CRAWL_FINISHED = Event("crawl.finished", _("A crawl that you started ended"))


def on_crawl_ended(crawl: Crawl, **_details: object) -> None:
    """The reason for a halt stays on the crawl's page, since it may quote an address."""
    report = report_of(crawl)
    data = {"id": crawl.pk, "state": crawl.status, "added": report.added, "waiting": report.waiting}
    announce(CRAWL_FINISHED, crawl.collection, {**data, "path": crawl.get_absolute_url()}, to=crawl.owner)
