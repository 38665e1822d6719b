"""Only what a person sent blind counts, whichever way they try to get round that."""

import json
from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps

from accounts.users import add_user
from campaigns import campaign_lifecycle, review_decisions
from campaigns.dashboard.people import work_done
from campaigns.models import Outcome, Reliability, Stage
from campaigns.personal_data import campaign_files
from pageseg.geometry import Block
from segmentations.models import Standing
from segmentations.visibility import is_blind
from segmentations.withdrawal import withdraw
from tests.support.campaigns import join, start, take, task_of, unlike_anybody
from tests.support.site import BLOCKS, api_as, make_capture, pages_as, segment, settle

DOT = (Block(0, 0, 1, 1),)


@pytest.fixture
def campaign(collection, capture, evaluator):
    return start(collection, evaluator, closes_early=False)


@pytest.fixture
def honest(campaign, capture):
    return segment(capture, *join(campaign, "honest")).author


@pytest.fixture
def cheater(campaign, capture, honest):
    return segment(capture, *join(campaign, "cheater"), DOT).author


def send(user, capture, blocks=BLOCKS, **more):
    body = {"capture": str(capture.pk), "granularity": 0, "blocks": [block.to_json() for block in blocks], **more}
    answer = api_as(user).post("/api/v1/segmentations", body)
    assert answer.status_code == 201, answer.text
    return answer.json()


def counts(receipt):
    return "not_blind" not in [warning["code"] for warning in receipt["warnings"]]


def read_best(user, capture):
    return api_as(user).get(f"/api/v1/captures/{capture.pk}/best?granularity=0")


def test_a_copy_earns_no_vote_no_reliability_and_no_points(collection, evaluator):
    captures = [make_capture(collection) for _ in range(4)]
    campaign = start(collection, evaluator, closes_early=False)
    honest, other, cheater = join(campaign, "honest", "other", "cheater")
    for capture in captures:
        send(honest, capture)
        send(other, capture)
        send(cheater, capture, DOT)
        settle()
        copied = [Block.from_json(block) for block in read_best(cheater, capture).json()["blocks"]]
        assert len(copied) == len(BLOCKS)
        copy = send(cheater, capture, copied)
        assert copy["warnings"][0]["code"] == "not_blind"
    settle()
    best = read_best(honest, capture).json()
    assert (best["contributors"], {block["geometric_score"] for block in best["blocks"]}) == (3, {2})
    reliability = {row.user: row.person.reliability for row in Reliability.objects.all()}
    assert reliability[honest] > 0.8 > 0.3 > reliability[cheater]
    points = dict(Standing.objects.values_list("user", "points"))
    assert points[honest.pk] > points[cheater.pk] == 0
    work = work_done(campaign, cheater)[0]
    assert (work.pages, work.revised, work.mean_f1) == (4, 4, 0)
    stored = api_as(cheater).get(f"/api/v1/segmentations/{copy['id']}").json()
    assert (stored["set_aside"], stored["current"], stored["score"]) == (True, False, None)


def test_a_correction_counts_and_no_score_shows_until_they_look(campaign, capture, honest):
    (member,) = join(campaign, "member")
    sent = send(member, capture, BLOCKS[:3])
    settle()
    own = f"/api/v1/segmentations/{sent['id']}"
    polled = api_as(member).get(own).json()
    assert (polled["score"], polled["score_hidden"]) == (None, True)
    browser = pages_as(member)
    assert "score –" in browser.get("/people/member/").text
    mine = browser.get(f"/campaigns/{campaign.pk}/mine/").context
    assert (len(mine["shown"]), len(mine["not_compared"])) == (0, 1)
    assert downloaded_f1(member) is None
    for address in (campaign.collection.get_absolute_url(), f"/captures/{capture.pk}/edit/"):
        assert browser.get(address).status_code == 200
    corrected = send(member, capture, (replace(BLOCKS[0], label="ad"), *BLOCKS[1:]))
    assert counts(corrected)
    settle()
    read_best(member, capture)
    polled = api_as(member).get(f"/api/v1/segmentations/{corrected['id']}").json()
    assert (polled["score"], polled["score_hidden"], downloaded_f1(member)) == (15, False, 1)


def downloaded_f1(user):
    return json.loads(b"".join(dict(campaign_files(user))["campaigns/pages.jsonl"]))["f1"]


@pytest.mark.parametrize(
    "address",
    [
        "/captures/{capture}/",
        "/api/v1/captures/{capture}/segmentations",
        "/api/v1/captures/{capture}/agreement",
        "/api/v1/segmentations/{other}",
        "/api/v1/segmentations/{other}/export/json",
        "/campaigns/{campaign}/pages/{capture}/feedback/",
    ],
)
def test_asking_for_the_pages_blocks_is_a_look(campaign, capture, honest, cheater, address):
    settle()
    address = address.format(capture=capture.pk, other=honest.segmentations.get().pk, campaign=campaign.pk)
    assert pages_as(cheater).get(address).status_code == 200
    assert not is_blind(cheater, capture.page_id)
    assert not counts(send(cheater, capture))


