"""Who sees a crawl: its owner, for as long as they see its collection, and admins."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from accounts.permissions import Action, may
from pageseg.crawler.leads import State
from repository.models import Crawl, CrawlLead, Page
from repository.visibility import collection_filter, visible_pages


def visible_crawls(user: User) -> QuerySet[Crawl]:
    crawls = Crawl.objects.select_related("owner", "collection__owner", "category")
    if may(user, Action.OPERATE):
        return crawls
    return crawls.filter(collection_filter(user, "collection__"), owner=user)


def listed_crawls(user: User, *, everybodys: bool = False) -> QuerySet[Crawl]:
    """An admin sees other people's only on purpose."""
    return visible_crawls(user) if everybodys else visible_crawls(user).filter(owner=user)


def crawl_or_404(user: User, crawl_id: UUID) -> Crawl:
    return get_object_or_404(visible_crawls(user), pk=crawl_id)


def visible_leads(user: User, crawl: Crawl) -> QuerySet[CrawlLead]:
    """In the order in which they were met, without those whose page is erased or out of the person's sight."""
    hidden = Page.objects.filter(crawl_leads__crawl=crawl).exclude(pk__in=visible_pages(user).values("pk"))
    return crawl.leads.exclude(url="").exclude(outcome=State.PROBE).exclude(page__in=hidden.values("pk")).order_by("pk")
