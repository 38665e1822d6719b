from dataclasses import replace
from itertools import count, permutations

import pytest

from accounts.models import User
from pageseg.geometry import Block
from repository.models import Page
from segmentations.exchange.models import Import
from segmentations.models import Best, Segmentation
from tests.support.annotation_tools import FORMS, rows, save
from tests.support.data_sets import page, undo, work
from tests.support.site import ARTICLE, HEADER

PICTURE = "/data/upload/1/0a1b2c3d-a.png"
PROJECT = {PICTURE: [(1, 1, [10, 20]), (2, 2, [10, 20]), (3, 3, [30])]}


@pytest.fixture
def export(tmp_path):
    numbers = count()
    return lambda form, project: save(tmp_path / f"{next(numbers)}.json", FORMS[form](project))


def votes():
    current = Segmentation.objects.filter(is_current=True)
    return sorted((each.capture.page.source_id, each.title, [b.y for b in each.as_blocks()]) for each in current)


def tops():
    return sorted(drawn for _page, _name, drawn in votes())


@pytest.mark.parametrize(("first", "second"), list(permutations(FORMS, 2)))
def test_a_second_form_adds_nothing_and_two_people_with_the_same_blocks_stay_two(load, export, first, second):
    load(export(first, PROJECT))
    counts = load(export(second, PROJECT)).counts
    assert (counts["pages"], counts["segmentations"], counts["known_segmentations"]) == (0, 0, 3)
    assert tops() == [[10, 20], [10, 20], [30]]


@pytest.mark.parametrize("dry_run", [True, False])
def test_all_forms_in_one_folder_count_once(load, export, tmp_path, dry_run):
    for form in FORMS:
        export(form, PROJECT)
    assert load(tmp_path, dry_run=dry_run).counts["segmentations"] == 3


@pytest.mark.parametrize("second", ["json", "snapshot", "min-addresses"])
def test_somebody_else_with_the_same_blocks_in_another_file_is_another_vote(load, export, second):
    load(export("json", {PICTURE: [(1, 1, [10])]}))
    load(export(second, {PICTURE: [(2, 2, [10])]}))
    assert tops() == [[10], [10]]


@pytest.mark.parametrize("forms", [("json", "snapshot"), ("min-addresses", "json"), ("coco", "json", "min-addresses")])
def test_changed_work_in_another_form_is_a_revision(load, export, forms):
    for form in forms[:-1]:
        load(export(form, PROJECT))
    load(export(forms[-1], {PICTURE: [(1, 1, [50]), *PROJECT[PICTURE][1:]]}))
    assert tops() == [[10, 20], [30], [50]]


def test_ids_saved_with_a_point_are_the_same_people(load, export, tmp_path):
    load(export("json", PROJECT))
    assert load(save(tmp_path / "resaved.json", rows(PROJECT, float))).counts["segmentations"] == 0


def test_a_person_keeps_their_name_on_the_pages_that_only_the_second_form_has(load, export):
    load(export("json", {"a.png": [(1, 1, [10])]}))
    load(export("snapshot", {"a.png": [(1, 1, [10])], "b.png": [(2, 1, [20])]}))
    assert User.objects.get().name == "annotator-1"


def test_a_newcomer_who_shifts_the_listings_of_coco_replaces_nobody(load, export):
    load(export("coco", {PICTURE: [(1, 1, [10])]}))
    assert load(export("coco", {PICTURE: [(1, 1, [10]), (2, 2, [20])]})).counts["segmentations"] == 1
    assert tops() == [[10], [20]]


def test_nameless_work_that_differs_from_a_person_s_is_reported(load, export):
    load(export("json", {PICTURE: [(1, 1, [10])]}))
    assert '"coco-1" is added beside annotator-1' in load(export("coco", {PICTURE: [(1, 1, [20])]})).notes[0]


@pytest.mark.parametrize("form", ["json", "min"])
def test_of_a_person_s_two_annotations_the_later_counts_and_the_report_says_so(load, export, form):
    project = {PICTURE: [(9, 1, [10]), (10, 1, [20])]}
    assert '"annotator-1" has more than one segmentation' in load(export(form, project)).notes[0]
    assert [load(export(again, project)).counts["segmentations"] for again in FORMS] == [0] * len(FORMS)
    assert tops() == [[20]]


def test_two_records_of_one_person_are_reported_and_repeating_them_adds_nothing(load):
    records = page(work("a", HEADER)), page(work("a", ARTICLE))
    assert "more than one segmentation" in load(*records).notes[0]
    assert load(*records).counts["segmentations"] == 0
    assert tops() == [[ARTICLE.y]]


