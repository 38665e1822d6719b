"""What is in a capture, on pages that are hard to capture, and what is kept out of it."""

import pytest

from tests.support.extension.pages import COLOURS, edge_error, news_page, painted_box, pixels_of
from tests.support.extension.stored import Stored
from tests.support.loopback_site import png

pytestmark = [pytest.mark.browser, pytest.mark.services]
BROWSERS = ["chromium-1", "firefox-1"]

RED, GREEN, BLUE = "#e01010", "#10a010", "#1010e0"


def captured(person, url, picks=(("header", "h"),), until="load", prepare=None):
    person.visit(url, until)
    if prepare:
        person.on_page(prepare)
    person.open_editor()
    for element, key in picks:
        person.pick(element, key)
    person.send()
    return Stored(person.api, url)


def test_lazy_images_load_and_tiles_line_up_despite_smooth_scrolling(person, site):
    site.picture("/native.png", RED)
    site.picture("/scripted.png", GREEN)
    body = f"""<style>html {{ scroll-behavior: smooth; scroll-snap-type: y mandatory }} img {{ display: block }}
      div {{ height: 1111px; scroll-snap-align: start }}</style><header style="height:90px">Top</header><div></div>
      <p style="height:1500px;margin:0;background:{BLUE}"></p><div></div><img loading="lazy" src="native.png">
      <img id="seen" width="40" height="40"><script>new IntersectionObserver(([entry]) => {{
        if (entry.isIntersecting) seen.src = "scripted.png" }}).observe(seen)</script>"""
    stored = captured(person, site.page(body))
    assert painted_box(stored.pixels, BLUE)[1::2] == [1201, 1500]
    assert painted_box(stored.pixels, RED) == [0, 3812, 40, 40]
    assert painted_box(stored.pixels, GREEN) == [0, 3852, 40, 40]
    assert stored.archive.find(site.url("/scripted.png")).body == png(GREEN)
    assert person.on_page("document.querySelector('img').loading") == "lazy"


def test_lazy_images_keep_the_styles_that_select_them_as_lazy(person, site):
    site.picture("/seen.png", RED)
    site.picture("/aside.png", GREEN)
    body = """<style>img[loading=lazy] { display: block; width: 70px; height: 90px }</style>
      <header style="height:9000px">Top</header><img loading="lazy" src="seen.png">
      <div style="overflow:hidden"><img loading="lazy" src="aside.png" style="margin-left:9000px"></div>"""
    stored = captured(person, site.page(body))
    assert painted_box(stored.pixels, RED) == [0, 9000, 70, 90]
    assert stored.archive.find(site.url("/aside.png")) is None, "it lies out of sight"
    assert stored.capture["notes"] == []


def test_what_follows_the_window_shows_once(person, site):
    body = f"""<header style="position:fixed;top:0;width:100%;height:60px;background:{RED}"></header>
      <div style="height:1400px"></div><section style="height:1500px">
      <aside style="position:sticky;top:0;height:200px;background:{GREEN}"></aside></section>
      <script>addEventListener("scroll", () => up.hidden = !scrollY)</script>
      <div id="up" hidden style="position:fixed;bottom:0;width:50px;height:50px;background:{RED}"></div>"""
    stored = captured(person, site.page(body), [("header", "h"), ("aside", "i")])
    assert [painted_box(stored.pixels, colour) for colour in (RED, GREEN)] == stored.blocks
    assert [block[1::2] for block in stored.blocks] == [[0, 60], [1400, 200]]


def test_a_form_named_host_does_not_hang_the_editor(person, site):
    body = """<header style="position:fixed;top:0;width:100%;height:60px">Hosts</header><form name="host"></form>"""
    assert [block[1::2] for block in captured(person, site.page(body)).blocks] == [[0, 60]]


def test_content_that_scrolls_inside_an_element_is_whole(person, site):
    body = f"""<div style="position:fixed;inset:0;overflow:auto"><header style="height:2000px">Inbox</header>
      <footer style="height:100px;background:{GREEN}"></footer></div>"""
    stored = captured(person, site.page(body), [("footer", "f")])
    assert stored.capture["height"] == 2100
    assert edge_error(stored.blocks[0], painted_box(stored.pixels, GREEN)) <= 1


