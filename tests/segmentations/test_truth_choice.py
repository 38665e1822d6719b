import itertools
import random

import pytest

from accounts.models import User
from pageseg.errors import InputError
from repository.collections import save_collection
from repository.models import Capture, Collection
from segmentations.models import Kind
from segmentations.truth import sources_of, with_a_source
from segmentations.truth_choice import choose_truth, chosen_truth, truth_question
from tests.support.evaluation import HALVES, WHOLE, drawn_capture, result, scored, submit
from tests.support.site import api_as, make_capture, pages_as, segment, settle


@pytest.fixture
def published(collection):
    capture = drawn_capture(collection, "https://a.example/")
    for name, blocks in (("fine", HALVES), ("coarse", WHOLE)):
        segment(capture, None, blocks, kind="reference", name=name)
    return capture


def test_a_run_without_a_ground_truth_is_refused_with_the_references_to_choose_from(evaluator, collection, published):
    refused = submit(evaluator, collection, [result(published.pk)])
    assert refused.status_code == 400
    assert "(coarse, fine)" in refused.json()["errors"][0]["message"]


def test_runs_follow_the_chosen_reference(evaluator, collection, published):
    scores = {}
    for name in ("fine", "coarse"):
        choose_truth(None, collection, name)
        scores[chosen_truth(collection)] = scored(evaluator, collection, [result(published.pk)])["f1"]
    assert scores["fine"] == 1 > scores["coarse"]


def test_an_unknown_name_is_refused_with_the_choices(collection, published):
    with pytest.raises(InputError, match=r"majority, fusion, .*coarse, fine"):
        choose_truth(None, collection, "medium")


@pytest.mark.parametrize(
    ("truth", "name", "said"),
    [("reference", "fien", "Choose one of: fine"), ("majority", "fine", "only where the ground truth is a reference")],
)
def test_settings_that_would_do_nothing_are_refused(collection, capture, truth, name, said):
    segment(capture, None, kind=Kind.REFERENCE, name="fine")
    collection.ground_truth, collection.reference_name = truth, name
    with pytest.raises(InputError, match=said):
        save_collection(None, collection)


def test_only_an_empty_collection_names_a_reference_ahead_of_its_import(capture):
    empty = Collection(slug="new", name="New", ground_truth="reference", reference_name="fnie")
    save_collection(None, empty)
    segment(make_capture(empty), None, kind=Kind.REFERENCE, name="fine")
    assert "(fine)" in truth_question(empty)

    filled = capture.page.collection
    filled.ground_truth, filled.reference_name = "reference", "fine"
    with pytest.raises(InputError, match="Import one first"):
        save_collection(None, filled)


def test_a_misspelt_release_is_not_shown_as_another_board(collection):
    assert "no release named" in pages_as().get("/collections/news/algorithms/?release=v9").text


@pytest.mark.parametrize("page", ["algorithms", "new-run", "new-release", "segmenters"])
def test_an_evaluator_is_asked_which_reference_is_the_truth(evaluator, owner, collection, published, page):
    address, pages = f"/collections/news/{page}/", pages_as(evaluator)
    assert "Which reference is the ground truth?" in pages.get(address).text
    assert "Which reference is the ground truth?" not in pages_as(owner).get(address).text
    for _click in range(2):
        answer = pages.post("/collections/news/truth/", {"name": "fine", "next": address}, follow=True)
        assert answer.redirect_chain == [(address, 302)]
    assert "Which reference is the ground truth?" not in answer.text
    assert scored(evaluator, collection, [result(published.pk)])["f1"] == 1


def test_a_segmenter_does_not_run_before_the_question_is_answered(evaluator, admin, collection, published):
    api, base = api_as(evaluator), "/api/v1/collections/news"
    refused = api.post(f"{base}/segment", {"algorithm": "vips"})
    assert (refused.status_code, "(coarse, fine)" in refused.text) == (400, True)
    assert api.post(f"{base}/truth", {"name": "fine"}).json()["name"] == "fine"
    job = api.post(f"{base}/segment", {"algorithm": "vips"}).json()
    settle()
    assert api.get(f"/api/v1/jobs/{job['id']}").json()["result"]["run"]

    refused = api.post(f"{base}/truth", {"name": "coarse"})
    assert (refused.status_code, "Ask an admin to change it." in refused.text) == (400, True)
    assert api_as(admin).post(f"{base}/truth", {"name": "coarse"}).json()["name"] == "coarse"


@pytest.mark.parametrize("seed", range(3))
def test_the_captures_with_a_source_are_those_that_the_rule_gives_one(collection, owner, teammate, seed):
    chance = random.Random(seed)
    for _ in range(12):
        capture = make_capture(collection)
        for author, name in chance.sample([(owner, ""), (teammate, ""), (teammate, "approved"), (None, "fine")], 2):
            segment(
                capture, author, granularity=chance.choice([0, 1]), kind="reference" if name else "manual", name=name
            )
    User.objects.filter(pk=teammate.pk).update(suspended=seed == 0)
    for choice, level in itertools.product([("majority", ""), ("reference", "fine")], [None, 0, 1]):
        collection.ground_truth, collection.reference_name = choice
        collection.save()
        expected = {pk for pk, found in sources_of(Capture.objects.all(), level).items() if found.truth}
        assert set(with_a_source(collection, level).values_list("pk", flat=True)) == expected != set()


def test_the_question_can_be_answered_with_a_reference_that_has_a_methods_name(evaluator, collection, capture):
    reference = segment(capture, None, kind=Kind.REFERENCE, name="majority")
    for _click in range(2):
        answer = api_as(evaluator).post(f"/api/v1/collections/{collection.slug}/truth", {"name": "majority"})
        assert answer.status_code == 200
        assert sources_of(Capture.objects.all())[capture.pk].truth.reference_id == reference.pk
