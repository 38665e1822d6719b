"""Nothing that the person has not seen, or has blacked out, is in any byte that the server stores."""

import gzip
import json
import re
from pathlib import Path

import numpy as np
import pytest

from tests.support.extension.pages import painted_box, pixels_of
from tests.support.extension.stored import Stored, own_work
from tests.support.loopback_site import png

pytestmark = [pytest.mark.browser, pytest.mark.services]
BROWSERS = ["chromium-1", "firefox-1"]

RED, GREEN, BLUE, PINK = "#e01010", "#10a010", "#1010e0", "#f080c0"
RANDOM = "zq9f8a7b6c5d4e3f2a1b"
SHEET = f"""/* zq-css-comment */ @import "more.css?token=zq-import";
:root {{ --csrf: "zq-variable"; --tint: {GREEN} }} .unused {{ background: url(/hidden.png?zq-unused) }}
.gone::after {{ content: "zq-hidden-content" }} header::before {{ content: "Welcome " attr(data-name) }}
[data-state=open], [data-kind^=wide] {{ height: 40px; background: var(--tint); background-size: cover }}
[data-token="zq-unmatched"] {{ color: red }} a[href$=".pdf"] {{ background: {PINK} }} p {{ token: zq-property }}
.pictured {{ width: 80px; height: 40px; background: url(tile.png?sig=zq-background) }} .gone {{ display: none }}
.reader {{ position: absolute; width: 1px; height: 1px; overflow: hidden }} body {{ margin: 0 }}
.gone::before {{ --said: "zq-said"; content: var(--said) }}
/*# sourceMappingURL=main.css.map?zq-map */"""
ACCOUNT = f"""<!doctype html><html lang="en" data-session="zq-root"><title>Account</title>
<meta name="api-key" content="zq-meta"><link rel="canonical" href="/?zq-canonical">
<link rel="stylesheet" href="main.css?v=2&auth=zq-sheet"><style>/* zq-style */</style><script>"zq-script"</script>
<header data-name="Ada" style="height:60px;--key:'zq-inline'"><!-- zq-comment --></header>
<div data-state="open" data-user="zq-data" aria-label="zq-aria" id="{RANDOM}" class="card {RANDOM}"></div>
<div data-kind="wide-zq-prefixed"></div><div class="pictured"></div>
<p>Before<script>0</script> after <a href="/item?id=42&u=zq-link#access_token=zq-hash" title="zq-title">item</a>
<a href="/reset/{RANDOM}">reset</a> <a href="mailto:zq-mail@example.org">mail</a> <a href="/a.pdf">paper</a>
<a href="javascript:go('zq-code')">go</a> <a href="">self</a></p>
<p class="gone">zq-undisplayed <img src="/hidden.png?zq-hidden-picture"></p><p style="opacity:0">zq-faded</p>
<p style="visibility:hidden">zq-invisible</p><p class="reader">zq-reader</p><p style="color:#0000">zq-inkless</p>
<p style="width:90px;overflow:hidden;white-space:nowrap">Cut off at the edge of its box zq-clipped</p>
<p style="width:60px;overflow:hidden">key_of_the_account_zq9tail</p><p style="filter:blur(5px)">zq-blurred</p>
<my-note text="zq-text" size="zq-typed">Note</my-note>
<details><summary>More</summary>zq-folded</details><template>zq-template</template><noscript>zq-noscript</noscript>
<img src="/photo.png?id=1&X-Amz-Signature=zq-signed" alt="zq-alt" srcset="/photo.png?id=1&k=zq-srcset 1x">
<img src="/hidden.png?zq-pixel" width="1" height="1">
<svg style="display:none"><symbol id="dot" viewBox="0 0 9 9"><path d="M0 0h9v9H0z"/></symbol><text>zq-svg</text></svg>
<svg width="30" height="30" fill="{BLUE}"><title>zq-svg-title</title><use href="#dot"/></svg>
<form action="/save?zq-action"><input id="typed" name="zq-name"><input type="hidden" value="zq-hidden-field">
<select><option value="zq-option">zq-choice</select><input placeholder="Search"></form>
<iframe src="/inner?ticket=zq-frame1" height="60"></iframe><iframe hidden src="/vault?zq-hidden-frame"></iframe>
<iframe style="display:none" srcdoc="zq-srcdoc"></iframe><iframe width="0" height="0" src="/vault"></iframe>
<div id="closed" style="width:300px"></div><footer style="height:40px;background:#d8d0f8">The end</footer>
<script>
closed_root = document.getElementById("closed").attachShadow({{mode: "closed"}});
closed_root.innerHTML = "<input value='zq-closed' style='width:250px'>";
typed.value = typed.dataset.copy = typed.title = "zq-typed";
document.querySelector("footer").className = typed.value;
document.title = `Account ${{typed.value}}`;
</script>"""
PATHS_ASTRAY = """(nodes) => nodes.filter(({xpath, text = "", tag}) => {
  if (xpath.includes("]/HTML")) return false;
  const found = xpath.split("/").slice(1).reduce((parent, step) => {
    const [name, place = 1] = step.replace("text()", "#TEXT").split(/[[\\]]/);
    return [...parent?.childNodes ?? []].filter((node) => node.nodeName.toUpperCase() === name)
      .filter((node) => node.nodeType !== Node.DOCUMENT_TYPE_NODE)[place - 1];
  }, document);
  return !found || (tag === "#text" && !found.nodeValue.replace(/\\s+/g, " ").includes(text));
})"""
# How each marker in this file starts. Any three characters alone also turn up in the server's random tokens.
MARKERS = set(re.findall(rb"zq[-9][\w-]{3}", Path(__file__).read_bytes()))


