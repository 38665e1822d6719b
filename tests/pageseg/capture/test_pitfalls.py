"""Pages on which capture tools are known to go wrong."""

import numpy as np
import pytest

from pageseg.fetch import Guard
from pageseg.files import warc
from pageseg.limits import Limits

pytestmark = [pytest.mark.browser, pytest.mark.sweep, pytest.mark.slow]
RED, GREEN, BLUE = (255, 0, 0), (0, 128, 0), (0, 0, 255)


def rows_of(image, colour, x=5):
    return np.flatnonzero((image[:, x] == colour).all(axis=1)).tolist()


def test_lazy_images_load_and_tiles_line_up_under_smooth_scrolling(site, capture, pixels):
    for name, colour in (("native", RED), ("observed", GREEN), ("scrolled", BLUE)):
        site.picture(f"/{name}.png", colour)
    snapshot = capture(
        site.page("""<style>html{scroll-behavior:smooth} img{position:absolute;left:0;width:40px;height:40px}</style>
        <div style="height:12000px"></div>
        <img loading=lazy src=native.png style="top:7980px"><img id=a style="top:3000px"><img id=b style="top:11960px">
        <script>
          new IntersectionObserver(([seen]) => { if (seen.isIntersecting) a.src = "observed.png" }).observe(a);
          onscroll = () => { if (scrollY > 11000) setTimeout(() => b.src = "scrolled.png", 200) };
        </script>""")
    )
    image = pixels(snapshot.screenshot)
    assert image.shape == (12000, 1366, 3)
    assert rows_of(image, GREEN) == list(range(3000, 3040))
    assert rows_of(image, RED) == list(range(7980, 8020))
    assert rows_of(image, BLUE) == list(range(11960, 12000))
    assert all(warc.read(snapshot.warc).find(site.url(f"/{name}.png")) for name in ("native", "observed", "scrolled"))
    assert snapshot.notes == ()


def test_sticky_and_fixed_parts_show_once_and_where_the_layout_says(site, capture, pixels):
    snapshot = capture(
        site.page("""<header style="position:sticky;top:0;height:50px;background:red"></header>
        <div style="height:100vh;background:green"></div><div style="height:9000px"></div>
        <footer style="position:fixed;bottom:0;width:100%;height:30px;background:blue"></footer><script></script>""")
    )
    image = pixels(snapshot.screenshot)
    footer = next(node for node in snapshot.layout.nodes if node.tag == "FOOTER")
    assert rows_of(image, RED) == list(range(50))
    assert rows_of(image, GREEN)[-1] == 50 + 768 - 1
    assert rows_of(image, BLUE) == list(range(footer.y, footer.bottom))


@pytest.mark.parametrize(
    "style",
    [
        "html,body{height:100%;overflow:hidden} #app{height:100%;display:flex;flex-direction:column}"
        "main{flex:1;overflow:auto}",
        "#app{position:fixed;inset:0;overflow:hidden} main{position:absolute;inset:60px 0 0;overflow-y:scroll}",
        "html{height:100%;overflow:hidden} body{height:100%;overflow:auto}",
        "#app{height:100vh;display:grid;grid-template-rows:60px minmax(0,1fr)} main{overflow:auto}",
    ],
)
def test_content_that_scrolls_inside_an_element_is_whole(site, capture, pixels, texts, style):
    snapshot = capture(
        site.page(f"""<style>{style}</style><div id=app><header style="height:60px">Top</header>
        <main><div style="height:3000px"></div><div style="height:40px;background:red;text-align:right">End</div>""")
    )
    assert snapshot.height == 3100
    assert rows_of(pixels(snapshot.screenshot), RED) == list(range(3060, 3100))
    assert texts(snapshot) == ["Top", "End"]


def test_a_cookie_dialog_is_hidden_unless_it_is_wanted(site, capture, pixels, texts):
    url = site.page("""<style>body{overflow:hidden;position:fixed;width:100%}</style>
        <header style="position:fixed;right:0"><a href=/c>Cookie recipes</a> <a href=/a>Accept the job</a></header>
        <main style="height:2000px;background:green">Story</main><p id=offer>Offer</p>
        <div style="position:fixed;inset:0;background:#0008"></div>
        <div style="position:fixed;top:200px;background:white">Usamos cookies. <button>Aceptar</button></div>""")
    hidden = capture(url, hide=("#offer",))
    assert texts(hidden) == ["Cookie recipes", "Accept the job", "Story"]
    assert rows_of(pixels(hidden.screenshot), GREEN, x=600) == list(range(2000))
    assert "Aceptar" in texts(capture(url, layout_only=True, hide_cookie_dialogs=False))


