"""Nobody is led to a page on which their work would not count, and nobody starts on one unwarned."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from campaigns import campaign_lifecycle, review_decisions
from campaigns.models import Purpose
from segmentations.withdrawal import withdraw
from tests.support.assistance import news_capture
from tests.support.campaigns import do_next, join, make_gold, start, take, task_of, unlike_anybody
from tests.support.site import BLOCKS, make_capture, pages_as, png, segment


@pytest.fixture
def capture(collection):
    return make_capture(collection, screenshot=png(10, 20))


def is_offered(user, capture):
    answer = pages_as(user).get(f"/collections/{capture.page.collection.slug}/segment/")
    return answer.url == f"/captures/{capture.pk}/edit/"


def is_warned(user, capture):
    return "will not count" in pages_as(user).get(f"/captures/{capture.pk}/edit/").text


@pytest.mark.parametrize(
    ("who", "then", "counts"),
    [
        ("outsider", "open", True),
        ("outsider", "approved", False),
        ("outsider", "closed", True),
        ("evaluator", "open", False),
        ("evaluator", "closed", True),
        ("member", "closed", False),
    ],
)
def test_the_offer_and_the_warning_agree_with_the_store(collection, capture, evaluator, outsider, who, then, counts):
    campaign = start(collection, evaluator)
    first, member = join(campaign, "first", "member")
    segment(capture, first)
    if then == "approved":
        review_decisions.approve(evaluator, task_of(campaign, capture), BLOCKS)
    campaign_lifecycle.set_running(evaluator, campaign, then != "closed")
    user = {"outsider": outsider, "evaluator": evaluator, "member": member}[who]
    assert (is_offered(user, capture), is_warned(user, capture)) == (counts, not counts)
    assert segment(capture, user).is_current == counts


def test_an_evaluator_is_offered_a_page_with_nothing_to_copy(collection, capture, evaluator):
    start(collection, evaluator)
    assert (is_offered(evaluator, capture), is_warned(evaluator, capture)) == (True, False)


def test_whoever_is_offered_nothing_is_told_why(collection, capture, evaluator, owner):
    start(collection, evaluator)
    segment(capture, owner)
    address = f"/collections/{collection.slug}/segment/"
    assert "would not count yours" in pages_as(evaluator).get(address, follow=True).text
    assert "No other page is waiting" in pages_as(owner).get(address, follow=True).text


def test_a_blind_page_links_to_nothing_that_is_refused(collection, evaluator, outsider):
    capture = news_capture(collection)
    start(collection, evaluator)

    def answers(user):
        page = LexborHTMLParser(pages_as(user).get(capture.get_absolute_url()).text)
        return {tab.text(): pages_as(user).get(tab.attrs["href"]).status_code for tab in page.css("nav.tabs a")}

    assert answers(outsider) == {"Blocks": 200, "Main text": 200}
    assert {"Agreement", "Tree", "Uses"} < answers(evaluator).keys()


def test_a_training_page_has_its_feedback_and_stalls_no_other_campaign(collection, capture, evaluator):
    first, second = start(collection, evaluator), start(collection, evaluator, granularity=4)
    make_gold(first, capture)
    (member,) = join(second, *join(first, "member"))
    turn = do_next(first, member)
    assert (turn.purpose, take(second, member)) == (Purpose.TRAINING, None)
    browser = pages_as(member)
    assert browser.get(turn.feedback_url).context["feedback"].f1 == 1
    assert browser.get(f"/campaigns/{second.pk}/pages/{capture.pk}/feedback/").status_code == 404
    assert [task.page for task in review_decisions.stalled_tasks(second)] == [capture.page]


def test_a_later_campaign_hands_out_only_what_would_count(collection, capture, evaluator):
    first = start(collection, evaluator)
    other, member = join(first, "other", "member")
    segment(capture, other)
    sent = segment(capture, member, unlike_anybody(0))
    campaign_lifecycle.set_running(evaluator, first, False)
    withdraw(sent)
    again, finer = start(collection, evaluator), start(collection, evaluator, granularity=4)
    join(again, *join(finer, member))
    assert (take(again, member), take(finer, member).task.page) == (None, capture.page)
    assert segment(capture, member, granularity=4).is_current


def test_starting_a_second_campaign_leaves_a_blind_correction_its_vote(collection, capture, evaluator):
    other, member = join(start(collection, evaluator, closes_early=False), "other", "member")
    segment(capture, other)
    segment(capture, member, unlike_anybody(0))
    start(collection, evaluator, name="Second", closes_early=False)
    assert segment(capture, member).is_current


def test_somebody_who_has_not_joined_gets_no_gold_answer(collection, capture, evaluator, outsider):
    campaign = start(collection, evaluator)
    make_gold(campaign, capture)
    segment(capture, outsider, unlike_anybody(0))
    assert pages_as(outsider).get(f"/campaigns/{campaign.pk}/pages/{capture.pk}/feedback/").status_code == 403


def test_a_stranger_revises_freely_on_the_page_of_a_closed_campaign(collection, capture, owner, outsider):
    """As on the demo's pages."""
    segment(capture, owner)
    start(collection, None, is_running=False)
    segment(capture, outsider, unlike_anybody(0))
    assert not is_warned(outsider, capture)
    assert segment(capture, outsider).is_current
