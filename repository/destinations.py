"""Where a person's page goes: a collection that they name, or their own private place."""

import secrets

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from repository.labels import default_labels
from repository.models import Collection
from repository.models.collections import OWN_PLACE, WHO_SEES_OWN_PLACE
from repository.rights import collections_to_add_to
from repository.visibility import find_collection


def find_destination(user: User, slug: str) -> Collection | None:
    """Whether they may add to it is for `repository.rights`."""
    return own_place(user) if slug == OWN_PLACE else find_collection(user, slug)


def destination_choices(user: User) -> list[tuple[str, str]]:
    """For a form: where they may put a page, each with who will see it. Their private place is first."""
    shared = collections_to_add_to(user).filter(owner=None)
    own = (OWN_PLACE, f"{_('Your private pages')} — {WHO_SEES_OWN_PLACE}")
    return [own, *((each.slug, f"{each} — {each.who_sees}") for each in shared)]


def own_place(user: User) -> Collection:
    """It is made on first use. Its slug is random, so that it names nobody once the account is gone."""
    if place := Collection.objects.filter(owner=user).first():
        return place
    try:
        with transaction.atomic():
            slug = f"private-{secrets.token_hex(6)}"
            place = Collection.objects.create(slug=slug, name="Private pages", owner=user, public=False)
            place.members.add(user)
            place.labels.set(default_labels())
    except IntegrityError:
        return Collection.objects.get(owner=user)
    return place
