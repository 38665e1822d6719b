from pageseg.dom.document import Document
from pageseg.files import warc
from pageseg.files.archive import Archive, Resource
from pageseg.formats.standalone_page import embed_resources
from pageseg.snapshot import Snapshot

URL = "https://example.org/"


def embedded(html, **files):
    resources = tuple(
        Resource(URL + name, body, kind) for name, (kind, body) in {"": ("text/html", html.encode()), **files}.items()
    )
    document = Document(html)
    embed_resources(document, Snapshot(10, 10, URL, warc=warc.write(Archive(URL, resources))))
    return document.html()


def test_a_sheet_and_its_picture_go_into_the_page():
    html = embedded(
        '<link rel="stylesheet" href="sheet">',
        sheet=("text/css", b"p { background: url(dot) } a { background: url(lost) }"),
        dot=("image/gif", b"GIF"),
    )
    assert 'url("data:image/gif;base64,R0lG")' in html
    assert "lost" not in html


def test_a_frame_that_is_not_html_loses_its_address():
    html = embedded(
        '<iframe src="pixel"></iframe><iframe src="note"></iframe>',
        pixel=("text/html", b"GIF89a\x01\x01\x04\x01\x02\x02"),
        note=("text/html", b"<p>A note"),
    )
    assert '<iframe></iframe><iframe src="data:text/html' in html
