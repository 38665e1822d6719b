"""A registered or mistyped address at sign-up, and the way on from there."""

from unittest.mock import Mock

import pytest
from allauth.account.models import EmailAddress
from django.core import mail
from django.test import Client

from accounts.invitations import invite
from accounts.models import Invitation, User
from accounts.sign_up_form import AdmissionForm
from mob.mail import MailError
from tests.support.sign_up import PASSWORD, call, confirmed, link_in, logs_in, sign_up
from tests.support.site import pages_as

ROADS = pytest.mark.parametrize("road", ["page", "api"])
ACCEPTED = {"page": 302, "api": 401}
PAGE = "/accounts/activation/"
TYPO, RIGHT = "ann@exmaple.org", "ann@example.org"


@pytest.fixture(params=["open", "invitation"])
def admission(request, settings, admin):
    """What a sign-up must bring. An invitation has one place."""
    settings.MOB_SIGN_UP = request.param
    if request.param == "open":
        return {}
    return {"invitation": invite(admin, code="one", note="", places=1, days=1).code}


def waiting_browser(address=TYPO, **more):
    browser = Client()
    browser.post("/accounts/signup/", {"username": "ann", "email": address, "password1": PASSWORD, **more})
    return browser


def address_of(name):
    return User.objects.get(username=name).email


@ROADS
@pytest.mark.parametrize("mail_server", ["", "smtp://mail.example.org"])
def test_a_registered_address_is_accepted_and_can_be_corrected(admission, settings, mailoutbox, road, mail_server):
    settings.EMAIL_URL = mail_server
    confirmed("bob", "bob@example.org")
    assert sign_up(road, "ann", "BOB@example.org", **admission).status_code == ACCEPTED[road]
    assert sign_up(road, "ann", RIGHT, **admission).status_code == ACCEPTED[road]
    assert [(each.to, "/confirm-email/" in each.body) for each in mailoutbox] == [
        (["bob@example.org"], False),
        ([RIGHT], True),
    ]
    Client().get(link_in(mailoutbox[1]))
    assert (logs_in("ann"), logs_in("bob"), address_of("bob")) == (True, True, "bob@example.org")
    assert not Invitation.objects.exists()


@ROADS
def test_allauth_s_own_answer_to_a_registered_address_is_no_500_either(db, monkeypatch, mailoutbox, road):
    """A login with no user, which the sign-up form's `clean` normally forestalls."""
    monkeypatch.setattr(
        AdmissionForm, "clean", lambda form: vars(form).update(account_already_exists=True) or form.cleaned_data
    )
    confirmed("bob", "bob@example.org")
    assert sign_up(road, "ann", "bob@example.org").status_code == ACCEPTED[road]
    assert [each.to for each in mailoutbox] == [["bob@example.org"]]


def test_the_page_after_sign_up_corrects_the_address_and_goes_on_to_where_they_wanted(admission, mailoutbox):
    browser = waiting_browser(next="/leaderboard/", **admission)
    assert f'value="{TYPO}"' in browser.get(PAGE).text
    assert f'value="{RIGHT}"' in browser.post(PAGE, {"email": "Ann@Example.org"}, follow=True).text
    assert browser.get(link_in(mailoutbox[1])).url == "/leaderboard/"
    assert browser.get("/api/v1/me").json()["email"] == RIGHT


def test_a_login_leads_back_to_that_page(db, client, mailoutbox):
    waiting_browser()
    assert 'name="email"' not in client.get(PAGE).text
    client.post(PAGE, {"email": "stranger@example.org"})
    assert address_of("ann") == TYPO
    assert client.post("/accounts/login/", {"login": "ann", "password": PASSWORD}).url == PAGE
    client.post(PAGE, {"email": RIGHT})
    assert mailoutbox[-1].to == [RIGHT]


def test_links_that_went_astray_stop_working(db, mailoutbox):
    browser = waiting_browser()
    call("password/request", {"email": TYPO})
    browser.post(PAGE, {"email": RIGHT})
    activation, reset, _ = mailoutbox
    Client().get(link_in(activation))
    assert call("password/reset", {"key": link_in(reset).split("/")[-2], "password": "a stranger's"}).status_code == 400
    assert list(EmailAddress.objects.values_list("email", "verified")) == [(RIGHT, False)]


