"""Webhooks in the download of a person's data, with no secret and no delivery."""

from collections.abc import Iterator

from accounts.models import User
from accounts.personal_data import PersonalFile, json_lines
from webhooks.visibility import own_webhooks

_FIELDS = ("id", "url", "events", "collection_slug", "status", "created_at")


def webhook_files(user: User) -> Iterator[PersonalFile]:
    if webhooks := own_webhooks(user):
        yield "webhooks.jsonl", json_lines({name: getattr(each, name) for name in _FIELDS} for each in webhooks)
