import csv
import io
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.server import wait_until
from tests.support.tea_shop import PER_PAGE, SLOGAN, list_page, teas

pytestmark = [pytest.mark.browser, pytest.mark.slow]

FIRST, LAST = teas(0)[0], teas(0)[-1]
_numbers = count()


@pytest.fixture(scope="module")
def admin(server):
    (api,) = server.add_users("picker", role="admin")
    assert api.post("collections", json={"slug": "teas", "name": "Teas"}).ok
    captures = [
        api.post("captures", data={"collection": "teas"}, files={"file": (f"{page}.html", list_page(page))}).json()[
            "id"
        ]
        for page in range(2)
    ]
    wait_until(lambda: all(api.get(f"captures/{each}").json()["status"] == "ready" for each in captures), 240)
    return api


@pytest.fixture
def address(server, admin):
    wrapper = admin.post("collections/teas/wrappers", json={"name": f"Teas {next(_numbers)}"}).json()["id"]
    wait_until(lambda: admin.get(f"wrappers/{wrapper}").json()["job"]["state"] == "done")
    return f"{server.url}/wrappers/{wrapper}/"


@pytest.fixture(scope="module")
def cookies():
    return []


@pytest.fixture
def picker(server, admin, tab, cookies):
    """A tab that is logged in. Only the first one takes the time to check a password."""
    tab.set_default_timeout(60_000)
    if not cookies:
        server.log_in(tab, "picker")
        cookies += tab.context.cookies()
    tab.context.add_cookies(cookies)
    return tab


@pytest.fixture
def bench(picker, address):
    picker.goto(address)
    return picker


def outline(tab, text):
    return tab.locator(f'.outline[data-text="{text}"]')


def name_it(tab, name):
    tab.keyboard.type(name)
    tab.keyboard.press("Enter")


def pick(tab, text, name):
    outline(tab, text).click()
    name_it(tab, name)
    tab.get_by_role("columnheader", name=name, exact=True).wait_for()


def assert_columns(tab, *names):
    expect(tab.locator("#records thead th")).to_have_text(["Page", *names], timeout=60_000)


def test_four_named_columns_take_eight_actions_and_eleven_from_the_collection(server, admin, picker):
    tab, actions, loads = picker, [], []
    tab.expose_function("noteAction", lambda kind: actions.append(kind))
    # Enter in a form makes a click too, which no mouse gave.
    tab.add_init_script(
        "addEventListener('click', (event) => event.detail && noteAction('click'), true);"
        "addEventListener('keydown', (event) => event.key === 'Enter' && noteAction('name'), true)"
    )
    tab.goto(f"{server.url}/collections/teas/")
    tab.get_by_role("link", name="Extraction").click()
    tab.get_by_role("link", name="Wrappers").click()
    tab.get_by_role("link", name="Learn a wrapper").click()
    tab.get_by_role("button", name="Start").wait_for()
    assert serious_faults(tab) == []
    tab.get_by_role("button", name="Start").click()
    tab.locator(".workbench.scripted").wait_for()
    to_the_wrapper = len(actions)
    tab.on("load", lambda _: loads.append(1))
    for key, name in {"name": "tea", "grower": "garden", "price": "cost", "code": "sku"}.items():
        outline(tab, FIRST[key]).click()
        name_it(tab, name)  # The next click does not wait for the answer.
    assert_columns(tab, "tea", "garden", "cost", "sku")
    assert (to_the_wrapper, len(actions) - to_the_wrapper, loads) == (4, 8, [])
    assert tab.locator(".outline.lit").count() == PER_PAGE
    assert tab.locator(".outline.kept").count() == 4 * PER_PAGE

    link = tab.locator("#csv-links a").first.get_attribute("href")
    rows = list(csv.DictReader(io.StringIO(admin.get(server.url + link).text)))
    assert [row["sku"] for row in rows] == [tea["code"] for page in range(2) for tea in teas(page)]
    assert rows[0]["url"].startswith("0.html")
    assert rows[0]["cost_currency"] == "EUR"
    tab.get_by_role("button", name="Keep all").click()
    tab.get_by_role("button", name=FIRST["harvest"]).first.wait_for()


