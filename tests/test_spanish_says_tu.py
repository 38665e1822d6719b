"""Spanish says tú, also in the texts that Django, allauth and DRF bring."""

import re

import polib
import pytest
from allauth.account.adapter import DefaultAccountAdapter
from django import forms
from django.contrib.auth.password_validation import password_validators_help_texts
from django.core import validators
from django.test import Client
from django.utils import translation
from django.utils.html import strip_tags
from rest_framework import exceptions, fields

from tests.support.data import ROOT
from tests.support.sign_up import PASSWORD, link_in

_COMMANDS = (
    "abra|acceda|adjunte|añada|asegúrese|avise|borre|busque|cambie|compruebe|confirme|consulte|contáctenos|copie|"
    "corrija|cree|deje|descargue|elija|elimine|envíe|escoja|escriba|espere|guarde|haga|indique|ingrese|inicie|intente|"
    "inténtelo|introduzca|marque|pida|ponga|póngase|pruebe|pulse|quite|recargue|regístrese|revise|seleccione|siga|"
    "solicite|suba|use|utilice|vaya|verifique|vuelva"
)
# In mid-sentence, these verbs may be subjunctives, and "su" is mostly somebody else's.
USTED = re.compile(
    rf"\busted(es)?\b|(^|[.:!?¿¡>]\s*|por favor,? )({_COMMANDS})\b|\bque desea\b|¿(desea|ha olvidado|quiere)\b"
    r"|\b(le hemos|ha (iniciado|cerrado) sesión[ .]|ha indicado\b|ha confirmado \S+@)"
    r"|(?<!restablece )\bsu (contraseña|correo|dirección de correo)\b",
    re.IGNORECASE | re.MULTILINE,
)


def saying_usted(texts):
    return [text for text in texts if USTED.search(text)]


@pytest.mark.parametrize("text", ["Falta. Elija otra.", "¿Ha olvidado su contraseña?", "Si es usted", "Por favor use"])
def test_the_check_knows_usted(text):
    assert saying_usted([text, "Pide a un administrador que elija otra."]) == [text]


@pytest.mark.parametrize("folder", ["locale", "locale/_libraries"])
def test_the_catalogues(folder):
    entries = polib.pofile(str(ROOT / folder / "es/LC_MESSAGES/django.po"))
    assert saying_usted(text for entry in entries for text in (entry.msgstr, *entry.msgstr_plural.values())) == []


def test_the_libraries_refusals():
    kinds = [*vars(forms.fields).values(), forms.ModelChoiceField, *vars(fields).values()]
    messages = [text for kind in kinds for text in getattr(kind, "default_error_messages", {}).values()]
    messages += [each.message for each in vars(validators).values() if hasattr(each, "message")]
    messages += [each.default_detail for each in vars(exceptions).values() if hasattr(each, "default_detail")]
    messages += [text for code, text in DefaultAccountAdapter.error_messages.items() if "phone" not in code]
    counts = {"limit_value": 2, "show_value": 3, "max": 2, "length": 3}
    with translation.override("es"):
        # A text with a plural is empty until it has its number.
        texts = [str(message) or message % counts for message in messages] + password_validators_help_texts()
        assert len(texts) > 100
        assert saying_usted(map(str, texts)) == []


def test_the_pages_and_mails_of_an_accounts_life(db, mailoutbox):
    client, pages = Client(headers={"Accept-Language": "es"}), []

    def visit(path, **form):
        pages.append(client.post(path, form, follow=True) if form else client.get(path, follow=True))

    for path in ("signup", "login", "password/reset", "confirm-email/wrong", "password/reset/key/1-wrong", "inactive"):
        visit(f"/accounts/{path}/")
    visit("/accounts/signup/", username="ana", email="ana@example.org", password1=PASSWORD)
    visit(link_in(mailoutbox[0]))
    visit("/accounts/email/", email="otra@example.org", action_add="")
    for path in ("password/change", "reauthenticate", "logout"):
        visit(f"/accounts/{path}/")
    visit("/accounts/logout/", sure="")
    visit("/accounts/login/", login="ana", password="wrong")
    visit("/accounts/signup/", username="otra", email="ana@example.org", password1=PASSWORD)
    for address in ("nadie@example.org", "ana@example.org"):
        visit("/accounts/password/reset/", email=address)
    visit(link_in(mailoutbox[-1]))
    visit("/accounts/password/reset/key/done/")

    assert ({page.status_code for page in pages}, len(mailoutbox)) == ({200}, 5)
    texts = [strip_tags(page.text) for page in pages] + [f"{mail.subject}\n{mail.body}" for mail in mailoutbox]
    assert saying_usted(line.strip() for text in texts for line in text.splitlines()) == []
