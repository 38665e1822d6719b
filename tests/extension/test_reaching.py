"""Every part of a live page can be pointed at, and nothing typed is lost."""

import pytest

from tests.support.extension.stored import Stored
from tests.support.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.slow]
BROWSERS = ["chromium-1", "firefox-1"]


def page(height):
    return f"""<!doctype html><title>Ferries</title><body style="margin:0"><header style="height:90px">Dear Ada</header>
      <main style="height:calc({height} - 190px)">Timetable</main><footer style="height:100px">Contact</footer>"""


@pytest.mark.parametrize("height", ["2000px", "100vh"])
def test_the_toolbox_makes_way_for_the_footer(person, site, height):
    person.visit(url := site.add(f"/ferries-{height}", page(height)))
    footer = person.box_of("footer")
    person.open_editor()
    person.point(50, 300)
    person.scroll_to(5000)
    person.turn_wheel(100)
    toolbox = "document.querySelector('.mob-toolbox').getBoundingClientRect()"
    wait_until(lambda: person.in_editor(f"{toolbox}.top") < 10, 10, "the toolbox to make way")
    person.point(*person.on_page("[innerWidth / 2, innerHeight - 50]"))
    person.press("f")
    person.waits_for_blocks([footer])
    person.send()
    assert Stored(person.api, url).capture["height"] == footer[1] + footer[3]


def test_the_highlight_leaves_the_body_and_a_text_left_in_its_field_is_blacked_out(person, site):
    person.visit(url := site.add("/ferries", page("2000px")))
    person.open_editor()
    person.point(200, 300)
    person.press("ArrowUp")
    person.pick("header", "h", inset=(400, 70))
    assert person.blocks() == [person.box_of("header")]
    person.review()
    person.fill("text", "Adda")
    person.press_button("Confirm and send")
    person.sees("The page has no such text")
    person.fill("text", "Ada")
    person.confirm()
    assert "Ada" not in Stored(person.api, url).part("layout").decode()
