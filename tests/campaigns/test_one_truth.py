"""Every reader of a page's ground truth gives the same answer."""

import itertools
import json
import random

import pytest

from accounts.models import Role
from accounts.suspension import set_suspended
from accounts.users import add_user
from campaigns import campaign_lifecycle, review_decisions
from evaluation import targets
from evaluation.automatic import model_train
from evaluation.automatic.uses import segmented
from evaluation.releases import start_release
from pageseg.errors import InputError
from pageseg.geometry import Block
from repository.models import Capture, Label
from segmentations.exchange.collection_export import ExportOptions, export_collection
from segmentations.models import Kind
from segmentations.previews import previews
from segmentations.truth import approved
from segmentations.truth_captures import segmented_captures
from segmentations.truth_choice import choose_truth
from segmentations.withdrawal import withdraw
from tests.support.campaigns import start, task_of
from tests.support.generated_sites import laid_out, prose
from tests.support.site import BLOCKS, api_as, make_capture, pages_as, segment, settle

_numbers = itertools.count()


def whole(label):
    return [Block(0, 0, 1000, 2000, label)]


def label_of(blocks):
    return blocks[0].label if blocks else None


def exported(collection, folder, kind):
    path = folder / f"{next(_numbers)}.json"
    options = ExportOptions(format="coco", kinds=(kind,))
    written = export_collection(collection, None, options, path, lambda pages, _: pages)
    return json.loads(path.read_text()), written


@pytest.fixture(autouse=True)
def _search_index_of_its_own(settings, tmp_path):
    settings.MOB_DATA = tmp_path


@pytest.fixture
def story(collection, owner, teammate):
    """People call it an article. Another page keeps the collection from having no truth at all."""
    capture = make_capture(collection, laid_out("Trains", [prose("Trains"), "A station."], None))
    for page in (capture, make_capture(collection)):
        for person in (owner, teammate):
            segment(page, person, whole("article"))
    return capture


@pytest.fixture
def campaign(collection, story, evaluator):
    made = start(collection, evaluator, people_per_page=2, most_people=2)
    settle()
    return made


@pytest.fixture
def answers(collection, story, admin, tmp_path):
    """The label that each reader gives the story's one block, or None where it has no truth."""

    def ask():
        settle()
        collection.refresh_from_db()
        capture = Capture.objects.get(pk=story.pk)
        viewer = pages_as(admin).get(f"/captures/{story.pk}/viewer/").context
        api = api_as(admin).get(f"/api/v1/captures/{story.pk}/truth").json()
        coco = exported(collection, tmp_path, "truth")[0]
        names = {category["id"]: category["name"] for category in coco["categories"]}
        release = start_release(admin, collection, f"v{next(_numbers)}")
        settle()
        scored = targets.current_targets(segmented_captures(collection, None).filter(pk=story.pk), None)
        found = api_as(admin).get("/api/v1/search", {"q": "station"}).json()["results"][0]
        use = segmented(capture)
        colours = dict(Label.objects.values_list("colour", "slug"))
        thumbnail = previews(admin, [capture])[story.pk].paths
        return {
            "viewer": viewer["panes"][0].shapes[0].block.label
            if viewer["panes"][0].key == viewer["truth_key"]
            else None,
            "api": api["blocks"][0]["label"] if "blocks" in api else None,
            "export": names[coco["annotations"][0]["category_id"]] if len(coco["images"]) == 2 else None,
            "release": next((label_of(page.truth) for page in release.pages.filter(capture=story)), None),
            "run": next((label_of(target.truth) for target in scored if target), None),
            "training": next((label_of(truth.blocks) for truth in model_train._truths(capture)), None),
            "search": found["block"]["label"],
            "uses": label_of(use.blocks) if use.is_truth else None,
            "thumbnail": next((slug for colour, slug in colours.items() if colour in thumbnail), None),
        }

    return ask


def all_say(answers, label):
    found = answers()
    assert found == dict.fromkeys(found, label)


