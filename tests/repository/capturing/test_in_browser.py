import io

import pytest
from PIL import Image

from tests.support.accessibility import serious_faults
from tests.support.server import wait_until

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def collector(server):
    return server.add_users("collector", role="admin")[0]


@pytest.fixture
def add_page(server, tab, collector):
    tab.set_default_timeout(120_000)
    server.log_in(tab, "collector")
    tab.goto(f"{server.url}/captures/new/")
    return tab


def colour_of(element):
    return Image.open(io.BytesIO(element.screenshot())).convert("RGB").getpixel((700, 300))


def test_a_pasted_address_leads_to_the_editor_and_its_archive_shows_offline(add_page, site):
    tab = add_page
    site.picture("/back.png", "red")
    site.add("/style.css", "body {background: url(back.png)}", "text/css")
    site.page("<p>Framed</p><script>document.body.append('Ran')</script>", "/frame")
    assert serious_faults(tab) == []
    tab.keyboard.insert_text(site.page("<link rel=stylesheet href=style.css><h1>Kept</h1><iframe src=frame></iframe>"))
    tab.keyboard.press("Enter")
    tab.wait_for_url("**/captures/*/edit/")
    asked = site.connections
    tab.goto(tab.url.replace("/edit/", "/archive/"))
    archived = tab.frame_locator("iframe")
    assert archived.locator("h1").inner_text() == "Kept"
    assert archived.frame_locator("iframe").locator("body").inner_text().strip() == "Framed"
    assert tab.evaluate("document.querySelector('iframe').contentDocument") is None
    wait_until(lambda: colour_of(tab.locator(".archive-window")) == (255, 0, 0), what="the archived background")
    assert site.connections == asked
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.wait_for_function("() => document.querySelector('.archive-window').scrollWidth < 390")


def test_a_dropped_file_waits_for_its_destination_and_a_failure_is_explained(add_page, server):
    tab = add_page
    tab.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["%PDF-1.4"], "report.pdf"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }""")
    place, audience = tab.get_by_label("Collection"), tab.locator("#id_place_helptext")
    assert (place.input_value(), audience.inner_text()) == ("~me", "Only you and this site's admins see it.")
    assert tab.evaluate("document.activeElement.name") == "place"
    place.select_option("default")
    assert audience.inner_text() == "Everybody can see it, without logging in."
    assert tab.get_by_role("link", name="Add a list").get_attribute("href").endswith("?collection=default")
    tab.get_by_role("button", name="Capture the page").click()
    assert "is a PDF" in tab.get_by_role("alert").inner_text()
    assert tab.get_by_role("button", name="Try again").is_visible()
    tab.goto(f"{server.url}/manage/captures/")
    assert "report.pdf" in tab.locator(".failed-captures").inner_text()
    assert serious_faults(tab) == []


@pytest.mark.parametrize(("is_dark", "colour"), [(True, (0, 0, 80)), (False, (255, 255, 200))])
def test_the_archive_shows_in_the_scheme_of_its_capture(add_page, site, is_dark, colour):
    tab, path = add_page, f"/dark-{is_dark}"
    style = "html {background: #ffffc8} @media (prefers-color-scheme: dark) {html {background: #000050}}"
    tab.get_by_label("Address").fill(site.page(f"<style>{style}</style><p>Either", path))
    tab.locator(".capture-controls summary").click()
    tab.get_by_label("Dark colour scheme").set_checked(is_dark)
    assert serious_faults(tab) == []
    tab.get_by_role("button", name="Capture the page").click()
    tab.wait_for_url("**/captures/*/edit/")
    # Playwright otherwise forces one scheme on every frame.
    tab.emulate_media(color_scheme="null")
    tab.goto(tab.url.replace("/edit/", "/archive/"))
    wait_until(lambda: colour_of(tab.locator(".archive-window")) == colour, 20, "the archived background")
