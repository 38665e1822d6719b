"""Pages that show their content only while it is in the window."""

import numpy as np
import pytest

pytestmark = [pytest.mark.browser, pytest.mark.sweep]
ROWS, ROW = 60, 50
NAMES = [f"Row {number}" for number in range(ROWS)]
# Each list draws the rows from `a` to `b` in its own way.
LISTS = {
    "absolute rows": "list.innerHTML = range(a, b).map(i => row(i, `position:absolute;top:${i * H}px`)).join('')",
    "recycled rows": """range(0, 20).forEach(k => {
        const node = list.children[k] ?? list.appendChild(document.createElement("p"));
        const i = Math.min(a, N - 20) + k;
        node.style.cssText = `position:absolute;transform:translateY(${i * H}px);background:${colour(i)}`;
        node.textContent = "Row " + i })""",
    "padding": """Object.assign(list.style, {height: "", paddingTop: a * H + "px", paddingBottom: (N - b) * H + "px"});
        list.innerHTML = range(a, b).map(i => row(i)).join("")""",
    "spacers": """list.innerHTML = `<div style="height:${a * H}px"></div>${range(a, b).map(i => row(i)).join("")}
        <div style="height:${(N - b) * H}px"></div>`""",
    "a moved wrapper": """list.innerHTML =
        `<div style="transform:translateY(${a * H}px)">${range(a, b).map(i => row(i)).join("")}</div>`""",
    "a table": """list.innerHTML ||= "<table style='border-spacing:0'><tbody></table>";
        list.querySelector("tbody").innerHTML = `<tr style="height:${a * H}px">` +
        range(a, b).map(i => `<tr><td style="padding:0">${row(i)}`).join("") +
        `<tr style="height:${(N - b) * H}px">`""",
}


def virtual_list(drawing, *, inner=False, listener="draw"):
    return f"""<style>p{{margin:0;height:{ROW}px;width:300px;text-align:right}} h1,footer{{margin:0;height:100px}}
    {"#box{height:600px;overflow:auto}" if inner else ""}</style>
    <h1>Log</h1><div id=box><div id=list style="position:relative;height:{ROWS * ROW}px"></div></div>
    <footer>End</footer>
    <script>
    const N = {ROWS}, H = {ROW}, range = (a, b) => Array.from({{length: b - a}}, (_, k) => a + k);
    const colour = i => `rgb(${{i}},200,0)`;
    const row = (i, style) => `<p style="background:${{colour(i)}};${{style}}">Row ${{i}}</p>`;
    let timer;
    function draw() {{
      const top = {"box.scrollTop" if inner else "scrollY - 100"};
      const a = Math.max(0, Math.floor(top / H) - 1), b = Math.min(N, a + 19);
      {drawing}
    }}
    addEventListener("scroll", {listener}, true);
    draw();
    </script>"""


