"""A save writes what its sender changed, and leaves what others changed meanwhile."""

import pytest

from repository.collections import save_collection
from repository.labels import save_label
from repository.models import Collection, Label
from tests.support.campaigns import start
from tests.support.forms import opened_form
from tests.support.site import api_as, pages_as


def test_a_collection_that_was_read_earlier_does_not_undo_a_change(admin, collection):
    first, second = (Collection.objects.get(slug="news") for _ in range(2))
    first.public, second.name = False, "Papers"
    save_collection(admin, first)
    save_collection(admin, second)
    assert Collection.objects.values_list("public", "name").get(slug="news") == (False, "Papers")
    assert second.public is False


def test_a_label_that_was_read_earlier_does_not_undo_a_change(admin):
    first, second = (Label.objects.get(slug="ad") for _ in range(2))
    first.retired, second.name_en = True, "Sponsor"
    save_label(admin, first)
    save_label(admin, second)
    assert Label.objects.values_list("retired", "name_en").get(slug="ad") == (True, "Sponsor")


def test_an_old_collection_form_applies_only_its_own_changes(admin, collection):
    client, api, address = pages_as(admin), api_as(admin), "/manage/collections/news/"
    api.patch("/api/v1/collections/news", {"description": "One\nTwo", "labels": ["nav", "ad", "header"]})
    form = opened_form(client, address)
    api.patch("/api/v1/collections/news", {"public": False, "description": "New", "labels": ["nav", "ad", "footer"]})
    client.post(address, form | {"tolerance": 7, "labels": ["nav", "header", "aside"]})
    now = api.get("/api/v1/collections/news").json()
    assert (now["public"], now["description"], now["tolerance"]) == (False, "New", 7)
    assert set(now["labels"]) == {"nav", "footer", "aside"}


def test_a_form_that_is_sent_back_with_an_error_remembers_what_it_first_showed(admin, collection):
    client, address = pages_as(admin), "/manage/collections/news/"
    form = opened_form(client, address)
    api_as(admin).patch("/api/v1/collections/news", {"public": False})
    again = client.post(address, form | {"tolerance": -1}).context["form"]
    client.post(address, form | {"tolerance": 7, "shown": again["shown"].value()})
    assert Collection.objects.values_list("public", "tolerance").get(slug="news") == (False, 7)


def test_an_old_label_form_applies_only_its_own_changes(admin, private_collection):
    client, api, address = pages_as(admin), api_as(admin), "/manage/labels/ad/"
    form = opened_form(client, address)
    api.patch("/api/v1/labels/ad", {"retired": True, "collections": ["secret"]})
    client.post(address, form | {"name_fr": "Pub"})
    now = api.get("/api/v1/labels/ad").json()
    assert (now["retired"], now["collections"], now["name_fr"]) == (True, ["secret"], "Pub")


def test_an_old_campaign_form_applies_only_its_own_changes(admin, collection):
    campaign, client = start(collection, admin), pages_as(admin)
    address = f"/campaigns/{campaign.pk}/settings/"
    form = opened_form(client, address)
    client.post(address, form | {"most_people": 5, "guidelines": "Keep it whole."})
    client.post(address, form | {"name": "Spring"})
    assert "Give at least the number" in client.post(address, form | {"people_per_page": 6}).text
    campaign.refresh_from_db()
    assert (campaign.name, campaign.guidelines, campaign.quota.most) == ("Spring", "Keep it whole.", 5)


@pytest.mark.parametrize("address", ["/manage/collections/default/", "/manage/labels/ad/"])
def test_a_save_that_changes_nothing_says_so(admin, address):
    client = pages_as(admin)
    assert "Nothing was changed." in client.post(address, opened_form(client, address), follow=True).text


@pytest.mark.parametrize("shown", ["[1]", "{", '{"labels": [[], {}], "name": {}}'])
def test_a_damaged_form_is_no_server_error(admin, collection, shown):
    client, address = pages_as(admin), "/manage/collections/news/"
    assert client.post(address, opened_form(client, address) | {"shown": shown}).status_code in (200, 302)
