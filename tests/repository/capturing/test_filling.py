"""`mob import` completes a folder from its page.mhtml."""

import json

import pytest

from pageseg.files import warc
from pageseg.formats import folder
from tests.support.site import png

pytestmark = pytest.mark.browser
MHTML = b'Content-Type: multipart/related; boundary="B"\n\n--B\nContent-Type: text/html\n\n<h1>Saved</h1>\n--B--\n'
BOXES = "left,bottom,right,top,xpath\n1,40,99,2,/HTML/BODY[1]/H1[1]\n1,40,50,2,/HTML/BODY[1]/H1[1]/text()[1]\n"
TRUTH = {"id": "p", "width": 400, "height": 900, "segmentations": {"a": [[[[[0, 0], [9, 0], [9, 9], [0, 0]]]]]}}


@pytest.mark.slow
def test_an_import_works_without_chromium_and_a_later_one_fills_what_is_missing(mob, tmp_path):
    source = tmp_path / "p"
    source.mkdir()
    (source / "ground-truth.json").write_text(json.dumps(TRUTH))
    (source / "nodes.csv").write_text(BOXES)
    (source / "screenshot.png").write_bytes(png(400, 900))
    (source / "page.mhtml").write_bytes(MHTML)

    without = mob("import", source, MOB_CHROMIUM=str(tmp_path / "absent"))
    assert without.returncode == 0
    assert "p could not be completed. Chromium is missing" in without.stderr
    assert "could not" not in mob("import", source).stderr

    assert mob("export", "default", "--format", "webis", "--out", tmp_path / "out").returncode == 0
    filled = folder.read(tmp_path / "out/p")
    heading, text = filled.layout.nodes
    assert (filled.screenshot, heading.width, text.text) == (png(400, 900), 98, "Saved")
    assert "Saved" in warc.read(filled.warc).rendered
