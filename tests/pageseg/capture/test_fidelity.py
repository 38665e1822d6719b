"""The screenshot, the layout and the archive show the same page, or the capture says that they do not."""

import numpy as np
import pytest

from pageseg.capture import page_render
from pageseg.fetch import Guard
from pageseg.limits import Limits

pytestmark = [pytest.mark.browser, pytest.mark.sweep, pytest.mark.slow]
RED, GREEN, BLUE = [255, 0, 0], [0, 128, 0], [0, 0, 255]
MOVING = "Parts of the page kept moving while it was photographed, so some boxes may not fit the screenshot."
COVERED = "The page's content is hidden or covered, as behind a loading screen."
STORY = "<p style='margin:0'>The water stood a little higher than the table had promised.</p>" * 8


def rows_of(image, colour, x=5):
    return np.flatnonzero((image[:, x] == colour).all(axis=1)).tolist()


def test_taking_the_screenshot_changes_nothing_on_the_page(site, capture, pixels):
    snapshot = capture(
        site.page("""<noscript><iframe src=count height=0></iframe></noscript><style>
        div, canvas {display:block; height:40px} @keyframes show {from {opacity:0}} #a {animation:show 60s}
        #b {transition:margin 60s} @media (scripting:none) {#c {display:none}}
        @media (max-width:767px) {body {font-size:9px} #a, canvas {display:none} #b {margin-left:99px}}</style>
        <div id=a style=background:red></div><div id=b style=background:red></div><div id=c style=background:red></div>
        <canvas id=d width=40 height=40>Fallback</canvas><p style=height:9000px></p><div style=background:green></div>
        <script>Object.assign(d.getContext("2d"), {fillStyle: "blue"}).fillRect(0, 0, 40, 40)</script>""")
    )
    image, last = pixels(snapshot.screenshot), snapshot.layout.nodes[-1]
    assert rows_of(image, RED) == list(range(120))
    assert rows_of(image, BLUE) == list(range(120, 160))
    assert rows_of(image, GREEN) == list(range(last.y, last.bottom))
    assert snapshot.notes == ()


@pytest.mark.parametrize("script", ["", "<script></script>"])
def test_lazy_content_keeps_the_styles_that_select_it_as_lazy(site, capture, pixels, replay, script):
    for name, colour in (("plain", "red"), ("narrow", "green"), ("wide", "black")):
        site.picture(f"/{name}.png", colour)
    site.add("/frame", "<body style=background:blue>")
    snapshot = capture(
        site.page(f"""<style>[loading=lazy] {{display:block; width:50px; height:90px; border:0}}</style>
        <div style=height:9000px></div><img loading=lazy src=plain.png>
        <img loading=lazy sizes=auto srcset="narrow.png 100w, wide.png 1400w">
        <iframe loading=lazy src=frame></iframe>{script}""")
    )
    image = pixels(snapshot.screenshot)
    for colour, top in ((RED, 9000), (GREEN, 9090), (BLUE, 9180)):
        assert rows_of(image, colour) == list(range(top, top + 90))
    assert (pixels(replay(snapshot).screenshot) == image).all()
    assert snapshot.notes == ()


@pytest.mark.parametrize(("moves", "notes"), [(1, ()), (3, (MOVING,))])
def test_boxes_that_move_during_the_screenshot_are_read_again(site, capture, pixels, monkeypatch, moves, notes):
    take, taken = page_render.take_screenshot, []

    async def take_while_moving(camera, *arguments):
        taken.append(camera)
        if len(taken) <= moves:
            await camera.world.evaluate(f"void (document.body.style.paddingTop = '{20 * len(taken)}px')")
        return await take(camera, *arguments)

    monkeypatch.setattr(page_render, "take_screenshot", take_while_moving)
    snapshot = capture(site.page("<div style='height:40px;background:red'></div>"))
    assert snapshot.notes == notes
    assert (rows_of(pixels(snapshot.screenshot), RED)[0] == snapshot.layout.nodes[1].y) == (not notes)


@pytest.mark.parametrize(
    "veil",
    [
        ".locked main {filter: blur(5px)}",
        ".locked > :not(#ask) {filter: blur(2px) brightness(0.5); transition: 9s}",
        ".locked main {opacity: 0.3}",
        ".locked::before {content: ''; position: fixed; inset: 0; z-index: 5; backdrop-filter: blur(4px)}",
        ".locked #shade {position: absolute; top: 0; width: 100%; height: 100vh; background: #0008}",
    ],
)
def test_a_hidden_cookie_dialog_takes_its_veil_along(site, capture, pixels, veil):
    page = f"""<style>{veil}</style><main>{STORY}<div style="height:50px;background:red;filter:blur(9px)"></div></main>
        <div id=shade></div>"""
    dialog = """<div id=ask style="position:fixed;top:300px;z-index:9">We use cookies. <button>Accept</button></div>
        <script>document.body.className = "locked"</script>"""
    plain, asked = capture(site.page(page)), capture(site.page(page + dialog))
    assert np.array_equal(pixels(asked.screenshot), pixels(plain.screenshot))


def test_a_cookie_dialog_in_a_shadow_root_takes_its_backdrop_along(site, capture, pixels):
    dialog = """<div><template shadowrootmode=open><div style="position:fixed;inset:0;backdrop-filter:blur(4px)"></div>
        <div style="position:fixed;top:300px">We use cookies. <button>Accept</button></div></template></div>"""
    plain, asked = capture(site.page(STORY)), capture(site.page(STORY + dialog))
    assert np.array_equal(pixels(asked.screenshot), pixels(plain.screenshot))