def assert_whole_list(snapshot, image):
    rows = sorted((node for node in snapshot.layout.nodes if node.text.startswith("Row")), key=lambda node: node.y)
    assert [(node.text, (node.y - 100) // ROW) for node in rows] == list(zip(NAMES, range(ROWS), strict=True))
    assert image[100 : 100 + ROWS * ROW, 5, 0].tolist() == np.repeat(range(ROWS), ROW).tolist()
    assert next(node.y for node in snapshot.layout.nodes if node.tag == "FOOTER") == 100 + ROWS * ROW
    assert snapshot.notes == ()


@pytest.mark.parametrize("kind", LISTS)
def test_a_virtual_list_is_whole(site, capture, pixels, kind):
    snapshot = capture(site.page(virtual_list(LISTS[kind])))
    assert_whole_list(snapshot, pixels(snapshot.screenshot))
    assert [node.text for node in snapshot.layout.nodes if node.is_text] == ["Log", *NAMES, "End"]


def test_a_virtual_list_in_an_inner_scroller_is_whole_and_replays(site, capture, pixels, replay):
    snapshot = capture(site.page(virtual_list(LISTS["absolute rows"], inner=True)))
    assert_whole_list(snapshot, pixels(snapshot.screenshot))
    assert np.array_equal(pixels(replay(snapshot).screenshot), pixels(snapshot.screenshot))


def test_a_list_that_is_drawn_only_when_scrolling_rests_is_whole(site, capture, pixels):
    debounced = "() => { clearTimeout(timer); timer = setTimeout(draw, 150) }"
    snapshot = capture(site.page(virtual_list(LISTS["absolute rows"], listener=debounced)))
    assert_whole_list(snapshot, pixels(snapshot.screenshot))


def test_the_pictures_of_recycled_rows_are_drawn(site, capture, pixels):
    for number in range(ROWS):
        site.picture(f"/{number}.png", (number, 0, 200))
    drawing = LISTS["recycled rows"].replace(
        'node.textContent = "Row " + i',
        'node.innerHTML ||= "<img style=float:left>"; node.firstChild.src = `/${i}.png`',
    )
    image = pixels(capture(site.page(virtual_list(drawing))).screenshot)
    assert image[105 : 100 + ROWS * ROW : ROW, 5].tolist() == [[number, 0, 200] for number in range(ROWS)]


# What each page does to `part` as it comes into the window or leaves it.
HIDINGS = {
    "emptied": ("", "part.innerHTML = seen ? part.saved : ''", 300),
    "emptied, with no room kept": ("section{min-height:1px}", "part.innerHTML = seen ? part.saved : ''", 300),
    "a placeholder": ("", "part.innerHTML = seen ? part.saved : '…'", 300),
    "filled after a while": (
        "",
        "clearTimeout(part.timer); part.innerHTML = ''; if (seen) part.timer = setTimeout(() => "
        "part.innerHTML = part.saved, 200)",
        300,
    ),
    "faded by a class": (
        "section{opacity:0;translate:0 40px;transition:2s} .seen{opacity:1;translate:none}",
        "part.classList.toggle('seen', seen)",
        300,
    ),
    "slid in": (
        "section{transform:translateX(40%);transition:2s} .seen{transform:none}",
        "part.classList.toggle('seen', seen)",
        300,
    ),
    "dimmed": ("", "part.style.opacity = seen ? 1 : 0.2", 300),
    "invisible": ("", "part.style.visibility = seen ? '' : 'hidden'", 300),
    "faded by a script": (
        "",
        "part.style.opacity = 0; const turn = part.turn = {}; let step = 0; (function fade() { if (!seen || "
        "part.turn !== turn) return; part.style.opacity = ++step / 10; if (step < 10) requestAnimationFrame(fade) })()",
        300,
    ),
    "faded by an animation": ("", "part.animate({opacity: +seen}, {duration: 400, fill: 'forwards'})", 300),
    "tall and faded": ("section{opacity:0} .seen{opacity:1}", "part.classList.toggle('seen', seen)", 1200),
    "tall and emptied": ("", "part.innerHTML = seen ? part.saved : ''", 1200),
}


@pytest.mark.parametrize("kind", HIDINGS)
def test_content_that_shows_only_in_the_window_is_whole(site, capture, pixels, texts, kind):
    style, reaction, height = HIDINGS[kind]
    sections = "".join(
        f"<hr><section><div><p>This is the text of section number {number}.</p></div></section>" for number in range(4)
    )
    room = "" if "min-height" in style else f"section{{height:{height}px}}"
    snapshot = capture(
        site.page(f"""<style>hr{{margin:0;border:0;height:400px}} p{{margin:0;text-align:right}} {room}
        section div{{height:{height}px;background:red}} {style}</style>{sections}<hr><script>
        const observer = new IntersectionObserver(all => all.forEach(({{target: part, isIntersecting: seen}}) => {{
          {reaction}
        }}));
        for (const part of document.querySelectorAll("section")) {{
          part.saved = part.innerHTML;
          observer.observe(part);
        }}
        </script>""")
    )
    assert texts(snapshot) == [f"This is the text of section number {number}." for number in range(4)]
    is_red = (pixels(snapshot.screenshot)[:, 5] == (255, 0, 0)).all(axis=1)
    assert is_red.tolist() == ([False] * 400 + [True] * height) * 4 + [False] * 400
    assert snapshot.notes == ()


def test_what_a_scroll_driven_animation_fades_in_shows_and_replays(site, capture, pixels, replay):
    snapshot = capture(
        site.page("""<style>@keyframes pass {0%, 100% {opacity: 0} 40%, 60% {opacity: 1}}
        p {height:100px;margin:2000px 0;background:red;animation:pass linear both;animation-timeline:view()}</style>
        <p>Text""")
    )
    assert pixels(snapshot.screenshot)[2050, 500].tolist() == [255, 0, 0]
    assert np.array_equal(pixels(replay(snapshot).screenshot), pixels(snapshot.screenshot))


def test_what_the_page_replaced_or_dropped_for_good_stays_away(site, capture, texts):
    snapshot = capture(
        site.page("""<div style="height:1500px"></div><div id=price style="height:50px">Loading…</div>
        <div id=offer style="height:50px">An offer that ends</div><div id=feed style="height:900px">Feed</div>
        <p id=more>Loading more…</p><script>
        onscroll = () => { if (scrollY > 1000) setTimeout(() => {
          price.textContent = "42 €"; window.offer?.remove(); window.more?.remove() }, 100) };
        </script>"""),
        layout_only=True,
    )
    assert texts(snapshot) == ["42 €", "Feed"]
    assert snapshot.notes == ()


def test_a_placeholder_that_goes_once_it_is_seen_stays_away(site, capture, texts):
    snapshot = capture(
        site.page("""<div style="margin:1500px 0;height:300px;position:relative">The card
        <p id=cover style="position:absolute;inset:0">Loading the card, please wait</p></div><script>
        const uncover = ([seen]) => seen.isIntersecting && setTimeout(() => seen.target.remove(), 200);
        new IntersectionObserver(uncover).observe(cover);
        </script>"""),
        layout_only=True,
    )
    assert (texts(snapshot), snapshot.notes) == (["The card"], ())


def test_a_tall_carousel_shows_one_slide(site, capture, texts):
    slides = "".join(f"<div class=slide><p>Slide {number}</p></div>" for number in range(5))
    snapshot = capture(
        site.page(f"""<style>.slide {{position:absolute;inset:0;opacity:0}} .on {{opacity:1}}</style>
        <div id=show style="margin:1500px 0;height:760px;position:relative">{slides}</div><script>let turn = 0;
        (onscroll = () => {{
          turn++;
          [...show.children].forEach((slide, at) => slide.classList.toggle("on", at == turn % 5));
        }})()</script>"""),
        layout_only=True,
    )
    assert (len(texts(snapshot)), snapshot.notes) == (1, ())


def test_content_that_cannot_be_brought_back_is_noted(site, capture):
    snapshot = capture(
        site.page("""<div style="padding:2000px 0"><div style="height:50px"><p>Only in sight</p></div></div><script>
        const rule = document.head.appendChild(document.createElement("style"));
        (onscroll = () => rule.textContent = scrollY > 1000 ? "" : "p {display: none}")();
        </script>"""),
        layout_only=True,
    )
    assert snapshot.notes == ("The page shows some content only while it is in sight, and a part may be missing.",)
