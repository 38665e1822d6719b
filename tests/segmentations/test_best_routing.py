"""Who computes which best segmentation, and how often."""

import math
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from jobs.lanes import Lane, with_lanes
from jobs.sweep import run_sweepers
from segmentations import tasks
from segmentations.best import best_compute, claims, lane_choice
from segmentations.best.best_read import current_best, stored_best
from segmentations.best.methods import METHODS
from segmentations.best.stale_marks import next_due
from segmentations.models import Best
from tests.support.site import HEADER, make_capture, segment


@pytest.fixture
def woken(monkeypatch):
    queues = []
    monkeypatch.setattr(lane_choice, "send", lambda _task, _lane, queue: queues.append(queue))
    return queues


@pytest.fixture
def bests(capture, collection, owner, monkeypatch):
    """A small page's majority and fusion, and a large page's majority. All are stale."""
    monkeypatch.setattr(best_compute, "MOST_QUICK_CHARACTERS", 150)
    large = make_capture(collection)
    segment(capture, owner, [HEADER])
    segment(large, owner)
    return {
        "small": stored_best(capture, 0),
        "large": stored_best(large, 0),
        "fusion": stored_best(capture, 0, "fusion"),
    }


def stale(bests):
    return {name for name, best in bests.items() if Best.objects.get(pk=best.pk).is_stale}


def make_due():
    Best.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(seconds=1))


def before_each(monkeypatch, name, action):
    method = METHODS[name]

    def compute(*arguments):
        action()
        return method.compute(*arguments)

    monkeypatch.setitem(METHODS, name, replace(method, compute=compute))


def test_the_queue_counts_small_majorities_and_wakes_a_lane_for_the_others(bests, woken):
    for best in bests.values():
        tasks.recompute_best(best.pk)
    assert (stale(bests), woken) == ({"large", "fusion"}, ["consensus.large", "consensus.methods"])
    tasks.drain_lane("consensus.large")
    assert stale(bests) == {"fusion"}
    tasks.drain_lane("consensus.methods")
    assert stale(bests) == set()


def test_with_every_message_lost_each_sweep_takes_only_its_own(bests):
    make_due()
    run_sweepers()
    assert stale(bests) == {"large", "fusion"}
    run_sweepers(Lane.METHODS)
    assert stale(bests) == {"large"}
    run_sweepers(Lane.LARGE)
    assert stale(bests) == set()


def test_a_page_that_has_shrunk_returns_to_the_queue(bests, owner, woken):
    large = bests["large"]
    assert current_best(large.capture, 0).is_large
    for _ in range(2):
        segment(large.capture, owner, [HEADER])
        tasks.recompute_best(large.pk)
        lane_choice.drain(Lane.LARGE)
    assert woken == ["consensus.large"]


def test_a_worker_of_consensus_serves_its_lanes_and_no_other_does():
    assert with_lanes(["consensus", "jobs"]) == ["consensus", "jobs", "consensus.large", "consensus.methods"]
    assert with_lanes(["jobs", "upkeep", "captures"]) == ["jobs", "upkeep", "captures"]


def test_a_claim_keeps_others_off_until_its_worker_has_died(bests):
    Best.objects.update(claimed_until=timezone.now() + claims.LEASE, attempts=1)
    lane_choice.drain(Lane.METHODS)
    assert "fusion" in stale(bests)
    Best.objects.update(claimed_until=timezone.now())
    lane_choice.drain(Lane.METHODS)
    assert Best.objects.filter(method="fusion", due_at=None, claimed_until=None, attempts=0).exists()


def test_a_claim_is_renewed_while_its_work_lasts(bests, monkeypatch):
    renewals, free = [], []
    real = claims.heartbeat
    monkeypatch.setattr(claims, "heartbeat", lambda renew, seconds: renewals.append(renew) or real(renew, 3600))

    def outlast_the_lease():
        Best.objects.filter(method="fusion").update(claimed_until=timezone.now())
        renewals[0]()
        free.append(claims.unclaimed().filter(method="fusion").exists())

    before_each(monkeypatch, "fusion", outlast_the_lease)
    lane_choice.drain(Lane.METHODS)
    assert free == [False]


def test_a_reader_waits_for_the_worker_that_has_begun(bests, monkeypatch):
    fusion, runs = bests["fusion"], []
    Best.objects.filter(pk=fusion.pk).update(claimed_until=timezone.now() + timedelta(hours=1))
    before_each(monkeypatch, "fusion", lambda: runs.append(1))
    monkeypatch.setattr(best_compute, "connection", SimpleNamespace(in_atomic_block=False))

    def worker_finishes(_seconds):
        assert not runs
        best_compute.recompute_whatever_it_takes(fusion.pk)

    monkeypatch.setattr(best_compute, "time", SimpleNamespace(sleep=worker_finishes))
    assert (current_best(fusion.capture, 0, "fusion").is_stale, runs) == (False, [1])


@pytest.mark.parametrize(("method", "queue"), [("majority", "consensus"), ("fusion", Lane.METHODS)])
def test_what_keeps_failing_pauses_ever_longer_until_its_votes_change(capture, owner, monkeypatch, method, queue):
    segment(capture, owner)
    best, runs, pauses = stored_best(capture, 0, method), [], []
    with monkeypatch.context() as patch:
        before_each(patch, method, lambda: runs.append(1) or 1 / 0)
        for _ in range(8):
            make_due()
            run_sweepers(queue)
            run_sweepers(queue)
            best.refresh_from_db()
            pauses.append(math.ceil((best.due_at - timezone.now()).total_seconds() / 10) * 10)
    assert (len(runs), pauses) == (8, [10, 20, 40, 80, 160, 320, 600, 600])
    segment(capture, owner, [HEADER])
    best.refresh_from_db()
    assert best.due_at <= next_due()
    assert not current_best(capture, 0, method).is_stale
    assert Best.objects.get(pk=best.pk).attempts == 0