@pytest.mark.parametrize("layer", ["position:fixed;background:navy", "position:absolute;background:#0008"])
def test_a_hidden_cookie_dialog_leaves_the_pages_background(site, capture, pixels, layer):
    page = f"<div style='inset:0;{layer}'></div><main style='position:relative;color:white'>{STORY}</main>"
    bar = "<div style='position:fixed;bottom:0'>We use cookies. <button>Accept</button></div>"
    plain, asked = capture(site.page(page)), capture(site.page(page + bar))
    assert np.array_equal(pixels(asked.screenshot), pixels(plain.screenshot))


def test_a_cookie_bar_that_is_kept_stays_in_the_first_window(site, capture):
    url = site.page("""<p style="height:3000px">Story</p>
        <footer style="position:fixed;inset:auto 0 0;height:68px">We use cookies. <button>Accept</button></footer>""")
    nodes = capture(url, hide_cookie_dialogs=False, layout_only=True).layout.nodes
    assert [node.y for node in nodes if node.tag == "FOOTER"] == [700]


def test_what_has_no_address_is_in_the_archive(site, inner_site, capture, pixels, replay):
    foreign = inner_site.picture("/green.png", tuple(GREEN))
    snapshot = capture(
        site.page(f"""<style>canvas, iframe, img {{display:block; width:200px; height:40px; border:0}}</style>
        <canvas id=drawn></canvas><canvas id=tainted></canvas><img id=made>
        <iframe sandbox srcdoc="<body bgcolor=red><script>0</script>"></iframe>
        <iframe sandbox=allow-scripts srcdoc="<body><script>document.body.bgColor = 'green'</script>"></iframe>
        <div style="height:2000px"></div><iframe sandbox srcdoc="<body bgcolor=red>Far down"></iframe><script>
        Object.assign(drawn.getContext("2d"), {{fillStyle: "blue"}}).fillRect(0, 0, 300, 150);
        drawn.toBlob(blob => made.src = URL.createObjectURL(blob));
        const picture = Object.assign(new Image(), {{src: "{foreign}"}});
        picture.onload = () => tainted.getContext("2d").drawImage(picture, 0, 0, 300, 150);
        setTimeout(() => {{}}, 500);
        </script>"""),
        guard=Guard(allow_private=True),
    )
    again = replay(snapshot)
    for shot in (snapshot, again, replay(again)):
        column = pixels(shot.screenshot)[[20, 60, 100, 140, 180, 2220], 150]
        assert column.tolist() == [BLUE, GREEN, BLUE, RED, GREEN, RED]
    assert "script" not in snapshot.html.replace("allow-scripts", "")


def test_a_frame_that_could_not_be_loaded_looks_the_same_in_the_replay(capture, pixels, replay, tmp_path):
    (tmp_path / "page.html").write_text("<iframe src=https://films.invalid/1></iframe>")
    snapshot = capture(tmp_path / "page.html", guard=None)
    assert np.array_equal(pixels(replay(snapshot).screenshot), pixels(snapshot.screenshot))


def test_a_page_in_a_sandbox_is_captured(site, capture, texts):
    snapshot = capture(site.page("Shown", headers={"Content-Security-Policy": "sandbox"}))
    assert (texts(snapshot), snapshot.notes) == (["Shown"], ())


def test_a_long_table_is_cut_as_it_stood_and_stays_whole_in_the_html(site, capture, pixels):
    rows = "".join(f"<tr><td>Row {number}<td>{'wide ' * (number // 40)}<td>end" for number in range(400))
    url = site.page(f"<table border=1>{rows}</table><p>After the table</p>")
    whole, cut = capture(url), capture(url, limits=Limits(height=2000))
    assert np.array_equal(pixels(cut.screenshot), pixels(whole.screenshot)[:2000])
    assert cut.notes == (f"The page is {whole.height:,} px tall, and was cut at 2,000 px.",)
    assert "Row 399" in cut.html
    assert "data-mob" not in cut.html


@pytest.mark.parametrize(
    "waiting",
    [
        "<div style='position:fixed;inset:0;background:white'>Loading…</div>",
        "<div style='position:fixed;inset:0;background:linear-gradient(red, blue)'></div>",
        "<style>body {opacity: 0}</style>",
        "<style>p {display: none}</style><div>Please wait</div>",
    ],
)
def test_a_page_behind_its_preloader_is_noted_with_what_failed(site, capture, waiting):
    site.page("No such file", "/site.css")
    url = site.page(f"<link rel=stylesheet href=site.css>{STORY}{waiting}<script src=app.js></script>")
    assert capture(url, layout_only=True).notes == (
        COVERED,
        "2 of the page's scripts and styles did not load (app.js, site.css), so it may look different.",
    )


@pytest.mark.parametrize(
    "layer",
    [
        "<div style='position:fixed;inset:0;background:gray;z-index:-1'></div>",
        "<div style='position:fixed;inset:0;background:gray;z-index:-1'></div><div style='height:100vh'></div>",
        "<div style='position:absolute;inset:0;background:gray'>Welcome</div><div style='height:100vh'></div>",
        """<div id=cover style='position:fixed;inset:0;background:white'></div>
        <script>let count = 0; setInterval(() => ++count > 5 && window.cover?.remove(), 100)</script>""",
    ],
)
def test_a_background_or_a_preloader_that_goes_is_no_loading_screen(site, capture, layer):
    assert capture(site.page(layer + STORY), layout_only=True).notes == ()
