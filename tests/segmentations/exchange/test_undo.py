import json
from dataclasses import replace
from datetime import timedelta
from importlib import import_module
from itertools import permutations

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.models import AuditEntry, User
from jobs.models import Job
from pageseg.errors import InputError
from pageseg.formats import webis
from repository.models import Capture, Category, Collection, Label, Page
from repository.page_moves import move_pages
from repository.takedown import set_taken_down
from segmentations.exchange import undo as undo_module
from segmentations.exchange.data_set_import import Importer, ImportOptions
from segmentations.exchange.jobs import confirm_import, start_import
from segmentations.exchange.models import UNDO, Import
from segmentations.exchange.undo import imports_of, start_undo, undo_summary
from segmentations.models import Best, EdgeImages, Segmentation, Standing
from tests.support.data_sets import URL, page, undo, work
from tests.support.files import collect_all_files, collect_noticed_files, stored_files
from tests.support.generated_sites import laid_out
from tests.support.site import ARTICLE, HEADER, api_as, make_capture, pages_as, png, segment, settle, supplied_capture

pytestmark = pytest.mark.sweep


def stored():
    """All that an import can change."""
    settle()
    models = (Collection, Collection.labels.through, Label, Category, User, Page, Segmentation, EdgeImages)
    rows = {model.__name__: list(model.objects.order_by("pk").values()) for model in models}
    rows["captures"] = [
        {**row, "changed_at": None, "stored_bytes": None} for row in Capture.objects.order_by("pk").values()
    ]
    rows["bests"] = [best.blocks for best in Best.objects.order_by("pk") if best.blocks]
    rows["points"] = set(Standing.objects.filter(segmentations__gt=0).values_list("user", "points"))
    return rows


def rich_page(**details):
    drawn = (work("reader-1", replace(HEADER, label="Teaser")), work("truth", kind="reference"))
    record = page(*drawn, screenshot=png(1000, 2000), html="<p>Text", title="Title", **details)
    return replace(record, category="Shops", edge_images={"edges-fine": png(1000, 2000, "black")})


@pytest.mark.parametrize("target", ["new", "default"])
def test_undoing_leaves_the_site_as_it_was(load, target):
    before = stored()
    result = undo(load(rich_page(), rich_page(id="p2"), collection=target))
    assert stored() == before
    assert [result["counts"][name] for name in ("pages", "captures", "segmentations")] == [2, 2, 4]
    assert (result["labels"], result["categories"], result["contributors"]) == (["teaser"], ["Shops"], 1)
    assert result["collection"] == (target == "new")
    assert AuditEntry.objects.get(action="import.undo").details["segmentations"] == "4"


def test_a_capture_that_was_there_loses_only_what_the_import_gave_it(load, collection, owner):
    capture = make_capture(collection, page(url=URL).snapshot, URL)
    segment(capture, owner)
    before = stored()
    report = load(rich_page(url=URL), collection="news")
    assert Capture.objects.get().screenshot
    assert undo(report)["counts"]["filled_captures"] == 1
    assert stored() == before


def test_parts_stay_once_somebody_has_drawn_on_them(load, collection, owner):
    capture = make_capture(collection, page(url=URL).snapshot, URL)
    report = load(rich_page(url=URL), collection="news")
    own = segment(capture, owner)
    assert undo(report)["kept"] == [str(capture.pk)]
    assert (bool(Capture.objects.get().screenshot), Segmentation.objects.get()) == (True, own)


def test_the_files_that_it_brought_go_and_a_layout_that_it_replaced_comes_back(load):
    styled = laid_out("Title", ["Some words."], None, "site")
    size = {"width": styled.width, "height": styled.height}
    bare = replace(styled.layout, nodes=tuple(replace(node, style={}) for node in styled.layout.nodes))
    load(page(layout=bare, **size))
    collect_all_files()
    before, layout = stored_files(), Capture.objects.get().layout
    report = load(page(layout=styled.layout, html="<p>Text", **size))
    collect_all_files()
    assert Capture.objects.get().layout != layout
    undo(report)
    collect_noticed_files()
    assert (stored_files(), Capture.objects.values_list("layout", "layout_is_bare").get()) == (before, (layout, True))


