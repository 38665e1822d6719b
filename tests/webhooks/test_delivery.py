"""Signing, trying again, and giving up."""

import threading
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from standardwebhooks import WebhookVerificationError

from tests.support.site import api_as, pages_as
from tests.support.webhook_receiver import let_time_pass
from webhooks import admission, delivery_try, events, senders
from webhooks.events import Event, announce
from webhooks.manual_deliveries import send_again, send_test
from webhooks.models import Delivery, Problem, Result, Status
from webhooks.senders import Senders, forget_old_deliveries, send_due
from webhooks.signature import new_secret
from webhooks.webhook_write import add_webhook, change_webhook, replace_secret

HAPPENED = Event("thing.happened", "A thing happened")


@pytest.fixture(autouse=True)
def _offered(monkeypatch):
    monkeypatch.setitem(events.EVENTS, HAPPENED.name, HAPPENED)


@pytest.fixture
def webhook(owner, receiver):
    return add_webhook(owner, receiver.listen(), [HAPPENED.name])


def test_the_standards_own_library_verifies_a_message(webhook, receiver, capture):
    announce(HAPPENED, capture, {"words": "12 € ☃"})
    send_due()
    [message] = receiver.messages(webhook.secret)
    assert message["type"] == "thing.happened"
    page = {"id": str(capture.page_id), "url": capture.page.url}
    assert message["data"] == {"collection": "news", "page": page, "capture": str(capture.pk), "words": "12 € ☃"}
    delivery = Delivery.objects.get()
    assert receiver.posts[0][1]["webhook-id"] == str(delivery.pk)
    assert (delivery.result, delivery.tries, delivery.http_status) == (Result.DELIVERED, 1, 204)
    with pytest.raises(WebhookVerificationError):
        receiver.messages(new_secret())


def test_a_change_that_is_rolled_back_tells_nothing(webhook, collection):
    with transaction.atomic():
        announce(HAPPENED, collection, {})
        assert Delivery.objects.exists()
        transaction.set_rollback(True)
    assert not Delivery.objects.exists()


def test_a_retry_has_the_same_id_and_body_and_the_current_secret(webhook, receiver, collection):
    receiver.listen(status=500)
    announce(HAPPENED, collection, {})
    send_due()
    [(_, headers, body)] = receiver.posts
    receiver.posts.clear()
    receiver.listen()
    secret = replace_secret(webhook).secret
    let_time_pass()
    send_due()
    assert len(receiver.messages(secret)) == 1
    assert (receiver.posts[0][1]["webhook-id"], receiver.posts[0][2]) == (headers["webhook-id"], body)
    webhook.refresh_from_db()
    assert (webhook.failures, webhook.failing_since) == (0, None)


def test_after_a_day_of_failures_it_is_paused_and_its_owner_told_once(
    owner, webhook, receiver, collection, mailoutbox, django_capture_on_commit_callbacks
):
    owner.email = "owner@example.org"
    owner.save()
    receiver.listen(status=503)
    announce(HAPPENED, collection, {})
    pauses = []
    with django_capture_on_commit_callbacks(execute=True):
        send_due()
        while Delivery.objects.get().result == Result.WAITING:
            pauses.append(let_time_pass())
            send_due()
    assert len(receiver.posts) == 9
    assert pauses == sorted(pauses)
    assert timedelta(hours=24) < sum(pauses, timedelta()) < timedelta(hours=28)
    webhook.refresh_from_db()
    assert webhook.status == Status.FAILING
    [mail] = mailoutbox
    assert mail.to == [owner.email]
    assert webhook.get_absolute_url() in mail.body
    assert "kept failing" in pages_as(owner).get(webhook.get_absolute_url()).text

    announce(HAPPENED, collection, {})
    receiver.listen()
    change_webhook(webhook, {"paused": False})
    send_again(Delivery.objects.get())
    send_due()
    assert Delivery.objects.get().result == Result.DELIVERED


def test_410_pauses_it_at_once(webhook, receiver, collection):
    receiver.listen(status=410)
    announce(HAPPENED, collection, {})
    announce(HAPPENED, collection, {})
    send_due()
    webhook.refresh_from_db()
    assert (webhook.status, len(receiver.posts)) == (Status.GONE, 1)
    assert set(Delivery.objects.values_list("result", flat=True)) == {Result.FAILED}


def test_a_backlog_does_not_hammer_a_failing_receiver(webhook, receiver, collection, monkeypatch):
    monkeypatch.setattr("webhooks.health.FIRST_REST", timedelta(minutes=5))
    receiver.listen(status=500)
    for number in range(4):
        announce(HAPPENED, collection, {"number": number})
    send_due()
    assert len(receiver.posts) == 1
    webhook.refresh_from_db()
    assert {each.next_try_at for each in webhook.deliveries.all()} == {webhook.free_at}
    receiver.listen()
    let_time_pass()
    send_due()
    assert sorted(message["data"]["number"] for message in receiver.messages(webhook.secret)[1:]) == [0, 1, 2, 3]


def outcome_of_a_test(webhook):
    delivery = send_test(webhook)
    send_due()
    delivery.refresh_from_db()
    return delivery.result, delivery.problem


