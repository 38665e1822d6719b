import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults

pytestmark = pytest.mark.browser

# Paused, so that nothing is fetched.
_FILL = """
from accounts.models import User
from tests.support.drawn_pages import demo_page
from tests.support.site import make_capture, open_collection
from watches.watch_lifecycle import pause_watch, watch_page
from django.db import transaction
capture = make_capture(open_collection("Pointing"), demo_page(), url="https://pointing.example/")
with transaction.atomic():
    print(pause_watch(watch_page(User.objects.get(username="pointer"), capture)[0]).pk)
"""


def test_pointing_with_the_mouse_a_finger_and_the_keyboard(server, browser):
    (api,) = server.add_users("pointer")
    watch = server.python(_FILL).strip()
    with browser.new_context(has_touch=True, viewport={"width": 1366, "height": 768}) as context:
        tab = context.new_page()
        server.log_in(tab, "pointer")
        tab.goto(f"{server.url}/watches/{watch}/")
        tab.get_by_role("link", name="Point at blocks").click()

        def row(words):
            return tab.locator(".branch", has_text=words).last

        def shape(words):
            return tab.locator(f'g[data-block="{row(words).get_attribute("data-block")}"]')

        shape("Most read").locator("path").click()
        for _ in range(2):
            shape("High tide").locator("path").tap()
        for _ in range(3):
            shape("The morning tide").locator("path").click()
        assert row("The morning tide").get_by_label("Neither").get_attribute("value").startswith("neither:{")
        row("The morning tide").get_by_label("Neither").press("ArrowRight")
        expect(shape("The morning tide")).to_contain_text("Watched")
        assert serious_faults(tab) == []
        tab.keyboard.press("Enter")
        tab.get_by_text("The blocks are saved").wait_for()
        expect(shape("High tide")).to_have_attribute("data-choice", "ignored")
    focus = api.get(f"watches/{watch}").json()["focus"]
    assert [[mark["text"][:9] for mark in focus[name]] for name in ("watched", "ignored")] == [
        ["Most read", "The morni"],
        ["High tide"],
    ]
