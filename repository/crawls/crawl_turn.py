"""One step of a crawl. It goes to the site with no lock held, and then saves all that it brought, or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from pageseg.capture.options import ChromiumMissing
from pageseg.crawler.crawler import Crawler
from pageseg.crawler.leads import State
from pageseg.crawler.step import Pause
from pageseg.errors import InputError
from pageseg.fetch import Guard
from pageseg.fetch.request import Fetched
from pageseg.snapshot import Snapshot
from repository.captures import check_size
from repository.capturing.capture_order import Order
from repository.capturing.guard import server_guard
from repository.capturing.server_visit import render_answer, server_fetcher
from repository.crawls.crawl_lifecycle import end_crawl, ensure_few_leads, locked_crawl, order_of, save_revision
from repository.crawls.crawled_pages import add_page, store_if_new
from repository.crawls.stored_frontier import StoredFrontier
from repository.crawls.turn_queue import queue_turn
from repository.models import Crawl, CrawlStatus
from repository.quota import ensure_room

# One less than a job's attempts, so that the last of them passes over the page.
_MOST_BROKEN_STEPS = 2


class _Overtaken(Exception):
    """The crawl was stopped, changed or deleted while the step was under way."""


class _NoBrowser(Exception):
    """No fault of the page, as the crawler would take an `InputError` to be."""


def take_turn(crawl: Crawl) -> None:
    try:
        try:
            _step(crawl)
        except (InputError, PermissionDenied, _NoBrowser) as error:
            with _saving(crawl) as current:
                end_crawl(current, CrawlStatus.HALTED, str(error))
    except _Overtaken:
        with transaction.atomic():
            if (now := locked_crawl(crawl)) and now.is_running:
                queue_turn(now)


def _step(crawl: Crawl) -> None:
    order, frontier = order_of(crawl), StoredFrontier(crawl)
    if crawl.broken_steps >= _MOST_BROKEN_STEPS:
        return _pass_over_next(crawl, frontier)
    crawler = Crawler(crawl.plan, frontier, server_fetcher(), server_guard(), render=partial(_render, order))
    if not crawl.leads.exists():
        with _saving(crawl):
            crawler.begin()
    if crawler.pages < crawl.max_pages and frontier.first_waiting():
        ensure_room(order.supplier, 1)
        ensure_few_leads(crawl)
    Crawl.objects.filter(pk=crawl.pk, revision=crawl.revision).update(broken_steps=F("broken_steps") + 1)
    step = crawler.step()
    stored = store_if_new(order, step) if step and not isinstance(step, Pause) and step.snapshot else None
    with _saving(crawl) as current:
        if step is None and not crawler.pages:
            end_crawl(current, CrawlStatus.HALTED, _("No address led to a page. See why under the skipped addresses."))
        elif step is None:
            end_crawl(current, CrawlStatus.DONE)
        elif isinstance(step, Pause):
            queue_turn(current, step.seconds)
        else:
            crawler.save(step)
            if step.snapshot:
                add_page(current, step, stored)
            queue_turn(current)
    return None


def _pass_over_next(crawl: Crawl, frontier: StoredFrontier) -> None:
    with _saving(crawl) as current:
        if lead := frontier.first_waiting():
            detail = _("MoB broke off twice at this address. The page may need more memory than the server has.")
            frontier.save([replace(lead, state=State.FAILED, detail=detail)], {})
        queue_turn(current)


@contextmanager
def _saving(crawl: Crawl) -> Iterator[Crawl]:
    """A transaction with the crawl locked, unless it has changed since it was read."""
    with transaction.atomic():
        current = locked_crawl(crawl)
        if current is None or current.revision != crawl.revision:
            raise _Overtaken
        current.broken_steps = 0
        yield current
        save_revision(current)
    crawl.revision = current.revision


def _render(order: Order, answer: Fetched, guard: Guard) -> Snapshot:
    try:
        snapshot = render_answer(answer, replace(order.controls.options(order.collection), guard=guard))
    except ChromiumMissing as error:
        raise _NoBrowser(str(error)) from error
    check_size(snapshot.width, snapshot.height)
    return snapshot
