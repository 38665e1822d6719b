"""Taking a page down: nobody sees it or its work, and it cannot be added again. Nothing is deleted."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from pageseg.errors import InputError
from repository.locks import lock_collections, lock_pages
from repository.models import Collection, Page
from repository.signals import takedown_changed


@transaction.atomic
def set_taken_down(actor: User, page: Page, taken_down: bool) -> None:
    lock_collections(page.collection_id)
    unmoved = Page.objects.filter(pk=page.pk, collection=page.collection_id)
    if not lock_pages(unmoved):
        raise InputError(_("The page has just been moved or deleted. Look it up again."))
    if not taken_down and not page.captures.exists():
        # It was erased while it was down, and only kept its address away.
        audit.record(actor, "page.restore", page.pk)
        unmoved.delete()
        return
    if not unmoved.exclude(taken_down=taken_down).update(taken_down=taken_down):
        return
    page.taken_down = taken_down
    Collection.objects.filter(pk=page.collection_id).update(page_count=F("page_count") + (-1 if taken_down else 1))
    audit.record(actor, "page.take_down" if taken_down else "page.restore", page.pk, page=page.url or page.source_id)
    takedown_changed.send(Page, page=page)
