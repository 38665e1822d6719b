from dataclasses import replace

import pytest

from accounts.account_deletion import close_account
from accounts.users import imported_contributor
from pageseg.geometry import Block
from repository.models import Origin, Page
from segmentations.exchange.collection_export import ExportOptions, export_collection
from segmentations.exchange.models import WithdrawnWork
from segmentations.models import Segmentation
from segmentations.withdrawal import withdraw
from tests.support.site import ARTICLE, HEADER, segment, settle, supplied_capture

READABLE = ["json", "webis", "coco", "csv", "original-mob", "vprima"]
READABLE += ["label-studio", "label-studio-snapshot", "label-studio-min"]
DRAWN = (Block(0.1, 0.7, 900.2, 199.35, "header"), Block.from_polygons([[[(0, 300), (333.3, 300), (0, 900)]]], "nav"))


@pytest.fixture
def export(collection, tmp_path):
    def write(format="json", **options):
        settle()
        path = tmp_path / f"{format}.zip"
        export_collection(collection, None, ExportOptions(format=format, **options), path, lambda pages, _: pages)
        return path

    return write


def names(slug="news"):
    current = Segmentation.objects.filter(capture__page__collection__slug=slug, is_current=True)
    return sorted(each.title for each in current)


@pytest.mark.parametrize("format", READABLE)
def test_withdrawn_work_stays_away_and_its_twin_does_not(load, export, capture, owner, teammate, format):
    own = segment(capture, owner, DRAWN)
    segment(capture, teammate, DRAWN)
    path = export(format, kinds=("manual",))
    withdraw(own)
    for slug in ("news", "elsewhere"):
        report = load(path, collection=slug, labels={"nav": "aside"} if slug == "elsewhere" else {})
        assert (names(slug), report.counts["withdrawn_segmentations"]) == (["teammate"], 1)
        assert "withdrawn" in report.notes[0]


@pytest.mark.parametrize(("format", "kinds"), [("json", ()), ("vprima", ()), ("coco", ("best",)), ("csv", ("truth",))])
def test_it_does_not_come_back_as_a_best_segmentation(load, export, capture, owner, format, kinds):
    own = segment(capture, owner)
    path = export(format, kinds=kinds)
    withdraw(own)
    assert load(path, collection="news").counts["withdrawn_segmentations"] > 0
    assert names() == []


def test_an_earlier_revision_is_withdrawn_too_and_work_sent_again_is_not(load, export, capture, owner):
    segment(capture, owner, [HEADER])
    path = export()
    withdraw(segment(capture, owner, [ARTICLE]))
    load(path)
    assert names("loaded") == []
    segment(capture, owner, [HEADER])
    load(path)
    assert names("loaded") == ["owner"]


@pytest.mark.parametrize("keep_work", [True, False])
def test_a_deleted_account_s_name_and_work_do_not_come_back(load, export, capture, owner, keep_work):
    segment(capture, owner)
    path = export()
    close_account(owner, typed_name="owner", keep_work=keep_work)
    settle()
    assert load(path, collection="news").counts["segmentations"] == 0
    assert (names(), WithdrawnWork.objects.exists()) == ([owner.name] * keep_work, not keep_work)


@pytest.mark.parametrize("leaves", [True, False])
def test_a_sent_page_that_went_with_the_work_stays_away(load, export, collection, owner, leaves):
    own = segment(supplied_capture(owner, collection, origin=Origin.EXTENSION), owner)
    path = export()
    if leaves:
        close_account(owner, typed_name="owner", keep_work=False)
    else:
        withdraw(own)
    settle()
    assert "erased with its withdrawn work" in load(path, collection="news").notes[0]
    assert not Page.objects.exists()


@pytest.mark.parametrize("details", [{}, {"kind": "algorithm", "name": "mine"}, {"kind": "reference", "name": "gold"}])
def test_newer_work_on_the_site_stays(load, export, capture, owner, details):
    segment(capture, owner, [HEADER], **details)
    path = export()
    newer = segment(capture, owner, [replace(HEADER, height=300)], **details)
    report = load(path, collection="news")
    assert (Segmentation.objects.get(is_current=True), report.counts["outdated_segmentations"]) == (newer, 1)
    assert "newer work on the site" in report.notes[0]


def test_an_account_and_its_imported_namesake_stay_two(load, export, capture, owner):
    own = segment(capture, owner, [HEADER])
    path = export("csv", kinds=("manual",))
    Segmentation.objects.filter(pk=own.pk).update(blocks=[ARTICLE.to_json()])
    load(path, collection="news")
    assert load(export(), collection="news").counts["segmentations"] == 0
    assert names() == ["owner", "owner"]


@pytest.mark.parametrize("slug", ["news", "elsewhere"])
def test_a_twin_whose_name_looks_numbered_is_not_withdrawn_too(load, export, capture, owner, teammate, slug):
    teammate.username = "owner-2"
    teammate.save()
    own = segment(capture, owner)
    segment(capture, teammate)
    path = export(kinds=("manual",))
    withdraw(own)
    assert load(path, collection=slug).counts["withdrawn_segmentations"] == 1
    assert names(slug) == ["owner-2"]


@pytest.mark.parametrize("slug", ["news", "elsewhere"])
def test_a_namesake_s_same_blocks_do_not_bring_withdrawn_work_back(load, export, capture, owner, slug):
    own = segment(capture, owner)
    segment(capture, imported_contributor("news", "owner"))
    path = export(kinds=("manual",))
    withdraw(own)
    assert load(path, collection=slug).counts["withdrawn_segmentations"] == 1
    assert names(slug) == ["owner"]