def test_neither_a_cookie_dialog_nor_the_editor_is_in_the_capture(person, site):
    dialog = f"""<dialog id="ask" style="background:{RED}">We use cookies. <button>Accept</button></dialog>
      <script>ask.showModal()</script>"""
    stored = captured(person, site.page(f"<header style='height:300px'></header>{dialog}"))
    assert (stored.pixels == 255).all()
    assert "We use cookies" not in stored.part("layout").decode()
    assert "data-mob" not in stored.all_text
    assert "mob-" not in stored.part("html").decode()

    person.press_button("Close")
    person.in_editor("document.querySelector('.live-tick input').click()")
    assert person.on_page("ask.checkVisibility()")


def test_shadow_dom_frames_right_to_left_text_and_a_strict_policy(person, site, inner_site):
    sheet = f"""body {{ margin: 0 }} iframe {{ display: block; border: 0 }} .wide {{ width: 2500px; height: 1200px }}
      footer {{ height: 80px; margin-right: 100px; background: {BLUE} }}"""
    site.add("/sheet.css", sheet, "text/css")
    site.add("/inner.css", f"nav {{ height: 90px; background: {RED} }}", "text/css")
    site.picture("/own.png", GREEN)
    site.page("<p>Text in a frame</p><input value='framed secret'>", "/frame")
    foreign = inner_site.page("Another origin")
    page = f"""<!doctype html><html dir="rtl" lang="ar"><title>أخبار</title><link rel="stylesheet" href="/sheet.css">
      <div id="host"><template shadowrootmode="open"><link rel="stylesheet" href="/inner.css"><nav>مرحبا بالعالم</nav>
      </template></div><iframe src="/frame"></iframe><iframe src="{foreign}"></iframe><img src="/own.png">
      <div class="wide"></div><footer></footer>"""
    policy = (
        f"default-src 'none'; style-src 'self'; img-src 'self'; frame-src 'self' {inner_site.url('')}; "
        "require-trusted-types-for 'script'"
    )
    url = site.add("/", page, headers={"Content-Security-Policy": policy})
    adopt = "((it) => { it.replaceSync('p { order: 7 }'); document.adoptedStyleSheets = [it] })(new CSSStyleSheet())"
    stored = captured(person, url, [("(host.shadowRoot.querySelector('nav'))", "n"), ("footer", "f")], prepare=adopt)
    assert "order: 7" in stored.archive.rendered
    assert [painted_box(stored.pixels, colour) for colour in (RED, BLUE)] == stored.blocks
    assert "مرحبا بالعالم" in stored.archive.rendered
    assert b"Text in a frame" in stored.archive.find(site.url("/frame")).body
    assert "framed secret" not in stored.all_text
    assert b"height: 90px" in stored.archive.find(site.url("/inner.css")).body
    assert painted_box(pixels_of(stored.archive.find(site.url("/own.png")).body), GREEN) == [0, 0, 40, 40]
    assert f"unread: {foreign}" in stored.all_text


def test_the_archive_takes_odd_addresses_and_lists_what_it_lacks(person, site, inner_site, server, tab):
    site.add("/año nuevo/图 1.png", png(RED), "image/png; name=año 1")
    site.add("/imported.css", "header::before { content: url(/before.png) }", "text/css")
    site.add("/main.css", "@import 'imported.css';", "text/css")
    site.picture("/before.png", BLUE)
    closed = inner_site.picture("/closed.png", GREEN)
    shared = inner_site.add("/open.png", png(GREEN), "image/png", headers={"Access-Control-Allow-Origin": "*"})
    body = f"""<link rel="stylesheet" href="/main.css"><header style="padding:30px">Hola</header>
      <img src="图 1.png"><img src="{closed}"><img src="{shared}">"""
    stored = captured(person, site.page(body, "/año nuevo/página"))
    assert stored.archive.find(site.url("/año nuevo/图 1.png")).body == png(RED)
    assert all(map(stored.archive.find, [shared, site.url("/imported.css"), site.url("/before.png")]))
    assert all(record.partition("\r\n\r\n")[0].isascii() for record in stored.records)
    assert f"unread: {closed}" in stored.all_text
    assert closed in stored.notes
    tab.goto(f"{server.url}/captures/{stored.capture['id']}/archive/file")
    assert painted_box(pixels_of(tab.screenshot()), RED)[2:] == [40, 40]


