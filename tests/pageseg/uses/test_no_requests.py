"""The files of content blocking and of HTML5 migration, opened in Chromium with every request recorded and aborted."""

import base64
from urllib.parse import quote

import pytest

from pageseg.files import warc
from pageseg.files.archive import Archive, Resource
from pageseg.geometry import Block
from pageseg.layout import Layout, Node
from pageseg.snapshot import Snapshot
from pageseg.uses.block_hide import hide
from pageseg.uses.html5 import migrate

URL, AWAY = "https://shop.example/", "https://tracker.example"
CALLS = f"""
<link rel=stylesheet href={AWAY}/sheet><link rel="alternate stylesheet" title=other href={AWAY}/other>
<link rel=preload as=image href={AWAY}/preload imagesrcset="{AWAY}/preload-set 1x"><link rel=icon href={AWAY}/icon>
<link rel=prefetch href={AWAY}/prefetch><link rel=preconnect href={AWAY}><link rel=dns-prefetch href={AWAY}>
<link rel=stylesheet href="data:text/css,@import '{AWAY}/written-sheet';">
<style>
  @import "{AWAY}/import"; @import url("data:text/css,p{{background:url({AWAY}/written-import)}}");
  @font-face {{ font-family: Far; src: url({AWAY}/font) }} p {{ font-family: Far; cursor: url({AWAY}/cursor), auto }}
  p::after {{ content: url({AWAY}/content); background: image-set("{AWAY}/set" 1x) }} b {{ background: url(#) }}
</style>
<p style="border-image: url({AWAY}/border)">Text <b>in</b> <i style="background: u\\72l({AWAY}/escaped)">style</i>
<img src={AWAY}/pixel><img src=relative><img src="#"><img srcset="{AWAY}/small 1x, {AWAY}/large 2x">
<img src="data:," attributionsrc={AWAY}/attribution onerror="fetch('{AWAY}/handler')">
<picture><source srcset={AWAY}/source><img src={AWAY}/fallback></picture><input type=image src={AWAY}/input>
<video poster={AWAY}/poster src={AWAY}/film><track default src={AWAY}/track></video>
<audio autoplay><source src={AWAY}/sound></audio><table background={AWAY}/table><tr><td>Cell</table>
<object data={AWAY}/object><param name=movie value={AWAY}/movie></object><embed src={AWAY}/embed>
<iframe src={AWAY}/frame></iframe><iframe src="javascript:fetch('{AWAY}/address')"></iframe>
<svg><image href={AWAY}/image width=9 height=9 /><image xlink:href={AWAY}/old-image width=9 height=9 />
<image width=9 height=9><set attributeName=href to={AWAY}/animated /></image><use href={AWAY}/use#a />
<filter id=f><feImage href={AWAY}/filter /></filter><pattern id=p href={AWAY}/pattern#a />
<rect width=9 height=9 filter="url(#f)" fill="url({AWAY}/fill#a)" mask="url({AWAY}/mask#a)"/>
<script href={AWAY}/drawing-script /></svg>
<noscript><img src={AWAY}/noscript></noscript><script src={AWAY}/script></script>
<script>fetch("{AWAY}/fetch")</script><a href=/next ping={AWAY}/ping>Next</a>
"""
REFRESH = f'<meta http-equiv=refresh content="0;url={AWAY}/refresh">'
DRAWING = f'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><image href="{AWAY}/drawn"/></svg>'
PAGE = f"""<!DOCTYPE html><base href={URL}><link rel=canonical href={URL}><div>Café</div>{CALLS}
<x-card><template shadowrootmode=open>{CALLS}</template></x-card>
<iframe srcdoc="{(CALLS + REFRESH).replace('"', "&quot;")}"></iframe><iframe src=archived></iframe>
<iframe src="data:text/html,{quote(CALLS)}"></iframe><object data=archived></object>
<object id=drawing data=drawing></object><embed src="data:image/svg+xml,{quote(DRAWING)}"><iframe src=drawing></iframe>
"""
BODY = "/HTML/BODY[1]"
LAYOUT = Layout(100, 100, (Node(0, 0, 100, 100, "BODY", BODY, -1), Node(0, 0, 100, 20, "DIV", f"{BODY}/DIV[1]", 0)))


def snapshot(html, **files):
    resources = tuple(Resource(URL + name, body.encode(), kind) for name, (kind, body) in files.items())
    archive = Archive(URL, (Resource(URL, html.encode(), "text/html"), *resources))
    return Snapshot(100, 100, URL, layout=LAYOUT, html=html, warc=warc.write(archive))


def requests_of(browser, file, has_scripts):
    with browser.new_context(java_script_enabled=has_scripts) as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        context.route(lambda url: url != file.as_uri(), lambda route: route.abort())
        tab = context.new_page()
        tab.goto(file.as_uri(), wait_until="networkidle")
        assert tab.locator("body > div").inner_text() == "Café"
        assert tab.locator("#drawing").bounding_box()["width"] == 40
    return [url for url in asked if url != file.as_uri() and not url.startswith("data:")]


@pytest.mark.browser
@pytest.mark.parametrize(
    ("edit", "has_scripts"), [(lambda page: hide(page, [], ["ad"]), True), (lambda page: migrate(page, []), False)]
)
@pytest.mark.sweep
def test_the_file_asks_for_nothing(browser, tmp_path, edit, has_scripts):
    page = snapshot(PAGE + REFRESH, archived=("text/html", CALLS + REFRESH), drawing=("image/svg+xml", DRAWING))
    html = edit(page).html
    assert AWAY not in html
    assert 'filter="url(&quot;#f&quot;)"' in html
    assert f'<link rel="canonical" href="{URL}">' in html
    # The policy is a second line of defence, and must not cover for the first.
    assert html.count("Content-Security-Policy") == 1
    (file := tmp_path / "page.html").write_text(html.replace("Content-Security-Policy", "idle"), encoding="utf-8")
    assert requests_of(browser, file, has_scripts) == []


@pytest.mark.parametrize("blank", [False, True])
def test_a_hidden_blocks_pictures_stay_out_of_the_file(blank):
    gone, kept = ["by-class", "by-id", "below", "inline", "picture"], ["shared", "hovered", "paragraph"]
    html = """<style>.ad { background: url(by-class) } @media screen { #top::after { content: url(by-id) } }
        .ad img { background: url(below) } .ad, P.Text { background: url(shared) }
        p:not(.ad):hover { background: url(hovered) } .ad + p { background: url(paragraph) }</style>
        <div class=ad id=top style="background: url(inline)"><img src=picture></div><p class=text>Stays"""
    page = snapshot(html, **{name: ("image/gif", name) for name in (*gone, *kept)})
    result = hide(page, [Block(0, 0, 100, 20, "ad")], ["ad"], blank).html
    assert [name for name in (*gone, *kept) if f"base64,{base64.b64encode(name.encode()).decode()}" in result] == kept
