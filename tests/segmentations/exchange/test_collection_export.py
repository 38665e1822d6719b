import json

import pytest
from django.db.models import Q

from pageseg.files import warc
from pageseg.files.archive import Archive
from pageseg.formats.exports import FORMATS
from pageseg.layout import TEXT, Layout, Node
from repository.collections import get_or_add_category
from repository.labels import ensure_label
from repository.models import Capture, Page
from segmentations import visibility
from segmentations.edge_images import edge_files, keep_edge_images
from segmentations.exchange.collection_export import ExportOptions, export_collection
from segmentations.models import Best
from tests.support.site import BLOCKS, HEADER, api_as, make_capture, pages_as, png, segment

TITLE = "=Café & <中文> 😀"


@pytest.fixture
def worked(collection, owner, teammate):
    """A capture with every part, which two people have segmented."""
    text = Node(5, 5, 50, 20, TEXT, "/HTML/BODY[1]/text()[1]", -1, "Fish & chips", 12)
    url = "https://example.org/worked"
    parts = {"screenshot": png(1000, 2000), "layout": Layout(1000, 2000, (text,), url, TITLE), "html": "<p>Fish"}
    capture = make_capture(collection, url=url, title=TITLE, warc=warc.write(Archive(url, (), "<p>Text")), **parts)
    segment(capture, owner, granularity=5)
    segment(capture, teammate, BLOCKS[:2], granularity=5)
    return capture


@pytest.fixture
def blind(monkeypatch):
    rule = visibility.BlindRule(lambda viewer, path: Q(**{f"{path}taken_down": False}), lambda *_: False)
    monkeypatch.setattr(visibility, "BLIND_RULES", [rule])


def write(collection, path, viewer=None, **options):
    export_collection(collection, viewer, ExportOptions(**{"format": "json", **options}), path, lambda pages, _: pages)
    return path


def contents(slug):
    return [
        (
            (each.page.url, each.page.title, str(each.page.category), each.screenshot, each.html, each.warc),
            sorted((s.kind, s.title, s.granularity, str(s.blocks)) for s in each.segmentations.filter(is_current=True)),
            sorted(str(best.blocks) for best in each.bests.all()),
        )
        for each in Capture.objects.filter(page__collection__slug=slug).order_by("page__url", "pk")
    ]


@pytest.mark.parametrize("name", FORMATS)
def test_a_visitor_downloads_a_segmentation_and_the_best(worked, name):
    segmentation = worked.segmentations.first()
    for path in (f"segmentations/{segmentation.pk}/export/{name}", f"captures/{worked.pk}/best/export/{name}"):
        response = api_as().get(f"/api/v1/{path}")
        assert (response.status_code, response["Content-Type"]) == (200, FORMATS[name].media_type)
        assert response["Content-Disposition"].startswith("attachment")
        assert response["Content-Security-Policy"].startswith("sandbox")
        assert (b"\x89PNG" if name == "png" else b"chips") in response.content


def test_the_best_export_counts_every_upload_and_has_the_scores(worked):
    assert Best.objects.get().is_stale
    blocks = api_as().get(f"/api/v1/captures/{worked.pk}/best/export/json").json()["seg"]["blocks"]["block"]
    assert sorted((block["tag"], block["geometric_score"]) for block in blocks) == [("article", 2), ("header", 2)]


def test_a_missing_format_or_missing_html_is_explained(capture, owner):
    path = f"/api/v1/segmentations/{segment(capture, owner).pk}/export"
    for name, status, message in (("pdf", 404, "vprima"), ("html", 400, "no HTML")):
        response = api_as().get(f"{path}/{name}")
        assert response.status_code == status
        assert message in response.json()["errors"][0]["message"]
    menu = pages_as().get(capture.get_absolute_url()).text
    assert "best/export/svg?granularity=0&amp;method=majority" in menu
    assert "export/html" not in menu


def test_only_members_download_from_a_private_collection(private_collection, owner, teammate, outsider):
    capture = make_capture(private_collection)
    for path in (f"segmentations/{segment(capture, owner).pk}/export/csv", f"captures/{capture.pk}/best/export/csv"):
        assert [api_as(user).get(f"/api/v1/{path}").status_code for user in (teammate, outsider, None)] == [
            200,
            404,
            404,
        ]


def test_a_blind_viewer_gets_only_their_own_blocks_and_no_score(worked, owner, collection, blind, tmp_path):
    write(collection, tmp_path / "scored.json")
    assert api_as(owner).get(f"/api/v1/captures/{worked.pk}/best/export/json").status_code == 403
    (page,) = json.loads(write(collection, tmp_path / "a.json", owner).read_bytes())["pages"]
    assert [(seg["author"], seg["score"]) for seg in page["segs"]] == [("owner", None)]


def test_taken_down_pages_and_suspended_people_are_left_out(worked, teammate, collection, tmp_path):
    Page.objects.filter(pk=make_capture(collection).page_id).update(taken_down=True)
    teammate.suspended = True
    teammate.save()
    (page,) = json.loads(write(collection, tmp_path / "a.json", kinds=("manual",)).read_bytes())["pages"]
    assert [seg["author"] for seg in page["segs"]] == ["owner"]


@pytest.mark.parametrize(("name", "out"), [("json", "a.json"), ("json", "a.zip"), ("webis", "a")])
def test_own_export_imports_to_the_same_data(worked, collection, owner, load, tmp_path, name, out):
    ensure_label(collection, "Site map")
    Page.objects.update(category=get_or_add_category(collection, "Front pages"))
    segment(worked, None, [HEADER], kind="algorithm", name="splitter", version="2")
    for _ in range(2):
        segment(make_capture(collection, url="https://example.org/versions"), owner)
    path = write(collection, tmp_path / out, format=name)
    assert load(path).errors == []
    assert contents("loaded") == contents(collection.slug)
    back = load(path, collection=collection.slug)
    assert (back.counts["captures"], back.counts["segmentations"]) == (0, 0)


@pytest.mark.parametrize(("name", "out"), [("json", "a.json"), ("json", "a"), ("webis", "a.zip")])
def test_edge_images_are_exported_and_imported(worked, collection, load, tmp_path, name, out):
    keep_edge_images(worked, {"edges-fine": png(1000, 2000, "white"), "edges-coarse": png(1000, 2000, "black")})
    load(write(collection, tmp_path / out, format=name))
    assert edge_files(Capture.objects.get(page__collection__slug="loaded")) == edge_files(worked)
