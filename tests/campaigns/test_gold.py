from dataclasses import replace

import pytest
from django.db import transaction

from accounts.suspension import set_suspended
from accounts.users import add_user
from campaigns.dashboard.people import work_done
from campaigns.models import Purpose, Reliability, Stage
from pageseg.rules import Refusal
from segmentations.withdrawal import withdraw
from tests.support.campaigns import do_next, join, make_gold, start, take, task_of, unlike_anybody
from tests.support.site import ARTICLE, BLOCKS, HEADER, api_as, make_capture, pages_as, segment, settle


def campaign_with_gold(collection, evaluator, gold, plain, **settings):
    captures = [make_capture(collection) for _ in range(gold + plain)]
    campaign = start(collection, evaluator, **settings)
    for capture in captures[plain:]:
        make_gold(campaign, capture)
    return campaign


def test_newcomers_train_first_and_checks_are_mixed_in_later(collection, evaluator, owner):
    campaign = campaign_with_gold(collection, evaluator, 4, 7, training_pages=2, check_every=3)
    join(campaign, owner)
    purposes = [do_next(campaign, owner).purpose for _ in range(11)]
    assert purposes[:2] == [Purpose.TRAINING] * 2
    checks = [number for number, purpose in enumerate(purposes) if purpose == Purpose.CHECK]
    assert checks == [checks[0], checks[0] + 3]
    assert take(campaign, owner) is None


def test_training_ends_with_the_blocks_against_the_reference(collection, evaluator, owner):
    campaign = campaign_with_gold(collection, evaluator, 1, 1)
    join(campaign, owner)
    offer = api_as(owner).post(f"/api/v1/campaigns/{campaign.pk}/next").json()
    assert offer["training"]
    browser = pages_as(owner)
    assert browser.get(offer["feedback_url"]).status_code == 403
    setup = browser.get(offer["editor_url"]).context["setup"]
    assert setup["blocks"] == []
    blocks = [HEADER, replace(ARTICLE, label="ad"), replace(ARTICLE, x=700, width=300, height=400)]
    body = {"capture": offer["capture"], "granularity": 0, "blocks": [block.to_json() for block in blocks]}
    sent = api_as(owner).post(setup["addresses"]["send"], body)
    feedback = browser.get(sent.json()["redirect"]).context["feedback"]
    assert feedback.is_reference
    assert [shape.block.label for shape in feedback.missed] == ["aside", "footer"]
    assert [shape.block for shape in feedback.extra] == blocks[2:]
    assert [(own.block.label, true.block.label) for own, true in feedback.relabelled] == [("ad", "article")]
    assert campaign.turns.get().f1 == feedback.f1 == pytest.approx(4 / 7)


def test_a_check_looks_like_any_page(collection, evaluator, owner):
    campaign = campaign_with_gold(collection, evaluator, 1, 1, training_pages=0, check_every=1)
    join(campaign, owner)
    offer = api_as(owner).post(f"/api/v1/campaigns/{campaign.pk}/next").json()
    assert (campaign.turns.get().purpose, offer["training"]) == (Purpose.CHECK, False)
    editor = pages_as(owner).get(offer["editor_url"])
    assert editor.context["setup"]["addresses"]["send"] == "/api/v1/segmentations"
    assert not any(word in editor.text.lower() for word in ("gold", "training"))


def test_the_answer_cannot_be_sent_back(collection, evaluator, owner):
    campaign = campaign_with_gold(collection, evaluator, 1, 0)
    capture = take(campaign, *join(campaign, owner)).task.capture
    first = segment(capture, owner, unlike_anybody(0))
    body = {"capture": str(capture.pk), "granularity": 0, "blocks": [block.to_json() for block in BLOCKS]}
    assert api_as(owner).post("/api/v1/segmentations", body).json()["errors"][0]["code"] == "gold_page_done"
    assert owner.segmentations.get(is_current=True) == first
    withdraw(first)
    with pytest.raises(Refusal):
        segment(capture, owner)


def test_gold_pages_outweigh_people_who_agree_on_the_wrong_answer(collection, evaluator):
    campaign = campaign_with_gold(collection, evaluator, 4, 1, training_pages=4, closes_early=False)
    right, *wrong = join(campaign, *"abc")
    for _ in range(5):
        capture = do_next(campaign, right).task.capture
        for user in wrong:
            do_next(campaign, user, unlike_anybody(0))
    settle()
    reliability = {row.user: row.person.reliability for row in Reliability.objects.all()}
    assert reliability[right] > 0.8 > 0.3 > reliability[wrong[0]]
    best = api_as(right).get(f"/api/v1/captures/{capture.pk}/best?method=weighted").json()
    assert [block["label"] for block in best["blocks"]] == [block.label for block in BLOCKS]


def test_a_gold_page_needs_a_reference(collection, capture, evaluator):
    campaign = start(collection, evaluator)
    answer = pages_as(evaluator).post(f"/campaigns/{campaign.pk}/pages/{capture.pk}/move/", {"to": "gold"})
    assert (answer.status_code, "Approve its blocks first" in answer.text) == (400, True)
    make_gold(campaign, capture)
    withdraw(capture.segmentations.get())
    assert task_of(campaign, capture).stage == Stage.OPEN


def test_a_check_can_be_corrected_only_until_they_ask_for_its_blocks(collection, evaluator, owner):
    campaign = campaign_with_gold(collection, evaluator, 1, 0, training_pages=0, check_every=1)
    capture = do_next(campaign, *join(campaign, owner), unlike_anybody(0)).task.capture
    assert segment(capture, owner, BLOCKS[:2]).is_current
    assert api_as(owner).get(f"/api/v1/captures/{capture.pk}/best").status_code == 403
    with pytest.raises(Refusal, match="first blocks stand"), transaction.atomic():
        segment(capture, owner, granularity=6)
    assert campaign.turns.get().f1 == pytest.approx(2 / 3)


def test_withdrawing_does_not_wipe_a_bad_score(collection, evaluator, owner):
    campaign = campaign_with_gold(collection, evaluator, 3, 0, training_pages=0, check_every=1)
    join(campaign, owner)
    do_next(campaign, owner)
    for _ in range(2):
        capture = do_next(campaign, owner, unlike_anybody(0)).task.capture
        withdraw(owner.segmentations.get(capture=capture))
    settle()
    work = work_done(campaign, owner)[0]
    assert (work.check_f1, work.learnt.pages) == (pytest.approx(1 / 3), 3)
    assert work.learnt.reliability < 0.7


def test_a_suspended_reviewers_gold_is_an_ordinary_page_until_they_are_reinstated(collection, evaluator, owner):
    campaign, admin = campaign_with_gold(collection, evaluator, 1, 0), add_user("boss", "admin")
    newcomer, task = *join(campaign, "newcomer"), do_next(campaign, *join(campaign, owner), unlike_anybody(0)).task
    settle()
    against_gold = Reliability.objects.get().recall
    set_suspended(admin, evaluator, True)
    assert take(campaign, newcomer) is None
    settle()
    assert (campaign.tasks.get().stage, take(campaign, newcomer).purpose) == (Stage.OPEN, Purpose.WORK)
    assert not Reliability.objects.filter(recall__lte=against_gold).exists()
    set_suspended(admin, evaluator, False)
    settle()
    assert (campaign.tasks.get().stage, task.turns.get(user=owner).f1) == (Stage.GOLD, 0)
    assert Reliability.objects.get().recall == pytest.approx(against_gold)