def test_the_revision_that_it_superseded_counts_again(load):
    load(page(work("reader-1", HEADER)))
    before = stored()
    undo(load(page(work("reader-1", ARTICLE))))
    assert stored() == before


def test_a_capture_with_somebody_elses_work_stays_and_the_result_says_so(load, collection, owner):
    report = load(page(work("reader-1", ARTICLE)), page(id="p2"), collection="news")
    capture = Capture.objects.get(page__source_id="p1")
    own = segment(capture, owner, (HEADER,))
    foreseen = undo_summary(Import.objects.get())["counts"]
    result = undo(report)
    assert (result["counts"], foreseen["kept_captures"], result["kept"]) == (foreseen, 1, [str(capture.pk)])
    assert (Capture.objects.get(), Segmentation.objects.get()) == (capture, own)
    assert Best.objects.get().as_blocks() == (HEADER,)


def test_what_a_later_import_found_stays(load):
    wrong = load(page(work(), work("reader-2", HEADER)))
    load(page(work()))
    counts = undo(wrong)["counts"]
    assert (counts["captures"], counts["segmentations"], counts["kept_segmentations"]) == (0, 1, 1)
    assert Segmentation.objects.get().title == "reader-1"


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("target", ["new", "news"])
def test_undoing_every_import_leaves_nothing_in_any_order(load, collection, order, target):
    make_capture(collection, page(url=URL).snapshot, URL)
    before = stored()
    records = (rich_page(url=URL), rich_page(url=URL), page(work("reader-1", ARTICLE), url=URL))
    reports = [load(record, collection=target) for record in records]
    for index in order:
        undo(reports[index])
    assert stored() == before


def test_pages_that_were_taken_down_go_and_the_corrected_import_works(load, collection, admin):
    report = load(page(), collection="news")
    set_taken_down(admin, Page.objects.get(), True)
    undo(report)
    assert load(page(), collection="news").counts["pages"] == 1
    assert Collection.objects.get(slug="news").page_count == 1


def test_it_follows_pages_that_were_moved_also_when_their_first_collection_is_gone(load, collection, admin):
    report = load(rich_page())
    move_pages(admin, Page.objects.all(), collection)
    Collection.objects.get(slug="loaded").delete()
    assert str(imports_of(collection).get().pk) == report.import_id
    undo(report)
    assert (Page.objects.exists(), Label.objects.filter(slug="teaser").exists()) == (False, False)


def test_a_collection_that_has_gained_a_member_stays(load, owner):
    report = load(page())
    Collection.objects.get(slug="loaded").members.add(owner)
    assert undo(report)["collection"] is False
    assert Collection.objects.get(slug="loaded").page_count == 0


def test_a_label_that_somebody_uses_stays(load, collection, capture, owner):
    report = load(page(work("reader-1", replace(HEADER, label="Menú"))), collection="news")
    segment(capture, owner, (replace(HEADER, label="menú"),))
    assert undo(report)["labels"] == []
    assert collection.labels.filter(slug="menú").exists()


def test_it_is_refused_while_the_import_runs_and_one_that_fell_silent_stops(db):
    before, importer = stored(), Importer(ImportOptions())
    importer.add(page())
    with pytest.raises(InputError, match="still running"):
        start_undo(None, Import.objects.get())
    Import.objects.update(seen_at=timezone.now() - timedelta(minutes=2))
    start_undo(None, Import.objects.get())
    with pytest.raises(InputError, match="has been undone"):
        importer.add(page(id="p2"))
    assert stored() == before


def test_an_import_that_failed_half_way_is_undone(db):
    before = stored()
    with pytest.raises(KeyboardInterrupt), Importer(ImportOptions(collection="new")) as importer:  # noqa: PT012
        importer.add(page())
        raise KeyboardInterrupt
    assert Import.objects.get().state == "stopped"
    start_undo(None, Import.objects.get())
    assert stored() == before


