"""Making, revoking and using invitations to sign up."""

import re
from collections.abc import Callable
from datetime import timedelta
from urllib.parse import unquote

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import Invitation, User

OTHER_INVITATIONS: list[Callable[[str], bool]] = []
"""Upper apps' codes that also admit to sign-up, any number of times."""


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(places__gt=0, expires_at__gt=timezone.now())


@transaction.atomic
def invite(actor: User, *, code: str, note: str, places: int, days: int) -> Invitation:
    """The form brings the code, so that a double click makes one invitation."""
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
    details = {"note": note, "places": places, "expires_at": timezone.now() + timedelta(days=days)}
    invitation, is_new = Invitation.objects.get_or_create(code=code, defaults=details)
    if is_new:
        # Not the note, which may name somebody who later deletes their account.
        audit.record(actor, "invitation.add", invitation.pk, places=places)
    return invitation


@transaction.atomic
def revoke(actor: User, invitation_id: int) -> bool:
    """False if it was used up or revoked already."""
    if not Invitation.objects.filter(pk=invitation_id).delete()[0]:
        return False
    audit.record(actor, "invitation.revoke", invitation_id)
    return True


def code_in(text: str) -> str:
    """People paste the code, or the whole link, which ends with it."""
    words = re.findall(r"[\w-]+", unquote(text), re.ASCII)
    return words[-1] if words else ""


def admits(code: str) -> bool:
    return open_invitations().filter(code=code).exists() or _admits_otherwise(code)


def use(code: str) -> None:
    """Takes one place. Call in the transaction that makes the account."""
    if open_invitations().filter(code=code).update(places=F("places") - 1):
        Invitation.objects.filter(code=code, places=0).delete()
    elif not _admits_otherwise(code):
        raise refusal()


def needed_message() -> str:
    return _("Sign-up here is by invitation. Open the link that you were sent, or ask an admin for one.")


def refusal() -> ValidationError:
    message = _("This invitation is used up, has expired or was revoked. Ask an admin for a new one.")
    return ValidationError(message, "invalid_invitation")


def _admits_otherwise(code: str) -> bool:
    return any(rule(code) for rule in OTHER_INVITATIONS)
