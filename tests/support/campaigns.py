"""Campaigns and their people, for tests that use the database in this process."""

from accounts.users import add_user
from campaigns import campaign_lifecycle, membership, review_decisions
from campaigns.models import Campaign, Member
from campaigns.page_queue import next_turn
from pageseg.geometry import Block
from tests.support.site import BLOCKS, segment


def start(collection, owner, weighted_truth=True, **settings):
    campaign = Campaign(collection=collection, **{"name": "Front pages", "granularity": 0, **settings})
    return campaign_lifecycle.start_campaign(owner, campaign, weighted_truth=weighted_truth)


def join(campaign, *people):
    """Takes users, or names for new ones, and gives the users."""
    users = [add_user(person) if isinstance(person, str) else person for person in people]
    for user in users:
        membership.join(user, campaign)
    return users


def take(campaign, user):
    return next_turn(Member.objects.get(campaign=campaign, user=user))


def do_next(campaign, user, blocks=BLOCKS, **details):
    """Takes the next page, sends the blocks, and gives the turn."""
    turn = take(campaign, user)
    segment(turn.task.capture, user, blocks, campaign.granularity, **details)
    return turn


def task_of(campaign, capture):
    return campaign.tasks.get(page=capture.page)


def make_gold(campaign, capture, blocks=BLOCKS):
    review_decisions.approve(campaign.owner, task_of(campaign, capture), blocks)
    review_decisions.make_gold(campaign.owner, task_of(campaign, capture))


def unlike_anybody(number):
    """Two blocks that match neither BLOCKS nor those of another number from 0 to 15."""
    cut = 300 + 80 * number
    return Block(0, 0, 1000, cut, "nav"), Block(0, cut, 1000, 2000 - cut, "other")
