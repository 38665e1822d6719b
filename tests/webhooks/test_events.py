"""Each event, from the change that causes it, and who may hear of it."""

import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.account_deletion import close_account
from accounts.suspension import set_suspended
from accounts.users import add_user
from campaigns import review_decisions
from evaluation import releases
from pageseg.errors import InputError
from repository.collection_deletion import erase_collection
from repository.crawls.crawl_lifecycle import stop_crawl
from repository.models import Capture, Collection
from repository.removal import erase_everywhere
from repository.takedown import set_taken_down
from segmentations.withdrawal import withdraw
from tests.support import full_site
from tests.support.campaigns import do_next, join, start, task_of
from tests.support.evaluation import released, segmented_captures
from tests.support.site import BLOCKS, api_as, make_capture, open_collection, pages_as, segment, settle
from webhooks import events
from webhooks.admission import admit_some
from webhooks.events import Event, announce
from webhooks.models import Delivery, Webhook


def segmented(capture, user, blocks=BLOCKS):
    made = segment(capture, user, blocks)
    settle()
    return made


def test_a_best_segmentation_is_news_only_where_its_blocks_change(receiver, owner, teammate, capture):
    webhook = receiver.subscribe(owner, "best.changed")
    segmented(capture, owner)
    agreeing = segmented(capture, teammate)
    withdraw(agreeing)
    settle()
    [first] = receiver.heard_by(webhook)
    assert (first["capture"], first["granularity"], first["method"]) == (str(capture.pk), 0, "majority")
    assert len(api_as(owner).get(first["path"]).json()["blocks"]) == first["blocks"] == 4
    withdraw(segmented(capture, owner, BLOCKS[:2]))
    settle()
    assert [data["blocks"] for data in receiver.heard_by(webhook)] == [4, 2, 0]


def test_a_webhook_hears_only_of_its_events_and_its_collection(receiver, owner, teammate, capture):
    elsewhere = receiver.subscribe(owner, "best.changed", collection=open_collection("Shops"))
    other_event = receiver.subscribe(teammate, "run.finished")
    segmented(capture, owner)
    assert receiver.heard_by(elsewhere) == receiver.heard_by(other_event) == []


def test_a_campaigns_page_closes_for_reviewers_and_blind_people_hear_of_no_blocks(receiver, evaluator, owner, capture):
    campaign = start(capture.page.collection, evaluator, weighted_truth=False)
    settle()
    reviewer = receiver.subscribe(evaluator, "campaign.page_closed")
    member = receiver.subscribe(owner, "campaign.page_closed", "best.changed")
    join(campaign, owner)
    for person in join(campaign, *(f"person{number}" for number in range(campaign.quota.fewest))):
        assert receiver.heard_by(reviewer) == receiver.heard_by(member) == []
        do_next(campaign, person)
        settle()
    review_decisions.approve(evaluator, task_of(campaign, capture), BLOCKS)
    settle()
    heard = receiver.heard_by(reviewer)
    assert [(data["previous_stage"], data["stage"]) for data in heard] == [("open", "agreed"), ("agreed", "approved")]
    assert heard[0]["campaign"] == str(campaign.pk)
    assert not member.deliveries.filter(event="campaign.page_closed").exists()


@pytest.mark.slow
def test_each_kind_of_run_tells_of_its_end(receiver, db, settings, tmp_path):
    settings.MOB_DATA = tmp_path
    boss = add_user("boss", "admin")
    webhook, api = receiver.subscribe(boss, "run.finished", "release.finished"), api_as(boss)
    full_site.build()
    api.post("/api/v1/collections/held/segment", {"segmenter": "vips"})
    api.post("/api/v1/collections/held/models")
    nonsense = SimpleUploadedFile("set.zip", b"no data set")
    api.post("/api/v1/collections/held/imports", {"file": nonsense}, format="multipart")
    settle()
    heard = receiver.heard_by(webhook)
    ends = {data["kind"]: data["state"] for data in heard}
    assert set(ends) == {"release", "evaluation", "wrapper", "acquisition", "segmenter", "training", "export", "import"}
    assert ends["evaluation"] == ends["segmenter"] == "done"
    browser = pages_as(boss)
    assert {browser.get(data["path"]).status_code for data in heard} == {200}
    assert api.get(next(data["download"] for data in heard if data["kind"] == "export")).status_code == 200


def test_a_release_is_for_all_who_see_it_and_a_failure_for_its_owner(
    receiver, evaluator, outsider, collection, monkeypatch
):
    def fail(*_):
        raise InputError("It quotes a page.")

    own, others = (receiver.subscribe(user, "release.finished") for user in (evaluator, outsider))
    segmented_captures(collection, [evaluator])
    released(evaluator, collection, "v1")
    monkeypatch.setattr(releases, "freeze", fail)
    released(evaluator, collection, "v2")
    assert [(data["name"], data["state"]) for data in receiver.heard_by(own)] == [("v1", "done"), ("v2", "failed")]
    assert [data["name"] for data in receiver.heard_by(others)] == ["v1"]
    assert "quotes" not in json.dumps(receiver.heard_by(own))


