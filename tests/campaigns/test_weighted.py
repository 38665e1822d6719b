import json

import pytest

from accounts.suspension import set_suspended
from accounts.users import add_user
from campaigns.models import Learning, Reliability
from campaigns.reliability import crowds, polls
from pageseg.consensus.weighted import Crowd
from segmentations.best.best_compute import recompute_now
from segmentations.exchange.collection_export import ExportOptions, export_collection
from segmentations.models import Best
from tests.support.campaigns import start, unlike_anybody
from tests.support.site import BLOCKS, api_as, make_capture, segment, settle

LABELS = [block.label for block in BLOCKS]


def best(capture, method="weighted"):
    return api_as().get(f"/api/v1/captures/{capture.pk}/best", {"method": method}).json()


def labels(answer):
    return [block["label"] for block in answer["blocks"]]


def show_who_is_careful(collection, careful, careless):
    for _ in range(4):
        capture = make_capture(collection)
        for user in careful:
            segment(capture, user)
        for number, user in enumerate(careless):
            segment(capture, user, unlike_anybody(number))


@pytest.fixture
def crowd(db):
    return [add_user(name) for name in "ab"], [add_user(name) for name in "xyz"]


@pytest.fixture
def outvoted(capture, crowd):
    """One careful person against two careless ones who happen to agree."""
    careful, careless = crowd
    segment(capture, careful[0])
    for user in careless[:2]:
        segment(capture, user, unlike_anybody(9))
    return capture


def test_work_on_other_pages_changes_the_result_with_no_campaign(collection, outvoted, crowd):
    assert best(outvoted)["pending"]
    settle()
    before = best(outvoted)
    assert (before["method"], before["pending"], labels(before)) == ("weighted", False, ["nav", "other"])
    show_who_is_careful(collection, *crowd)
    assert best(outvoted)["pending"]
    recompute_now(Best.objects.all())
    assert best(outvoted)["pending"]
    assert not best(outvoted, "majority")["pending"]
    settle()
    after = best(outvoted)
    assert (after["pending"], after["contributors"], labels(after)) == (False, 3, LABELS)
    assert labels(best(outvoted, "majority")) == ["nav", "other"]


def test_work_in_another_collection_does_not_count(outvoted, crowd):
    best(outvoted)
    settle()
    show_who_is_careful(None, *crowd)
    assert not best(outvoted)["pending"]
    settle()
    assert labels(best(outvoted)) == ["nav", "other"]


def test_only_changed_pages_are_grouped_or_recomputed_again(collection, outvoted, crowd, monkeypatch):
    show_who_is_careful(collection, *crowd)
    best(outvoted)
    settle()
    counted = Best.objects.get(method="weighted").computed
    grouped, take_poll = [], polls.take_poll
    monkeypatch.setattr(
        polls, "take_poll", lambda work, *rest, **rules: grouped.append(work) or take_poll(work, *rest, **rules)
    )
    segment(make_capture(collection), crowd[0][0])
    settle()
    assert len(grouped) == 1
    assert Best.objects.get(method="weighted").computed == counted


def test_a_suspended_person_leaves_the_learning(collection, outvoted, crowd, admin):
    best(outvoted)
    settle()
    set_suspended(admin, crowd[1][0], True)
    assert best(outvoted)["pending"]
    settle()
    assert set(Reliability.objects.values_list("user__username", flat=True)) == {"a", "y"}


def test_older_learning_never_overwrites_newer(collection, outvoted):
    best(outvoted)
    settle()
    assert not crowds.store_crowd(collection.pk, Crowd(), Learning.objects.get().learned - 1)
    assert Reliability.objects.count() == 3


def test_a_download_counts_the_whole_collection_with_no_worker(collection, outvoted, crowd):
    show_who_is_careful(collection, *crowd)
    answer = api_as().get(f"/api/v1/captures/{outvoted.pk}/best/export/webis?method=weighted")
    assert [len(blocks) for blocks in json.loads(answer.content)["segmentations"].values()] == [4]


def test_a_data_set_has_the_weighted_blocks_of_pages_done_before_the_campaign(
    collection, outvoted, crowd, evaluator, tmp_path
):
    show_who_is_careful(collection, *crowd)
    start(collection, evaluator)
    path = tmp_path / "blocks.csv"
    export_collection(collection, None, ExportOptions(format="csv", kinds=("best",)), path, lambda pages, _: pages)
    assert path.read_text().count(",weighted,") == 5 * len(BLOCKS)


def test_learning_that_fails_is_not_started_again_at_every_sweep(outvoted, monkeypatch):
    runs = []
    monkeypatch.setattr("campaigns.reliability.crowd_refresh.learn", lambda polls: runs.append(1) or 1 / 0)
    best(outvoted)
    settle()
    assert runs == [1]
