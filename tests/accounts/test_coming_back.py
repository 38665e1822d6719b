"""Deleting an account and signing up again gives nobody a second vote."""

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.test import Client

from accounts.account_deletion import close_account
from accounts.models import User
from tests.support.sign_up import call, confirmed, link_in, logs_in, sign_up
from tests.support.site import BLOCKS, api_as, make_capture, pages_as, segment, settle


def leave(capture, *, keep_work):
    user = confirmed("ann", "ann.lee@gmail.com")
    if capture:
        segment(capture, user, BLOCKS)
    close_account(user, typed_name="ann", keep_work=keep_work)
    settle()
    return user


@pytest.fixture
def page(collection, owner):
    collection.members.add(owner)
    return make_capture(collection)


@pytest.mark.parametrize("road", ["page", "api"])
def test_kept_work_holds_the_mailbox_and_only_the_mailbox_is_told(page, mailoutbox, road):
    left = leave(page, keep_work=True)
    assert "gmail" not in str(User.objects.filter(pk=left.pk).values())
    held, free = sign_up(road, "again", "AnnLee+2@googlemail.com"), sign_up(road, "new", "new@gmail.com")
    assert (held.status_code, held.get("Location")) == (free.status_code, free.get("Location"))
    assert ("ask an admin" in mailoutbox[0].body, "/confirm-email/" in mailoutbox[0].body) == (True, False)
    key = EmailConfirmationHMAC(EmailAddress.objects.get(user__username="again")).key
    assert call("email/verify", {"key": key}).json()["errors"][0]["code"] == "email_taken"
    assert not logs_in("again")


def test_no_account_moves_into_that_mailbox(page, mailoutbox):
    leave(page, keep_work=True)
    client = pages_as(confirmed("bob", "bob@example.org"))
    client.post("/accounts/email/", {"email": "annlee@gmail.com", "action_add": ""})
    client.get(f"/accounts/confirm-email/{EmailConfirmationHMAC(EmailAddress.objects.get(verified=False)).key}/")
    assert User.objects.get(username="bob").email == "bob@example.org"


@pytest.mark.parametrize(("has_work", "keep_work"), [(True, False), (False, True)])
def test_with_no_work_left_the_mailbox_is_free(page, mailoutbox, has_work, keep_work):
    leave(has_work and page, keep_work=keep_work)
    sign_up("page", "again", "annlee@gmail.com")
    Client().get(link_in(mailoutbox[0]))
    assert logs_in("again")


def test_an_admin_lets_them_back_and_they_have_one_vote(page, admin):
    leave(page, keep_work=True)
    sign_up("page", "again", "annlee@gmail.com")
    manager = pages_as(admin)
    assert "still votes" in manager.post("/manage/people/again/activate/").text
    assert not logs_in("again")
    assert 'name="hide_earlier_work"' in manager.get("/manage/people/").text
    manager.post("/manage/people/again/activate/", {"hide_earlier_work": ""})
    assert logs_in("again")
    level = segment(page, User.objects.get(username="again"), BLOCKS).granularity
    settle()
    best = api_as(admin).get(f"/api/v1/captures/{page.pk}/best?granularity={level}").json()
    assert best["contributors"] == 1
    assert not User.objects.exclude(mailbox_digest="").exists()
