"""An account that waits for its activation mail. Whoever has its password may correct its address."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.activation import awaits_activation
from accounts.locks import lock_person
from accounts.models import User
from pageseg.errors import InputError


def waiting_accounts() -> QuerySet[User]:
    return User.objects.filter(awaits_activation(), is_active=True)


def begun_sign_up(request: HttpRequest, given: dict[str, Any]) -> User | None:
    """The waiting account that a sign-up form names, with its password. A wrong one counts as a failed login."""
    name, password = given.get("username"), given.get("password1") or given.get("password")
    named = waiting_accounts().filter(username__iexact=name or "")
    if not password or not named.exists():
        return None
    user = get_adapter().authenticate(request, username=name, password=password)
    return named.filter(pk=user.pk).first() if user else None


@transaction.atomic
def correct_address(user: User, address: str) -> None:
    """The row is replaced, since a mailed link names its row: the link that went astray must stop working."""
    lock_person(user.pk)
    if not waiting_accounts().filter(pk=user.pk).exists():
        raise InputError(_("This account is activated already. Log in to change its address."))
    user.email = address.lower()
    user.save(update_fields=["email"])
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
    EmailAddress.objects.update_or_create(user=user, email=user.email, defaults={"primary": True})
