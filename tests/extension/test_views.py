"""Pages that change their address under the editor."""

import pytest

from tests.support.extension.stored import Stored, own_work
from tests.support.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.services]
BROWSERS = ["chromium-1", "firefox-1"]

MENU = " ".join(f"<a href='/{number}'>Department {number}</a>" for number in range(40))
APP = f"""<header style="padding:20px">{MENU}<time id="clock"></time></header><main style="padding:20px"></main>
<div style="height:1200px"></div><script>
  const viewOf = (address) => address.includes("second") ? "second" : "first";
  window.draw = (address) => document.querySelector("main").innerHTML = [1, 2, 3].map(
    (row) => `<p>Row ${{row}} of the ${{viewOf(address)}} list, with its price</p>`).join("");
  window.go = (address, how = "pushState") => (history[how](null, "", address), draw(address));
  addEventListener("popstate", () => draw(location.href));
  draw(location.href);
</script>"""


@pytest.fixture
def app(person, site):
    """The editor, open on the first view, with a block on the header that all views share."""
    for path in ("/second", "/app?scroll=2", "/app?page=second"):
        site.page(APP, path)
    person.visit(url := site.page(APP, "/app"))
    person.open_editor()
    person.pick("header", "h")
    return url


@pytest.mark.parametrize(
    ("address", "change"),
    [
        ("/second", "go(address)"),
        ("/second", "draw(address), setTimeout(() => history.replaceState(null, '', address), 700)"),
        ("/app#/second", "location.hash = '/second'"),
        ("/app?page=second", "history.replaceState(null, '', address), setTimeout(() => draw(address), 700)"),
        ("/app?page=second", "draw(address), setTimeout(() => history.pushState(null, '', address), 700)"),
    ],
    ids=["pushed", "drawn-then-replaced", "hash", "query-then-drawn", "drawn-then-query"],
)
def test_each_view_has_its_own_address_and_draft(person, site, app, address, change):
    first = person.blocks()
    person.on_page(f"((address) => void ({change}))('{address}')")
    person.waits_for_blocks([])
    person.pick("main", "a")
    second = person.blocks()

    person.on_page("void go('/app')")
    person.waits_for_blocks(first)
    person.on_page("history.back()")
    person.waits_for_blocks(second)
    person.send()
    stored = Stored(person.api, site.url("") + address)
    assert stored.blocks == second
    assert "second list" in stored.archive.rendered
    assert own_work(person.api, app) == []


def test_a_query_that_the_page_gives_itself_loses_no_draft(person, site, app):
    first = person.blocks()
    person.on_page("history.replaceState(null, '', '?scroll=2')")
    person.pick("main", "a")
    both = person.blocks()
    assert both[:1] == first

    person.visit(f"{app}?page=second")
    person.open_editor()
    assert person.blocks() == []
    person.visit(f"{app}?scroll=2")
    person.open_editor()
    assert person.blocks() == both
    person.send()
    assert Stored(person.api, app).blocks == both


def test_a_slightly_changed_page_keeps_the_draft_and_is_stored_under_the_address_that_it_has(person, app):
    first = person.blocks()
    person.on_page("void (clock.textContent = '9:41', history.replaceState(null, '', '?scroll=2'))")
    person.send()
    assert Stored(person.api, f"{app}?scroll=2").blocks == first


def test_the_draft_of_another_query_can_be_copied(person, app):
    first = person.blocks()
    person.on_page("void go('?page=second')")
    person.waits_for_blocks([])
    person.sees("Your blocks stay with the one before")
    person.press_button("Information panel")
    person.press_button("Copy the draft of /app")
    person.waits_for_blocks(first)
    person.press_button("Close the panel")


def test_a_change_of_route_during_the_capture_sends_nothing_and_loses_nothing(person, app):
    first = person.blocks()
    person.on_page("addEventListener('scroll', () => scrollY > 300 && location.pathname == '/app' && go('/second'))")
    person.press_button("Send")
    person.waits_for_blocks([])
    person.sees("nothing was sent")
    person.visit(app)
    person.open_editor()
    assert person.blocks() == first


def test_a_change_of_route_during_the_review_leaves_the_capture_with_its_address(person, site, app):
    person.review()
    person.on_page("void go('/second')")
    person.confirm()
    assert "first list" in Stored(person.api, app).archive.rendered
    person.press_button("Close")
    person.waits_for_blocks([])


def test_a_view_that_is_named_only_during_the_review_is_not_sent(person, app):
    person.on_page("void draw('second')")
    person.review()
    person.on_page("history.pushState(null, '', '/second')")
    person.press_button("Confirm and send")
    person.waits_for_blocks([])
    person.sees("nothing was sent")
    assert own_work(person.api, app) == []


def test_a_path_that_follows_the_scrolling_is_no_other_view(person, app):
    person.on_page("addEventListener('scroll', () => history.replaceState(null, '', scrollY ? '/app/later' : '/app'))")
    person.scroll_to(400)
    wait_until(lambda: person.address().endswith("/later"))
    person.send()
    assert len(Stored(person.api, app).blocks) == 1
