import re

import pytest

from evaluation.models import ReleasePage
from extraction.runs.selection import selected_captures
from extraction.site_templates.models import PageContent
from pageseg.formats.data_set_read import read_items
from repository.collections import save_collection
from repository.models import Capture, Page
from segmentations.exchange.collection_export import ExportOptions, export_collection
from segmentations.exchange.data_set_import import Importer, ImportOptions
from segmentations.withdrawal import withdraw
from tests.support.evaluation import released
from tests.support.page_views import DARK, DESKTOP, PHONE, URL, capture_in
from tests.support.site import BLOCKS, api_as, make_capture, pages_as, segment, settle

each_other_view = pytest.mark.parametrize("view", [PHONE, DARK], ids=["phone", "dark"])


def opens_on():
    """The capture to which every list leads."""
    lists = (pages_as().get(path).text for path in ("/", "/pages/", "/collections/news/"))
    (linked,) = {found for text in lists for found in re.findall(r'href="/captures/([\w-]{36})/"', text)}
    return Capture.objects.get(pk=linked)


@each_other_view
@pytest.mark.parametrize("is_newer", [True, False])
def test_another_view_never_stands_for_the_page(collection, owner, teammate, view, is_newer):
    made = {each: capture_in(collection, each) for each in ((DESKTOP, view) if is_newer else (view, DESKTOP))}
    desktop, other = made[DESKTOP], made[view]
    segment(other, teammate)
    settle()
    assert opens_on() == desktop
    assert list(selected_captures(collection)) == [desktop]
    assert PageContent.objects.get().capture == desktop
    assert [each["capture"] for each in api_as().get("/api/v1/search?q=ferry").json()["results"]] == [str(desktop.pk)]
    assert pages_as(teammate).get("/collections/news/segment/").url == f"/captures/{desktop.pk}/edit/"
    assert api_as().get(f"/api/v1/pages/{desktop.page_id}").json()["views"] == [
        {"device": "desktop", "dark": False, "captures": [str(desktop.pk)]},
        {"device": view.device, "dark": view.dark, "captures": [str(other.pk)]},
    ]
    named = {"url": URL, "width": 1000, "height": 2000, "collection": "news"}
    upload = {"page": named, "granularity": 0, "blocks": [block.to_json() for block in BLOCKS]}
    assert api_as(owner).post("/api/v1/segmentations", upload).json()["capture"] == str(desktop.pk)


@each_other_view
def test_a_diff_stays_in_its_view(collection, view):
    old, other, new = (capture_in(collection, each) for each in (DESKTOP, view, DESKTOP))
    api = api_as()
    assert api.get(f"/api/v1/captures/{new.pk}/diff").json()["old"] == str(old.pk)
    assert "no earlier version" in api.get(f"/api/v1/captures/{other.pk}/diff").text
    assert "two views" in api.get(f"/api/v1/captures/{other.pk}/diff?old={old.pk}").text
    assert "only version" in pages_as().get(f"/captures/{other.pk}/changes/").text


def test_the_collections_width_names_the_main_view(collection, admin):
    narrow, wide = (make_capture(collection, url=URL, width=width) for width in (390, 1366))
    assert (narrow.view, opens_on()) == (PHONE, wide)
    collection.capture_width = 400
    save_collection(admin, collection)
    make_capture(collection, url=URL, width=1366)
    assert opens_on() == narrow


def test_a_page_opens_on_the_version_that_has_its_ground_truth(collection, owner, teammate, outsider, admin):
    first, second, newest = (capture_in(collection) for _ in range(3))
    segment(first, None, kind="algorithm", name="splitter")
    assert opens_on() == newest
    segment(first, None, kind="reference", name="published")
    assert opens_on() == first
    votes = [segment(second, person) for person in (owner, teammate)]
    segment(newest, admin)
    assert opens_on() == second
    assert pages_as(outsider).get("/collections/news/segment/").url == f"/captures/{second.pk}/edit/"
    for vote in votes:
        withdraw(vote)
    assert opens_on() == newest
    collection.ground_truth, collection.reference_name = "reference", "published"
    collection.save()
    assert opens_on() == first
    segment(second, admin, kind="reference", name="approved")
    assert opens_on() == second


