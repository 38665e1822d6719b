from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.account_deletion import close_account
from campaigns import campaign_lifecycle, enrolment
from campaigns.models import Stage, Turn
from repository.page_deletion import delete_capture
from segmentations.withdrawal import withdraw
from tests.support.campaigns import do_next, join, start, take, task_of, unlike_anybody
from tests.support.site import api_as, make_capture, pages_as, png, segment, settle


def expire_all():
    Turn.objects.exclude(expires_at=None).update(expires_at=timezone.now() - timedelta(seconds=1))


def test_the_api_leases_a_page_and_then_says_that_none_is_left(collection, capture, evaluator, owner):
    campaign = start(collection, evaluator, granularity=5)
    api, address = api_as(owner), f"/api/v1/campaigns/{campaign.pk}/next"
    assert api.post(address).status_code == 403
    assert api.get("/api/v1/campaigns?joined=true").json()["results"] == []
    join(campaign, owner)
    assert api.get("/api/v1/campaigns?joined=true").json()["results"] == [
        {"id": str(campaign.pk), "name": "Front pages", "collection": "news", "granularity": 5}
        | {"running": True, "paused": False}
    ]
    offer = api.post(address).json()
    assert (offer["capture"], offer["url"]) == (str(capture.pk), capture.page.url)
    assert (offer["granularity"], offer["collection"]) == (5, "news")
    assert offer["editor_url"] == f"http://testserver/captures/{capture.pk}/edit/"
    assert api.post(address).json()["capture"] == offer["capture"]
    segment(capture, owner, granularity=5)
    assert api.post(address).status_code == 204


@pytest.mark.parametrize(("closes_early", "people"), [(True, 2), (False, 3)])
def test_a_page_goes_to_no_more_people_than_it_needs(collection, evaluator, closes_early, people):
    first, second = make_capture(collection), make_capture(collection)
    campaign = start(collection, evaluator, people_per_page=3, closes_early=closes_early)
    turns = [take(campaign, user) for user in join(campaign, *"abcdefg")]
    assert [turn.task.capture for turn in turns if turn] == [first] * people + [second] * people


def test_an_expired_lease_frees_the_page_and_late_work_still_counts(collection, capture, evaluator):
    campaign = start(collection, evaluator, people_per_page=1)
    slow, other, third = join(campaign, *"abc")
    take(campaign, slow)
    assert take(campaign, other) is None
    expire_all()
    assert take(campaign, other).task.capture == capture
    segment(capture, slow)
    assert task_of(campaign, capture).stage == Stage.AGREED
    assert [take(campaign, user) for user in (slow, other, third)] == [None] * 3


def test_the_sweep_expires_leases_and_the_same_person_may_get_the_page_again(collection, evaluator, owner):
    first, _ = make_capture(collection), make_capture(collection)
    campaign = start(collection, evaluator)
    take(campaign, *join(campaign, owner))
    expire_all()
    settle()
    assert task_of(campaign, first).vacancies == 2
    assert take(campaign, owner).task.capture == first


def test_people_who_agree_close_a_page_early(collection, capture, evaluator):
    campaign = start(collection, evaluator)
    *two, third = join(campaign, *"abc")
    for user in two:
        do_next(campaign, user)
    task = task_of(campaign, capture)
    assert (task.stage, task.done, task.agreement) == (Stage.AGREED, 2, 1)
    assert take(campaign, third) is None


def test_a_dispute_gets_one_more_person_at_a_time_up_to_the_cap(collection, evaluator):
    disputed, other = make_capture(collection), make_capture(collection)
    campaign = start(collection, evaluator, people_per_page=3, most_people=4)
    *four, last = join(campaign, *"abcde")
    for number, user in enumerate(four):
        assert task_of(campaign, disputed).vacancies == (2 if number == 0 else 1)
        assert do_next(campaign, user, unlike_anybody(number)).task.capture == disputed
    assert task_of(campaign, disputed).stage == Stage.DISPUTED
    assert take(campaign, last).task.capture == other
    campaign.most_people = 5
    campaign_lifecycle.change_campaign(evaluator, campaign)
    assert take(campaign, *join(campaign, "f")).task.capture == disputed


def test_a_skipped_page_goes_to_others_and_never_back(collection, capture, evaluator, owner, teammate):
    campaign = start(collection, evaluator, people_per_page=1)
    join(campaign, owner, teammate)
    skip = f"/api/v1/campaigns/{campaign.pk}/pages/{capture.pk}/skip"
    assert "not handed to you" in api_as(owner).post(skip).json()["errors"][0]["message"]
    take(campaign, owner)
    assert api_as(owner).post(skip).status_code == 204
    assert take(campaign, owner) is None
    assert take(campaign, teammate).task.capture == capture