def test_an_approval_is_everybodys_answer_until_it_is_withdrawn(campaign, story, evaluator, answers):
    all_say(answers, "article")
    approval = review_decisions.approve(evaluator, task_of(campaign, story), whole("nav"))
    all_say(answers, "nav")
    withdraw(approval)
    all_say(answers, "article")


def test_an_approval_beats_a_chosen_reference_and_more_people_at_another_granularity(
    collection, campaign, story, evaluator, answers
):
    for capture in collection.pages.values_list("cover", flat=True):
        segment(Capture.objects.get(pk=capture), None, whole("footer"), kind=Kind.REFERENCE, name="fine")
    segment(story, None, whole("header"), kind=Kind.REFERENCE, name="other")
    for name in ("first", "second", "third"):
        segment(story, add_user(name), whole("aside"), 10)
    choose_truth(None, collection, "fine")
    all_say(answers, "footer")
    review_decisions.approve(evaluator, task_of(campaign, story), whole("nav"))
    all_say(answers, "nav")


def test_a_page_that_is_left_out_has_none_until_it_is_put_back(campaign, story, evaluator, answers):
    all_say(answers, "article")
    review_decisions.leave_out(evaluator, task_of(campaign, story))
    campaign_lifecycle.set_running(evaluator, campaign, False)
    settle()
    assert "no ground truth until" in pages_as().get(story.get_absolute_url()).text
    found = answers()
    assert found.pop("search") != "article"
    assert found == dict.fromkeys(found)
    review_decisions.put_back(evaluator, task_of(campaign, story))
    all_say(answers, "article")


def test_a_suspended_reviewers_approval_gives_way_to_the_one_before(campaign, story, evaluator, admin, answers):
    vandal = add_user("vandal", role=Role.EVALUATOR)
    review_decisions.approve(evaluator, task_of(campaign, story), whole("nav"))
    review_decisions.approve(vandal, task_of(campaign, story), whole("footer"))
    for person, suspended, label in (
        (vandal, True, "nav"),
        (evaluator, True, "article"),
        (vandal, False, "footer"),
        (evaluator, False, "footer"),
    ):
        set_suspended(admin, person, suspended)
        all_say(answers, label)


def test_people_are_scored_against_the_approval_before_a_suspended_one(campaign, story, evaluator, admin):
    task, vandal = task_of(campaign, story), add_user("vandal", role=Role.EVALUATOR)
    review_decisions.approve(evaluator, task, whole("article"))
    review_decisions.approve(vandal, task, [Block(0, 0, 50, 50, "nav")])
    set_suspended(admin, vandal, True)
    settle()
    assert set(task.turns.values_list("f1", flat=True)) == {1}


def test_an_export_of_the_best_says_where_the_truth_is_another(collection, campaign, story, evaluator, tmp_path):
    assert exported(collection, tmp_path, "best")[1].notices == []
    review_decisions.approve(evaluator, task_of(campaign, story), whole("nav"))
    assert exported(collection, tmp_path, "best")[1].other_truths == 1
    review_decisions.leave_out(evaluator, task_of(campaign, story))
    assert len(exported(collection, tmp_path, "best")[0]["annotations"]) == 1


def test_an_export_of_the_truth_is_refused_where_there_is_none(collection, capture, tmp_path):
    with pytest.raises(InputError, match="has a ground truth"):
        exported(collection, tmp_path, "truth")


def test_an_export_of_the_truth_holds_no_blind_page_and_goes_with_its_approval(
    collection, campaign, story, evaluator, admin, outsider
):
    def export_as(person):
        api, body = api_as(person), {"format": "csv", "kinds": ["truth"]}
        job = api.post(f"/api/v1/collections/{collection.slug}/exports", body).json()
        settle()
        return api.get(f"/api/v1/jobs/{job['id']}").json()["result"]

    approval = review_decisions.approve(evaluator, task_of(campaign, story), whole("nav"))
    review_decisions.make_gold(evaluator, task_of(campaign, story))
    assert export_as(outsider)["captures"] == 1
    result = export_as(admin)
    assert (result["captures"], api_as(admin).get(result["download"]).status_code) == (2, 200)
    withdraw(approval)
    assert api_as(admin).get(result["download"]).status_code == 400


