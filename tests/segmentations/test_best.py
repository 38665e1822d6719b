from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.users import add_user
from jobs.sweep import run_sweepers
from pageseg.geometry import Block
from repository.collections import save_collection
from segmentations.best import best_compute
from segmentations.best.methods import METHODS
from segmentations.models import Best, Kind
from segmentations.truth import ground_truth
from tests.support.site import ARTICLE, BLOCKS, FOOTER, HEADER, api_as, segment, settle


def best_of(capture, **query):
    return api_as().get(f"/api/v1/captures/{capture.pk}/best", query).json()


def test_it_is_pending_until_every_upload_is_counted(capture, owner, teammate):
    assert best_of(capture) == {
        "assisted_by": [],
        **{"method": "majority", "granularity": 0, "contributors": 0},
        **{"pending": False, "coverage": 0, "blocks": []},
    }
    segment(capture, owner)
    segment(capture, teammate, [HEADER])
    assert best_of(capture)["pending"]
    settle()
    best = best_of(capture)
    assert (best["pending"], best["contributors"], best["coverage"]) == (False, 2, 0.1)
    assert best["blocks"] == [{**HEADER.to_json(), "geometric_score": 2, "semantic_score": 2}]


def test_a_late_contributor_is_counted(capture, owner, teammate, outsider):
    segment(capture, owner)
    segment(capture, teammate, [HEADER])
    settle()
    segment(capture, outsider, [FOOTER])
    settle()
    assert [block["label"] for block in best_of(capture)["blocks"]] == ["header", "footer"]


def test_uploading_twice_is_one_vote_and_algorithms_and_references_have_none(capture, owner, teammate):
    segment(capture, owner, [HEADER])
    segment(capture, owner, [HEADER])
    segment(capture, teammate, [FOOTER])
    for kind in (Kind.ALGORITHM, Kind.REFERENCE):
        segment(capture, None, [HEADER], kind=kind, name="other")
    settle()
    assert (best_of(capture)["contributors"], best_of(capture)["blocks"]) == (2, [])


def test_granularities_are_counted_apart_and_the_busiest_is_the_default(capture, owner, teammate):
    segment(capture, owner, granularity=3)
    for person in (owner, teammate):
        segment(capture, person, [ARTICLE], granularity=8)
    settle()
    assert (best_of(capture)["granularity"], len(best_of(capture, granularity=3)["blocks"])) == (8, 4)


def test_another_method_is_computed_once_asked_for_and_then_kept_current(capture, owner, teammate):
    segment(capture, owner)
    assert best_of(capture, method="fusion")["pending"]
    segment(capture, teammate)
    settle()
    fused = best_of(capture, method="fusion")
    assert (fused["pending"], fused["contributors"], fused["coverage"]) == (False, 2, 1)


@pytest.mark.parametrize("query", [{"method": "guess"}, {"granularity": 11}, {"granularity": "x"}])
def test_a_bad_query_names_its_field(capture, query):
    assert [error["field"] for error in best_of(capture, **query)["errors"]] == list(query)


def test_the_sweep_finds_work_whose_message_was_lost(capture, owner):
    segment(capture, owner)
    Best.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    run_sweepers()
    assert best_of(capture)["pending"] is False


def test_an_older_result_never_overwrites_a_newer_one(capture, owner, teammate, monkeypatch):
    segment(capture, owner)
    method = METHODS["majority"]

    def overtaken(*arguments):
        monkeypatch.setitem(METHODS, "majority", method)
        segment(capture, teammate)
        settle()
        return method.compute(*arguments)

    monkeypatch.setitem(METHODS, "majority", replace(method, compute=overtaken))
    best_compute.recompute(Best.objects.get(method="majority").pk)
    assert (best_of(capture)["contributors"], best_of(capture)["pending"]) == (2, False)


def test_an_upload_during_a_count_leaves_it_pending(capture, owner, teammate, monkeypatch):
    segment(capture, owner)
    method = METHODS["majority"]

    def interrupted(*arguments):
        segment(capture, teammate)
        return method.compute(*arguments)

    monkeypatch.setitem(METHODS, "majority", replace(method, compute=interrupted))
    best_compute.recompute(Best.objects.get(method="majority").pk)
    assert (best_of(capture)["contributors"], best_of(capture)["pending"]) == (1, True)


def test_changing_the_tolerance_counts_again(capture, collection, owner, teammate, admin):
    segment(capture, owner, [HEADER])
    segment(capture, teammate, [Block(0, 0, 1000, 250, "header")])
    settle()
    assert best_of(capture)["blocks"] == []
    collection.tolerance = 50
    save_collection(admin, collection)
    settle()
    assert len(best_of(capture)["blocks"]) == 1


def test_ground_truth_is_the_collections_choice_and_an_approved_reference_comes_first(capture, collection):
    assert ground_truth(capture) is None
    segment(capture, add_user("someone"))
    segment(capture, None, [HEADER], kind=Kind.REFERENCE, name="published")
    assert ground_truth(capture).blocks == BLOCKS
    collection.ground_truth, collection.reference_name = "reference", "published"
    collection.save()
    assert ground_truth(capture).blocks == (HEADER,)
    segment(capture, None, [FOOTER], kind=Kind.REFERENCE, name="approved")
    for collection.ground_truth in ("reference", "majority"):
        collection.save()
        assert ground_truth(capture).blocks == (FOOTER,)