def test_an_undo_that_failed_half_way_is_taken_up_and_counts_all(load, monkeypatch):
    before = stored()
    report = load(*(page(id=f"p{number}") for number in range(5)))
    undo_captures = undo_module.undo_captures

    def fail_later(*arguments):
        if Page.objects.count() < 5:
            raise InputError("The disk is full.")
        undo_captures(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(undo_module, "BATCH", 2)
        patch.setattr(undo_module, "undo_captures", fail_later)
        start_undo(None, Import.objects.get())
        settle()
    assert Page.objects.count() == 3
    assert undo(report)["counts"]["pages"] == 5
    assert stored() == before


def test_the_api_lists_foresees_and_undoes_once(load, collection, admin, evaluator):
    report, client = load(page(), collection="news", file_name="set.json"), api_as(admin)
    (listed,) = client.get("/api/v1/collections/news/imports").json()["results"]
    assert (listed["id"], listed["by"], listed["file"], listed["state"]) == (report.import_id, None, "set.json", "done")
    assert listed["counts"] == {"pages": 1, "captures": 1, "segmentations": 1}
    path = f"/api/v1/imports/{report.import_id}/undo"
    assert api_as(evaluator).post(path).status_code == 403
    assert (client.get(path).json()["counts"]["pages"], Page.objects.count()) == (1, 1)
    first = client.post(path).json()["id"]
    settle()
    assert client.post(path).json()["id"] == first
    Job.objects.filter(kind=UNDO).delete()
    assert undo(report)["counts"]["pages"] == 1
    assert AuditEntry.objects.get(action="import.undo").actor == admin


def test_the_site_asks_first(load, admin):
    report, client = load(page(), file_name="<b>.json"), pages_as(admin)
    path = f"/imports/{report.import_id}/undo/"
    assert path in client.get("/collections/loaded/import/").text
    assert ("&lt;b&gt;.json" in client.get(path).text, Page.objects.count()) == (True, 1)
    assert "<progress" in client.post(path, follow=True).text
    settle()
    assert "The import is undone" in client.get(path).text


def test_what_the_first_version_imported_is_undone_together(load, collection, owner):
    own = segment(make_capture(collection, page(url=URL).snapshot, URL), owner)
    load(page(work(), work("truth", kind="reference")), collection="news")
    load(page(url=URL), collection="news")
    Capture.objects.filter(pk=own.capture_id).update(origin="server")
    Import.objects.all().delete()
    import_module("segmentations.exchange.migrations.0002_earlier_imports").record_earlier_imports(apps, None)
    source = Import.objects.get()
    assert (source.is_recorded, source.counts) == (False, {"pages": 1, "captures": 1, "segmentations": 3})
    start_undo(None, source)
    settle()
    assert (Capture.objects.get(), Segmentation.objects.get()) == (own.capture, own)


@pytest.mark.parametrize("dry_run", [False, True])
def test_the_collection_stays_for_an_import_that_waits(load, admin, dry_run):
    report = load(page(url=URL))
    content = json.dumps(webis.to_json(webis.WebisPage("p9", 1000, 2000, {"r": (HEADER, ARTICLE)}))).encode()
    upload = SimpleUploadedFile("annotations.json", content)
    job = start_import(admin, Collection.objects.get(slug="loaded"), upload, {"dry_run": dry_run})
    if dry_run:
        settle()
    assert undo(report)["collection"] is False
    if dry_run:
        confirm_import(admin, job)
        settle()
    assert list(Page.objects.values_list("collection__slug", "source_id")) == [("loaded", "p9")]


def test_an_imported_algorithm_s_result_keeps_the_supplier_from_deleting_the_page(load, collection, owner):
    address = f"/api/v1/pages/{supplied_capture(owner, collection, url=URL).page_id}"
    report = load(page(work("vips", kind="algorithm"), url=URL), collection="news")
    assert api_as(owner).delete(address).status_code == 403
    assert undo(report)["counts"]["segmentations"] == 1
    assert api_as(owner).delete(address).status_code == 204
