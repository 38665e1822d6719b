from dataclasses import replace

import pytest

from accounts.models import User
from evaluation.agreements import agreement_of
from pageseg.errors import InputError
from pageseg.formats.records import LabelRecord
from pageseg.geometry import Block
from repository import files
from repository.models import Capture, Collection, Label, Page
from segmentations.edge_images import edge_files
from segmentations.exchange.label_map import parse_label_map
from segmentations.models import Best, Segmentation
from tests.support.data_sets import URL, page, work
from tests.support.site import HEADER, make_capture, png


def test_people_are_imported_contributors_and_their_best_is_computed(load, owner):
    load(page(work("owner"), work("reader-2", HEADER), work("truth", kind="reference")))
    author = Segmentation.objects.get(author__imported_name="owner").author
    assert (author != owner, author.is_active, author.has_usable_password()) == (True, False, False)
    best = Best.objects.get()
    assert (best.is_stale, best.contributors, best.as_blocks()) == (False, 2, (HEADER,))


def test_the_same_file_twice_adds_nothing_even_with_two_revisions_in_it(load):
    record = page(work(), work("reader-1", HEADER), screenshot=png(1000, 2000))
    load(record)
    report = load(record)
    assert (report.counts["segmentations"], report.counts["known_segmentations"]) == (0, 2)
    assert (Page.objects.count(), Capture.objects.count(), Segmentation.objects.count()) == (1, 1, 2)
    assert Segmentation.objects.get(is_current=True).as_blocks() == (HEADER,)


def test_a_damaged_archive_or_picture_is_refused_and_a_stretched_one_is_named(load):
    assert "damaged" in str(load(page(warc=b"junk")).errors[0])
    assert "cut short" in str(load(page(screenshot=png(1000, 2000)[:-20])).errors[0])
    assert not Capture.objects.exists()
    assert "another size" in str(load(page(screenshot=png(1000, 2400))).to_json())


def test_a_source_that_was_not_rendered_gives_way_to_a_repaired_one(load):
    for archive in (b"cut", b"whole"):
        load(replace(page(), mhtml=archive))
    assert files.read(Capture.objects.get().source) == b"whole"


def test_a_dry_run_reports_the_same_and_stores_nothing(load):
    picture = png(1000, 2000, "#123457")
    records = [page(work("a", replace(HEADER, label="Logo")), screenshot=picture)] * 2 + [page(id="p2")]
    foreseen = load(*records, dry_run=True)
    assert not any(model.objects.exists() for model in (Page, Segmentation, User))
    assert not Collection.objects.filter(slug="loaded").exists()
    assert not Label.objects.filter(slug="logo").exists()
    done = load(*records)
    assert {**foreseen.to_json(), "dry_run": False, "import_id": done.import_id} == done.to_json()
    assert (foreseen.counts["pages"], foreseen.counts["segmentations"]) == (2, 2)


def test_labels_are_mapped_dropped_or_added_and_reported(load):
    blocks = [Block(0, 10 * row, 9, 9, name) for row, name in enumerate(["Header", "MENU", "Logo", "Site Map"])]
    definition = LabelRecord("Site Map", {"colour": "#123456", "name_fr": "Plan"})
    report = load(definition, page(work("a", *blocks)), labels=parse_label_map(["Menu=nav, logo="]))
    assert [block.label for block in Segmentation.objects.get().as_blocks()] == ["header", "nav", None, "site-map"]
    assert report.added_labels == ["site-map"]
    assert report.mapped_labels == {"MENU": "nav", "Logo": "", "Site Map": "site-map"}
    assert Label.objects.values_list("colour", "name_fr").get(slug="site-map") == ("#123456", "Plan")


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (page(work("a", replace(HEADER, label="new")), replace(work("b"), granularity=10)), 'segmentation "b"'),
        (page(url="javascript:alert(1)"), "not that of a web page"),
        (page(height=200_000), "200000 px"),
    ],
)
def test_a_bad_page_is_named_and_leaves_nothing_while_the_others_are_stored(load, record, message):
    (error,) = load(record, page(id="p2")).errors
    assert error.startswith("set.json, p1: ")
    assert message in error
    assert list(Segmentation.objects.values_list("capture__page__source_id", flat=True)) == ["p2"]
    assert (Page.objects.count(), Label.objects.filter(slug="new").count()) == (1, 0)


