import csv
import io
from dataclasses import replace

import pytest

from campaigns.models import Stage
from evaluation.releases import start_release
from pageseg.errors import InputError
from pageseg.geometry import Block
from segmentations.models import Kind
from segmentations.truth import approved, ground_truth
from tests.support.campaigns import do_next, join, start, take, task_of, unlike_anybody
from tests.support.site import ARTICLE, ASIDE, BLOCKS, FOOTER, HEADER, api_as, make_capture, pages_as, segment, settle

BODY = Block(0, 200, 1000, 1600, "article")


@pytest.fixture
def campaign(collection, capture, evaluator, owner, teammate):
    """Two disputed pages: one person divides the body, and the other does not."""
    make_capture(collection)
    made = start(collection, evaluator, people_per_page=2, most_people=2)
    join(made, owner, teammate)
    for _ in range(2):
        do_next(made, owner, seconds=100)
        do_next(made, teammate, [HEADER, BODY, replace(FOOTER, label="nav")], seconds=20)
    return made


@pytest.fixture
def address(campaign, capture):
    return task_of(campaign, capture).get_absolute_url()


def picks(page, *blocks):
    """The form's fields for these blocks, each with its own label."""
    options = {
        replace(each.shape.block, label=None): each for place in page.context["places"] for each in place.options
    }
    chosen = [(options[replace(block, label=None)], block.label) for block in blocks]
    labels = {f"label-{option.name}": label for option, label in chosen}
    return {"pick": [f"{option.name} {option.box}" for option, _ in chosen], **labels}


def test_a_reviewer_picks_variants_approves_and_gets_the_next_dispute(campaign, capture, evaluator, owner, address):
    reviewer = pages_as(evaluator)
    assert pages_as(owner).get(address).status_code == 403
    assert address in reviewer.get(f"/campaigns/{campaign.pk}/pages/").text
    page = reviewer.get(address)
    assert [(len(place.options), place.is_settled) for place in page.context["places"]] == [
        (1, True),
        (2, False),
        (1, False),
        (1, False),
    ]
    assert "teammate (Navigation)" in page.text
    chosen = (HEADER, ARTICLE, replace(ASIDE, label="ad"), FOOTER)
    answer = reviewer.post(address, picks(page, *chosen))
    assert answer.url == campaign.tasks.get(stage=Stage.DISPUTED).get_absolute_url()
    reference = approved().get()
    assert (reference.as_blocks(), reference.author, reference.kind) == (chosen, evaluator, Kind.REFERENCE)
    assert task_of(campaign, capture).stage == Stage.APPROVED


def test_bad_picks_are_refused_and_stay_ticked(evaluator, address):
    reviewer = pages_as(evaluator)
    page = reviewer.post(address, picks(reviewer.get(address), BODY, ASIDE))
    assert "cover the same part of the page" in page.text
    assert {each.shape.block for place in page.context["places"] for each in place.options if each.is_picked} == {
        BODY,
        ASIDE,
    }
    assert "There are no blocks" in reviewer.post(address, {}).text
    for box in ("1 nan 0 5 5", "1 0 0 5", "1 0 0 -5 5", ""):
        assert reviewer.post(address, {"pick": box}).status_code == 400
    assert not approved().exists()


def test_redrawing_starts_from_the_picks_and_is_no_vote(campaign, capture, evaluator, address):
    reviewer = pages_as(evaluator)
    form = {**picks(reviewer.get(address), HEADER, BODY), "redraw": ""}
    setup = reviewer.post(address, form, follow=True).context["setup"]
    assert setup["blocks"] == [HEADER.to_json(), BODY.to_json()]
    assert api_as(evaluator).post(setup["addresses"]["send"], {"blocks": [BODY.to_json()]}).status_code == 201
    assert approved().get().as_blocks() == (BODY,)
    assert task_of(campaign, capture).done == 2