def markers_stored(server, markers):
    """In the database, the file store and the log. Pictures are left out, since any bytes occur in them."""
    found = set()
    for path in server.folder.rglob("*"):
        if path.is_file() and path.suffix not in (".png", ".webp"):
            data = path.read_bytes()
            data = gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data
            found.update(marker for marker in markers if marker in data)
    return found


def replayed(tab, server, stored):
    tab.set_viewport_size({"width": stored.capture["width"], "height": stored.capture["height"]})
    tab.goto(f"{server.url}/captures/{stored.capture['id']}/archive/file")
    return pixels_of(tab.screenshot())


def is_flat(pixels, box):
    x, y, width, height = map(round, box)
    inside = pixels[y + 1 : y + height - 1, x + 1 : x + width - 1]
    return (inside == inside[0, 0]).all()


def test_only_what_shows_is_sent_and_it_replays(person, site, server, tab):
    site.add("/main.css", SHEET, "text/css; note=zq-header")
    site.add("/more.css", "footer { color: navy } /* zq-imported */", "text/css")
    site.add("/photo.png", png(RED), "image/png; name=zq-type")
    site.picture("/tile.png", "#806000")
    site.picture("/hidden.png", "#123456")
    site.page("<p data-token='zq-framed'>In a frame<span hidden>zq-framed-text</span>", "/inner")
    site.page("zq-vault", "/vault")
    url = site.add("/account", ACCOUNT)
    person.visit(f"{url}?id=42&access_token=zq-query&x={RANDOM}#id_token=zq-fragment")
    person.open_editor()
    person.pick("footer", "f")
    person.review()
    assert (person.field("address"), person.field("title")) == (f"{url}?id=42", "Account …")
    person.confirm()

    stored = Stored(person.api, f"{url}?id=42")
    assert markers_stored(server, {*MARKERS, b"In a frame"}) == {b"In a frame"}
    assert png("#123456") not in [resource.body for resource in stored.archive.resources]
    assert is_flat(stored.pixels, person.box_of("(closed_root.firstChild)"))
    assert b"In a frame" in stored.archive.find(site.url("/inner")).body
    nodes = json.loads(stored.part("layout"))["nodes"]
    assert site.url("/item?id=42") in [node.get("attributes", {}).get("href") for node in nodes]
    pixels = replayed(tab, server, stored)
    # Chromium replays it, and Firefox's lines have another height.
    sides = slice(0, 4) if hasattr(person, "tab") else slice(2, 4)
    for colour in (RED, GREEN, BLUE, "#806000", "#d8d0f8"):
        shown, again = (painted_box(picture, colour)[sides] for picture in (stored.pixels, pixels))
        assert again == pytest.approx(shown, abs=8), colour
    assert f'href="{site.url("/a.pdf")}"' in stored.archive.rendered
    assert tab.evaluate("getComputedStyle(document.querySelector('header'), '::before').content") == '"Welcome Ada"'
    tab.goto("about:blank")
    tab.route("**/*", lambda route: route.abort())
    tab.set_content(stored.part("html").decode())
    assert tab.evaluate(PATHS_ASTRAY, nodes) == []


