"""Which account an identity at the provider opens."""

import hashlib

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.locks import lock_person
from accounts.models import User
from pageseg.errors import InputError


def identity_of(subject: str) -> str:
    """A subject is unique only at its issuer, so another provider's "42" must not open the account of this one's."""
    return _issuer_mark() + _digest(subject)


def links_of(user: User) -> QuerySet[SocialAccount]:
    return SocialAccount.objects.filter(user=user, uid__startswith=_issuer_mark())


@transaction.atomic
def disconnect(user: User) -> None:
    lock_person(user.pk)
    if not user.has_usable_password():
        raise InputError(_("You could no longer log in. Set a password first."))
    links_of(user).delete()


def _issuer_mark() -> str:
    return f"{_digest(settings.MOB_OIDC_ISSUER)[:16]}:"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
