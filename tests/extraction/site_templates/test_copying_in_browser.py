import pytest

from tests.support.accessibility import serious_faults
from tests.support.server import wait_until

pytestmark = pytest.mark.browser

ADD_PAGE = """
from tests.support.generated_sites import site_page
from tests.support.site import make_capture, open_collection
print(make_capture(open_collection("Copied"), html=site_page("alpha", 0)).pk)
"""


def test_the_main_text_is_copied_with_or_without_the_clipboard_api(server, tab):
    capture = server.python(ADD_PAGE).strip()
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.goto(f"{server.url}/captures/{capture}/content/")
    tab.evaluate("() => { window.board = navigator.clipboard }")
    assert serious_faults(tab) == []

    def copied(button, outcome):
        tab.get_by_role("button", name=button).click()
        tab.get_by_text(outcome).wait_for()
        return tab.evaluate("() => window.board.readText()")

    shown = tab.locator(".lines p").all_text_contents()
    assert copied("Copy text", "The text is copied.").splitlines() == shown
    tab.evaluate("() => { Object.defineProperty(navigator, 'clipboard', { value: undefined }) }")
    markdown = copied("Copy Markdown", "The Markdown is copied.")
    assert markdown.startswith(f"# {shown[0]}\n\n")
    waiting = []
    tab.route("**/content/file*", lambda route: waiting.append(route))
    assert copied("Copy text", "Copying…") == copied("Copy Markdown", "Copying…") == markdown
    [asked] = wait_until(lambda: tab.wait_for_timeout(1) or waiting)
    asked.abort()
    tab.get_by_text("could not be copied").wait_for()
    assert tab.evaluate("() => window.board.readText()") == markdown