def test_a_late_change_during_the_screenshot_is_followed(person, site):
    # The footer comes into sight once for loading, and again for Chromium's last tile.
    body = f"""<header id="banner" style="height:50px"></header><div style="height:2000px"></div>
      <footer style="height:80px;background:{GREEN}"></footer><script>window.sightings = -Infinity;
      new IntersectionObserver(([entry]) => {{
        if (entry.isIntersecting && ++sightings === 2) banner.style.height = "300px";
      }}).observe(document.querySelector("footer"))</script>"""
    url = site.page(body)
    person.visit(url)
    person.open_editor()
    person.pick("footer", "f")
    person.scroll_to(0)
    person.on_page("void (window.sightings = 0)")
    person.send()
    stored = Stored(person.api, url)
    assert stored.blocks == [painted_box(stored.pixels, GREEN)]


def test_a_very_tall_page_is_cut_and_the_person_is_told_first(person, site):
    body = f"""<header style="height:90px"></header><div style="height:31800px"></div>
      <footer style="height:9000px;background:{GREEN}"></footer>"""
    person.visit(url := site.page(body))
    person.open_editor()
    person.sees("The capture stops at 32000 px.")
    person.pick("footer", "f")
    person.review()
    assert "The capture stops at 32000 px." in person.editor_text()
    person.confirm()
    stored = Stored(person.api, url)
    assert stored.blocks == [[0, 31890, stored.capture["width"], 110]]
    assert painted_box(stored.pixels[31_000:], GREEN)[1::2] == [890, 110]
    assert "40,890 px tall, and was cut at 32,000 px" in stored.notes


def test_an_endless_page_gives_a_bounded_capture_that_says_so(person, site):
    body = """<header style="height:1000px">Feed</header><script>addEventListener("scroll", () => {
      if (scrollY + innerHeight > document.body.offsetHeight - 50)
        document.body.insertAdjacentHTML("beforeend", "<p style='height:800px'>More</p>") })</script>"""
    stored = captured(person, site.page(body))
    assert 1800 <= stored.capture["height"] < 8000
    assert f"The capture stops at {stored.capture['height']:,} px" in stored.notes


def test_a_page_that_never_finishes_loading_is_captured_as_it_stands(person, site):
    site.add("/stuck.png", site.hang, "image/png")
    url = site.page("<header style='height:90px'>News</header><img src='/stuck.png'>")
    stored = captured(person, url, until="domcontentloaded")
    assert "still loading" in stored.notes
    assert stored.blocks[0][3] == 90


def test_form_values_and_cookies_are_left_out(person, site):
    def members_only(handler):
        handler.wfile.write(png(RED) if "secret-cookie" in handler.headers.get("Cookie", "") else b"")

    site.add(
        "/avatar.png", members_only, "image/png", headers={"Cache-Control": "no-store", "Set-Cookie": "b=secret-b"}
    )
    form = """<img src="/avatar.png"><meta name="csrf-token" content="secret-meta">
      <script type="application/json">{"token": "secret-json"}</script>
      <form><input id="typed"><input type="password" value="secret-password"><input type="hidden" value="secret-hidden">
      <textarea>secret-area</textarea><input type="checkbox" checked><select><option>A<option selected>B</select>
      <input type="submit" value="Save"></form><div id="draft" contenteditable><p>secret-draft</p></div>"""
    url = site.add("/account", news_page(paragraphs=0, extra=form), headers={"Set-Cookie": "session=secret-cookie"})
    stored = captured(person, url, prepare="typed.value = 'secret-typed'")
    assert "secret" not in stored.all_text
    assert person.api.token not in stored.all_text
    assert not any(word in stored.archive.rendered for word in ("checked", "selected"))
    assert 'value="Save"' in stored.archive.rendered
    assert stored.archive.find(site.url("/avatar.png")).body == png(RED)
    for field in ("#typed", "textarea", "[type=checkbox]", "select", "#draft"):
        x, y, width, height = map(round, person.box_of(field))
        inside = stored.pixels[y + 1 : y + height - 1, x + 1 : x + width - 1]
        assert (inside == inside[0, 0]).all(), field
    assert painted_box(stored.pixels, COLOURS["header"]) == stored.blocks[0]