def test_overlaps_and_blocks_beyond_the_page_stay_and_empty_ones_go(load):
    kept = (HEADER, Block(-5, 100, 2000, 300))
    report = load(page(work("a", *kept, Block(3, 3, 0, 9))))
    assert Segmentation.objects.get().as_blocks() == kept
    assert "no area" in report.notes[0]


def test_private_makes_a_private_collection_and_never_fills_a_public_one(load, collection):
    load(page(), public=False)
    assert not Collection.objects.get(slug="loaded").public
    with pytest.raises(InputError, match="is public"):
        load(page(), collection=collection.slug, public=False)


def test_another_screenshot_is_another_version_and_a_missing_part_is_filled(load):
    load(page(url=URL), replace(page(url=URL, screenshot=png(1000, 2000)), mhtml=b"archive"))
    first = Capture.objects.get()
    assert (files.read(first.screenshot), files.read(first.source)) == (png(1000, 2000), b"archive")
    load(page(url=URL, screenshot=png(1000, 2000, "red")))
    assert Capture.objects.count() == 2


def test_versions_that_differ_only_by_name_stay_apart(load):
    versions = [page(url=URL, capture="one"), page(url=URL, capture="two")]
    load(*versions)
    load(*reversed(versions))
    assert [capture.segmentations.count() for capture in Capture.objects.all()] == [1, 1]


def test_work_with_only_a_size_joins_a_capture_within_30_px(load, collection):
    capture = make_capture(collection, url=URL)
    load(page(url=URL, height=2020), collection=collection.slug)
    assert Segmentation.objects.get().capture == capture


def test_results_that_name_a_page_by_its_id_join_it(load):
    load(page(url=URL))
    load(page(work("vips")), kind="algorithm", granularity=5)
    assert Page.objects.get().url == URL
    assert Segmentation.objects.values_list("name", "granularity").get(kind="algorithm") == ("vips", 5)


def test_a_best_segmentation_without_its_sources_is_a_reference(load):
    load(page(work("majority", kind="best")), page(work(), work("majority", kind="best"), id="p2"))
    assert list(Segmentation.objects.order_by("pk").values_list("kind", flat=True)) == ["reference", "manual"]


def test_edge_images_are_kept_and_count_in_the_agreement(load):
    record, picture = page(work(), work("reader-2")), png(1000, 2000, "white")
    load(record)
    capture = Capture.objects.get()
    assert "edges-fine" not in agreement_of(capture, 0).figures
    load(replace(record, edge_images={"edges-fine": picture}))
    assert files.read(edge_files(capture)["edges-fine"]) == picture
    assert agreement_of(capture, 0).figures["edges-fine"]["f1"] == 1


def test_references_that_are_not_the_ground_truth_get_a_hint(load):
    assert "(coarse, fine)" in load(page(work("fine", kind="reference"), work("coarse", kind="reference"))).hint
    assert load(page()).hint == ""


def test_the_real_crowd_pages(load, shared_data):
    report = load(shared_data / "crowd", shared_data / "segmentation" / "www-gnu-org")
    assert (report.errors, report.counts["pages"], report.counts["segmentations"]) == ([], 4, 14)
    assert sorted(Best.objects.values_list("contributors", flat=True)) == [3, 3, 5]


def test_a_mapping_that_no_label_uses_is_reported(load):
    report = load(page(), labels=parse_label_map(["Headr=nav", "Article=section"]))
    assert report.unused_mappings == ["headr"]
    assert "The data has no label headr" in "".join(report.lines())
