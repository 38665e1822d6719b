"""One mailbox is one account. An address holds its mailbox from when it is confirmed, and not before.

A deleted account whose work stays still votes, so it goes on holding its mailbox, by a hash.
"""

from collections import defaultdict
from contextlib import suppress

from allauth.account.models import EmailAddress
from django.db import connection
from django.db.models import Func, QuerySet, Value
from django.db.models.functions import Lower, Replace
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User

_QUOTING = ('"', "\\")


def domain_of(address: str) -> str:
    """In the ASCII form to which Django sends mail."""
    domain = address.rpartition("@")[2].lower()
    with suppress(UnicodeError):
        domain = domain.encode("idna").decode()
    return domain.rstrip(".")


def mailbox_of(address: str) -> str:
    """The same text for all the spellings that reach one person."""
    name, domain = address.rpartition("@")[0].lower(), domain_of(address)
    for mark in _QUOTING:
        name = name.replace(mark, "")
    name = name.partition("+")[0] or name
    if domain in ("gmail.com", "googlemail.com"):
        name, domain = name.replace(".", ""), "gmail.com"
    return f"{name}@{domain}"


def mailbox_digest(address: str) -> str:
    """Keyed, so that a copy of the database cannot be tried against a list of addresses."""
    return salted_hmac("accounts.mailboxes", mailbox_of(address), algorithm="sha256").hexdigest()


def deleted_holders(address: str) -> QuerySet[User]:
    """The deleted accounts of this mailbox that still have work."""
    had_it = User.objects.filter(mailbox_digest=mailbox_digest(address))
    return User.objects.filter(pk__in=had_it.filter(segmentations__isnull=False))


def closed_mailbox_message() -> str:
    return _(
        "This mailbox had an account that was deleted with its work kept, and that work still votes. "
        "To come back, sign up and ask an admin to activate the account, which hides the earlier work."
    )


def rival_of(address: EmailAddress) -> EmailAddress | None:
    """The address by which another account holds this one's mailbox."""
    mailbox = mailbox_of(address.email)
    bare: Func = Lower("email")
    for mark in (".", *_QUOTING):
        bare = Replace(bare, Value(mark))
    start = mailbox.rpartition("@")[0].replace(".", "")
    alike = EmailAddress.objects.alias(bare=bare).filter(verified=True, bare__startswith=start).order_by("pk")
    holders = [other for other in alike if mailbox_of(other.email) == mailbox]
    if any(holder.user_id == address.user_id for holder in holders):
        # Accounts that shared a mailbox before the rule may respell it, but not as another of them has.
        holders = [other for other in holders if other.user_id != address.user_id and other.email == address.email]
    return holders[0] if holders else None


def may_confirm(address: EmailAddress) -> bool:
    """Call in the transaction that confirms it. Others who confirm this mailbox wait until that ends."""
    # On SQLite, a transaction is alone already.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_advisory_xact_lock(hashtext('mailbox'), hashtext(%s))", [mailbox_of(address.email)]
            )
    return rival_of(address) is None


def mailbox_sharers() -> dict[int, list[str]]:
    """For each account that shares a mailbox, by its id: the user names of the others."""
    holders: dict[str, dict[int, str]] = defaultdict(dict)
    confirmed = EmailAddress.objects.filter(verified=True).order_by("pk")
    for email, user_id, name in confirmed.values_list("email", "user", "user__username").iterator():
        holders[mailbox_of(email)][user_id] = name
    return {
        user_id: [name for other, name in people.items() if other != user_id]
        for people in holders.values()
        if len(people) > 1
        for user_id in people
    }
