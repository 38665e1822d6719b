"""Where capturing and the real editor meet."""

import gzip

import pytest

from pageseg.formats import layout_json
from tests.support.editor import PAGES, open_core, serve_files

pytestmark = [pytest.mark.browser, pytest.mark.sweep]


def test_the_editor_picks_in_shadow_dom_frames_and_right_to_left_text_of_a_page_with_a_strict_csp(site, capture, tab):
    site.add("/s.css", "body, p {margin: 0} p {width: 200px; height: 60px} iframe {border: 0}", "text/css")
    style = "<link rel=stylesheet href=/s.css>"
    site.page(f"{style}<p>Framed", "/frame")
    url = site.add(
        "/",
        f"""<!doctype html><html dir=rtl>{style}<p>مرحبا بالعالم</p>
        <div><template shadowrootmode=open>{style}<p>In the shadow</p></template></div><iframe src=/frame></iframe>""",
        headers={"Content-Security-Policy": "default-src 'none'; style-src 'self'; frame-src 'self'"},
    )
    layout = capture(url, layout_only=True).layout
    editor = open_core(tab, {"width": layout.width, "height": layout.height, "layout": layout_json.to_json(layout)})
    for (x, y), key, text in (((1266, 30), "h", "مرحبا"), ((1266, 90), "s", "shadow"), ((1100, 150), "a", "Framed")):
        editor.add(x, y, key)
        assert text in tab.locator(".mob-excerpt").text_content()
    assert [block[:4] for block in editor.blocks] == [(1166, 0, 200, 60), (1166, 60, 200, 60), (1066, 120, 200, 60)]


@pytest.mark.parametrize("kind", ["mhtml", "html"])
def test_a_page_saved_with_the_editor_open_has_no_trace_of_it(capture, tab, pixels, texts, tmp_path, kind):
    def captured():
        if kind == "mhtml":
            saved = tab.context.new_cdp_session(tab).send("Page.captureSnapshot")["data"]
        else:
            saved = tab.evaluate("""() => "<!doctype html>" + document.documentElement.getHTML({
                shadowRoots: window.editor.root.isConnected ? [window.editor.root.getRootNode()] : []})""")
        (tmp_path / f"saved.{kind}").write_bytes(saved.encode())
        return saved, capture(tmp_path / f"saved.{kind}")

    serve_files(tab)
    tab.goto(f"{PAGES}/live.html")
    tab.evaluate("import('./live.js')")
    tab.mouse.click(300, 200)
    saved, while_open = captured()
    tab.evaluate("editor.destroy()")
    _, after_closing = captured()
    assert "Navigation" in saved.replace("=\r\n", "")  # MHTML folds its lines anywhere.
    assert texts(while_open) == ["Header", "A link"]
    assert (pixels(while_open.screenshot) == pixels(after_closing.screenshot)).all()
    archive = gzip.decompress(while_open.warc).decode()
    assert "mob-" not in while_open.html + archive
