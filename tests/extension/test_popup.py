import contextlib
import re
import uuid

import pytest

from tests.support.accessibility import serious_faults
from tests.support.extension.pages import news_page
from tests.support.extension.relay import Relay
from tests.support.server import PASSWORD, wait_until

pytestmark = pytest.mark.browser
BROWSERS = ["chromium-1", "firefox-1"]


def last_link(server, kind):
    return wait_until(lambda: re.findall(rf"http://\S+/{kind}/\S+", server.output()))[-1]


def test_it_says_so_where_it_cannot_run(person, site):
    for url in ("about:blank", site.picture("/picture.png", "red")):
        person.visit(url)
        popup = person.click_toolbar()
        popup.shows("MoB cannot run on this page.")
        assert "Segment this page" not in popup.text()
        popup.close()


def test_the_language_switches_apart_from_the_browsers(person, site):
    def switch(popup, language):
        popup.shows("MoB")
        change = f"list.value = '{language}'; list.dispatchEvent(new Event('change'))"
        popup.evaluate(f"((list) => {{ {change} }})(document.querySelector('header select'))")

    person.visit(site.add("/news", news_page()))
    popup = person.click_toolbar()
    switch(popup, "fr")
    popup.shows("Cette page n'est pas encore dans le dépôt.")
    assert "Ouvre l'éditeur" not in popup.text()
    popup.press("Aide")
    popup.shows("Ouvre l'éditeur sur la page.")
    switch(popup, "es")
    popup.shows("Esta página aún no está en el repositorio.")
    person.open_editor("Segmentar esta página")
    assert all(word in person.editor_text() for word in ("Enviar", "Navegación"))
    popup = person.click_toolbar()
    switch(popup, "en")
    popup.press("Close the editor")
    wait_until(lambda: not person.has_editor())


def test_an_address_that_is_no_server_is_refused(person, server):
    popup = person.click_toolbar()
    popup.press("Change server")
    popup.submit(address="ftp://files")
    popup.shows("That is not a web address.")
    popup.press("Cancel")
    popup.shows(person.api.name)
    popup.close()


@pytest.mark.services
def test_sign_up_activation_reset_login_and_logout(person, server, tab):
    name = f"new{uuid.uuid4().hex[:8]}"
    email = f"{name}@example.org"
    tokens = len(person.api.get("me/tokens").json()["results"])
    popup = person.click_toolbar()
    popup.press("Log out")
    popup.press("Sign up")
    assert len(person.api.get("me/tokens").json()["results"]) == tokens - 1
    popup.submit(username=name, email=email, password="short")
    popup.shows("too short")
    popup.submit(password=PASSWORD)
    popup.shows(f"Follow the link that was sent to {email}")
    popup.submit(login=name, password=PASSWORD)
    popup.shows("This account is not active.")
    tab.goto(last_link(server, "confirm-email"))

    popup = person.click_toolbar()
    popup.press("Reset password")
    popup.submit(email=email)
    popup.shows(f"A mail to {email}")
    tab.context.clear_cookies()
    tab.goto(last_link(server, "reset/key"))
    for field in ("password1", "password2"):
        tab.fill(f"[name={field}]", "another long one")
    with tab.expect_navigation():
        tab.press("[name=password2]", "Enter")

    popup = person.click_toolbar()
    popup.submit(login=name, password=PASSWORD)
    popup.shows("not correct")
    popup.log_in(f" {email} ", "another long one")
    popup.shows(name)
    person.log_in(person.api.name)


@pytest.mark.services
def test_the_popup_the_editor_and_its_question_have_no_serious_fault(launch, server, accounts, site):
    with launch("chromium-1", server) as person:
        person.visit(site.add("/news", news_page(paragraphs=1)))
        popup = person.click_toolbar()
        popup.press("Help")
        popup.shows("Use your account")
        assert serious_faults(popup.page) == []
        person.log_in(next(accounts).name)
        person.open_editor()
        person.pick("header", "h")
        person.press_button("Information panel")
        assert serious_faults(person.editor) == []
        person.review()
        assert serious_faults(person.editor) == []
        person.confirm()
        popup = person.click_toolbar()
        popup.shows("Global")
        assert serious_faults(popup.page) == []


@pytest.mark.services
def test_another_server_is_chosen_and_gets_no_token_of_the_first(launch, server, accounts, site):
    with launch("chromium-1", server) as person, contextlib.closing(Relay(server)) as other:
        person.log_in(next(accounts).name)
        person.allow(other.url)
        person.allow(site.url(""))
        popup = person.click_toolbar()
        popup.press("Change server")
        popup.submit(address=site.url("/"))
        popup.shows("No MoB server answers at that address.")
        popup.submit(address=f" {other.url.removeprefix('http://')}/collections/default/ ")
        popup.shows("Username or email")
        assert other.url.removeprefix("http://") in popup.text()
        popup.log_in(next(accounts).name)
        granted = person.worker.evaluate("chrome.permissions.getAll()")["origins"]
        assert set(granted) == {f"{server.url}/*", f"{other.url}/*"}
