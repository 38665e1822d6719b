"""Putting a page that a crawl has taken into its collection."""

from pageseg.crawler.leads import State
from pageseg.crawler.step import Step
from repository.captures import StoredSnapshot, add_capture, store_snapshot
from repository.capturing.capture_order import Order, keep_controls, known_captures
from repository.crawls.crawl_lifecycle import order_of
from repository.crawls.report import NotAdded
from repository.models import Crawl, Origin
from repository.pages import get_or_add_page, with_url


def store_if_new(order: Order, step: Step) -> StoredSnapshot | None:
    """It is slow, so call it before the transaction."""
    return None if _why_not(order, step.address) else _store(order, step)


def add_page(crawl: Crawl, step: Step, stored: StoredSnapshot | None) -> None:
    """Call with the crawl locked, and the step saved. All is asked anew, since capturing the page took a while."""
    order = order_of(crawl)
    if not (reason := _why_not(order, step.address)):
        page = get_or_add_page(order.collection, url=step.address, category=order.category, adder=order.supplier)
        keep_controls(order, add_capture(page, stored or _store(order, step), Origin.SERVER, order.supplier))
    page = with_url(order.collection.pages.all(), step.address).get()
    crawl.leads.filter(key=step.lead.key).update(outcome=reason or State.PAGE, page=page)


def _why_not(order: Order, address: str) -> NotAdded | None:
    if with_url(order.collection.pages.filter(taken_down=True), address).exists():
        return NotAdded.TAKEN_DOWN
    return NotAdded.KNOWN if known_captures(order, [address]).exists() else None


def _store(order: Order, step: Step) -> StoredSnapshot:
    assert step.snapshot is not None
    return store_snapshot(step.snapshot, order.supplier)
