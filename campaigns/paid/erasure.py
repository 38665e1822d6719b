"""The service's ids go with a participant's account, and with their campaign."""

from django.db.models import F

from accounts.models import DELETED_ACCOUNTS, User
from campaigns.models import Campaign, Participant
from segmentations.editor.models import EditorDraft


def on_account_closed(user: User, **_: object) -> None:
    Participant.objects.filter(user=user).delete()


def on_campaign_deleting(instance: Campaign, **_: object) -> None:
    """Also with its collection. Their accounts had no other use, and end as deleted ones whose work stays."""
    people = instance.participants.values("user")
    EditorDraft.objects.filter(author__in=people).delete()
    closed = {"data_set": DELETED_ACCOUNTS, "imported_name": F("username"), "is_active": False, "last_login": None}
    User.objects.filter(pk__in=people).update(**closed)
