"""A person's webhooks, through the API and the pages."""

import pytest

from tests.support.routes import guarded_routes
from tests.support.site import api_as, pages_as
from webhooks import manual_deliveries, webhook_write
from webhooks.manual_deliveries import send_test
from webhooks.models import Delivery, Webhook
from webhooks.senders import send_due

LIST = "/api/v1/me/webhooks"


def test_a_webhooks_life_through_the_api(receiver, owner, collection):
    api, asked = api_as(owner), {"url": receiver.listen(), "events": ["run.finished"], "collection": "news"}
    assert "run.finished" in {event["name"] for event in api.get("/api/v1/webhook-events").json()}
    made = api.post(LIST, asked).json()
    assert asked.items() <= made.items()
    assert api.post(LIST, asked).json() == made
    assert api.get(LIST).json()["results"] == [made]
    address = f"{LIST}/{made['id']}"
    assert "no-store" in api.get(address)["Cache-Control"]

    secret = api.post(f"{address}/secret").json()["secret"]
    assert secret != made["secret"]
    delivery = api.post(f"{address}/test").json()["id"]
    assert api.post(f"{address}/test").json()["id"] == delivery
    send_due()
    for _click in range(2):
        assert api.post(f"{address}/deliveries/{delivery}/retry").status_code == 202
    send_due()
    assert [message["type"] for message in receiver.messages(secret)] == ["webhook.test"] * 2
    assert [each["result"] for each in api.get(f"{address}/deliveries").json()["results"]] == ["delivered"]

    paused = api.patch(address, {"paused": True}).json()
    assert (paused["status"], paused["collection"], paused["events"]) == ("paused", "news", ["run.finished"])
    assert "Resume" in api.post(f"{address}/test").json()["errors"][0]["message"]
    changes = {"paused": False, "collection": None, "events": ["best.changed"], "url": receiver.url("/new")}
    assert changes.items() <= api.patch(address, changes).json().items()
    assert [api.delete(address).status_code for _click in range(2)] == [204, 404]
    assert not Delivery.objects.exists()


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        ({"url": "ftp://hooks.test/"}, "http://"),
        ({"url": "https://name:word@hooks.test/"}, "Take them out"),
        ({"url": "https://hooks.test/" + "é" * 1000}, "shorter"),
        ({"url": "http://localhost/"}, "ask an admin"),
        ({"events": []}, "best.changed"),
        ({"events": ["best.changed", "nothing"]}, "best.changed"),
        ({"collection": "secret"}, "no such collection"),
        ({"colection": "news"}, "There is no field"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(outsider, private_collection, mistake, remedy):
    api, asked = api_as(outsider), {"url": "https://hooks.test/", "events": ["run.finished"]}
    made = api.post(LIST, asked).json()
    changes = {"events": ["best.changed"], "url": "https://hooks.test/new", **mistake}
    for answer in (api.post(LIST, changes), api.patch(f"{LIST}/{made['id']}", changes)):
        assert answer.status_code == 400
        assert remedy in answer.json()["errors"][0]["message"]
    assert api.get(LIST).json()["results"] == [made]


def test_webhooks_and_tests_are_limited(receiver, owner, monkeypatch):
    monkeypatch.setattr(webhook_write, "MOST_WEBHOOKS", 1)
    monkeypatch.setattr(manual_deliveries, "MOST_A_MINUTE", 1)
    webhook, api = receiver.subscribe(owner, "run.finished"), api_as(owner)
    assert "Delete one" in api.post(LIST, {"url": webhook.url, "events": ["best.changed"]}).text
    assert api.post(f"{LIST}/{webhook.pk}/test").status_code == 202
    send_due()
    assert "Wait a minute" in api.post(f"{LIST}/{webhook.pk}/test").text


def test_not_even_an_admin_reaches_somebody_elses(receiver, owner, admin):
    webhook = receiver.subscribe(owner, "run.finished")
    values = {"webhook_id": webhook.pk, "delivery_id": send_test(webhook).pk}
    api, browser = api_as(admin), pages_as(admin)
    statuses = {
        getattr(api if route.api_class else browser, method)(route.address(values), follow=True).status_code
        for route in guarded_routes()
        if "webhook_id" in route.pattern and not route.pattern.endswith("delete/")
        for method in route.actions
    }
    assert statuses == {404, 405}
    assert "no such webhook" in browser.post(f"{webhook.get_absolute_url()}delete/", follow=True).text
    assert api.get(LIST).json()["results"] == []
    assert Webhook.objects.get().secret == webhook.secret


def test_a_webhooks_life_on_the_pages(receiver, owner, collection):
    browser, form = pages_as(owner), {"url": receiver.listen(status=500), "events": ["run.finished"]}
    assert 'href="/account/webhooks/"' in browser.get("/account/").text
    assert "Choose at least one event" in browser.post("/account/webhooks/", {"url": form["url"]}).text
    assert "not a web address" in browser.post("/account/webhooks/", {**form, "url": "ftp://x"}).text
    [page] = {browser.post("/account/webhooks/", form).url for _click in range(2)}
    assert Webhook.objects.get().secret in browser.get(page).text
    assert "data-live" in browser.post(f"{page}test/", follow=True).text
    send_due()
    shown = browser.get(page).text
    assert "HTTP 500" in shown
    assert "data-live" not in shown
    browser.post(f"{page}pause/")
    assert "Resume it first" in browser.post(f"{Delivery.objects.get().get_absolute_url()}retry/", follow=True).text
    browser.post(f"{page}resume/")
    browser.post(f"{page}edit/", {**form, "collection": "news", "url": receiver.listen("/mended")})
    browser.post(f"{page}secret/")
    browser.post(f"{Delivery.objects.get().get_absolute_url()}retry/")
    send_due()
    webhook = Webhook.objects.get()
    assert (webhook.collection, len(receiver.messages(webhook.secret, "/mended"))) == (collection, 1)
    assert "is deleted" in browser.post(f"{page}delete/", follow=True).text
    assert not Webhook.objects.exists()


def test_editing_keeps_a_collection_that_is_out_of_sight(receiver, owner, private_collection):
    webhook, browser = receiver.subscribe(owner, "run.finished", collection=private_collection), pages_as(owner)
    private_collection.members.remove(owner)
    address = f"{webhook.get_absolute_url()}edit/"
    assert 'value="secret" selected' in browser.get(address).text
    assert browser.post(address, {"url": webhook.url, "events": ["best.changed"], "collection": "secret"}).url
    assert Webhook.objects.get().collection == private_collection
