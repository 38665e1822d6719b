"""The members of a collection."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from accounts.users import accounts
from pageseg.errors import InputError
from repository.locks import locked_collection
from repository.models import Collection
from repository.signals import member_added, member_removed


def person_named(name: str) -> User:
    person = accounts().filter(username__iexact=name).first() or accounts().filter(email__iexact=name).first()
    if person is None or not name:
        raise InputError(_("Nobody has the user name or address “%(name)s”. Check the spelling.") % {"name": name})
    return person


@transaction.atomic
def add_member(actor: User, collection: Collection, person: User) -> bool:
    """False if they are one already."""
    _lock_shared(collection)
    if collection.members.filter(pk=person.pk).exists():
        return False
    collection.members.add(person)
    audit.record(actor, "member.add", collection.slug, member=person.pk)
    member_added.send(Collection, collection=collection, user=person)
    return True


@transaction.atomic
def remove_member(actor: User, collection: Collection, person: User) -> bool:
    """False if they are none. Their work stays."""
    _lock_shared(collection)
    if not collection.members.filter(pk=person.pk).exists():
        return False
    collection.members.remove(person)
    audit.record(actor, "member.remove", collection.slug, member=person.pk)
    member_removed.send(Collection, collection=collection, user=person)
    return True


def _lock_shared(collection: Collection) -> None:
    if locked_collection(collection).owner_id:
        raise InputError(_("A private place is for its owner alone. Move the pages to a collection to share them."))
