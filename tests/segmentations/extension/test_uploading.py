import gzip
from dataclasses import replace

import pytest

from pageseg.files import warc
from pageseg.view import View
from repository import files
from repository.models import Capture, Page
from segmentations.models import Segmentation
from tests.segmentations.extension.conftest import URL
from tests.support.fluid_layouts import blocks_on, fluid_layout, redesigned_layout
from tests.support.site import api_as, make_capture, png, settle

NARROW, WIDE = fluid_layout(1280), fluid_layout(1920, banner=90)


def test_the_capture_is_stored_with_an_archive_that_lists_what_it_lacks(send, owner):
    answer = send(owner, NARROW)
    assert answer.status_code == 201
    capture = Capture.objects.get(pk=answer.json()["capture"])
    assert (capture.origin, capture.supplier, capture.width, capture.page.title) == ("extension", owner, 1280, "Front")
    assert files.read(capture.screenshot) == png(NARROW.width, NARROW.height)
    archive = warc.read(files.read(capture.warc))
    assert "Members only" in archive.rendered
    assert archive.find("https://news.example/a%20b.css").body == b"p {}"
    assert b"unread: https://cdn.example/%C3%A9.png\r\n" in gzip.decompress(files.read(capture.warc))
    assert "could not read 1 of" in capture.notes[0]


def test_the_notes_are_in_the_senders_language(send, owner):
    send(owner, NARROW, language="fr")
    assert "n'a pas pu lire 1 des ressources" in Capture.objects.get().notes[0]


@pytest.mark.parametrize("view", [View("tablet"), View(dark=True)])
def test_an_upload_joins_its_own_view_and_not_a_newer_capture_of_another(send, owner, teammate, view):
    plain, other = (
        make_capture(url=URL, width=1280, height=NARROW.height, layout=replace(NARROW, view=each))
        for each in (View(), view)
    )
    assert send(owner, WIDE).json()["capture"] == str(plain.pk)
    assert send(teammate, replace(WIDE, view=view)).json()["capture"] == str(other.pk)


def test_a_desktop_upload_does_not_join_the_only_capture_if_that_is_a_tablets(send, owner, teammate):
    tablet = send(owner, replace(NARROW, view=View("tablet"))).json()["capture"]
    assert send(teammate, NARROW).json()["capture"] != tablet


@pytest.mark.parametrize("widths", [(850, 1280), (1280, 850)])
def test_a_narrow_window_still_votes_with_a_wide_one(send, owner, teammate, widths):
    first, second = (send(person, fluid_layout(width)) for person, width in zip((owner, teammate), widths, strict=True))
    assert first.json()["capture"] == second.json()["capture"]


def test_another_width_joins_the_capture_and_votes_with_it(send, owner, teammate):
    capture = send(owner, NARROW).json()["capture"]
    assert send(teammate, WIDE).json()["capture"] == capture
    settle()
    best = api_as().get(f"/api/v1/captures/{capture}/best").json()
    assert [(block["y"], block["width"], block["geometric_score"]) for block in best["blocks"]] == [
        (block.y, block.width, 2) for block in blocks_on(NARROW, "HEADER", "FOOTER")
    ]


def test_a_redesign_is_a_new_version_and_the_old_design_still_finds_its_own(send, owner, teammate, outsider):
    old = send(owner, NARROW).json()["capture"]
    new = send(teammate, redesigned_layout(1280), ["HEADER"]).json()["capture"]
    assert new != old
    assert send(outsider, WIDE).json()["capture"] == old
    assert Page.objects.get().captures.count() == 2


def test_a_retry_stores_nothing_more(send, owner):
    assert send(owner, NARROW, key="once").json() == send(owner, NARROW, key="once").json()
    assert Segmentation.objects.count() == 1


def test_only_the_segmentation_and_the_layout_are_needed(send, owner):
    answer = send(owner, NARROW, parts=dict.fromkeys(["screenshot", "html", "archive", "resources"]))
    assert answer.status_code == 201
    assert (Capture.objects.get().screenshot, Capture.objects.get().warc) == ("", "")


def test_a_visitor_and_an_outsider_cannot_upload(send, outsider, private_collection):
    assert send(None, NARROW).status_code == 401
    answer = send(outsider, NARROW, page={"collection": private_collection.slug})
    assert answer.json()["errors"][0]["field"] == "page.collection"
    assert not Page.objects.exists()


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"segmentation": None}, "“segmentation” is missing"),
        ({"segmentation": b"{"}, "JSON"),
        ({"segmentation": []}, "dictionary"),
        ({"layout": None}, "“layout” is missing"),
        ({"layout": {"version": 1, "width": 5, "height": 5, "nodes": []}}, "differ in size"),
        ({"layout": {"version": 1, "width": 5, "height": 5, "nodes": [7]}}, "Node 0"),
        ({"screenshot": b"GIF89a"}, "PNG"),
        ({"screenshot": png(2560, 100)}, "one pixel for each CSS pixel"),
        ({"screenshot": png(NARROW.width, NARROW.height)[:200]}, "cut short"),
        ({"archive": {"resources": [{"url": "file:///notes", "size": 4}]}}, "pattern"),
        ({"html": "<p>Café".encode("cp1252")}, "not in UTF-8"),
        ({"archive": [1]}, "dictionary"),
        ({"resources": b"p"}, "sizes"),
    ],
    ids=lambda value: value if isinstance(value, str) else next(iter(value)),
)
def test_a_bad_part_is_named_and_nothing_is_stored(send, owner, parts, cause):
    answer = send(owner, NARROW, parts=parts)
    assert answer.status_code == 400
    assert cause in answer.json()["errors"][0]["message"]
    assert not Page.objects.exists()


def test_refused_blocks_leave_no_capture(send, owner):
    answer = send(owner, NARROW, ["HEADER", "HEADER"])
    assert answer.json()["errors"][0]["code"] == "overlap"
    assert not Page.objects.exists()


def test_text_in_the_list_cannot_add_a_header_to_the_archive(send, owner):
    listed = {"url": "http://[bad/\r\nX: y", "content_type": "text/css\r\nSet-Cookie: a=b", "size": 4}
    answer = send(owner, NARROW, parts={"archive": {"resources": [listed], "unread": ["a\r\nX: y"]}})
    assert answer.status_code == 201
    stored = gzip.decompress(files.read(Capture.objects.get().warc))
    assert b"\nSet-Cookie" not in stored
    assert b"\nX: y" not in stored
