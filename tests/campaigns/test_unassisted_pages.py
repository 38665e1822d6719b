import pytest
from django.urls import reverse

from campaigns.models import Campaign
from segmentations.best.best_compute import voting
from segmentations.models import Assist, Kind
from segmentations.truth import approved
from tests.support.assistance import assist, news_capture, send, suggestion
from tests.support.campaigns import join, make_gold, start, take
from tests.support.site import HEADER, pages_as, segment


@pytest.fixture
def page(collection):
    assist(collection)
    return news_capture(collection)


@pytest.fixture
def campaign(page, collection, evaluator, owner):
    """It has no checks."""
    made = start(collection, evaluator, training_pages=0, check_every=0)
    join(made, owner)
    return made


def editor(user, capture):
    return pages_as(user).get(f"/captures/{capture.pk}/edit/")


def test_a_campaign_without_checks_is_assisted(campaign, page, owner):
    assert take(campaign, owner).task.capture == page
    assert editor(owner, page).context["setup"]["addresses"]["suggestion"]
    suggestion(owner, page)
    send(owner, page)
    assert voting().get().assisted_by == ["vips"]


@pytest.mark.parametrize("checks", ["training_pages", "check_every", "gold"])
def test_checks_of_any_kind_end_it_for_everybody(campaign, page, collection, owner, outsider, evaluator, checks):
    if checks == "gold":
        make_gold(campaign, news_capture(collection), [HEADER])
    else:
        Campaign.objects.update(**{checks: 1})
    for person in (owner, outsider):
        assert editor(person, page).context["setup"]["addresses"]["suggestion"] is None
        assert "without assistance" in suggestion(person, page).text
    assert not Assist.objects.exists()
    assert "does not assist here" in editor(evaluator, page).text
    assert "does not assist here" not in editor(owner, page).text


def test_work_begun_before_the_checks_is_not_asked_for_and_does_not_count(campaign, page, owner, teammate):
    suggestion(owner, page)
    Campaign.objects.update(check_every=5)
    assert take(campaign, owner) is None
    assert "does not count" in editor(owner, page).text
    assert send(owner, page)["warnings"][0]["code"] == "assisted"
    assert send(teammate, page, assisted_by=["mine"])["warnings"][0]["code"] == "assisted"
    assert not voting().exists()


def test_once_it_is_closed_only_its_gold_pages_stay_unassisted(campaign, page, collection, outsider):
    gold = news_capture(collection)
    make_gold(campaign, gold, [HEADER])
    Campaign.objects.update(is_running=False)
    assert [suggestion(outsider, each).status_code for each in (page, gold)] == [200, 400]


def test_a_reviewer_who_approves_an_algorithms_blocks_marks_the_reference(campaign, page, evaluator):
    stored = segment(page, None, [HEADER], kind=Kind.ALGORITHM, name="mine")
    address = reverse("campaign-adopt", args=[campaign.pk, page.pk])
    pages_as(evaluator).post(address, {"segmentation": str(stored.pk)})
    assert approved().get().assisted_by == ["mine"]
