"""Accounts whose activation mail was not followed. On a site with no mail server, nobody receives it."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts import audit
from accounts.mailboxes import may_confirm
from accounts.models import User
from pageseg.errors import InputError


def awaits_activation() -> Q:
    """Of users. One with no address was made by the operator, and has nothing to confirm."""
    return ~Q(email="") & ~Q(Exists(EmailAddress.objects.filter(user=OuterRef("pk"), verified=True)))


@transaction.atomic
def activate(actor: User, user: User) -> bool:
    """The admin vouches for their address. False if it needed no activation."""
    if not User.objects.filter(awaits_activation(), pk=user.pk).exists():
        return False
    address = EmailAddress.objects.get_or_create(user=user, email=user.email.lower())[0]
    if not (may_confirm(address) and address.set_verified()):
        raise InputError(_("Another account has confirmed this mailbox. Ask them to log in with that one."))
    address.set_as_primary()
    audit.record(actor, "user.activate", user)
    return True