@pytest.mark.parametrize("kind", ["manual", "reference", "algorithm"])
def test_after_a_b_a_the_collection_holds_a_and_each_undo_goes_one_back(load, kind):
    first, second = page(work("a", HEADER, kind=kind)), page(work("a", ARTICLE, kind=kind))
    reports = [load(first), load(second)]
    foreseen = load(first, dry_run=True)
    assert tops() == [[ARTICLE.y]]
    again = load(first)
    assert tops() == [[HEADER.y]]
    assert [best.as_blocks() for best in Best.objects.all()] == [(HEADER,)] * (kind == "manual")
    assert (again.counts["restored_segmentations"], again.counts["known_segmentations"]) == (1, 0)
    assert (foreseen.counts, foreseen.notes) == (again.counts, again.notes)
    assert "Earlier revisions that count again: 1." in again.lines()
    for report, left in zip((again, *reversed(reports)), ([[ARTICLE.y]], [[HEADER.y]], []), strict=True):
        undo(report)
        assert tops() == left
    assert load(first).counts["segmentations"] == 1


def test_a_b_a_in_coco(load, export):
    for top in (10, 20, 10):
        load(export("coco", {PICTURE: [(1, 1, [top]), (2, 2, [70])]}))
    assert tops() == [[10], [70]]


def as_the_first_version_stored(load, *named_tops):
    for name, top in named_tops:
        load(page(work("annotator-1", Block(20, top, 100, 5, "nav")), id=name, width=200, height=100))
    Import.objects.update(is_recorded=False)


def test_tasks_that_the_first_version_merged_become_their_own_pages_once(load, export):
    address = "https://example.org/get"
    as_the_first_version_stored(load, (address, 10), (address, 20), (address, 30))
    path = export("json", {f"{address}?page={top}": [(top, 1, [top])] for top in (10, 20, 30)})
    assert [load(path).counts["pages"] for _ in range(2)] == [2, 0]
    assert tops() == [[10], [20], [30]]


def test_a_page_of_the_first_version_is_recognised_and_then_follows_changes(load, export):
    as_the_first_version_stored(load, ("https://example.org/a.png", 10))
    for top in (10, 20):
        load(export("json", {"https://example.org/a.png?v=2": [(1, 1, [top])]}))
    assert votes() == [("https://example.org/a.png", "annotator-1", [20])]


def test_a_picture_that_coco_downloaded_is_the_same_page(load, export):
    load(export("json", {"https://example.org/shots/a.png": PROJECT[PICTURE]}))
    report = load(export("coco", {"images/0a1b2c3d__a.png": PROJECT[PICTURE]}))
    assert (Page.objects.count(), report.counts["segmentations"]) == (1, 0)


@pytest.mark.parametrize(
    "files",
    [
        [["a.png", "old/a.png"]],
        [["one/a.png"], ["two/a.png"]],
        [["https://example.org/get"], ["https://example.org/get?page=b"]],
    ],
)
def test_other_pictures_with_the_same_blocks_are_other_pages(load, export, files):
    for pictures in files:
        load(export("json", dict.fromkeys(pictures, PROJECT[PICTURE])))
    assert Page.objects.count() == 2


def test_named_people_of_other_formats_are_never_taken_for_each_other(load):
    load(page(work("a")))
    load(page(replace(work("a"), name="b")))
    assert Segmentation.objects.filter(is_current=True).count() == 2


def test_label_studio_s_own_four_forms_are_three_votes(load, shared_data):
    load(*(shared_data / "formats" / f"label-studio{form}.json" for form in ("-coco", "", "-snapshot", "-min")))
    assert Segmentation.objects.filter(kind="manual").count() == 3


def test_an_earlier_annotation_that_coco_took_for_a_person_is_named_and_the_remedy_works(load, export):
    project = {PICTURE: [(9, 1, [10]), (10, 1, [20])]}
    first = load(export("coco", project))
    assert any('"coco-2" is an earlier annotation' in note for note in load(export("json", project)).notes)
    undo(first)
    assert tops() == [[20]]


def test_folders_of_a_website_that_are_called_upload_keep_pictures_apart(load, export):
    load(export("json", {f"https://example.org/upload/{year}/a.png": [(year, 1, [10])] for year in (2023, 2024)}))
    assert Page.objects.count() == 2


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_b_a_is_undone_in_any_order(load, order):
    blocks = [HEADER, ARTICLE, HEADER]
    standing = {number: load(page(work("a", block))) for number, block in enumerate(blocks)}
    for number in order:
        undo(standing.pop(number))
        assert tops() == ([[blocks[max(standing)].y]] if standing else [])
