"""Coming in from Prolific or Mechanical Turk."""

import re
from html import unescape

import pytest
from django.test import Client

from accounts.models import User
from accounts.suspension import set_suspended
from campaigns import campaign_lifecycle, membership
from campaigns.models import Campaign, Participant
from repository.models import Collection
from tests.support.campaigns import start
from tests.support.paid_crowd import Worker, link_of
from tests.support.site import api_as, make_capture, pages_as

TURK = {"workerId": "A1W", "assignmentId": "AS1", "hitId": "H1", "turkSubmitTo": "https://www.mturk.com/"}


@pytest.fixture
def campaign(private_collection, admin):
    for _ in range(3):
        make_capture(private_collection)
    return start(private_collection, admin, paid_pages=2, completion_code="C0DE4711")


def nobody_was_made():
    return not User.objects.filter(is_participant=True).exists()


@pytest.mark.parametrize("mode", ["open", "invitation", "closed"])
def test_the_dashboards_link_needs_no_sign_up(campaign, admin, client, settings, mode):
    settings.MOB_SIGN_UP = mode
    dashboard = pages_as(admin).get(f"{campaign.get_absolute_url()}dashboard/").text
    link = unescape(re.search('id="prolific-link">(.*?)<', dashboard)[1])
    for name, value in {"PROLIFIC_PID": "5f1a", "STUDY_ID": "st", "SESSION_ID": "se"}.items():
        link = link.replace("{{%" + name + "%}}", value)
    assert "Start the task" in client.get(link).text
    assert nobody_was_made()
    assert "0 of 2" in client.post(link, follow=True).text
    assert Participant.objects.values_list("service_id", "study_id", "session_id").get() == ("5f1a", "st", "se")


def test_two_clicks_and_another_browser_give_one_participant(campaign):
    browser, link = Client(enforce_csrf_checks=True), link_of(campaign, workerId="A1W", assignmentId="first")
    token = re.search('name="csrfmiddlewaretoken" value="(.*?)"', browser.get(link).text)[1]
    assert [browser.post(link, {"csrfmiddlewaretoken": token}).status_code for _ in range(2)] == [302, 302]
    Worker(campaign, "a1w", "workerId", assignmentId="second").do()
    assert "1 of 2" in browser.get(campaign.get_absolute_url()).text
    assert Participant.objects.get().session_id == "second"


def test_the_invitation_makes_an_account_only_for_a_paid_crowd(campaign, client):
    invitation = f"{campaign.invitation_path}?PROLIFIC_PID=p"
    assert client.get(invitation).url == link_of(campaign, PROLIFIC_PID="p")
    Campaign.objects.update(paid_pages=None)
    assert "Sign up to join" in client.get(invitation).text
    assert client.post(invitation).url.startswith("/accounts/login/")
    assert client.post(link_of(campaign, PROLIFIC_PID="p")).status_code == 403
    assert nobody_was_made()


def test_an_id_on_a_link_that_gives_no_code_is_pointed_out(campaign, client):
    Campaign.objects.update(paid_pages=None)
    Collection.objects.update(public=True)
    for link in (campaign.invitation_path, campaign.get_absolute_url()):
        assert "gives no completion code" in client.get(f"{link}?workerId=A1").text
        assert "gives no completion code" not in client.get(link).text


def test_the_invitation_leads_participants_back_once_recruiting_is_off(campaign, client):
    Worker(campaign, "A1", "workerId")
    Campaign.objects.update(paid_pages=None)
    assert "Welcome back" in client.get(client.get(f"{campaign.invitation_path}?workerId=A1").url).text


def test_the_paid_link_is_no_invitation(campaign, outsider, client):
    assert campaign.invitation not in client.get(link_of(campaign, workerId="A1")).text + link_of(campaign)
    assert api_as(outsider).post("/api/v1/campaigns/join", {"invitation": link_of(campaign)}).status_code == 404
    assert client.get(f"/campaigns/paid/{campaign.pk.hex}{'0' * 24}/").status_code == 404


def test_a_link_without_a_usable_id_asks_for_it(campaign, client):
    told = {
        "": "did not bring it",
        "PROLIFIC_PID=": "did not bring it",
        "PROLIFIC_PID={{%PROLIFIC_PID%}}": "placeholder",
        "workerId=${workerId}": "placeholder",
        "workerId=undefined": "not an id",
        "workerId=%3Cb%3E": "not an id",
        "workerId==1%2B1": "not an id",
        "workerId=A&workerId=B": "not an id",
        f"workerId={'A' * 256}": "not an id",
    }
    for query, words in told.items():
        answer = client.post(f"{link_of(campaign)}?{query}").text
        assert words in answer, query
        assert f'name="{query.partition("=")[0] or "participant"}"' in answer
    assert nobody_was_made()
    client.post(link_of(campaign) + "?PROLIFIC_PID={{%PROLIFIC_PID%}}&PROLIFIC_PID=+5f1a")
    assert Worker(campaign, "5F1A", "participant").row.service == "prolific"