def test_releases_prefer_the_approved_version_whatever_comes_later(campaign, capture, evaluator, owner, address):
    pages_as(evaluator).post(f"{address}adopt/", {"segmentation": capture.segmentations.get(author=owner).pk})
    for user in join(campaign, owner, "late", "later"):
        segment(capture, user, unlike_anybody(0))
    body = {"capture": str(capture.pk), "granularity": 0, "blocks": [BODY.to_json()], "algorithm": "approved"}
    assert api_as(evaluator).post("/api/v1/segmentations", body).status_code == 201
    release = start_release(evaluator, campaign.collection, "v1")
    settle()
    release.refresh_from_db()
    assert release.truth_sources == {"approved": 1, "weighted": 1}
    assert release.pages.get(capture=capture).truth == BLOCKS
    assert task_of(campaign, capture).stage == Stage.APPROVED
    capture.page.collection.ground_truth, capture.page.collection.reference_name = "reference", "published"
    assert ground_truth(capture).source.name == "approved"


def test_an_import_cannot_replace_an_approved_version(capture, evaluator, owner, address):
    pages_as(evaluator).post(f"{address}adopt/", {"segmentation": capture.segmentations.get(author=owner).pk})
    with pytest.raises(InputError, match="only a reviewer"):
        segment(capture, None, [BODY], kind=Kind.REFERENCE, name="approved", imported=True)


def test_a_published_reference_can_be_approved_before_anybody_works(collection, capture, evaluator, owner):
    published = segment(capture, None, kind=Kind.REFERENCE, name="fine", imported=True)
    campaign = start(collection, evaluator, granularity=5)
    address = task_of(campaign, capture).get_absolute_url()
    assert str(published.pk) in pages_as(evaluator).get(address).text
    assert (
        "Use it as gold"
        in pages_as(evaluator).post(f"{address}adopt/", {"segmentation": published.pk}, follow=True).text
    )
    assert take(campaign, *join(campaign, owner)) is None


def test_the_dashboard_and_its_csv_give_each_persons_work(campaign, evaluator, owner):
    owner.imported_name = "=1+1"
    owner.save()
    settle()
    page = pages_as(evaluator).get(f"/campaigns/{campaign.pk}/dashboard/")
    assert (page.context["progress"].disputed, page.context["progress"].segmentations) == (2, 4)
    assert [column.count for _, column in page.context["columns"]] == [2, 0, 2, 0, 0, 0, 0, 0]
    assert {round(dot.value, 3) for dot in page.context["dots"]} == {0.571}
    assert {frozenset(mistake[:2]) for mistake in page.context["matrix"].worst} == {frozenset({"Footer", "Navigation"})}
    address = f"/campaigns/{campaign.pk}/work.csv"
    rows = {row["person"]: row for row in csv.DictReader(io.StringIO(pages_as(evaluator).get(address).text))}
    assert {name: (row["pages"], row["minutes"]) for name, row in rows.items()} == {
        "'=1+1": ("2", "3.333"),
        "teammate": ("2", "0.667"),
    }
    assert 0 < float(rows["teammate"]["reliability"]) < 1
    assert pages_as(owner).get(address).status_code == 403


def test_contributors_see_where_they_differ(collection, capture, evaluator):
    campaign = start(collection, evaluator, closes_early=False)
    odd, *others = join(campaign, *"abc")
    turn = do_next(campaign, odd, [HEADER, BODY, FOOTER])
    assert "nothing to compare with yet" in pages_as(odd).get(turn.feedback_url).text
    for user in others:
        do_next(campaign, user)
    mine = f"/campaigns/{campaign.pk}/mine/"
    pages_as(others[0]).get(turn.feedback_url)
    assert turn.feedback_url in pages_as(odd).get(mine).text
    assert turn.feedback_url not in pages_as(others[0]).get(mine).text
    feedback = pages_as(odd).get(turn.feedback_url).context["feedback"]
    assert [shape.block for shape in (*feedback.missed, *feedback.extra)] == [ARTICLE, ASIDE, BODY]
