import pytest

from pageseg.errors import InputError
from repository.collections import save_collection
from repository.models import Collection
from segmentations.evaluation.truth_choice import choose_truth, chosen_truth, unused_references
from segmentations.models import Kind
from tests.support.evaluation import HALVES, WHOLE, drawn_capture, result, scored, submit
from tests.support.site import make_capture, pages_as, segment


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
    assert "(fine)" in unused_references(empty)

    filled = capture.page.collection
    filled.ground_truth, filled.reference_name = "reference", "fine"
    with pytest.raises(InputError, match="Import one first"):
        save_collection(None, filled)


def test_a_misspelt_release_is_not_shown_as_another_board(collection):
    assert "no release named" in pages_as().get("/collections/news/algorithms/?release=v9").text