@pytest.mark.parametrize(("view", "told"), [(DESKTOP, "this version"), (PHONE, "this view")])
def test_a_capture_with_no_work_points_to_the_one_that_has_it(collection, owner, view, told):
    worked, empty = capture_in(collection), capture_in(collection, view)
    assert "Nobody has segmented this page yet" in pages_as().get(empty.get_absolute_url()).text
    segment(worked, owner)
    viewer = pages_as().get(f"/captures/{empty.pk}/viewer/").text
    assert f"Nobody has segmented {told}, but" in viewer
    assert re.search(rf'href="{worked.get_absolute_url()}">Desktop.* 1 contributor<', viewer)
    assert "Nobody has segmented this page yet" not in viewer
    assert "Nobody has" not in pages_as().get(worked.get_absolute_url()).text


def test_the_switcher_leads_to_each_views_work_and_to_this_views_versions(collection, owner):
    old, worked_phone, _, new = (capture_in(collection, view) for view in (DESKTOP, PHONE, PHONE, DESKTOP))
    segment(worked_phone, owner)
    switcher = re.search(r'class="actions switcher".*?</nav>', pages_as().get(new.get_absolute_url()).text, re.DOTALL)
    versions = [each.get_absolute_url() for each in (new, worked_phone, new, old)]
    assert re.findall(r'href="([^"]+)"', switcher[0]) == [*versions, f"{new.get_absolute_url()}timeline/"]


def test_a_pages_scores_are_of_one_view(collection, owner, teammate):
    desktop, phone = capture_in(collection), capture_in(collection, PHONE)
    segment(desktop, owner)
    for person in (owner, teammate):
        segment(phone, person)
    settle()
    (scores,) = api_as(teammate).get(f"/api/v1/pages/{desktop.page_id}/scores").json()["results"]
    assert (scores["capture"], scores["top"], scores["mine"]) == (str(desktop.pk), scores["best"], None)


def test_a_release_keeps_the_pages_name_for_its_main_view(collection, evaluator):
    for view in (PHONE, DARK, DESKTOP):
        segment(capture_in(collection, view), evaluator)
    released(evaluator, collection)
    phone, dark, desktop = ReleasePage.objects.order_by("capture").values_list("folder", flat=True)
    assert (phone, dark) == (f"{desktop}-phone", f"{desktop}-desktop-dark")


@pytest.mark.parametrize("name", ["json", "webis"])
def test_views_come_back_from_an_export(collection, owner, tmp_path, name):
    views = [DESKTOP, DARK, PHONE]
    for view in views:
        segment(capture_in(collection, view), owner)
    export_collection(collection, None, ExportOptions(format=name), tmp_path / "out.zip", lambda pages, _: pages)
    for _ in range(2):
        importer = Importer(ImportOptions(collection="loaded"))
        for item in read_items(tmp_path / "out.zip"):
            importer.add(item)
    page = Page.objects.get(collection__slug="loaded")
    loaded = {(capture.view, capture.segmentations.count()) for capture in page.captures.all()}
    assert (loaded, page.captures.count(), page.cover.view) == ({(view, 1) for view in views}, 3, DESKTOP)


def test_the_download_menu_has_the_warc_with_or_without_blocks(collection, owner):
    archived, bare = make_capture(collection, warc=b"WARC"), make_capture(collection)

    def offers_warc(capture):
        return f'href="/api/v1/captures/{capture.pk}/warc"' in pages_as().get(capture.get_absolute_url()).text

    assert offers_warc(archived)
    for capture in (archived, bare):
        segment(capture, owner)
    assert (offers_warc(archived), offers_warc(bare)) == (True, False)