def test_a_redirect_is_not_followed(webhook, receiver):
    receiver.listen(status=307, headers={"Location": receiver.listen("/elsewhere")})
    assert outcome_of_a_test(webhook) == (Result.FAILED, Problem.REDIRECT)
    assert receiver.requests == ["/hook"]


def test_the_guard_is_asked_at_each_try(webhook, receiver, settings):
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = False
    assert outcome_of_a_test(webhook) == (Result.FAILED, Problem.REFUSED)
    assert receiver.connections == 0


def test_silence_and_nonsense_are_named(webhook, receiver, monkeypatch):
    receiver.add("/hook", b"no HTTP\r\n", status=0)
    assert outcome_of_a_test(webhook) == (Result.FAILED, Problem.UNREACHABLE)
    monkeypatch.setattr(delivery_try, "TIMEOUT_SECONDS", 0.05)
    receiver.add("/hook", receiver.hang, status=0)
    assert outcome_of_a_test(webhook) == (Result.FAILED, Problem.TIMEOUT)


def test_two_senders_make_one_try(webhook, receiver):
    send_test(webhook)
    for as_read in [Delivery.objects.get(), Delivery.objects.get()]:
        delivery_try.try_delivery(as_read)
    assert len(receiver.posts) == 1


def test_the_try_of_a_worker_that_died_is_made_again(webhook, receiver, collection, monkeypatch):
    def die(*_, **__):
        raise SystemExit

    announce(HAPPENED, collection, {})
    with monkeypatch.context() as patch:
        patch.setattr(delivery_try, "request", die)
        with pytest.raises(SystemExit):
            send_due()
    let_time_pass()
    send_due()
    assert len(receiver.messages(webhook.secret)) == 1


def test_a_full_backlog_drops_events_and_says_so(owner, webhook, collection, monkeypatch):
    monkeypatch.setattr(admission, "MOST_WAITING", 2)
    for events_at_once in (1, 3, 1):
        for _ in range(events_at_once):
            announce(HAPPENED, collection, {})
        admission.admit_some()
    assert Delivery.objects.count() == 2
    assert api_as(owner).get(f"/api/v1/me/webhooks/{webhook.pk}").json()["missed"] == 3
    assert "3 events were dropped" in pages_as(owner).get(webhook.get_absolute_url()).text


def test_a_body_that_is_too_large_says_so(webhook, receiver, collection):
    announce(HAPPENED, collection, {"text": "x" * events.LARGEST_BODY})
    send_due()
    assert receiver.messages(webhook.secret)[0]["data"] == {"collection": "news", "truncated": True}


def test_old_deliveries_are_forgotten(webhook, collection):
    announce(HAPPENED, collection, {})
    Delivery.objects.update(created_at=timezone.now() - senders.KEPT)
    recent = send_test(webhook)
    forget_old_deliveries()
    assert Delivery.objects.get() == recent


def test_an_event_costs_its_change_the_same_queries_for_any_number_of_people(
    owner, teammate, outsider, receiver, capture, django_assert_num_queries
):
    for user in (owner, teammate, outsider):
        receiver.subscribe(user, HAPPENED.name)
        with django_assert_num_queries(4):
            announce(HAPPENED, capture, {})


def test_an_event_from_just_before_a_pause_can_be_sent_by_hand(webhook, receiver, collection):
    announce(HAPPENED, collection, {})
    change_webhook(webhook, {"paused": True})
    send_due()
    assert (Delivery.objects.get().problem, receiver.posts) == (Problem.PAUSED, [])
    change_webhook(webhook, {"paused": False})
    send_again(Delivery.objects.get())
    send_due()
    assert len(receiver.messages(webhook.secret)) == 1


def test_an_event_whose_check_breaks_blocks_no_other(owner, webhook, receiver, collection, monkeypatch, caplog):
    broken = Event("thing.broke", "A thing broke", lambda _user, data: data["missing"])
    monkeypatch.setitem(events.EVENTS, broken.name, broken)
    change_webhook(webhook, {"events": [broken.name, HAPPENED.name]})
    announce(broken, collection, {})
    announce(HAPPENED, collection, {})
    send_due()
    assert [message["type"] for message in receiver.messages(webhook.secret)] == [HAPPENED.name]
    assert "thing.broke" in caplog.text


def test_with_nothing_to_do_each_look_is_one_query(capture, django_assert_num_queries):
    with django_assert_num_queries(3):
        Senders().sweep()
        announce(HAPPENED, capture, {})


def test_a_person_whose_receiver_hangs_holds_up_nobody_else(owner, teammate, receiver, monkeypatch):
    """Threads cannot share this test's transaction, so a turn only notes that it has begun."""
    release, turns, running = threading.Event(), [], Senders()

    def take_turn(owner_id):
        turns.append(owner_id)
        if owner_id == owner.pk:
            release.wait()

    monkeypatch.setattr(senders, "_take_turn", take_turn)
    for user in (owner, teammate):
        send_test(receiver.subscribe(user, HAPPENED.name))
    try:
        for _sweep in range(3):
            running.sweep()
            running.threads[teammate.pk].join()
    finally:
        release.set()
    running.threads[owner.pk].join()
    assert (turns.count(owner.pk), turns.count(teammate.pk)) == (1, 3)
