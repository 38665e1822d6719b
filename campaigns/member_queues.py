"""Where "Segment a page" leads a member: to their queue, which alone deals out training and gold pages."""

from django.urls import reverse

from accounts.models import User
from campaigns.visibility import memberships


def member_queues(user: User) -> dict[int, str]:
    """By collection. Of several campaigns in one, the newest counts."""
    joined = memberships(user).filter(campaign__is_running=True).order_by("campaign_id")
    pairs = joined.values_list("campaign__collection", "campaign")
    return {collection: reverse("campaign-next", args=[campaign]) for collection, campaign in pairs}
