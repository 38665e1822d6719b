"""People are answered in their language."""

import pytest
from django.test import Client

from accounts.models import User
from pageseg.translation import grouped
from tests.support.site import api_as

NEWCOMER = {"username": "newcomer", "email": "newcomer@example.org", "password1": "correct horse staple"}


@pytest.mark.parametrize(("language", "password"), [("es", "contraseña"), ("fr", "mot de passe")])
def test_account_pages_and_mails_are_in_the_browsers_language(db, mailoutbox, language, password):
    client = Client(headers={"Accept-Language": language})
    assert password in client.get("/accounts/login/").text.lower()
    client.post("/accounts/signup/", NEWCOMER)
    client.post("/accounts/password/reset/", {"email": User.objects.get(username="newcomer").email})
    activation, reset = mailoutbox
    assert password in reset.body
    assert "/accounts/confirm-email/" in activation.body
    for mail in mailoutbox:
        assert not {"the", "you", "your", "please"} & set(f"{mail.subject} {mail.body}".lower().split())


def test_a_chosen_language_outweighs_the_browsers(db):
    client = Client(headers={"Accept-Language": "es"})
    client.post("/language/setlang/", {"language": "fr"})
    assert "Se connecter" in client.get("/").text


def test_the_librarys_messages_are_translated_and_group_digits_without_a_comma(owner):
    assert grouped(2048) == "2,048"
    body = {"url": "http://site.test/" + "a" * 9000}
    answer = api_as(owner).post("/api/v1/captures", body, headers={"Accept-Language": "fr"})
    assert answer.status_code == 400
    assert "d'au plus 8\u00a0000 caractères" in answer.text