def test_what_is_blacked_out_or_edited_away_is_in_no_part(person, site, server, tab):
    site.picture("/zq-owner/face.png", RED)
    site.picture("/zq-owner/logo.png", GREEN)
    body = f"""<title>Statement of zq-surname</title><body style="margin:0">
      <header style="height:90px">Dear <a href="/people/zq-surname">zq-surname</a>, welcome back</header>
      <section style="height:100px"><img src="face.png"> zq-balance <svg width="30" height="30"><path fill="{BLUE}"
      d="M0 0h29.125v30H0z"/></svg></section><p id="note" style="margin:0;height:100px">Paid to zq-payee today</p>
      <footer><img src="logo.png"> <a href="statement">Stays</a></footer>"""
    person.visit(site.add("/zq-owner/statement", f"<!doctype html>{body}"))
    # The popup asks the server about the address, which is no secret by its looks.
    person.open_editor()
    person.pick("footer", "f")
    person.review()
    person.fill("text", "ZQ-surname")
    person.press("Enter")
    person.sees("Places blacked out: 1")
    assert person.field("title") == "Statement of …"
    person.fill("text", "Stays")
    person.press("Enter")
    person.press_button("Undo blacking out")
    person.press_button("Add a black box")
    for side, value in {"x": 0, "y": 90, "width": 400, "height": 90}.items():
        person.fill(side, str(value))
    person.fill("text", "zq-payee")
    person.press("Enter")
    person.fill("address", "no address")
    person.press_button("Confirm and send")
    person.sees("That is not a web address")
    person.fill("address", url := "https://bank.example/statement")
    person.press_button("Cancel")
    person.review()
    assert person.field("address") == url
    person.confirm()

    stored = Stored(person.api, url)
    assert markers_stored(server, {b"zq-surname", b"zq-balance", b"zq-payee", b"welcome back"}) == {b"welcome back"}
    assert not re.search(rf"zq-|29\.125|:{site.port}", stored.all_text)
    assert all(words in stored.part("layout").decode() for words in ("welcome back", "Paid to today", "Stays"))
    assert [resource.body for resource in stored.archive.resources[1:]] == [png(GREEN)]
    for pixels in (stored.pixels, replayed(tab, server, stored)):
        assert (pixels[90:180, :400] == 0).all()
        assert painted_box(pixels, GREEN) == [0, 290, 40, 40]
    person.click_toolbar().shows("Your work at")


def test_dragging_blacks_out_a_part(person, site):
    if not hasattr(person, "tab"):
        pytest.skip("Only Chromium's driver can drag.")
    person.visit(url := site.page("<header style='height:200px'>zq-dragged</header><footer>Stays</footer>"))
    person.open_editor()
    person.pick("footer", "f")
    person.review()
    sheet = person.in_editor("document.querySelector('.live-preview canvas').getBoundingClientRect().toJSON()")
    person.point(sheet["x"] + 150, sheet["y"] + 50)
    person.tab.mouse.down()
    person.point(sheet["x"] - 10, sheet["y"] - 10)
    person.tab.mouse.up()
    assert own_work(person.api, url) == []
    person.confirm()
    stored = Stored(person.api, url)
    assert np.all(stored.pixels[:60, :200] == 0)
    assert "zq-dragged" not in stored.all_text
    assert "Stays" in stored.archive.rendered


