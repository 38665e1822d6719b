"""Sign-up by invitation, and for listed domains."""

import re

import pytest
from django.core import checks
from django.test import Client
from django.utils import timezone

from accounts.models import Invitation, User
from campaigns.models import Campaign
from mob.operations.checks import ensure_fit_to_serve
from pageseg.errors import InputError
from tests.support.campaigns import start
from tests.support.sign_up import call, confirmed, link_in, logs_in, sign_up
from tests.support.site import pages_as

ROADS = pytest.mark.parametrize("road", ["page", "api"])


@pytest.fixture
def by_invitation(settings):
    settings.MOB_SIGN_UP = "invitation"


@pytest.fixture
def by_domain(settings):
    settings.MOB_SIGN_UP, settings.MOB_SIGN_UP_DOMAINS = "domains", ["Example.edu", "bücher.example"]


def invite(admin, **given):
    page = pages_as(admin).post("/manage/invitations/", {"places": 1, "days": 14, **given}, follow=True).text
    return re.search(r"http://testserver/accounts/signup/\?invitation=\w+", page)[0]


def hidden_code(address):
    found = re.search(r'type="hidden" name="invitation" value="([^"]+)"', Client().get(address).text)
    return found and found[1]


def exists(name):
    return User.objects.filter(username=name).exists()


@ROADS
def test_an_invitation_admits_as_many_as_it_has_places(by_invitation, admin, mailoutbox, road):
    assert "by invitation" in sign_up(road, "stranger", "s@example.org").text
    assert "used up" in sign_up(road, "stranger", "s@example.org", invitation="guess").text
    link = invite(admin, places=2)
    sign_up(road, "one", "one@example.org", invitation=hidden_code(link))
    sign_up(road, "two", "two@example.org", invitation=f" {link} ")
    assert "used up" in sign_up(road, "three", "three@example.org", invitation=link).text
    assert [exists(name) for name in ("stranger", "one", "two", "three")] == [False, True, True, False]
    assert "used up" in Client().get(link).text
    Client().get(link_in(mailoutbox[0]))
    assert logs_in("one")


def test_a_refused_form_keeps_the_place(by_invitation, admin):
    link = invite(admin)
    sign_up("page", "admin", "one@example.org", invitation=link)
    assert Invitation.objects.get().places == 1


def test_a_revoked_or_expired_invitation_admits_nobody(by_invitation, admin):
    revoked, client = invite(admin), pages_as(admin)
    address = f"/manage/invitations/{Invitation.objects.get().pk}/revoke/"
    assert "is revoked" in client.post(address, follow=True).text
    assert "revoked already" in client.post(address, follow=True).text
    expired = invite(admin)
    Invitation.objects.update(expires_at=timezone.now())
    assert [sign_up("api", "one", "a@example.org", invitation=link).status_code for link in (revoked, expired)] == [
        400
    ] * 2


def test_a_double_click_makes_one_invitation(by_invitation, admin):
    assert invite(admin, code="a" * 32) == invite(admin, code="a" * 32)
    assert Invitation.objects.count() == 1


def test_an_open_site_makes_no_invitation_and_says_why(admin):
    answer = pages_as(admin).post("/manage/invitations/", {"places": 1, "days": 1})
    assert (answer.status_code, "MOB_SIGN_UP=invitation" in answer.text) == (400, True)


def test_a_campaign_s_link_admits_while_it_runs(by_invitation, evaluator, collection):
    campaign = start(collection, evaluator)
    join_page = Client().get(f"/campaigns/join/{campaign.invitation}/").text
    code = hidden_code(re.search(r'href="(/accounts/signup/\?next=[^"]+)"', join_page)[1])
    sign_up("page", "one", "one@example.org", invitation=code)
    Campaign.objects.update(is_running=False)
    sign_up("page", "two", "two@example.org", invitation=code)
    assert (exists("one"), exists("two")) == (True, False)


@ROADS
@pytest.mark.parametrize(
    ("address", "is_admitted"),
    [
        ("a@EXAMPLE.edu", True),
        ("a@xn--bcher-kva.example", True),
        ("a@notexample.edu", False),
        ("a@example.edu.example.org", False),
        ("a@cs.example.edu", False),
        ('"a@example.edu"@example.org', False),
    ],
)
def test_only_listed_domains_sign_up(by_domain, db, road, address, is_admitted):
    answer = sign_up(road, "one", address)
    assert (exists("one"), "takes only addresses at" in answer.text) == (is_admitted, not is_admitted)


def test_an_older_account_elsewhere_works_but_nobody_moves_out(by_domain, db, mailoutbox):
    client = pages_as(confirmed("old", "old@example.org"))
    assert logs_in("old")
    Client().post("/accounts/password/reset/", {"email": "old@example.org"})
    call("password/request", {"email": "old@example.org"})
    assert ["/reset/key/" in mail.body for mail in mailoutbox] == [True, True]
    moved = {"email": "new@example.org", "action_add": ""}
    assert "takes only addresses at" in client.post("/accounts/email/", moved).text
    assert client.post("/_allauth/browser/v1/account/email", moved, "application/json").status_code == 400


@pytest.mark.parametrize(
    ("mode", "domains", "remedy"),
    [
        ("invite", [], "Choose among open, invitation, domains"),
        ("domains", [], "List them like"),
        ("open", ["example.edu"], "Set MOB_SIGN_UP=domains"),
        ("domains", ["@example.edu"], "with no @"),
        ("domains", ["*.example.edu"], "with no @"),
    ],
)
def test_bad_settings_fail_a_check_and_stop_the_server(settings, mode, domains, remedy):
    settings.MOB_SIGN_UP, settings.MOB_SIGN_UP_DOMAINS = mode, domains
    assert [remedy in error.hint for error in checks.run_checks() if error.id.startswith("mob.sign_up")] == [True]
    with pytest.raises(InputError, match=remedy):
        ensure_fit_to_serve()


def test_a_misspelt_mode_does_not_open_the_site(db, settings):
    settings.MOB_SIGN_UP = "invite"
    assert sign_up("api", "one", "one@example.org").status_code == 400