def test_the_end_of_a_crawl_is_for_whoever_started_it(receiver, owner, admin, collection):
    own, others = (receiver.subscribe(user, "crawl.finished") for user in (owner, admin))
    crawl = collection.crawls.create(owner=owner, starts=[receiver.url()], max_pages=1)
    stop_crawl(admin, crawl)
    names = {"collection": "news", "id": str(crawl.pk), "path": crawl.get_absolute_url()}
    assert receiver.heard_by(own) == [{**names, "state": "stopped", "added": 0, "waiting": 0}]
    assert receiver.heard_by(others) == []


def test_only_members_hear_of_a_members_only_collection(receiver, owner, outsider, private_collection):
    member, stranger = (receiver.subscribe(user, "best.changed") for user in (owner, outsider))
    segmented(make_capture(private_collection), owner)
    assert api_as(outsider).get(f"/api/v1/me/webhooks/{stranger.pk}/deliveries").json()["results"] == []
    admit_some()
    assert Delivery.objects.get().webhook == member


def test_an_admin_hears_of_a_private_place_only_on_purpose(receiver, owner, admin, private_collection):
    Collection.objects.filter(pk=private_collection.pk).update(owner=owner)
    receiver.subscribe(admin, "best.changed")
    hearing = {receiver.subscribe(admin, "best.changed", collection=private_collection)}
    hearing.add(receiver.subscribe(owner, "best.changed"))
    segmented(make_capture(private_collection), owner)
    assert {delivery.webhook for delivery in Delivery.objects.all()} == hearing


@pytest.mark.parametrize("loss", ["membership", "takedown", "suspension"])
def test_what_is_out_of_sight_by_now_is_not_sent(receiver, owner, teammate, admin, private_collection, loss):
    webhook, capture = receiver.subscribe(owner, "best.changed"), make_capture(private_collection)
    segmented(capture, teammate)
    admit_some()
    assert webhook.deliveries.exists()
    {
        "membership": lambda: private_collection.members.remove(owner),
        "takedown": lambda: set_taken_down(admin, capture.page, True),
        "suspension": lambda: set_suspended(admin, owner, True),
    }[loss]()
    assert receiver.heard_by(webhook) == []
    assert not webhook.deliveries.exists()


def test_what_is_out_of_sight_is_neither_shown_nor_sent_again(receiver, owner, private_collection):
    webhook, capture = receiver.subscribe(owner, "best.changed"), make_capture(private_collection)
    segmented(capture, owner)
    [sent] = receiver.heard_by(webhook)
    delivery, api, browser = Delivery.objects.get(), api_as(owner), pages_as(owner)
    address = f"/api/v1/me/webhooks/{webhook.pk}/deliveries/{delivery.pk}"
    assert api.get(address).json()["body"]["data"] == sent
    assert capture.page.url in browser.get(delivery.get_absolute_url()).text
    private_collection.members.remove(owner)
    assert api.get(address).json()["body"] is None
    assert capture.page.url not in browser.get(delivery.get_absolute_url()).text
    assert api.post(f"{address}/retry").status_code == 400


def test_erasing_a_version_erases_what_may_quote_it(receiver, owner, capture, monkeypatch):
    compared = Event("page.compared", "Two versions were compared")
    monkeypatch.setitem(events.EVENTS, compared.name, compared)
    receiver.subscribe(owner, "best.changed", compared.name)
    newer = make_capture(capture.page.collection, url=capture.page.url, height=2100)
    segmented(newer, owner)
    announce(compared, newer, {"before": "The older version's words"})
    erase_everywhere(Capture.objects.filter(pk=capture.pk))
    assert Delivery.objects.get().event == "best.changed"
    erase_everywhere(Capture.objects.all())
    assert not Delivery.objects.exists()


def test_a_deleted_collection_takes_its_webhooks_and_deliveries(receiver, owner, capture):
    collection = capture.page.collection
    receiver.subscribe(owner, "best.changed", collection=collection)
    of_all = receiver.subscribe(owner, "best.changed")
    segmented(capture, owner)
    erase_collection(collection.pk)
    assert Webhook.objects.get() == of_all
    assert not Delivery.objects.exists()


def test_webhooks_are_in_a_persons_data_and_go_with_the_account(receiver, owner, capture):
    webhook = receiver.subscribe(owner, "best.changed")
    segmented(capture, owner)
    archive = zipfile.ZipFile(io.BytesIO(b"".join(api_as(owner).get("/api/v1/me/data").streaming_content)))
    assert json.loads(archive.read("webhooks.jsonl"))["url"] == webhook.url
    assert not any(webhook.secret.encode() in archive.read(name) for name in archive.namelist())
    close_account(owner, typed_name="owner", keep_work=True)
    assert not Webhook.objects.exists()
    assert not Delivery.objects.exists()
