import pytest

from tests.support.accessibility import serious_faults
from tests.support.server import wait_until
from tests.support.shops import shop

pytestmark = pytest.mark.browser

PAGES = shop("book-byline_in_heading", 3)


@pytest.fixture(scope="module")
def admin(server):
    (api,) = server.add_users("extraction-admin", role="admin")
    assert api.post("collections", json={"slug": "bookshop", "name": "Bookshop"}).ok
    captures = [
        api.post("captures", data={"collection": "bookshop"}, files={"file": (f"{number}.html", html)}).json()["id"]
        for number, (html, _) in enumerate(PAGES)
    ]
    wait_until(lambda: all(api.get(f"captures/{each}").json()["status"] == "ready" for each in captures), 240)
    return api


@pytest.fixture
def collection_tab(server, admin, tab):
    tab.set_default_timeout(120_000)
    server.log_in(tab, "extraction-admin")
    tab.goto(f"{server.url}/collections/bookshop/")
    return tab


def assert_choosing_lights(tab, admin, text):
    tab.get_by_role("button", name=text, exact=True).click()
    tab.get_by_text("The value is lit").wait_for()
    screenshot = tab.locator("#spotlight image").get_attribute("href")
    layout = admin.get(screenshot.removeprefix("/api/v1/").replace("screenshot", "layout")).json()
    (node,) = (node for node in layout["nodes"] if node.get("text") == text)
    lit = [float(tab.locator(".spotlight-box").get_attribute(name)) for name in ("x", "y", "width")]
    assert lit == pytest.approx([node["x"] - 4, node["y"] - 4, node["width"] + 8])
    assert serious_faults(tab) == []


def test_acquiring_with_an_example_and_reading_the_evidence(collection_tab, admin):
    tab = collection_tab
    tab.get_by_role("link", name="Extraction").click()
    tab.get_by_role("link", name="Acquisition").click()
    tab.get_by_role("link", name="Start an acquisition").click()
    tab.get_by_label("Ontology").wait_for()
    assert serious_faults(tab) == []
    tab.get_by_role("button", name="Start").click()
    assert_choosing_lights(tab, admin, PAGES[2][1]["isbn_13"])
    assert "cue ISBN-13" in tab.locator(".spotlight-details").inner_text()


def test_the_ontologys_box_numbers_its_lines_and_goes_to_the_mistake(collection_tab, server):
    tab = collection_tab
    tab.goto(f"{server.url}/collections/bookshop/acquisitions/new/?example=product")
    box, mark = tab.get_by_label("Ontology"), tab.locator(".faulty-line")
    good = "# Tea 🍵\n" * 120 + "pieces:\n"
    box.fill(good + "  a: {type: strin}\n" + "# More\n" * 60)
    tab.get_by_role("button", name="Start").click()
    assert "line 122" in tab.get_by_role("alert").inner_text()
    assert mark.inner_text() == "122"
    assert box.evaluate("box => document.activeElement === box && box.value.slice(box.selectionStart)[0]") == "a"
    assert serious_faults(tab) == []

    def line_under_mark():
        return box.evaluate(
            """async (box) => {
              await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
              const style = getComputedStyle(box);
              const top = box.getBoundingClientRect().top + box.clientTop + parseFloat(style.paddingTop);
              const at = document.querySelector(".faulty-line").getBoundingClientRect().top - top + box.scrollTop;
              return 1 + at / parseFloat(style.lineHeight);
            }"""
        )

    assert line_under_mark() == pytest.approx(122, abs=0.1)
    box.evaluate("box => { box.scrollTop = 1e6; box.style.height = '900px'; }")
    assert line_under_mark() == pytest.approx(122, abs=0.1)
    tab.keyboard.press("Control+Home")
    tab.keyboard.press("Enter")
    assert tab.locator(".numbers").inner_text().split()[-1] == "184"
    tab.get_by_role("button", name="Go to the mistake").click()
    assert line_under_mark() == pytest.approx(123, abs=0.1)
    tab.keyboard.type("b")
    assert mark.is_hidden()
