"""Accounts whose activation mail was not followed. On a site with no mail server, nobody receives it."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts import audit
from accounts.locks import lock_person
from accounts.mailboxes import deleted_holders, may_confirm
from accounts.models import User
from accounts.signals import suspension_changed
from pageseg.errors import InputError


def awaits_activation() -> Q:
    """Of users. One with no address was made by the operator, and has nothing to confirm."""
    return ~Q(email="") & ~Q(Exists(EmailAddress.objects.filter(user=OuterRef("pk"), verified=True)))


@transaction.atomic
def activate(actor: User, user: User, *, seen: str = "", hide_earlier_work: bool = False) -> bool:
    """The admin vouches for their address. False if it needed no activation.

    `seen` is the address that the admin's page showed. The person may have corrected it since.
    """
    lock_person(user.pk)
    user.refresh_from_db()
    if not User.objects.filter(awaits_activation(), pk=user.pk).exists():
        return False
    if seen and seen != user.email:
        raise InputError(_("Meanwhile, %(name)s has changed their address. Reload the list.") % {"name": user})
    address = EmailAddress.objects.get_or_create(user=user, email=user.email.lower())[0]
    if not (may_confirm(address) and address.set_verified()):
        raise InputError(_("Another account has confirmed this mailbox. Ask them to log in with that one."))
    address.set_as_primary()
    for earlier in deleted_holders(address.email):
        if not hide_earlier_work:
            raise InputError(_("This mailbox had an account whose work still votes. Reload the list."))
        earlier.suspended, earlier.mailbox_digest = True, ""
        earlier.save(update_fields=["suspended", "mailbox_digest"])
        suspension_changed.send(User, user=earlier)
    audit.record(actor, "user.activate", user)
    return True