def test_shadow_dom_frames_and_right_to_left_text_under_a_strict_csp(site, capture, pixels, texts, tmp_path):
    site.add(
        "/app.js",
        """const root = document.querySelector("x-card").attachShadow({mode: "open"});
        root.innerHTML = "<h2>In the shadow</h2><slot></slot><p>After the slot</p>";
        const sheet = new CSSStyleSheet();
        sheet.replaceSync("h2 {background: blue}");
        root.adoptedStyleSheets = [sheet];
        document.querySelector("#written").contentDocument.body.append("Written frame");""",
        "text/javascript",
    )
    site.page("<p>Framed text</p>", "/frame")
    site.page("<body bgcolor=red>Foreign text", "/foreign")
    url = site.add(
        "/",
        f"""<!doctype html><html dir=rtl><p>مرحبا بالعالم</p><x-card><b>Slotted</b></x-card><iframe src=/frame></iframe>
        <iframe id=written></iframe><iframe src="{site.url("/foreign", "localhost")}"></iframe>
        <script src=app.js></script>""",
        headers={"Content-Security-Policy": "default-src 'none'; script-src 'self'; frame-src *"},
    )
    snapshot = capture(url, guard=Guard(allow_private=True))
    expected = ["مرحبا بالعالم", "In the shadow", "Slotted", "After the slot", "Framed text", "Written frame"]
    assert texts(snapshot) == expected
    paths = {node.text: node.xpath for node in snapshot.layout.nodes}
    assert paths["In the shadow"] == "/HTML/BODY[1]/X-CARD[1]/#shadow-root/H2[1]/text()[1]"
    assert paths["Framed text"] == "/HTML/BODY[1]/IFRAME[1]/HTML/BODY[1]/P[1]/text()[1]"
    assert next(node for node in snapshot.layout.nodes if node.is_text).right == 1366 - 8
    assert b"Foreign text" in warc.read(snapshot.warc).find(site.url("/foreign", "localhost")).body
    site.close()
    (tmp_path / "page.warc.gz").write_bytes(snapshot.warc)
    replayed = capture(tmp_path / "page.warc.gz")
    assert texts(replayed) == expected
    for colour in (RED, BLUE):
        assert (pixels(replayed.screenshot) == colour).all(axis=2).any()


def test_another_origins_frame_far_down_is_drawn(site, capture, pixels):
    frame = site.page("<body bgcolor=red><p style='text-align:right'>Text", "/frame").replace("127.0.0.1", "localhost")
    url = site.page(f"""<header style="position:sticky;top:0;height:50px;background:blue"></header>
        <div style="height:4950px"></div><iframe src={frame} style="border:0;height:300px"></iframe>
        <div style="height:2000px"></div>""")
    image = pixels(capture(url, guard=Guard(allow_private=True)).screenshot)
    assert rows_of(image, RED) == list(range(5000, 5300))
    assert rows_of(image, BLUE) == list(range(50))


def test_a_right_to_left_page_that_overflows_shows_its_start(site, capture, pixels):
    snapshot = capture(
        site.add(
            "/",
            """<!doctype html><html dir=rtl><body style="margin:0"><div style="width:2000px;height:900px"></div>
            <p style="width:40px;height:40px;margin:0;background:red">""",
        )
    )
    box = snapshot.layout.nodes[-1]
    assert (box.x, box.y) == (1326, 900)
    assert rows_of(pixels(snapshot.screenshot), RED, x=1330) == list(range(900, 940))


def test_an_overlay_is_in_no_part_of_the_capture(site, capture, pixels, texts):
    snapshot = capture(
        site.page("""<script>
        const host = document.body.appendChild(document.createElement("div"));
        host.setAttribute("data-mob-" + "overlay", "");
        host.attachShadow({mode: "open"}).innerHTML = '<p style="position:fixed;inset:0;background:red">Tool' + 'box';
        </script><div>Content</div>""")
    )
    assert texts(snapshot) == ["Content"]
    assert snapshot.layout.nodes[1].xpath == "/HTML/BODY[1]/DIV[1]"
    assert rows_of(pixels(snapshot.screenshot), RED) == []
    assert "Toolbox" not in snapshot.html + warc.read(snapshot.warc).rendered


def test_endless_scrolling_stops_and_says_where(site, capture):
    url = site.page("""<div id=feed style="height:1000px"></div><script>
        onscroll = () => {
          if (scrollY + innerHeight > feed.offsetHeight - 9) feed.style.height = feed.offsetHeight + 500 + "px";
        };
        </script>""")
    snapshot = capture(url, layout_only=True)
    assert 5000 < snapshot.height < 8000
    assert "Scrolling stopped at 6,000 px" in snapshot.notes[0]


def test_a_page_past_the_limits_is_cut_and_says_so(site, capture, pixels):
    snapshot = capture(site.page("<p style='height:90px'>text</p>" * 50), limits=Limits(height=2000, nodes=11))
    assert (len(pixels(snapshot.screenshot)), len(snapshot.layout.nodes)) == (2000, 11)
    assert "cut at 2,000 px" in snapshot.notes[0]
    assert "stops after 11" in snapshot.notes[1]


def test_a_page_that_never_finishes_loading_is_captured_as_it_stands(site, capture, texts):
    def endless(handler):
        handler.wfile.write(b"<!doctype html><p>So far</p><img src=/never.png>" + b" " * 4096)
        site.hang(handler)

    site.add("/never.png", site.hang, status=0)
    snapshot = capture(site.add("/", endless), timeout=6)
    assert texts(snapshot) == ["So far"]
    assert "still loading after 3 s" in snapshot.notes[0]
    assert "So far" in warc.read(snapshot.warc).rendered


def test_a_page_that_keeps_changing_shows_one_moment(site, capture, pixels):
    snapshot = capture(
        site.page("""<style>@keyframes show {from {opacity: 0}}</style>
        <div id=box style="position:absolute;top:100px;width:40px;height:40px;background:red;animation:show 60s"></div>
        <canvas id=drawn width=40 height=40></canvas><div style="height:2000px"></div><script>
        setInterval(() => box.style.top = 100 + Math.floor(Math.random() * 600) + "px", 5);
        Object.assign(drawn.getContext("2d"), {fillStyle: "blue"}).fillRect(0, 0, 40, 40);
        Array.prototype.map = JSON.stringify = () => { throw Error("changed by the page") };
        </script>""")
    )
    box, image = snapshot.layout.nodes[1], pixels(snapshot.screenshot)
    assert rows_of(image, RED) == list(range(box.y, box.bottom))
    assert rows_of(image, BLUE) == list(range(40))
