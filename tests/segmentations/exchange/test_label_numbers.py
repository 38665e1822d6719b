"""A label has one number for good, and every COCO export uses it."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from pageseg.default_labels import DEFAULT_LABELS
from pageseg.formats.categories import DEFAULT_NUMBERS
from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.records import DataSet
from repository.labels import ensure_label
from repository.models import Label, LabelNumber, Page
from segmentations.exchange.collection_export import ExportOptions, export_collection
from segmentations.exchange.label_map import label_records
from tests.support.data_sets import page, undo, work
from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.site import HEADER, api_as, make_capture, segment


def own_numbers():
    return dict(Label.objects.exclude(slug__in=DEFAULT_LABELS).values_list("slug", "number"))


def labelled(*labels):
    return page(work("reader-1", *(replace(HEADER, y=100 * row, label=label) for row, label in enumerate(labels))))


def test_a_new_site_numbers_its_labels_as_the_library_does(db):
    assert dict(Label.objects.values_list("slug", "number")) == DEFAULT_NUMBERS


def test_each_way_of_making_a_label_takes_the_next_number_and_a_dry_run_none(load, admin):
    load(labelled("tried"), dry_run=True)
    assert api_as(admin).post("/api/v1/labels", {"slug": "posted", "number": 2}).json()["number"] == 14
    load(labelled("imported"))
    assert own_numbers() == {"posted": 14, "imported": 15}


def test_an_undone_labels_number_waits_for_it(load, collection):
    undo(load(labelled("teaser")))
    ensure_label(collection, "later")
    assert {label.name: label.number for label in label_records(collection, ["teaser"])}["teaser"] == 14
    load(labelled("teaser"))
    assert own_numbers() == {"teaser": 14, "later": 15}


def test_the_migration_numbers_a_sites_labels_by_their_age(collection):
    for name in ("zebra", "apple"):
        ensure_label(collection, name)
    LabelNumber.objects.all().delete()
    Label.objects.update(number=F("pk") + 1000)
    import_module("repository.migrations.0014_label_numbers").give_numbers(apps, None)
    ensure_label(collection, "after")
    expected = {**DEFAULT_NUMBERS, "zebra": 14, "apple": 15, "after": 16}
    assert dict(Label.objects.values_list("slug", "number")) == expected
    assert LabelNumber.given_to("apple") == 15


def test_every_coco_export_of_a_page_has_the_same_ids(collection, private_collection, owner, tmp_path):
    def ids(document):
        [image] = [image for image in document["images"] if image["capture"] == str(capture.pk)]
        drawn = [each["category_id"] for each in document["annotations"] if each["image_id"] == image["id"]]
        assert "merger" not in json.dumps(document)
        return image["id"], image["file_name"], drawn

    def whole():
        options, path = ExportOptions(format="coco"), tmp_path / "coco.json"
        export_collection(collection, None, options, path, lambda pages, _count: pages)
        return ids(json.loads(path.read_text()))

    ensure_label(private_collection, "merger")
    menu, _ = ensure_label(collection, "menú")
    earlier, capture = make_capture(collection), make_capture(collection)
    segment(earlier, owner)
    drawn = segment(capture, owner, [replace(HEADER, label="menú"), replace(HEADER, y=900, label="footer")])
    first = whole()
    assert first[2] == [15, 6]
    Page.objects.filter(pk=earlier.page_id).update(taken_down=True)
    collection.labels.remove(menu, Label.objects.get(slug="nav"))
    ensure_label(collection, "newer")
    assert whole() == ids(api_as().get(f"/api/v1/segmentations/{drawn.pk}/export/coco").json()) == first


@pytest.mark.services
def test_labels_that_are_made_at_once_get_different_numbers(tmp_path):
    with Postgres() as postgres, Server(tmp_path / "site", DATABASE_URL=postgres.url) as server:
        (admin,) = server.add_users("race-admin", role="admin")

        def load(name):
            pages = [replace(labelled(f"{name}{number}"), id=f"p{number}") for number in range(30)]
            write_data_set(DataSet(name, pages), "json", tmp_path / f"{name}.json")
            server.mob("import", tmp_path / f"{name}.json", "--collection", name)

        with ThreadPoolExecutor(3) as pool:
            list(pool.map(load, "abc"))
        numbers, address = [], "labels"
        while address:
            answer = admin.get(address).json()
            numbers, address = numbers + [label["number"] for label in answer["results"]], answer["next"]
    assert sorted(numbers) == [*range(1, 13), *range(14, 104)]
