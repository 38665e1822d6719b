"""Every route, as a paid participant."""

import re
from html import unescape

import pytest
from django.db import transaction
from django.test import Client
from django.urls import resolve

from campaigns.models import Campaign
from campaigns.paid.confinement import ROUTES
from repository.models import Page
from tests.support import full_site
from tests.support.campaigns import make_gold, start
from tests.support.paid_crowd import Worker
from tests.support.routes import all_routes, guarded_routes
from tests.support.site import BLOCKS, make_capture, open_collection, png, settle

# Whatever the ids in the address.
THEIR_OWN = {"/accounts/logout/", "/account/data/", "/api/v1/segmentations"}


@pytest.fixture
def site(db):
    return full_site.build(public=True)


def answers(worker, values):
    """Of every route with every method, allauth's too. Their keys fit no value, so those get any."""
    for route in all_routes():
        pattern = re.sub(r"\(\?P<\w+>[^)]*\)|<path:\w+>|\\w\+", "a", route.pattern).replace("^", "").rstrip("$")
        address = type(route)(pattern, route.view).address(values)
        for method in ("get", "post", "put", "patch", "delete"):
            if (method, address) != ("post", "/accounts/logout/"):
                with transaction.atomic():
                    answer = getattr(worker.browser, method)(address)
                    transaction.set_rollback(True)
                yield method, address, answer


@pytest.mark.slow
def test_another_campaigns_participant_reaches_nothing_of_a_public_collection(site):
    own = Campaign.objects.get(paid_pages=3)
    make_capture(own.collection)
    start(own.collection, own.owner, name=full_site.MARK)
    worker, reached = Worker(own), set()
    for _method, address, answer in answers(worker, site.values):
        assert answer.streaming or full_site.MARK not in answer.text.replace(address, ""), address
        if answer.status_code not in (403, 404) and answer.get("Location") not in ("/", own.get_absolute_url()):
            reached.add(address)
    assert reached == THEIR_OWN | {worker.link.partition("?")[0]}


def test_in_their_own_campaign_they_reach_only_the_pages_that_they_were_handed(site, visit_as):
    collection = open_collection("Paid")
    captures = [make_capture(collection, screenshot=png(1000, 2000)) for _ in range(2)]
    campaign = start(collection, site.people["admin"], paid_pages=2, completion_code="C0DE4711")
    worker = Worker(campaign)
    visitor = visit_as(None, site.values | {"campaign_id": campaign.pk, "slug": collection.slug})
    visitor.api = visitor.pages = worker.browser

    def readable(routes, capture):
        visitor.values |= {"capture_id": capture.pk, "page_id": capture.page_id}
        found = {route: visitor.call(route) for route in routes}
        assert not any(b"C0DE4711" in answer.body for answer in found.values())
        return [route for route, answer in found.items() if answer.status_code == 200]

    handed = readable(guarded_routes(), captures[0])
    of_the_page = {
        "/captures/<uuid:capture_id>/edit/",
        *(f"/api/v1/captures/<uuid:capture_id>/{end}" for end in ("screenshot", "drafts")),
    }
    others = {
        "/campaigns/<uuid:campaign_id>/",
        "/campaigns/paid/<slug:paid_link>/",
        "/account/data/",
    }
    assert set(map(str, handed)) == of_the_page | others
    assert set(map(str, readable(handed, captures[1]))) == others


def test_they_add_no_page_and_no_login(capture, evaluator):
    worker = Worker(start(capture.page.collection, evaluator, paid_pages=1))
    page = {"url": capture.page.url, "width": 1000, "height": 3000, "collection": capture.page.collection.slug}
    body = {"page": page, "granularity": 0, "blocks": [BLOCKS[0].to_json()]}
    assert worker.browser.post("/api/v1/segmentations", body, "application/json").status_code == 403
    assert Page.objects.get().captures.count() == 1
    as_app = Client(headers={"X-Session-Token": worker.browser.session.session_key})
    new = {"new_password": "a long password"}
    assert as_app.post("/_allauth/app/v1/account/password/change", new, "application/json").status_code == 403


def test_their_pages_link_to_nothing_else_and_language_and_logout_work(collection, evaluator):
    gold, _other = make_capture(collection), make_capture(collection)
    campaign = start(collection, evaluator, paid_pages=1)
    make_gold(campaign, gold)
    worker = Worker(campaign)
    feedback = worker.send(worker.take()).json()["redirect"]
    # Sending leads a participant straight on, so that dialog never opens.
    editor = re.sub(r'<template id="editor-sent".*?</template>', "", worker.shown, flags=re.DOTALL)
    pages = [editor, *(worker.browser.get(each, follow=True).text for each in ("/", feedback, "/pages/"))]
    links = {unescape(link).partition("?")[0] for page in pages for link in re.findall(r'<a [^>]*href="(/[^"]*)', page)}
    assert {resolve(link).view_name for link in links} - ROUTES.keys() == {"home", "campaign-mine"}
    assert 'lang="fr"' in worker.browser.post("/language/setlang/", {"language": "fr"}, follow=True).text[:60]
    worker.browser.post("/accounts/logout/")
    assert "_auth_user_id" not in worker.browser.session


@pytest.mark.slow
def test_only_the_dashboard_knows_their_ids(site, visit_as):
    Campaign.objects.update(paid_pages=1, most_people=20, people_per_page=20, closes_early=False)
    campaign = Campaign.objects.get(pk=site.values["campaign_id"])
    capture = make_capture(campaign.collection)
    worker = Worker(campaign, "zqid", STUDY_ID="zqid1", SESSION_ID="zqid2")
    assert worker.do()["capture"]["id"] == str(capture.pk)
    settle()
    values = site.values | {"capture_id": capture.pk, "page_id": capture.page_id, "username": worker.user.username}
    visitor = visit_as(site.people["admin"], values)
    telling = {str(route).rpartition(">")[2] for route in guarded_routes() if b"zqid" in visitor.call(route).body}
    assert telling == {"/dashboard/", "/work.csv", "/participants"}