def test_the_page_does_not_tell_a_registered_address(db):
    confirmed("bob", "bob@example.org")
    browser = waiting_browser()
    browser.get(PAGE)

    def seen(address):
        page = browser.post(PAGE, {"email": address}, follow=True).text.replace(address, "")
        return [line for line in page.splitlines() if "csrf" not in line]

    assert seen("bob@example.org") == seen("new@example.org")


@ROADS
def test_only_the_password_of_a_waiting_account_corrects_it(db, road):
    confirmed("bob", "bob@example.org")
    waiting_browser()
    wrong = {"password": "another long one", "password1": "another long one"}
    for name, more in (("ann", wrong), ("bob", {})):
        assert "already exists" in sign_up(road, name, "stranger@example.org", **more).text
    assert (address_of("ann"), address_of("bob")) == (TYPO, "bob@example.org")


def test_sign_up_allows_no_more_guesses_than_a_login(db):
    waiting_browser()
    for number in range(10):
        sign_up("api", "ann", RIGHT, password=f"wrong guess {number}")
    assert "too_many_login_attempts" in sign_up("api", "ann", RIGHT).text
    assert address_of("ann") == TYPO


def test_a_tab_left_open_cannot_move_an_activated_account(db, mailoutbox):
    browser = waiting_browser()
    Client().get(link_in(mailoutbox[0]))
    browser.post(PAGE, {"email": "other@example.org"})
    assert address_of("ann") == TYPO


@pytest.mark.parametrize("address", ["", "ann", "ann@elsewhere.org", "a" * 250 + "@example.org"])
def test_a_correction_follows_the_rules_of_sign_up(db, settings, address):
    settings.MOB_SIGN_UP, settings.MOB_SIGN_UP_DOMAINS = "domains", ["example.org"]
    assert "errorlist" in waiting_browser(RIGHT).post(PAGE, {"email": address}).text
    assert address_of("ann") == RIGHT


def test_the_mail_comes_again_but_cannot_flood(db, mailoutbox):
    browser = waiting_browser()
    pages = [browser.post(PAGE, {"email": TYPO}, follow=True).text for _ in range(6)]
    assert (len(mailoutbox), ["Too many mails" in page for page in pages]) == (5, [False] * 4 + [True] * 2)
    Client().get(link_in(mailoutbox[0]))
    assert logs_in("ann")


@ROADS
def test_after_the_mail_server_failed_the_same_form_works(admission, monkeypatch, mailoutbox, road):
    def fail(*_):
        raise MailError("refused")

    with monkeypatch.context() as broken:
        broken.setattr(mail.EmailMessage, "send", fail)
        assert sign_up(road, "ann", RIGHT, **admission).status_code == 503
    assert sign_up(road, "ann", RIGHT, **admission).status_code == ACCEPTED[road]
    Client().get(link_in(mailoutbox[0]))
    assert logs_in("ann")


@ROADS
def test_a_second_click_is_accepted_if_the_first_takes_the_last_place_while_its_form_is_checked(
    admin, settings, monkeypatch, road
):
    settings.MOB_SIGN_UP = "invitation"
    code = invite(admin, code="one", note="", places=1, days=1).code

    def after_the_first_click(form):
        monkeypatch.undo()
        assert sign_up(road, "ann", RIGHT, invitation=code).status_code == ACCEPTED[road]
        return form.clean_invitation()

    monkeypatch.setattr(AdmissionForm, "clean_invitation", after_the_first_click)
    assert sign_up(road, "ann", RIGHT, invitation=code).status_code == ACCEPTED[road]
    assert list(EmailAddress.objects.filter(user__username="ann").values_list("email", flat=True)) == [RIGHT]
    assert sign_up(road, "eve", "eve@example.org", invitation=code).status_code != ACCEPTED[road]


@ROADS
def test_no_account_is_stored_without_its_address(admission, monkeypatch, road):
    with monkeypatch.context() as failing:
        failing.setattr(EmailAddress, "save", Mock(side_effect=RuntimeError))
        with pytest.raises(RuntimeError):
            sign_up(road, "ann", RIGHT, **admission)
    assert not User.objects.filter(username="ann").exists()
    assert sign_up(road, "ann", RIGHT, **admission).status_code == ACCEPTED[road]


def test_an_admin_vouches_only_for_the_address_that_they_saw(admin):
    waiting_browser().post(PAGE, {"email": RIGHT})
    assert "has changed their address" in pages_as(admin).post("/manage/people/ann/activate/", {"seen": TYPO}).text
    assert not logs_in("ann")
