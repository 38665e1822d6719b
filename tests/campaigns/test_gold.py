from dataclasses import replace

import pytest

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