def test_mistakes_show_in_place_and_lose_nothing(bench):
    pick(bench, FIRST["name"], "tea")
    outline(bench, FIRST["code"]).dblclick()
    for name, why in (("tea", "already"), ("url", "reserved"), (" ", "one line")):
        bench.keyboard.press("ControlOrMeta+a")
        name_it(bench, name)
        bench.locator("#name-box").get_by_text(why).wait_for()
    assert serious_faults(bench) == []
    bench.route("**/fields/*", lambda route: route.abort())
    bench.keyboard.press("ControlOrMeta+a")
    name_it(bench, "grower")
    bench.locator("#name-box").get_by_text("cannot be reached").wait_for()
    bench.unroute("**/fields/*")

    frame = bench.locator("#picture-frame")
    frame.click(position={"x": frame.bounding_box()["width"] - 30, "y": 5})
    bench.get_by_text("No field is here").wait_for()
    assert SLOGAN not in bench.locator("#field-lines").inner_text()
    outline(bench, FIRST["code"]).click()
    expect(bench.locator("#name-box-name")).to_have_value("grower")
    bench.keyboard.press("Enter")
    bench.keyboard.press("Enter")
    assert_columns(bench, "tea", "grower")
    expect(bench.locator("#records tbody tr").first).to_contain_text(FIRST["code"])


def test_a_phone_keeps_the_name_box_in_sight_and_adds_to_another_tab(bench, address):
    phone = bench.context.new_page()
    phone.set_viewport_size({"width": 390, "height": 700})
    phone.goto(address)
    pick(bench, FIRST["name"], "tea")
    pick(bench, FIRST["harvest"], "picked_on")
    outline(phone, LAST["harvest"]).click()
    expect(phone.locator("#name-box")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    name_it(phone, "when")
    assert_columns(phone, "tea", "when")
    expect(outline(phone, LAST["harvest"])).to_be_in_viewport()


def test_the_keyboard_alone_picks_and_moves_to_another_screenshot(bench):
    bench.get_by_role("link", name="Next screenshot").press("Enter")
    outline(bench, teas(1)[0]["name"]).wait_for()
    bench.locator("#picture-frame").press("Tab")
    for key in ("End", "ArrowLeft", "Enter", "Escape", "ArrowRight", "Enter"):
        bench.keyboard.press(key)
    name_it(bench, "picked_on")
    assert_columns(bench, "picked_on")
    expect(outline(bench, teas(1)[-1]["harvest"])).to_be_focused()

    bench.get_by_role("button", name=LAST["harvest"]).first.press("Enter")
    expect(bench.locator(".outline[aria-current]")).to_have_attribute("data-text", LAST["harvest"], timeout=60_000)
    expect(bench.locator("#name-box-name")).to_be_focused()


def test_ticks_outlive_another_change_and_go_in_one_request(bench):
    for name in ("grower", "code"):
        bench.get_by_role("checkbox", name=name, exact=True).check()
    bench.get_by_label("Type of grower").select_option("number")
    bench.get_by_text("It holds no number").first.wait_for()
    posts = []
    bench.on("request", lambda request: posts.append(request) if request.method == "POST" else None)
    bench.get_by_role("button", name="Keep only these").dblclick()
    assert_columns(bench, "grower", "code")
    assert len(posts) == 1
    bench.locator("#field-lines tr:not([data-type]) a").click()
    name_it(bench, "teas")
    expect(bench.locator("#row-unit option:checked")).to_have_text("teas", timeout=60_000)
    assert_columns(bench, "grower", "code")
    assert serious_faults(bench) == []


def test_a_reader_lights_values_and_changes_nothing(address, tab):
    tab.set_viewport_size({"width": 1366, "height": 400})
    tab.goto(address)
    tab.get_by_role("button", name=LAST["code"]).click()
    expect(tab.locator(".outline[aria-current]")).to_have_attribute("data-text", LAST["code"])
    assert tab.locator("#name-box, #workbench [name=ticked]").count() == 0
    assert serious_faults(tab) == []
