"""The account of somebody who comes through the lab's login for the first time. The rules of sign-up hold."""

import re
from itertools import count

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialLogin
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import invitations
from accounts.admission import SignUp, ensure_admitted, sign_up_mode
from accounts.mailboxes import closed_mailbox_message, deleted_holders, may_confirm
from accounts.models import User
from pageseg.errors import InputError

_NAME_CHARACTERS = 140


@transaction.atomic
def add_account(login: SocialLogin, invitation: str) -> None:
    claimed = login.user
    assert isinstance(claimed, User)
    address = _confirmed_address(claimed.email.lower(), login)
    is_free = may_confirm(address)
    # Another tab may have made it while this one waited for the mailbox.
    if SocialAccount.objects.filter(provider=login.account.provider, uid=login.account.uid).exists():
        return
    if not is_free:
        # Whoever runs the provider could otherwise open any account here, an admin's too.
        message = _(
            "%(address)s has an account here already. Log in with its password, "
            "and connect %(lab)s under “Account and tokens”."
        )
        raise InputError(message % {"address": address.email, "lab": settings.MOB_OIDC_NAME})
    if deleted_holders(address.email).exists():
        raise InputError(closed_mailbox_message())
    if not settings.MOB_OIDC_ADMIT_ALL:
        _admit(address.email, invitation)
    address.user = _add_user(claimed.username or address.email, address.email)
    address.save()
    SocialAccount.objects.create(user=address.user, provider=login.account.provider, uid=login.account.uid)


def _confirmed_address(email: str, login: SocialLogin) -> EmailAddress:
    lab = {"lab": settings.MOB_OIDC_NAME}
    if not email:
        message = _("%(lab)s gave no email address for you. Add one there, or ask its admin to release it to MoB.")
        raise InputError(message % lab)
    if not any(each.verified and each.email.lower() == email for each in login.email_addresses):
        message = _(
            "%(lab)s does not say that your email address is confirmed. Confirm it there. "
            "If it checks all addresses, this site's operator can set MOB_OIDC_TRUST_EMAIL."
        )
        raise InputError(message % lab)
    return EmailAddress(email=email, verified=True, primary=True)


def _admit(email: str, invitation: str) -> None:
    try:
        ensure_admitted(email)
        if sign_up_mode() == SignUp.INVITATION:
            if not invitation:
                raise InputError(invitations.needed_message())
            invitations.use(invitation)
    except ValidationError as error:
        raise InputError(error.messages[0]) from error


def _add_user(wanted: str, email: str) -> User:
    """User names are public, so one that is an address loses its domain. One that is taken gets a number."""
    stem = re.sub(r"[^\w.+-]+", "-", wanted.partition("@")[0]).strip(".+-")[:_NAME_CHARACTERS] or "user"
    user = User(email=email)
    user.set_unusable_password()
    numbers = count(2)
    user.username = stem
    while not _take_name(user):
        user.username = f"{stem}{next(numbers)}"
    return user


def _take_name(user: User) -> bool:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        if not User.objects.filter(username__iexact=user.username).exists():
            raise
        return False
    return True
