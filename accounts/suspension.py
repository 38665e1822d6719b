"""Suspending a person: they cannot log in, and their work is hidden and does not vote. Nothing is deleted."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from accounts.signals import suspension_changed
from accounts.users import ensure_another_admin
from pageseg.errors import InputError


@transaction.atomic
def set_suspended(actor: User, user: User, suspended: bool) -> bool:
    """False if that is how they are already."""
    if user == actor:
        raise InputError(_("You cannot suspend yourself. Ask another admin."))
    if suspended:
        ensure_another_admin(user)
    changed = User.objects.filter(pk=user.pk, data_set="").exclude(suspended=suspended)
    if not changed.update(suspended=suspended, is_active=not suspended):
        return False
    user.refresh_from_db()
    audit.record(actor, "user.suspend" if suspended else "user.reinstate", user)
    suspension_changed.send(User, user=user)
    return True
