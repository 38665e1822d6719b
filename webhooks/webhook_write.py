"""Adding and changing a person's webhooks."""

from collections.abc import Iterable, Mapping
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.locks import lock_person
from accounts.models import User
from pageseg.addresses import web_address
from pageseg.errors import InputError
from repository.capturing.guard import server_guard
from repository.locks import locked_collection
from repository.models import Collection
from repository.visibility import find_collection
from webhooks import health
from webhooks.events import EVENTS
from webhooks.models import LONGEST_ADDRESS, Problem, Status, Subscription, Webhook
from webhooks.signature import new_secret

MOST_WEBHOOKS = 20
"""Of one person."""


@transaction.atomic
def add_webhook(owner: User, url: str, events: Iterable[str], collection: str | None = None) -> Webhook:
    """`collection` is a slug. Where they have the very same already, gives that one."""
    lock_person(owner.pk)
    url, names, chosen = _checked_address(url), _checked_events(events), _chosen_collection(owner, collection)
    for twin in owner.webhooks.filter(url=url, collection=chosen):
        if twin.events == names:
            return twin
    if owner.webhooks.count() >= MOST_WEBHOOKS:
        raise InputError(_("A person may have %(most)d webhooks. Delete one first.") % {"most": MOST_WEBHOOKS})
    webhook = owner.webhooks.create(url=url, collection=chosen, language=translation.get_language() or "en")
    _subscribe(webhook, names)
    return webhook


@transaction.atomic
def change_webhook(webhook: Webhook, changes: Mapping[str, Any]) -> Webhook:
    """Takes any of `url`, `events`, `collection` and `paused`, and gives the webhook as it is then."""
    is_moving = "collection" in changes and (changes["collection"] or None) != webhook.collection_slug
    chosen = _chosen_collection(webhook.owner, changes["collection"]) if is_moving else None
    webhook = locked(webhook)
    if is_moving:
        webhook.collection = chosen
    if changes.get("url", webhook.url) != webhook.url:
        webhook.url = _checked_address(changes["url"])
        health.start_afresh(webhook)
    if "events" in changes:
        _subscribe(webhook, _checked_events(changes["events"]))
    if changes.get("paused") and not webhook.is_paused:
        health.pause(webhook, Status.PAUSED)
    elif changes.get("paused") is False and webhook.is_paused:
        webhook.status, webhook.missed = Status.ACTIVE, 0
        health.start_afresh(webhook)
    webhook.save()
    return webhook


@transaction.atomic
def replace_secret(webhook: Webhook) -> Webhook:
    webhook = locked(webhook)
    webhook.secret = new_secret()
    webhook.save(update_fields=["secret"])
    return webhook


@transaction.atomic
def delete_webhook(webhook: Webhook) -> None:
    # Locked before its deliveries, as a sender does.
    for current in Webhook.objects.select_for_update().filter(pk=webhook.pk):
        current.delete()


def locked(webhook: Webhook) -> Webhook:
    """As it is now."""
    if current := Webhook.objects.select_for_update().filter(pk=webhook.pk).first():
        return current
    raise InputError(_("This webhook has been deleted. Add a new one."))


def _checked_address(typed: str) -> str:
    url = web_address(typed).partition("#")[0]
    if len(url) > LONGEST_ADDRESS:
        raise InputError(_("The address has over %(most)d characters. Give a shorter one.") % {"most": LONGEST_ADDRESS})
    parts = urlsplit(url)
    if "@" in parts.netloc:
        raise InputError(_("A name and password in the address are not sent. Take them out, and check the signature."))
    if _is_plainly_refused(parts.hostname or ""):
        raise InputError(str(Problem.REFUSED.label))
    return url


def _is_plainly_refused(host: str) -> bool:
    """Only to tell people early. Names are looked up and judged at each try, since their addresses change."""
    try:
        address = ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        return False
    return not server_guard().allows(str(address))


def _checked_events(events: Iterable[str]) -> list[str]:
    names = sorted(set(events))
    if not names or not EVENTS.keys() >= set(names):
        raise InputError(_("Choose one or more of these events: %(names)s.") % {"names": ", ".join(sorted(EVENTS))})
    return names


def _chosen_collection(owner: User, slug: str | None) -> Collection | None:
    if not slug:
        return None
    if collection := find_collection(owner, slug):
        return locked_collection(collection)
    raise InputError(_("There is no such collection that you may see. Check its slug."))


def _subscribe(webhook: Webhook, names: list[str]) -> None:
    webhook.subscriptions.all().delete()
    Subscription.objects.bulk_create(Subscription(webhook=webhook, event=name) for name in names)
