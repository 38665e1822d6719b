"""Campaigns in the download of a person's data, with no invitation link and no sign of which pages are gold."""

from collections.abc import Iterator

from accounts.models import User
from accounts.personal_data import PersonalFile, json_lines
from campaigns.models import Campaign, Member, Turn

MODELS = (Campaign, Member, Turn)


def campaign_files(user: User) -> Iterator[PersonalFile]:
    turn = ("campaign", "task__capture", "outcome", "leased_at", "sent_at", "seconds", "uploads", "f1", "reason")
    rows = {
        "started": Campaign.objects.filter(owner=user).values("id", "name", "guidelines", "created_at"),
        "joined": Member.objects.filter(user=user).values("campaign", "campaign__name", "joined_at", "is_removed"),
        "pages": Turn.objects.filter(user=user).values(*turn),
    }
    for name, found in rows.items():
        if found.exists():
            yield f"campaigns/{name}.jsonl", json_lines(found.order_by("pk").iterator())
