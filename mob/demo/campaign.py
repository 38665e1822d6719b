"""The demo's campaign. It is closed, because a running one would hide the demo's blocks from visitors."""

from django.db.models import F

from campaigns.campaign_lifecycle import start_campaign
from campaigns.models import Campaign
from mob.demo.catalogue import FINE
from repository.models import Collection

_GUIDELINES = """A program generated this campaign's work and its times.

Draw one block around each part that a reader would name: the masthead, the menu, a story, an advert, a form.
Keep a heading with its text, and give each card of a list a block of its own."""


def add_campaign(collection: Collection) -> None:
    campaign = Campaign(
        name="Demo campaign (generated)",
        collection=collection,
        granularity=FINE,
        guidelines=_GUIDELINES,
        people_per_page=3,
        most_people=5,
        is_running=False,
    )
    start_campaign(None, campaign, weighted_truth=False)
    # Scattered between 40 seconds and 4 minutes, for the dashboard's chart.
    campaign.turns.update(seconds=40 + F("pk") * 73 % 200)
