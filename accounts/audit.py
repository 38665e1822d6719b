"""Writing the log of administrative changes. Each app's `audit_names.py` says how its entries read."""

from collections.abc import Iterable, Mapping

from django.utils.crypto import salted_hmac

from accounts.models import AuditEntry, User

# It is indexed, and PostgreSQL limits the size of an index entry.
_LONGEST_TARGET = 500
_BATCH = 500


def record(actor: User | None, action: str, target: object, **details: object) -> None:
    """`action` is a dotted name such as `label.retire`. No actor means the command line.

    The detail `member` is a user's id, so that the log holds no name of theirs once they have deleted their account.
    A page's entries have its id as the target and its address as the detail `page`, which `forget_pages` drops.
    """
    _entry(actor, action, target, details).save()


def record_many(actor: User | None, action: str, changes: Iterable[tuple[object, Mapping[str, object]]]) -> None:
    """As `record`, for each target with its details."""
    AuditEntry.objects.bulk_create([_entry(actor, action, *change) for change in changes], _BATCH)


def forget_pages(page_ids: Iterable[object]) -> None:
    """Drops the address from these pages' entries. Whoever types it exactly still finds them."""
    entries = list(AuditEntry.objects.filter(target__in=[str(pk) for pk in page_ids], details__has_key="page"))
    for entry in entries:
        entry.address_digest = address_digest(entry.details.pop("page"))
    AuditEntry.objects.bulk_update(entries, ["details", "address_digest"], _BATCH)


def address_digest(address: str) -> str:
    """Keyed, so that a copy of the database cannot be tried against a list of addresses."""
    return salted_hmac("accounts.audit.address", address, algorithm="sha256").hexdigest()


def _entry(actor: User | None, action: str, target: object, details: Mapping[str, object]) -> AuditEntry:
    texts = {name: str(value) for name, value in details.items()}
    return AuditEntry(actor=actor, action=action, target=str(target)[:_LONGEST_TARGET], details=texts)
