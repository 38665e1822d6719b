"""An address goes with its page, and a crawl with its owner's account. Other deletions cascade."""

from uuid import UUID

from django.db.models import Q

from accounts.models import User
from pageseg.crawler.leads import State
from repository.models import Collection, CrawlLead, CrawlNote, CrawlStatus, Page


def on_captures_erasing(collection: Collection, page_ids: list[UUID], **_: object) -> None:
    """A crawl that started at one of the pages goes too, unless it needs its starts to go on."""
    taken = CrawlLead.objects.filter(page__in=page_ids)
    lost = set(Page.objects.filter(pk__in=page_ids).exclude(url="").values_list("url", flat=True))
    if crawl_ids := set(taken.values_list("crawl", flat=True)):
        taken.update(url="")
        aliases = CrawlLead.objects.filter(crawl__in=crawl_ids, state__in=[State.REDIRECT, State.REPEATED])
        naming = aliases.filter(Q(url__in=lost) | Q(*(Q(detail__contains=url) for url in lost), _connector=Q.OR))
        naming.update(url="", detail="")
        # The note must stay, or the same page would come back under another address.
        CrawlNote.objects.filter(crawl__in=crawl_ids, value__in=lost).update(value="–")
    done = collection.crawls.filter(status=CrawlStatus.DONE).values_list("pk", "starts")
    if gone := [pk for pk, starts in done if not lost.isdisjoint(starts)]:
        collection.crawls.filter(pk__in=gone).delete()


def on_account_closed(user: User, **_: object) -> None:
    user.crawls.all().delete()
