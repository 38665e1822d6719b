"""Devices, the dark scheme, clicks, waiting and saved logins."""

import gzip
import json

import pytest

from pageseg import InputError, load_source, write_capture
from pageseg.capture.login import Login
from pageseg.formats import layout_json
from pageseg.view import View

pytestmark = pytest.mark.browser
SESSION, TOKEN, RENEWED = "s3ss10n/k3y+0123456789", "eyJhbGciOi.eyJzdWIi.c2lnbmF0dXJl", "r3n3w3d-0123456789"


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({}, "1366 768 mouse light"),
        ({"device": "phone", "dark": True}, "390 844 touch dark Mobile"),
        ({"device": "tablet", "width": 1000}, "1000 1180 touch light"),
    ],
)
def test_the_page_is_told_of_the_device_and_the_scheme(site, capturer, texts, options, told):
    url = site.page("""<script>const is = query => matchMedia(query).matches;
        document.write([innerWidth, innerHeight, is("(pointer: coarse)") ? "touch" : "mouse",
          is("(prefers-color-scheme: dark)") ? "dark" : "light",
          navigator.userAgent.match("Mobile")].join(" "))</script>""")
    snapshot = load_source(url, browser=capturer, layout_only=True, **options)
    assert texts(snapshot) == [told]
    stored = layout_json.read(layout_json.write(snapshot.layout))
    assert stored.view == View(options.get("device", "desktop"), options.get("dark", False))


def test_a_phone_stays_a_phone_in_the_screenshot(site, capture, pixels):
    url = site.page("""<style>div {height: 50px; background: red}
        @media (hover: none) and (pointer: coarse) and (max-device-width: 400px) {
          div {background: blue}}</style><div>""")
    colours = [pixels(capture(url, device=device).screenshot)[5, 5].tolist() for device in ("phone", "desktop")]
    assert colours == [[0, 0, 255], [255, 0, 0]]


def test_an_archive_replays_in_its_own_view_unless_another_is_asked_for(site, capture, replay):
    snapshot = capture(site.page("Text"), device="phone", dark=True, width=400)
    same, other = replay(snapshot).layout, replay(snapshot, width=1000).layout
    assert [(same.view, same.width), (other.view, other.width)] == [(View("phone", True), 400), (View(), 1000)]


def test_what_a_click_opens_is_neither_a_cookie_dialog_nor_a_loading_screen(site, capture, texts):
    url = site.page("""<button onclick="join.hidden = false">Join</button>
        <div id=join hidden style="position:fixed;inset:0;background:white">Read our privacy policy. <a>OK</a></div>""")
    snapshot = capture(url, click=("button",), layout_only=True)
    assert (texts(snapshot), snapshot.notes) == (["Join", "Read our privacy policy.", "OK"], ())


def test_clicks_are_made_in_order_across_pages_and_then_the_element_is_awaited(site, capture, texts):
    site.page(
        """<div style="height:2000px"></div><button onclick="this.remove(); let count = 0; setInterval(() =>
        ++count == 8 && document.body.insertAdjacentHTML('beforeend', '<p id=late>Late</p>'), 100)">More</button>""",
        "/second",
    )
    url = site.page("""<a hidden href=/wrong>Hidden</a><a href=/second>Next</a>
        <div style="position:fixed;inset:0;background:white">We use cookies. <button>Accept</button></div>""")
    snapshot = capture(url, click=("a", "button"), wait_for="#late", layout_only=True)
    assert (snapshot.url, texts(snapshot), snapshot.notes) == (site.url("/second"), ["Late"], ())
    assert snapshot.layout.nodes[-1].y > 2000


def test_a_click_may_answer_the_cookie_dialog(site, capture, texts):
    url = site.page("""<div style="position:fixed;inset:0;background:white">We use cookies.
        <button onclick="this.parentNode.replaceWith('Accepted')">Accept</button></div>""")
    assert texts(capture(url, click=("button",), layout_only=True)) == ["Accepted"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"wait_for": "#never"}, "Nothing that matches '#never' showed within 2 s"),
        ({"click": ("#never",)}, "Nothing that matches '#never' showed"),
        ({"click": ("button",)}, "'button' could not be clicked"),
        ({"click": ("text=Send",)}, "not a CSS selector"),
        ({"device": "watch"}, "Choose desktop, tablet or phone"),
    ],
)
@pytest.mark.sweep
def test_a_control_that_cannot_be_honoured_is_refused(site, capture, options, message):
    with pytest.raises(InputError, match=message):
        capture(site.page("<button disabled>Send</button>"), timeout=4, **options)