def test_approving_keeps_a_label_that_was_retired_since(campaign, story, evaluator):
    Label.objects.filter(slug="article").update(retired=True)
    address, reviewer = task_of(campaign, story).get_absolute_url(), pages_as(evaluator)
    page = reviewer.get(address)
    assert " selected>Article (retired)</option>" in page.text
    option = page.context["places"][0].options[0]
    reviewer.post(address, {"pick": f"{option.name} {option.box}", f"label-{option.name}": "article"})
    truth = api_as(evaluator).get(f"/api/v1/captures/{story.pk}/truth").json()
    assert (truth["source_name"], truth["blocks"][0]["label"]) == ("approved", "article")


def test_starting_a_campaign_says_which_truth_it_replaces(collection, capture, evaluator):
    segment(capture, None, BLOCKS, kind=Kind.REFERENCE, name="fine")
    choose_truth(None, collection, "fine")
    pages = pages_as(evaluator)
    form = pages.get("/campaigns/new/")
    assert "(ground truth: fine)" in form.text
    fields = {field.name: field.value() or "" for field in form.context["form"]}
    fields |= {"name": "Front", "collection": collection.slug}
    assert "replaces “fine”" in pages.post("/campaigns/new/", fields, follow=True).text

    def started(name, **more):
        body = {"name": name, "collection": collection.slug, **more}
        return api_as(evaluator).post("/api/v1/campaigns", body).json()["replaced_truth"]

    assert started("Again") is None
    choose_truth(None, collection, "fusion")
    assert [started("Kept", weighted_truth=False), started("Third")] == [None, "fusion"]


@pytest.mark.parametrize(("withdrawn", "label"), [(0, "footer"), (1, "nav")])
def test_withdrawing_an_approval_leaves_another_reviewers(campaign, story, evaluator, admin, answers, withdrawn, label):
    made = [
        review_decisions.approve(reviewer, task_of(campaign, story), whole(given))
        for reviewer, given in ((evaluator, "nav"), (admin, "footer"))
    ]
    pages_as(made[withdrawn].author).post(f"/segmentations/{made[withdrawn].pk}/withdraw/")
    assert list(story.segmentations.filter(kind=Kind.REFERENCE)) == [made[1 - withdrawn]]
    all_say(answers, label)


def test_people_are_scored_against_the_approval_that_counts_again(campaign, story, evaluator, admin):
    task = task_of(campaign, story)
    review_decisions.approve(evaluator, task, whole("article"))
    mistake = review_decisions.approve(admin, task, [Block(0, 0, 50, 50, "nav")])
    assert set(task.turns.values_list("f1", flat=True)) == {0}
    withdraw(mistake)
    assert set(task.turns.values_list("f1", flat=True)) == {1}


def test_the_newest_approval_that_counts_is_current_whatever_came_between(campaign, story, admin):
    reviewers = [add_user(name, role=Role.EVALUATOR) for name in ("first", "second", "third")]
    chance, task = random.Random(1), task_of(campaign, story)
    approvals = story.segmentations.filter(kind=Kind.REFERENCE).order_by("-revision")
    for _ in range(50):
        reviewer, step = chance.choice(reviewers), chance.choice(["approve", "approve", "suspend", "withdraw"])
        others = set(approvals.exclude(author=reviewer))
        if step == "suspend" or reviewer.suspended:
            set_suspended(admin, reviewer, not reviewer.suspended)
        elif step == "approve":
            review_decisions.approve(reviewer, task, whole("nav"))
        elif own := approvals.filter(author=reviewer).first():
            withdraw(own)
            assert set(approvals.all()) == others
        assert approved().first() == approvals.filter(author__suspended=False).first()
        assert list(approvals.filter(replaced_by=None)) == list(approvals.filter(is_current=True))
