"""Whose turn it is, and what may happen to a page, a watch or a worker meanwhile."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from accounts.users import add_user
from jobs.models import Job
from jobs.sweep import run_sweepers
from repository.capturing.capture_order import FILL_PRIORITY
from repository.models import Audience, Capture, Collection, Page
from repository.page_moves import move_pages
from repository.removal import erase_captures
from repository.takedown import set_taken_down
from tests.support.site import open_collection
from tests.support.watched_site import NEWS, STORY, run_due, run_round, told
from watches import limits
from watches.checks import check_record, check_turn
from watches.models import Check, Notice, Watch, WatchedPage
from watches.watch_lifecycle import change_watch, end_watch, pause_watch, watch_collection, watch_page
from webhooks.models import Delivery
from webhooks.webhook_write import add_webhook


@pytest.fixture
def admin(db):
    return add_user("boss", "admin")


def test_one_job_waits_behind_all_other_captures(web):
    web.watch()
    run_sweepers()
    run_sweepers()
    assert Job.objects.get(queue="captures").priority < FILL_PRIORITY


def test_people_take_turns(web):
    for path in "abc":
        web.add(f"/{path}")
    watch_collection(web.owner, web.collection)
    watch_page(add_user("ben"), web.add("/his", collection=open_collection("other")))
    run_round()
    assert "/his" in web.site.requests[:3]


def test_a_killed_workers_page_is_checked_again_but_not_for_ever(web):
    web.watch()
    WatchedPage.objects.update(claimed_at=timezone.now(), attempts=1)
    assert run_due() == []
    long_ago = timezone.now() - timedelta(minutes=5)
    WatchedPage.objects.update(claimed_at=long_ago)
    assert run_due() == ["same"]
    WatchedPage.objects.update(claimed_at=long_ago, attempts=3)
    assert (run_round(), web.renders) == (["failed"], 1)


def test_a_change_is_stored_once_though_its_check_is_cut_off_and_then_recorded_twice(web, monkeypatch):
    def cut_off(*_):
        raise OperationalError

    def stored():
        return [model.objects.count() for model in (Capture, Check, Notice, Delivery)]

    web.watch()
    add_webhook(web.owner, web.site.url("/hook"), ["page.changed"])
    web.show([NEWS, *STORY])
    with monkeypatch.context() as patch:
        patch.setattr(check_record, "next_turn", cut_off)
        with pytest.raises(OperationalError):
            check_turn.check_next()
    assert stored() == [1, 0, 0, 0]
    WatchedPage.objects.update(claimed_at=timezone.now() - timedelta(minutes=5))
    monkeypatch.setattr(check_turn, "record", lambda *found: [check_record.record(*found) for _ in range(2)])
    assert (run_due(), stored()) == (["kept"], [2, 1, 1, 1])


@pytest.mark.parametrize("event", ["paused", "ended", "erased", "taken down", "taken over"])
def test_a_check_that_was_overtaken_stores_nothing(web, admin, event):
    watch = web.watch()
    web.show([NEWS, *STORY])
    web.meanwhile = {
        "paused": lambda: pause_watch(watch),
        "ended": lambda: end_watch(watch),
        "erased": lambda: erase_captures(web.collection.pk, Capture.objects.all()),
        "taken down": lambda: set_taken_down(admin, watch.page, True),
        "taken over": lambda: WatchedPage.objects.update(claimed_at=timezone.now()),
    }[event]
    assert (run_due(), told(), web.renders) == ([], [], 1)
    assert not Capture.objects.filter(origin="server").exists()
    assert not Job.objects.filter(state="failed").exists()


def test_a_watch_stops_when_its_owner_may_no_longer_add(web):
    web.watch()
    Collection.objects.update(who_may_add=Audience.NOBODY)
    assert (run_round(), told(), web.site.requests) == ([], ["stopped"], [])
    assert Watch.objects.get().state == "stopped"


def test_a_collections_watch_takes_in_new_pages_while_there_is_room(web, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WATCHED_PAGES", 3)
    other = watch_page(web.owner, web.add("/own", collection=open_collection("other")))[0]
    watch = watch_collection(web.owner, web.collection)[0]
    captures = [web.add(f"/{number}") for number in range(4)]
    assert [each.baseline for each in watch.pages.order_by("pk")] == captures[:2]
    assert told() == ["full"]
    end_watch(other)
    assert watch.pages.count() == 3


def test_watches_follow_a_move(web, admin):
    own, other = web.watch(), open_collection("other")
    source, target = (watch_collection(web.owner, each)[0] for each in (web.collection, other))
    web.show([NEWS, *STORY])
    run_round()
    move_pages(admin, Page.objects.all(), other)
    assert [(each.pages.count(), each.notices.count()) for each in (own, source, target)] == [(1, 1), (0, 0), (1, 0)]
    assert run_round() == ["same", "same"]


def test_a_page_that_is_taken_down_rests_and_leaves_nothing_when_erased(web, admin):
    page = web.watch().page
    web.show([NEWS, *STORY])
    set_taken_down(admin, page, True)
    watch_collection(web.owner, web.collection)
    assert run_round() == []
    set_taken_down(admin, page, False)
    assert run_round() == ["kept", "kept"]
    set_taken_down(admin, page, True)
    erase_captures(web.collection.pk, Capture.objects.all(), keep_takedowns=True)
    assert (Watch.objects.count(), WatchedPage.objects.count(), Notice.objects.count()) == (1, 0, 0)


def test_a_new_interval_spreads_a_collections_pages_over_its_round(web):
    for path in "abcde":
        web.add(f"/{path}")
    watch = change_watch(watch_collection(web.owner, web.collection)[0], interval_minutes=600)
    for watched in watch.pages.all():
        assert 0 <= (watched.due_at - watch.scheduled_at - watched.phase * watch.interval).total_seconds() <= 1
    assert len({watched.due_at.hour for watched in watch.pages.all()}) == 5
