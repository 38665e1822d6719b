"""Finding and making pages."""

import hashlib
import unicodedata
from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from jobs.stored_text import storable
from pageseg.addresses import normalise_url
from pageseg.errors import InputError
from repository.locks import locked_collection
from repository.models import Category, Collection, Page, Status, Trust
from repository.rights import ensure_may_add

LONGEST_TITLE = 1000


@transaction.atomic(savepoint=False)
def get_or_add_page(
    collection: Collection,
    *,
    url: str = "",
    source_id: str = "",
    title: str = "",
    category: Category | None = None,
    adder: User | None = None,
) -> Page:
    """The page with this address, or else this id. It stays locked until the caller's transaction ends.

    A new page is refused unless `adder`, where there is one, may add to the collection. Their title is only a claim,
    which a known page takes from their capture, if at all.
    """
    url, source_id, title = normalise_url(url) if url else "", storable(source_id), storable(title)[:LONGEST_TITLE]
    details = {"url": url, "source_id": source_id, "title": title, "category": category}
    key = _key(url or f"id:{source_id}")
    locking = Page.objects.select_for_update(no_key=True)
    page, created = locking.filter(collection=collection.pk, key=key).first(), False
    if page is None:
        current = locked_collection(collection)
        if adder:
            ensure_may_add(adder, current)
        page, created = locking.get_or_create(
            collection=collection, key=key, defaults={**details, "search_text": _fold(f"{title} {url} {source_id}")}
        )
    page.collection = collection
    if created:
        Collection.objects.filter(pk=collection.pk).update(page_count=F("page_count") + 1)
    elif page.taken_down:
        raise InputError(_("An admin has taken this page down. Choose another page."))
    else:
        if adder and page.is_withheld:
            ensure_may_add(adder, collection)
        complete_page(page, title="" if adder else title, category=category)
    return page


def complete_page(page: Page, *, title: str = "", category: Category | None = None) -> None:
    """Gives a page the title or category that it lacks."""
    if title and not page.title:
        set_title(page, storable(title)[:LONGEST_TITLE])
        page.captures.filter(status=Status.READY, trust=Trust.LEADING).update(title=page.title)
    if category and not page.category_id:
        page.category = category
        page.save(update_fields=["category"])


def forget_title(page: Page) -> None:
    page.captures.filter(title=page.title).update(title="")
    set_title(page, "")


def set_title(page: Page, title: str) -> None:
    """It lasts only if one of the page's captures has it."""
    if title != page.title:
        page.title, page.search_text = title, _fold(f"{title} {page.url} {page.source_id}")
        page.save(update_fields=["title", "search_text"])


def with_url(pages: QuerySet[Page], url: str) -> QuerySet[Page]:
    return pages.filter(key=_key(normalise_url(url)))


def with_any_url(pages: QuerySet[Page], urls: Iterable[str]) -> QuerySet[Page]:
    return pages.filter(key__in=[_key(normalise_url(url)) for url in urls])


def matching(pages: QuerySet[Page], query: str) -> QuerySet[Page]:
    """The pages whose title, address or id holds every word, in any case and with any accents."""
    return pages.filter(*(Q(search_text__contains=word) for word in _fold(query[:500]).split()[:20]))


def _key(identity: str) -> str:
    return hashlib.sha256(identity.encode()).hexdigest()


def _fold(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))
