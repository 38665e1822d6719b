"""Each person's storage quota. What they use is the sum over the captures that they supplied, so deleting frees it."""

from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import QuerySet, Sum
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.permissions import Action, may
from pageseg.rules import Problem, Refusal
from repository.models import Capture, Origin

_FILES = ("screenshot", "layout", "html", "warc", "source")
_LOCK_SPACE = 0x4D6F42


@dataclass(frozen=True)
class Storage:
    used: int
    quota: int | None
    """None for an admin."""


def storage_of(user: User) -> Storage:
    measured = _supplied_by(user).aggregate(total=Sum("stored_bytes", default=0))["total"]
    return Storage(measured + sum(map(_measure, _unmeasured(user))), _quota_of(user))


def ensure_room(supplier: User | None, needed: int) -> None:
    """Refuses early, before a file is written. `charge` has the last word."""
    if supplier and needed and (quota := _quota_of(supplier)):
        _measure_old_captures(supplier)
        _ensure_fits(storage_of(supplier).used, needed, quota)


def charge(capture: Capture) -> None:
    """Records the size of its files, or refuses them. Call it last in the transaction that names them."""
    supplier = capture.supplier
    if supplier is None or capture.origin == Origin.IMPORT:
        return
    size = _measure(capture)
    if size == capture.stored_bytes:
        return
    capture.stored_bytes = size
    Capture.objects.filter(pk=capture.pk).update(stored_bytes=size)
    if quota := _quota_of(supplier):
        _wait_for_other_uploads(supplier)
        _ensure_fits(storage_of(supplier).used - size, size, quota)


def _ensure_fits(used: int, needed: int, quota: int) -> None:
    if used + needed <= quota:
        return
    if used >= quota:
        message = _("Your pages take %(used)s of your %(quota)s. Delete some, or ask an admin for more room.")
    else:
        message = _(
            "This page needs %(needed)s, and your pages take %(used)s of your %(quota)s. "
            "Delete some, or ask an admin for more room."
        )
    sizes = {"needed": filesizeformat(needed), "used": filesizeformat(used), "quota": filesizeformat(quota)}
    raise Refusal(Problem("quota_exceeded", message % sizes))


def _quota_of(user: User) -> int | None:
    return None if may(user, Action.MANAGE_REPOSITORY) else settings.MOB_QUOTA_BYTES


def _supplied_by(user: User) -> QuerySet[Capture]:
    return Capture.objects.filter(supplier=user).exclude(origin=Origin.IMPORT)


def _unmeasured(user: User) -> QuerySet[Capture]:
    return _supplied_by(user).filter(stored_bytes=None).only(*_FILES)


def _measure(capture: Capture) -> int:
    total = 0
    for name in {getattr(capture, field) for field in _FILES} - {""}:
        with suppress(FileNotFoundError):
            total += default_storage.size(name)
    return total


@transaction.atomic(savepoint=False)
def _measure_old_captures(user: User) -> None:
    """It waits for no row, so it cannot lock against the order."""
    old = list(_unmeasured(user).select_for_update(no_key=True, skip_locked=True))
    for capture in old:
        capture.stored_bytes = _measure(capture)
    Capture.objects.bulk_update(old, ["stored_bytes"], batch_size=200)


def _wait_for_other_uploads(user: User) -> None:
    """Not by the person's row, which a suspension locks before their captures. SQLite has one writer anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_LOCK_SPACE, user.pk])
