"""Campaigns in the download of a person's data, with no invitation link and no sign of which pages are gold."""

from collections.abc import Iterator

from django.db.models import Case, When

from accounts.models import User
from accounts.personal_data import PersonalFile, json_lines
from campaigns.models import Campaign, Member, Turn
from campaigns.sight import with_known_score

MODELS = (Campaign, Member, Turn)


def campaign_files(user: User) -> Iterator[PersonalFile]:
    turn = ("campaign", "task__capture", "outcome", "leased_at", "sent_at", "seconds", "uploads", "reason")
    turns = Turn.objects.filter(user=user)
    score = Case(When(pk__in=with_known_score(user, turns).values("pk"), then="f1"))
    rows = {
        "started": Campaign.objects.filter(owner=user).values("id", "name", "guidelines", "created_at"),
        "joined": Member.objects.filter(user=user).values("campaign", "campaign__name", "joined_at", "is_removed"),
        "pages": turns.values(*turn).annotate(f1=score),
    }
    for name, found in rows.items():
        if found.exists():
            yield f"campaigns/{name}.jsonl", json_lines(found.order_by("pk").iterator())
