"""One mailbox is one account, and nobody learns which mailboxes have one."""

import re

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.test import Client

from accounts.mailboxes import mailbox_of
from accounts.models import User
from tests.support.sign_up import PASSWORD, call, confirmed, link_in, logs_in, sign_up
from tests.support.site import pages_as

SPELLINGS = [
    ("ann@example.org", "ANN@Example.ORG"),
    ("ann@example.org", "ann+2@example.org"),
    ("ann+1@example.org", "ann+2+3@example.org"),
    ("ann@example.org", '"a\\nn"@example.org'),
    ("ann.lee@gmail.com", "a.n.nlee+x@googlemail.com"),
    ("ann@bücher.example", "ann@xn--bcher-kva.example"),
    ("ann@gmail.com", "ann@\N{FULLWIDTH LATIN SMALL LETTER G}mail.com"),
]


def key_of(name):
    return EmailConfirmationHMAC(EmailAddress.objects.get(user__username=name, verified=False)).key


def test_what_is_one_mailbox_and_what_is_two():
    assert mailbox_of("ann@example.org.") == "ann@example.org"
    apart = ["ann.lee@example.org", "annlee@example.org", "annlee@mail.example.org", "+a@x.org", "+b@x.org"]
    assert len({mailbox_of(address) for address in apart}) == len(apart)


@pytest.mark.parametrize("road", ["page", "api"])
@pytest.mark.parametrize(("first", "second"), SPELLINGS)
def test_another_spelling_gets_no_second_account(db, mailoutbox, road, first, second):
    confirmed("first", first)
    assert sign_up(road, "second", second).status_code in (302, 401)
    assert [(mail.to, "already exists" in mail.body) for mail in mailoutbox] == [([first], True)]
    assert Client().get(f"/accounts/confirm-email/{key_of('second')}/").status_code == 400
    assert call("email/verify", {"key": key_of("second")}).json()["errors"][0]["code"] == "email_taken"
    assert (logs_in("first"), logs_in("second")) == (True, False)


@pytest.mark.parametrize("road", ["page", "api"])
def test_a_stranger_sees_no_difference_between_a_known_and_a_new_address(db, road):
    confirmed("first", "ann@example.org")

    def seen(name, address):
        answer = sign_up(road, name, address)
        body = re.sub(r'"session_token": "\w+"', "", answer.text)
        login = call("login", {"username": name, "password": PASSWORD}).status_code
        return answer.status_code, answer.get("Location"), body, login, Client().get(f"/people/{name}/").status_code

    assert seen("a", "ann@example.org") == seen("b", "ann+1@example.org") == seen("c", "new@example.org")


@pytest.mark.parametrize("claimed", ["ann@example.org", "ann+mine@example.org"])
def test_an_unconfirmed_claim_does_not_keep_the_owner_out(db, mailoutbox, claimed):
    sign_up("page", "squatter", claimed)
    sign_up("page", "ann", "ann@example.org")
    Client().get(link_in(mailoutbox[1]))
    Client().get(link_in(mailoutbox[0]))
    assert (logs_in("ann"), logs_in("squatter")) == (True, False)
    assert call("login", {"email": "ann@example.org", "password": PASSWORD}).json()["data"]["user"]["username"] == "ann"


@pytest.mark.parametrize("road", ["page", "api"])
def test_an_address_cannot_be_changed_to_another_account_s_mailbox(db, mailoutbox, road):
    confirmed("ann", "ann@example.org")
    client = pages_as(confirmed("bob", "bob@example.org"))

    def change(address):
        if road == "page":
            return client.post("/accounts/email/", {"email": address, "action_add": ""}).status_code
        return client.post("/_allauth/browser/v1/account/email", {"email": address}, "application/json").status_code

    refused = change("ann+bob@example.org")
    assert "confirm-email" not in mailoutbox[0].body
    client.get(f"/accounts/confirm-email/{key_of('bob')}/")
    assert User.objects.get(username="bob").email == "bob@example.org"
    assert change("bob+mob@example.org") == refused
    client.get(link_in(mailoutbox[1]))
    assert User.objects.get(username="bob").email == "bob+mob@example.org"


def test_an_admin_cannot_activate_a_second_account_either(admin):
    confirmed("ann", "ann@example.org")
    sign_up("page", "second", "ann+2@example.org")
    assert "has confirmed this mailbox" in pages_as(admin).post("/manage/people/second/activate/").text
    assert not logs_in("second")


def test_older_accounts_that_share_a_mailbox_work_and_admins_see_them(admin, mailoutbox):
    for name, address in (("one", "ann+1@example.org"), ("two", "ann+2@example.org"), ("bob", "bob@example.org")):
        confirmed(name, address)
    assert (logs_in("one"), logs_in("two")) == (True, True)
    call("password/request", {"email": "ann+2@example.org"})
    assert "/password/reset/key/" in mailoutbox[0].body
    page = pages_as(admin).get("/manage/people/?shared=1").text
    assert "2 accounts share a mailbox" in page
    assert re.findall(r'href="/people/(one|two|bob)/"', page) == ["one", "two"]


def test_sign_ups_cannot_flood_a_mailbox(db, mailoutbox):
    confirmed("holder", "holder@example.org")
    for number in range(12):
        sign_up("api", f"stranger{number}", "holder@example.org")
    assert len(mailoutbox) == 5


def test_a_reset_under_another_spelling_tells_the_accounts_own_address(db, mailoutbox):
    confirmed("holder", "first.last@gmail.com")
    assert call("password/request", {"email": "firstlast@gmail.com"}).status_code == 200
    assert [(mail.to, "already exists" in mail.body) for mail in mailoutbox] == [(["first.last@gmail.com"], True)]