def test_the_researcher_who_tries_the_link_stays_logged_in(campaign, admin):
    browser = pages_as(admin)
    assert "private window" in browser.post(link_of(campaign, PROLIFIC_PID="p")).text
    assert nobody_was_made()
    assert browser.get("/manage/").status_code == 200


def test_a_second_participant_on_one_browser_is_asked_first(campaign):
    first, link = Worker(campaign), link_of(campaign, PROLIFIC_PID="P2")
    first.do()
    assert "logs that one out" in first.browser.get(link).text
    assert "0 of 2" in first.browser.post(link, follow=True).text
    assert "1 of 2" in first.browser.post(first.link, follow=True).text


def test_newcomers_are_turned_away_and_the_others_return(campaign, admin, client):
    def refusal():
        answer = client.post(link_of(old, PROLIFIC_PID="late"))
        assert answer.status_code == 403
        assert Client().post(first.link).url == campaign.get_absolute_url()
        return answer.text

    first, old = Worker(campaign), Campaign.objects.get()
    Campaign.objects.update(most_participants=1)
    assert "All places" in refusal()
    Campaign.objects.update(most_participants=2)
    campaign.tasks.update(stage="left-out", lane=0)
    assert "No page needs you" in refusal()
    campaign_lifecycle.set_running(admin, campaign, False)
    assert "is closed" in refusal()
    campaign_lifecycle.renew_invitation(admin, campaign)
    assert "no new participants" in refusal()
    assert User.objects.filter(is_participant=True).count() == 1


def test_removal_frees_a_place_and_is_not_undone_by_the_link(campaign, admin):
    Campaign.objects.update(most_participants=1)
    first = Worker(campaign)
    membership.set_removed(admin, campaign.members.get(), True)
    assert Worker(campaign).take() is None
    assert "were removed" in first.page
    second = Worker(campaign, "P2")
    set_suspended(admin, second.user, True)
    assert Client().post(second.link).status_code == 403


def test_one_network_makes_only_so_many_in_a_minute(campaign, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "2/h/ip"}
    assert [Client().post(link_of(campaign, workerId=name)).status_code for name in "ABC"] == [302, 302, 429]


def test_only_mechanical_turks_page_may_be_framed_and_it_uses_no_cookie(campaign, client):
    frame = client.get(link_of(campaign, **TURK))
    assert "X-Frame-Options" not in frame
    assert not frame.cookies
    assert frame["Content-Security-Policy"].endswith("frame-ancestors https://*.mturk.com")
    assert 'action="https://www.mturk.com/mturk/externalSubmit"' in frame.text
    assert 'name="assignmentId" value="AS1"' in frame.text
    tab = unescape(re.search('href="([^"]*)" target="_blank"', frame.text)[1])
    assert client.get(tab)["X-Frame-Options"] == "DENY"
    assert nobody_was_made()
    client.post(tab)
    assert Participant.objects.values_list("service", "study_id", "session_id").get() == ("mturk", "H1", "AS1")


def test_a_preview_offers_nothing_to_do(campaign, client):
    preview = client.post(link_of(campaign, assignmentId="ASSIGNMENT_ID_NOT_AVAILABLE", hitId="H1", workerId="A1W"))
    assert "Accept the HIT" in preview.text
    assert "<form" not in preview.text
    assert "X-Frame-Options" not in preview
    assert nobody_was_made()


def test_the_code_is_posted_only_to_amazon(campaign, client):
    for site in ("https://www.mturk.com.other.test", "https://www.mturk.com@other.test", "http://www.mturk.com", ""):
        frame = client.get(link_of(campaign, **TURK | {"turkSubmitTo": site}))
        assert frame.status_code == 400
        assert "<form" not in frame.text


def test_the_api_starts_a_paid_campaign_and_hides_its_code_from_others(collection, evaluator, outsider):
    body = {"name": "Paid", "collection": collection.slug, "paid_pages": 5, "completion_code": "C0DE4711"}
    assert api_as(evaluator).post("/api/v1/campaigns", body | {"completion_code": "https://x"}).status_code == 400
    made = api_as(evaluator).post("/api/v1/campaigns", body).json()
    assert (made["paid_pages"], made["completion_code"]) == (5, "C0DE4711")
    assert made["paid_links"]["prolific"].startswith(made["paid_links"]["mturk"] + "?PROLIFIC_PID={{%PROLIFIC_PID%}}&")
    seen = api_as(outsider).get(f"/api/v1/campaigns/{made['id']}").json()
    assert (seen["completion_code"], seen["paid_links"]) == (None, None)