GUIDE = """<!doctype html><title>Domain names: the main guide</title><style>
.wrap { display: grid; grid-template-areas: "nav main"; font-family: "Open Sans" } p { margin: 0 }
.tip::after { content: attr(data-tip); position: absolute } .small::after { transform: scale(0) }
.far::after { left: -9999px }</style><header>Dear Lovelace, hello</header>
<div class="wrap"><nav class="main-nav"><a href="/domains/list">list</a> <a href="/people/lovelace">profile</a>
<img src="/avatars/lovelace.png"><img src="/logo@2x.png"></nav><main id="main">All the news</main></div>
<input value="news"><input value="open"><input value="My Secret Word"><b class="v-my-secret-word">copy</b>
<img src="/code.png" style="filter:blur(12px)"><object data="/chart.svg" width="20" height="20"></object>
<p style="color:transparent;text-shadow:0 0 12px #000">zq-shadow</p><p style="color:#222;background:#222">zq-spoiler</p>
<p style="-webkit-text-fill-color:transparent">zq-fill</p><p style="color:oklch(0.5 0 0 / 0)">zq-oklch</p>
<p style="filter:opacity(0)">zq-filter</p><p style="clip-path:circle(0)">zq-circle</p>
<p style="clip-path:inset(0 0 100% 0)">zq-inset</p>
<p style="backface-visibility:hidden;transform:rotateY(180deg)">zq-backface</p>
<svg height="20"><text y="15" fill="none">zq-none</text><text y="15" fill-opacity="0">zq-zero</text>
<text x="99" y="15">seen-drawn</text></svg>
<p style="background:linear-gradient(red,blue);background-clip:text;color:transparent">seen-gradient</p>
<p style="color:transparent;-webkit-text-stroke:1px red;clip-path:inset(0)">seen-outline</p>
<div style="transform-style:preserve-3d;transform:rotateY(180deg)">
<p style="backface-visibility:hidden;transform:rotateY(180deg)">seen-flipped</p></div>
<p class="tip small" data-tip="zq-small">a</p><p class="tip far" data-tip="zq-far">b</p>
<p class="tip" data-tip="seen-tip">c</p><p class="tip" data-tip="Is My Secret Word">d</p>
<a href="/unsubscribe/zq-ada@example.org">e</a> <a href="/u?id=zq-bob@example.org">f</a>
<a href="/reset/83471928374619283746">g</a> <a href="/join/Xk29fPq7Lm">h</a>
<div contenteditable>Draft <a href="/zq-written">i</a></div>
<a href="/news/seen-floated"><img src="/logo@2x.png" style="float:left"></a>
<a href="/seen-contents" style="display:contents">j</a><footer style="clear:both;height:40px">The end</footer>"""


def test_secrets_go_however_spelt_or_hidden_and_ordinary_words_stay(person, site):
    for path, colour in {"/code.png": "#123456", "/avatars/lovelace.png": RED, "/logo@2x.png": GREEN}.items():
        site.picture(path, colour)
    site.add("/chart.svg", '<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>', "image/svg+xml")
    url = site.add("/guide", GUIDE)
    person.visit(f"{url}#main")
    person.open_editor()
    person.pick("footer", "f")
    person.review()
    person.fill("text", "Lovelace")
    person.press("Enter")
    person.sees("Places blacked out: 1")
    assert person.field("title") == "Domain names: the main guide"
    person.confirm()

    stored = Stored(person.api, url)
    html = stored.part("html").decode()
    assert re.findall(r"(?i)zq-\w+|lovelace|secret.word|8347192837|Xk29", stored.all_text) == []
    kept = [
        '"nav main"',
        '"Open Sans"',
        'id="main"',
        "main-nav",
        "/domains/list",
        "/logo@2x.png",
        "/news/",
        "/chart.svg",
    ]
    assert [each for each in kept + re.findall(r"seen-\w+", GUIDE) if each not in html] == []
    assert png("#123456") not in [resource.body for resource in stored.archive.resources]
    assert b"<circle" in stored.archive.find(site.url("/chart.svg")).body
