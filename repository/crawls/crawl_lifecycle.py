"""Starting, ending and deleting a crawl, and letting it go on."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.locks import lock_person
from accounts.models import User
from jobs.double_clicks import just_made
from jobs.stored_text import storable
from pageseg.addresses import normalise_url, web_address
from pageseg.crawler.leads import State
from pageseg.crawler.plan import Plan
from pageseg.errors import InputError
from pageseg.translation import grouped
from repository.capturing.capture_order import Order
from repository.capturing.controls import Controls
from repository.crawls import limits
from repository.crawls.report import report_of
from repository.crawls.turn_queue import CRAWL_PRIORITY, queue_turn, queued_turns
from repository.locks import lock_collections, locked_collection
from repository.models import Crawl, CrawlStatus
from repository.quota import ensure_room
from repository.signals import crawl_ended


@transaction.atomic
def start_crawl(order: Order, plan: Plan) -> Crawl:
    """Asking again for one that is running, as with a double click, gives that one."""
    owner, max_pages = order.supplier, plan.max_pages or limits.USUAL_PAGES
    starts = list(dict.fromkeys(normalise_url(web_address(start)) for start in plan.starts))
    if len(starts) > limits.MOST_STARTS:
        message = _("Give at most %(most)s addresses to start from. For more, give the address of a sitemap or a list.")
        raise InputError(message % {"most": limits.MOST_STARTS})
    _ensure_within_limit(owner, max_pages)
    asked = {
        "category_id": order.category and order.category.pk,
        "starts": starts,
        "max_pages": max_pages,
        "max_depth": plan.max_depth,
        "include": list(plan.include),
        "exclude": list(plan.exclude),
        "controls": order.controls.to_json(),
    }
    lock_person(owner.pk)
    own = locked_collection(order.collection).crawls.filter(owner=owner)
    for crawl in own.filter(Q(status=CrawlStatus.RUNNING) | (Q(status=CrawlStatus.DONE) & just_made())):
        if all(getattr(crawl, name) == value for name, value in asked.items()):
            return crawl
    _ensure_one_more_may_run(owner)
    crawl = Crawl.objects.create(owner=owner, collection=order.collection, **asked)
    queue_turn(crawl)
    return crawl


@transaction.atomic
def stop_crawl(actor: User, crawl: Crawl) -> Crawl:
    """Does nothing to one that has ended. A page that is being captured is left for when it goes on."""
    crawl = _existing(crawl)
    if crawl.is_running:
        if actor != crawl.owner:
            audit.record(actor, "crawl.stop", crawl.collection.slug, member=crawl.owner_id)
        crawl.broken_steps = 0
        end_crawl(crawl, CrawlStatus.STOPPED)
    return crawl


@transaction.atomic
def resume_crawl(actor: User, crawl: Crawl, max_pages: int | None = None) -> Crawl:
    """It also asks again for what gave no usable answer. Of one that is running, it changes only the limit."""
    crawl = _existing(crawl)
    if actor != crawl.owner:
        raise PermissionDenied(_("Only the person who started a crawl lets it go on. Start one of your own."))
    if crawl.is_running and max_pages in (None, crawl.max_pages):
        return crawl
    crawl.max_pages = max_pages or crawl.max_pages
    _ensure_within_limit(actor, crawl.max_pages)
    if not crawl.is_running:
        _ensure_may_go_on(crawl)
        failed = crawl.leads.filter(state=State.FAILED)
        failed.update(state=State.WAITING, outcome=State.WAITING, tries=0, not_before=0, detail="")
        crawl.status, crawl.reason, crawl.ended_at = CrawlStatus.RUNNING, "", None
        queue_turn(crawl)
    else:
        # The step that is under way is dropped, and did not break.
        crawl.broken_steps = 0
    save_revision(crawl)
    return crawl


@transaction.atomic
def delete_crawl(actor: User, crawl: Crawl) -> None:
    """Its pages stay."""
    if current := locked_crawl(crawl):
        if actor != current.owner:
            audit.record(actor, "crawl.delete", current.collection.slug, member=current.owner_id)
        queued_turns(current).delete()
        current.delete()


def end_crawl(crawl: Crawl, status: CrawlStatus, reason: str = "") -> None:
    """Call with the crawl locked."""
    crawl.status, crawl.reason, crawl.ended_at = status, storable(reason), timezone.now()
    save_revision(crawl)
    queued_turns(crawl).delete()
    crawl_ended.send(Crawl, crawl=crawl)


def save_revision(crawl: Crawl) -> None:
    crawl.revision += 1
    crawl.save(force_update=True)


def locked_crawl(crawl: Crawl) -> Crawl | None:
    """As it is now. Its owner and its collection are locked first, as whatever deletes it has done."""
    lock_person(crawl.owner_id)
    lock_collections(crawl.collection_id)
    return Crawl.objects.select_for_update(no_key=True).filter(pk=crawl.pk).first()


def order_of(crawl: Crawl) -> Order:
    """Raises where its owner may no longer add pages to its collection."""
    if not crawl.owner.is_active:
        raise InputError(_("The person who started this may no longer do it. Start it again."))
    return Order(crawl.owner, crawl.collection, crawl.category, Controls.among(crawl.controls), CRAWL_PRIORITY)


def ensure_few_leads(crawl: Crawl) -> None:
    if crawl.leads.count() > limits.MOST_LEADS:
        message = _("The crawl has met over %(most)s addresses. Start another from a smaller part of the site.")
        raise InputError(message % {"most": grouped(limits.MOST_LEADS)})


def _ensure_may_go_on(crawl: Crawl) -> None:
    report = report_of(crawl)
    if not report.has_more:
        raise InputError(_("This crawl has no address left. To look for new pages, add the site again."))
    if report.is_at_limit:
        message = _("This crawl has reached its limit of pages, which is %(most)s. Raise it to go on.")
        raise InputError(message % {"most": grouped(crawl.max_pages)})
    order_of(crawl)
    ensure_few_leads(crawl)
    _ensure_one_more_may_run(crawl.owner)


def _ensure_within_limit(user: User, max_pages: int) -> None:
    if max_pages > limits.most_pages(user):
        message = _("A crawl takes at most %(most)s pages. Lower the limit, and add a larger site in parts.")
        raise InputError(message % {"most": grouped(limits.most_pages(user))})


def _ensure_one_more_may_run(user: User) -> None:
    if user.crawls.filter(status=CrawlStatus.RUNNING).count() >= limits.MOST_RUNNING:
        message = _("You have %(count)s crawls running. Wait until one has ended, or stop one.")
        raise InputError(message % {"count": limits.MOST_RUNNING})
    # A page's size is known only once it is captured.
    ensure_room(user, 1)


def _existing(crawl: Crawl) -> Crawl:
    if current := locked_crawl(crawl):
        return current
    raise Http404
