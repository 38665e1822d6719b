"""A new password can revoke the tokens, and writes nothing else."""

import pytest
from click.testing import CliRunner
from django.test import Client

from accounts.models import User
from accounts.tokens import issue_token
from mob.cli.commands.user import set_password
from tests.support.sign_up import PASSWORD, call, confirmed, link_in, logs_in
from tests.support.site import pages_as

NEW = "another long one"
TWICE = {"password1": NEW, "password2": NEW}


def reset_by_page(user, mails, offer):
    client = Client()
    client.post("/accounts/password/reset/", {"email": user.email})
    form = client.get(link_in(mails[0])).url
    assert 'id="id_revoke_tokens" checked' in client.get(form).text
    client.post(form, TWICE | offer)


def reset_by_api(user, mails, offer):
    call("password/request", {"email": user.email})
    call("password/reset", {"key": link_in(mails[0]).split("/")[-2], "password": NEW} | offer)


def change_by_page(user, mails, offer):
    client = pages_as(user)
    assert 'name="revoke_tokens"' in client.get("/accounts/password/change/").text
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD} | TWICE | offer)


def change_by_api(user, mails, offer):
    sent = {"current_password": PASSWORD, "new_password": NEW} | offer
    pages_as(user).post("/_allauth/browser/v1/account/password/change", sent, "application/json")


ROADS = [reset_by_page, reset_by_api, change_by_page, change_by_api]


def works(secret):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"}).status_code == 200


@pytest.mark.parametrize("road", ROADS)
@pytest.mark.parametrize("offer", [{}, {"revoke_tokens": False}, {"revoke_tokens": True}])
def test_the_tokens_go_when_asked(outsider, mailoutbox, road, offer):
    user = confirmed("ann", "ann@example.org")
    own, others = issue_token(user, "old")[1], issue_token(outsider, "old")[1]
    road(user, mailoutbox, offer)
    assert (logs_in("ann", NEW), works(own), works(others)) == (True, not offer.get("revoke_tokens"), True)


@pytest.mark.parametrize(("flags", "said"), [([], "still work"), (["--revoke-tokens"], "are revoked")])
def test_the_command_says_what_became_of_the_tokens(owner, monkeypatch, flags, said):
    monkeypatch.setattr("mob.cli.commands.user.start_django", lambda: None)
    secret = issue_token(owner, "old")[1]
    assert said in CliRunner().invoke(set_password, ["owner", "--password", NEW, *flags]).output
    assert works(secret) == (not flags)


@pytest.mark.parametrize("road", ROADS)
def test_a_new_password_does_not_undo_a_suspension_or_a_role(db, mailoutbox, monkeypatch, road):
    user, hash_it = confirmed("ann", "ann@example.org"), User.set_password

    def hash_slowly(self, password):
        User.objects.filter(pk=user.pk).update(suspended=True, is_active=False, role="evaluator")
        hash_it(self, password)

    monkeypatch.setattr(User, "set_password", hash_slowly)
    road(user, mailoutbox, {})
    user.refresh_from_db()
    assert (user.suspended, user.is_active, user.role, user.check_password(NEW)) == (True, False, "evaluator", True)