def test_two_reports_take_a_page_out_until_a_reviewer_puts_it_back(collection, capture, evaluator):
    campaign = start(collection, evaluator)
    *two, third = join(campaign, *"abc")
    page, reviewer = f"/campaigns/{campaign.pk}/pages/{capture.pk}/", pages_as(evaluator)
    for user in two:
        assert take(campaign, user)
        pages_as(user).post(f"{page}report/", {"reason": "<b>Blank</b>"})
        assert "&lt;b&gt;Blank" in reviewer.get(page).text
        assert page in reviewer.get(f"/campaigns/{campaign.pk}/pages/?stage=broken").text
    assert take(campaign, third) is None
    reviewer.post(f"{page}move/", {"to": "put-back"})
    assert take(campaign, third).task.capture == capture
    reviewer.post(f"{page}move/", {"to": "leave-out"})
    assert take(campaign, third) is None


def test_earlier_work_counts_and_withdrawing_it_reopens_the_page(collection, capture, evaluator, owner, teammate):
    own = segment(capture, owner)
    segment(capture, teammate)
    campaign = start(collection, evaluator)
    _, newcomer = join(campaign, owner, "newcomer")
    assert task_of(campaign, capture).stage == Stage.AGREED
    withdraw(own)
    assert take(campaign, owner) is None
    assert take(campaign, newcomer).task.capture == capture


def test_work_at_another_granularity_does_not_count(collection, capture, evaluator, owner):
    campaign = start(collection, evaluator, granularity=5, people_per_page=1)
    segment(capture, owner, granularity=6)
    assert take(campaign, *join(campaign, owner)).task.capture == capture


def test_work_on_a_newer_capture_of_the_page_counts(collection, capture, evaluator):
    campaign = start(collection, evaluator)
    people = join(campaign, *"ab")
    for user in people:
        take(campaign, user)
    live = make_capture(collection, url=capture.page.url, screenshot=png(1000, 2000))
    assert task_of(campaign, capture).capture == capture
    for user in people:
        segment(live, user)
    task = task_of(campaign, capture)
    assert (task.stage, task.capture) == (Stage.AGREED, live)


def test_a_page_stays_in_the_campaign_until_its_last_capture_is_deleted(collection, capture, evaluator, owner, admin):
    newer = make_capture(collection, url=capture.page.url)
    campaign = start(collection, evaluator)
    assert take(campaign, *join(campaign, owner)).task.capture == newer
    delete_capture(admin, newer)
    assert take(campaign, owner).task.capture == capture
    delete_capture(admin, capture)
    assert take(campaign, owner) is None


def test_a_job_adds_the_pages_of_a_large_collection_and_later_ones_join(collection, evaluator, monkeypatch):
    monkeypatch.setattr(enrolment, "_BATCH", 2)
    for _ in range(6):
        make_capture(collection)
    campaign = start(collection, evaluator)
    assert campaign.tasks.count() == 3
    settle()
    make_capture(collection)
    make_capture()
    assert campaign.tasks.count() == 7


def test_a_closed_campaign_and_a_page_taken_down_are_not_handed_out(collection, capture, evaluator, owner):
    campaign = start(collection, evaluator)
    take(campaign, *join(campaign, owner))
    campaign_lifecycle.set_running(evaluator, campaign, False)
    assert take(campaign, owner) is None
    later = make_capture(collection)
    capture.page.taken_down = True
    capture.page.save()
    campaign_lifecycle.set_running(evaluator, campaign, True)
    assert take(campaign, owner).task.capture == later


def test_deleting_an_account_frees_its_page(collection, capture, evaluator, owner, teammate):
    campaign = start(collection, evaluator, people_per_page=1)
    join(campaign, owner, teammate)
    take(campaign, owner)
    for user in (owner, evaluator):
        close_account(user, typed_name=user.username, keep_work=False)
    settle()
    campaign.refresh_from_db()
    assert campaign.owner is None
    assert take(campaign, teammate).task.capture == capture


def test_the_dashboard_leads_to_the_open_pages_that_every_member_has_had(collection, capture, evaluator):
    other = make_capture(collection)
    campaign = start(collection, evaluator)
    first, second = join(campaign, "first", "second")
    for number, user in enumerate((first, second, first)):
        do_next(campaign, user, unlike_anybody(number))
    take(campaign, second)
    manager, address = pages_as(evaluator), f"/campaigns/{campaign.pk}"
    assert "1 open page needs more people" in manager.get(f"{address}/dashboard/").text
    listed = manager.get(f"{address}/pages/?stalled").text
    assert (str(capture.pk) in listed, str(other.pk) in listed) == (True, False)
    join(campaign, "third")
    assert "needs more people" not in manager.get(f"{address}/dashboard/").text


def test_a_closed_campaign_says_so_to_whoever_asks_for_a_page(collection, capture, evaluator, owner):
    campaign = start(collection, evaluator)
    join(campaign, owner)
    campaign_lifecycle.set_running(evaluator, campaign, False)
    assert "This campaign is closed" in pages_as(owner).get(f"/campaigns/{campaign.pk}/next/", follow=True).text
