import html
import re

import pytest

from pageseg.files import warc
from pageseg.files.archive import Archive, Resource
from tests.support.site import api_as, make_capture, pages_as

PAGE = """<base href="http://site.test/a/"><link rel=stylesheet href=s.css><script src=s.js></script>
<img src="x y.png" srcset="x%20y.png 1x, big.png 2x"><a href="http://elsewhere.test/">1 &lt; 2</a>"""


@pytest.fixture
def archived(private_collection):
    resources = (
        Resource("http://site.test/a/s.css", b"@import 'more.css'; p {background: url(../b.png)}", "text/css"),
        Resource("http://site.test/a/s.js", b"run()", "text/javascript"),
        Resource("http://site.test/a/x y.png", b"picture", "image/png"),
    )
    return make_capture(private_collection, warc=warc.write(Archive("http://site.test/", resources, PAGE)))


def addresses(text, attribute):
    return [html.unescape(found) for found in re.findall(rf'{attribute}="(/captures/[^"]*/file[^"]*)"', text)]


def frame_for(user, capture):
    return addresses(pages_as(user).get(f"/captures/{capture.pk}/archive/").text, "src")[0]


def test_the_page_and_its_resources_are_served_in_a_sandbox(owner, archived):
    sandbox = pages_as()
    page = sandbox.get(frame_for(owner, archived))
    picture, styles = (sandbox.get(addresses(page.text, name)[0]) for name in ("src", "href"))
    script = sandbox.get(frame_for(owner, archived) + "http://site.test/a/s.js")
    assert (picture.content, script["Content-Type"]) == (b"picture", "application/octet-stream")
    assert "site.test%2Fb.png" in styles.text
    assert "site.test%2Fa%2Fmore.css" in styles.text
    assert "1 &lt; 2" in page.text
    assert not any(gone in page.text for gone in ("<script", "elsewhere.test", "big.png"))
    assert all(answer["Content-Security-Policy"].startswith("sandbox;") for answer in (page, picture, styles, script))


def test_a_private_archive_opens_only_to_members(owner, outsider, archived, private_collection):
    frame, other = frame_for(owner, archived), make_capture(private_collection, html="<p>Other")
    assert pages_as(outsider).get(f"/captures/{archived.pk}/archive/file").status_code == 404
    assert api_as(outsider).get(f"/api/v1/captures/{archived.pk}/warc").status_code == 404
    assert pages_as().get(frame.replace(str(archived.pk), str(other.pk))).status_code == 404
    assert "Other" in pages_as().get(frame_for(owner, other)).text
    private_collection.members.remove(owner)
    assert pages_as().get(frame).status_code == 404


def test_a_capture_with_no_archive_says_so(capture):
    assert "has no archive" in pages_as().get(f"/captures/{capture.pk}/archive/").text
    assert pages_as().get(f"/captures/{capture.pk}/archive/file").status_code == 404