def test_no_other_way_in_counts_after_a_look(campaign, capture, cheater, collection, evaluator):
    browser, editor = pages_as(cheater), f"/captures/{capture.pk}/edit/"
    assert "will not count" not in browser.get(editor).text
    read_best(cheater, capture)
    assert "will not count" in browser.get(editor).text
    dot = cheater.segmentations.get()
    assert not counts(send(cheater, capture, granularity=6))
    assert not counts(send(cheater, capture, granularity=6, replaces=str(dot.pk)))
    assert not counts(send(cheater, make_capture(collection, url=capture.page.url)))
    assert list(cheater.segmentations.filter(is_current=True)) == [dot]
    withdraw(dot)
    assert not counts(send(cheater, capture))
    campaign.members.filter(user=cheater).delete()
    assert not counts(send(cheater, capture))
    second = start(collection, evaluator, granularity=4)
    assert take(second, *join(second, cheater)) is None
    assert not counts(send(cheater, capture, granularity=4))
    assert not cheater.segmentations.filter(is_current=True).exists()


def test_a_second_campaign_keeps_them_blind_until_they_send_for_it(capture, cheater, collection, evaluator):
    start(collection, evaluator, granularity=4)
    assert read_best(cheater, capture).status_code == 403
    assert counts(send(cheater, capture, granularity=4))
    assert read_best(cheater, capture).status_code == 200


def test_a_page_that_visitors_could_see_counts_as_seen(campaign, capture, honest, cheater, evaluator, outsider):
    late, later = join(campaign, "late", "later")
    approval = review_decisions.approve(evaluator, task_of(campaign, capture), BLOCKS)
    assert [counts(send(user, capture)) for user in (late, outsider)] == [False, False]
    assert read_best(late, capture).status_code == 200
    withdraw(approval)
    assert (task_of(campaign, capture).stage, take(campaign, late)) == (Stage.OPEN, None)
    assert [counts(send(user, capture)) for user in (cheater, late, later)] == [False, False, True]


def test_closing_the_campaign_frees_the_page_only_for_strangers(campaign, capture, cheater, evaluator, outsider):
    (idle,) = join(campaign, "idle")
    campaign_lifecycle.set_running(evaluator, campaign, False)
    assert [counts(send(user, capture)) for user in (cheater, idle, outsider)] == [False, False, True]
    start(campaign.collection, evaluator, granularity=4)
    assert counts(send(cheater, capture, granularity=4))


def test_reopening_does_not_make_them_blind_again(campaign, capture, cheater, evaluator):
    campaign_lifecycle.set_running(evaluator, campaign, False)
    campaign_lifecycle.set_running(evaluator, campaign, True)
    assert not counts(send(cheater, capture))


def test_work_from_before_the_campaign_counts_as_it_stands(collection, capture, evaluator, owner, outsider):
    segment(capture, outsider)
    segment(capture, owner, unlike_anybody(0))
    campaign = start(collection, evaluator, closes_early=False)
    assert not counts(send(owner, capture))
    assert task_of(campaign, capture).done == 2


def test_a_look_at_a_page_with_nobody_elses_blocks_costs_nothing(campaign, capture):
    (first,) = join(campaign, "first")
    send(first, capture, DOT)
    assert read_best(first, capture).status_code == 200
    assert counts(send(first, capture))


def test_a_reviewer_votes_only_where_they_are_blind(campaign, capture, honest, evaluator):
    assert not counts(send(evaluator, capture))
    assert counts(send(*join(campaign, add_user("joined", "evaluator")), capture))


def test_turns_from_before_looks_were_recorded_count_as_seen_and_keep_their_reports(campaign, capture, cheater):
    turn = take(campaign, *join(campaign, "reporter"))
    campaign.turns.filter(pk=turn.pk).update(outcome=Outcome.SKIPPED, reason="Blank", expires_at=None)
    import_module("campaigns.migrations.0003_sight_and_reports").fill_turns(apps, None)
    assert not counts(send(cheater, capture))
    assert [(work.reported, work.skipped) for work in work_done(campaign, turn.user)] == [(1, 0)]
    assert task_of(campaign, capture).reports == 0


def test_what_was_set_aside_can_be_withdrawn_alone(capture, cheater):
    read_best(cheater, capture)
    copy = send(cheater, capture)
    assert api_as(cheater).delete(f"/api/v1/segmentations/{copy['id']}").status_code == 204
    assert cheater.segmentations.get().as_blocks() == DOT