def test_a_frozen_folder_is_not_passed_off_as_another_view(site, capture, tmp_path):
    write_capture(capture(site.page("Text")), tmp_path)
    with pytest.raises(InputError, match="frozen as it is"):
        capture(tmp_path, device="phone")


def test_a_login_opens_the_page_and_is_in_no_part_of_the_capture(site, capturer, texts, pixels, replay, tmp_path):
    def account(handler):
        name = "Members only" if SESSION in handler.headers.get("Cookie", "") else "Log in"
        handler.wfile.write(
            f"""<!doctype html><body class=dark-mode data-session="{SESSION}" data-next="{RENEWED}"><p>{name}</p><img>
            <script>const token = JSON.parse(localStorage.auth).token;
            document.images[0].src = "/me.png?token=" + token;
            fetch("/refresh", {{method: "POST", body: token}})</script>""".encode()
        )

    url = site.add("/", account, headers={"Set-Cookie": f"next={RENEWED}; HttpOnly"})
    site.picture("/me.png", (255, 0, 0))
    site.add("/refresh", '{"token": "unheard-of-0123"}', "application/json")
    stored = [{"name": "auth", "value": json.dumps({"token": TOKEN})}, {"name": "theme", "value": "dark-mode"}]
    state = {
        "cookies": [{"name": "id", "value": SESSION, "domain": "127.0.0.1", "path": "/", "httpOnly": True}],
        "origins": [{"origin": site.url(""), "localStorage": stored}],
    }
    (tmp_path / "login.json").write_text(json.dumps(state), "utf-8-sig")
    snapshot = load_source(url, login=tmp_path / "login.json", browser=capturer)
    assert texts(snapshot) == ["Members only"]
    parts = gzip.decompress(snapshot.warc) + snapshot.html.encode() + layout_json.write(snapshot.layout)
    assert [secret for secret in (SESSION, TOKEN, RENEWED, "unheard-of") if secret.encode() in parts] == []
    assert "dark-mode" in snapshot.html
    assert (pixels(replay(snapshot).screenshot) == pixels(snapshot.screenshot)).all()
    assert texts(load_source(site.page("<script>document.write(localStorage.length)</script>"), browser=capturer)) == [
        "0"
    ]


def test_a_login_leaves_the_content_that_a_site_stores_and_tells_of_a_token_in_sight(site, capture, texts):
    url = site.page(f"""<p>International developments</p><p>Order AB-2026-0000123456</p><p>{TOKEN}</p><script>
        sessionStorage.news = JSON.stringify({{title: "International developments", order: "AB-2026-0000123456"}});
        localStorage.auth = location.hostname</script>""")
    login = Login({"cookies": [{"name": "access_token", "value": TOKEN, "url": url}]})
    snapshot = capture(url, login=login)
    assert (snapshot.url, texts(snapshot)[:2]) == (url, ["International developments", "Order AB-2026-0000123456"])
    assert TOKEN not in snapshot.html
    assert snapshot.notes == ("The page shows a token of the login. It is legible in the screenshot.",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "cannot be read"),
        ("# Netscape HTTP Cookie File", "not valid JSON"),
        ('[{"name": "id"}]', "not a Playwright storage state"),
        ('{"cookies": [], "origins": []}', "not a Playwright storage state"),
        ('{"cookies": [{"name": "id"}]}', "The login cannot be used"),
        ('{"origins": [{"origin": "http://127.0.0.1", "localStorage": 5}]}', "The login cannot be used"),
    ],
)
def test_a_bad_login_is_refused(site, capture, tmp_path, text, message):
    if text:
        (tmp_path / "login.json").write_text(text)
    with pytest.raises(InputError, match=message):
        capture(site.page("Text"), login=Login.read(tmp_path / "login.json"))
