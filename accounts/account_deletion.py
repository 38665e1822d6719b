"""Deleting an account. What names the person goes at once, whether or not their work stays."""

import secrets

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.mailboxes import mailbox_digest
from accounts.models import DELETED_ACCOUNTS, AuditEntry, Role, User
from accounts.signals import account_closed
from accounts.users import ensure_another_admin
from pageseg.errors import InputError


@transaction.atomic
def close_account(user: User, *, typed_name: str, keep_work: bool) -> None:
    if typed_name.strip().casefold() != user.username.casefold():
        raise InputError(_("That is not your user name. Type “%(name)s” to confirm.") % {"name": user.username})
    ensure_another_admin(user)
    former_name, pseudonym = user.username, secrets.token_hex(12)
    anonymous = f"anonymous-{pseudonym[:6]}"
    AuditEntry.objects.filter(action__startswith="user.", target=user.username).update(target=anonymous)
    user.tokens.all().delete()
    user.collections.clear()
    confirmed = EmailAddress.objects.filter(user=user, verified=True).first()
    if keep_work and confirmed:
        user.mailbox_digest = mailbox_digest(confirmed.email)
    EmailAddress.objects.filter(user=user).delete()
    SocialAccount.objects.filter(user=user).delete()
    user.username, user.imported_name, user.data_set = f"~{pseudonym}", anonymous, DELETED_ACCOUNTS
    user.email, user.role, user.last_login, user.is_active = "", Role.CONTRIBUTOR, None, False
    # Suspension hides the work from this moment, while deleting it takes its time.
    user.suspended = not keep_work
    user.set_unusable_password()
    user.save()
    audit.record(None, "user.delete", anonymous, keep_work=keep_work)
    account_closed.send(User, user=user, former_name=former_name, keep_work=keep_work)
