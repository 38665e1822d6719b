"""Who is blind, and when. tests/mob/access/test_blind_work.py walks the routes."""

from django.contrib.auth.models import AnonymousUser

from campaigns import campaign_lifecycle
from segmentations.visibility import look_at_blocks, visible_segmentations
from segmentations.withdrawal import withdraw
from tests.support.campaigns import join, make_gold, start, unlike_anybody
from tests.support.site import make_capture, segment


def blind(capture, *viewers):
    return [not look_at_blocks(viewer or AnonymousUser(), capture.page_id) for viewer in viewers]


def test_visitors_wait_for_the_page_to_close_and_members_for_their_own_blocks(collection, capture, evaluator, outsider):
    campaign = start(collection, evaluator)
    first, second, third = join(campaign, *"abc")
    segment(capture, first)
    assert blind(capture, None, outsider, first, second, evaluator) == [True, True, False, True, False]
    assert blind(make_capture(), None, second) == [False, False]
    segment(capture, second)
    assert blind(capture, None, outsider, second, third) == [False, False, False, True]
    campaign_lifecycle.set_running(evaluator, campaign, False)
    assert blind(capture, third) == [False]


def test_only_blocks_at_the_campaigns_granularity_let_them_look_and_only_while_they_stand(
    collection, capture, evaluator
):
    campaign = start(collection, evaluator, granularity=5)
    member, other = join(campaign, *"ab")
    segment(capture, other, granularity=5)
    own = segment(capture, member, granularity=6)
    assert list(visible_segmentations(member)) == [own]
    sent = segment(capture, member, unlike_anybody(0), granularity=5)
    assert set(visible_segmentations(member)) == {own, sent}
    withdraw(sent)
    assert blind(capture, member) == [True]
    segment(capture, member, unlike_anybody(0), granularity=5)
    assert blind(capture, member) == [False]
    assert visible_segmentations(member).count() == 3


def test_it_covers_every_capture_of_the_page(collection, capture, evaluator, owner):
    start(collection, evaluator)
    segment(make_capture(collection, url=capture.page.url), owner)
    assert not visible_segmentations(AnonymousUser()).exists()


def test_gold_and_disputed_pages_stay_hidden_except_from_reviewers(collection, capture, evaluator):
    disputed, still_open = make_capture(collection), make_capture(collection)
    campaign = start(collection, evaluator, people_per_page=2, most_people=2)
    make_gold(campaign, capture)
    for number, user in enumerate(join(campaign, *"ab")):
        segment(disputed, user, unlike_anybody(number))
    join(campaign, evaluator)
    assert blind(capture, None, evaluator) == blind(disputed, None, evaluator) == [True, False]
    assert blind(still_open, evaluator) == [True]
