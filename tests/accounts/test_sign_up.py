from urllib.parse import unquote

import pytest
from django.test import Client

from accounts.users import add_user, change_password, imported_contributor
from tests.support.sign_up import AUTH, PASSWORD, call, link_in
from tests.support.site import api_as, pages_as

NEWCOMER = {"username": "newcomer", "email": "newcomer@example.org"}


def me(token):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})


def test_by_page_an_account_works_once_its_mail_is_followed(db, client, mailoutbox):
    client.post("/accounts/signup/", {**NEWCOMER, "password1": PASSWORD})
    assert client.get("/api/v1/me").status_code == 401
    client.get(link_in(mailoutbox[0]))
    assert client.get("/api/v1/me").json().items() >= {**NEWCOMER, "role": "contributor"}.items()
    client.post("/accounts/logout/")
    assert client.get("/api/v1/me").status_code == 401


def test_an_admin_activates_somebody_whom_no_mail_reached(admin, client):
    client.post("/accounts/signup/", {**NEWCOMER, "email": "NewComer@Example.org", "password1": PASSWORD})
    credentials, manager = {"username": "newcomer", "password": PASSWORD}, pages_as(admin)
    assert call("login", credentials).status_code == 401
    assert manager.get("/manage/people/").text.count("Not activated") == 1
    assert manager.post("/manage/people/newcomer/activate/?q=new").url == "/manage/people/?q=new"
    assert call("login", credentials).status_code == 200
    assert "Not activated" not in manager.get("/manage/people/").text


@pytest.mark.parametrize(("address", "is_printed"), [("", True), ("smtp://mail.example.org", False)])
def test_sign_up_says_when_the_mail_is_only_printed(db, client, settings, address, is_printed):
    settings.EMAIL_URL = address
    page = client.post("/accounts/signup/", {**NEWCOMER, "password1": PASSWORD}, follow=True)
    assert ("has no mail server" in page.text) == is_printed


def test_a_changed_address_counts_once_its_mail_is_followed(owner, mailoutbox):
    client = pages_as(owner)
    assert 'name="email"' in client.get("/accounts/email/").text
    page = client.post("/accounts/email/", {"email": "moved@example.org", "action_add": ""}, follow=True)
    assert 'value="moved@example.org" disabled' in page.text
    client.get(link_in(mailoutbox[0]))
    assert client.get("/api/v1/me").json()["email"] == "moved@example.org"


def test_by_page_a_forgotten_password_is_reset(db, client, mailoutbox):
    Client().post("/accounts/signup/", {**NEWCOMER, "password1": PASSWORD})
    Client().get(link_in(mailoutbox[0]))
    client.post("/accounts/password/reset/", {"email": NEWCOMER["email"]})
    form = client.get(link_in(mailoutbox[1])).url
    client.post(form, {"password1": "another long one", "password2": "another long one"})
    assert call("login", {"username": "newcomer", "password": PASSWORD}).status_code == 400
    assert call("login", {"username": "newcomer", "password": "another long one"}).status_code == 200


def test_by_api_sign_up_activation_login_reset_and_logout(db, mailoutbox):
    credentials = {"username": "newcomer", "password": PASSWORD}
    call("signup", {**NEWCOMER, "password": PASSWORD})
    assert call("login", credentials).status_code == 401
    call("email/verify", {"key": unquote(link_in(mailoutbox[0]).split("/")[-2])})
    meta = call("login", credentials).json()["meta"]
    assert me(meta["access_token"]).json()["username"] == "newcomer"
    Client().delete(f"{AUTH}/session", headers={"X-Session-Token": meta["session_token"]})
    assert me(meta["access_token"]).status_code == 401

    call("password/request", {"email": NEWCOMER["email"]})
    call("password/reset", {"key": link_in(mailoutbox[-1]).split("/")[-2], "password": "another long one"})
    assert call("login", {**credentials, "password": "another long one"}).status_code == 200


def test_a_user_that_the_operator_made_logs_in_with_no_address(db):
    add_user("made")
    change_password("made", PASSWORD)
    assert call("login", {"username": "made", "password": PASSWORD}).status_code == 200


def test_an_imported_contributor_is_no_account(owner):
    imported = imported_contributor("some data set", "owner")
    assert imported != owner
    assert imported == imported_contributor("some data set", "owner") != imported_contributor("another", "owner")
    assert (imported.name, imported.has_usable_password()) == ("owner", False)
    assert api_as(imported).get("/api/v1/me").status_code == 401
