from dataclasses import replace

import pytest

from pageseg.geometry import Block
from repository.models import Collection
from segmentations.exchange.collection_export import ExportOptions, export_collection
from segmentations.models import Segmentation
from tests.support.data_sets import page, work
from tests.support.site import api_as

GRID = Block(0, 0, 1000, 2000, "section")
CARDS = [Block(0, 150 * n, 1000, 140, "item") for n in range(12)]
# Granularity 8 allows eight blocks at the top.
TREE = replace(work("ana", GRID, *CARDS), granularity=8)
NESTED = replace(page(TREE, id="tree"), nested_blocks=True)


def is_nested(slug="loaded"):
    return Collection.objects.get(slug=slug).nested_blocks


@pytest.mark.parametrize("name", ["json", "webis", "coco", "label-studio-min", "csv", "vprima"])
def test_a_nested_collection_s_export_makes_a_new_one_nested(load, tmp_path, name):
    load(NESTED)
    options = ExportOptions(format=name, kinds=("manual",))
    export_collection(Collection.objects.get(slug="loaded"), None, options, tmp_path / "out", lambda pages, _: pages)
    report = load(tmp_path / "out", collection="copy")
    assert (report.errors, is_nested("copy"), "allows them" in report.nesting) == ([], True, True)
    assert Segmentation.objects.get(capture__page__collection__slug="copy").as_blocks() == TREE.blocks


def test_a_download_names_parents_once_the_collection_is_nested(load):
    load(page(work("ana", GRID, CARDS[0])), public=True)
    address = f"/api/v1/segmentations/{Segmentation.objects.get().pk}/export/coco"
    assert [each.get("parent") for each in api_as().get(address).json()["annotations"]] == [None, None]
    Collection.objects.update(nested_blocks=True)
    assert [each["parent"] for each in api_as().get(address).json()["annotations"]] == [None, 1]


def test_a_dry_run_foresees_it_and_leaves_an_empty_collection_flat(load, collection):
    report = load(NESTED, collection=collection.slug, dry_run=True)
    assert (report.errors, report.counts["segmentations"], is_nested(collection.slug)) == ([], 1, False)
    assert load(NESTED, collection=collection.slug).nesting == report.nesting != ""
    assert is_nested(collection.slug)


@pytest.mark.parametrize("record", [NESTED, replace(page(work("ana", GRID, CARDS[0]), id="tree"), nested_blocks=True)])
def test_a_flat_collection_refuses_a_tree_until_it_allows_one(load, record):
    load(page())
    [error] = load(record).errors
    assert "Allow nested blocks in its settings" in error
    assert (Segmentation.objects.count(), is_nested()) == (1, False)
    assert load(replace(page(id="plain"), nested_blocks=True)).errors == []
    Collection.objects.update(nested_blocks=True)
    assert load(record).counts["segmentations"] == 1


def test_blocks_that_nobody_calls_a_tree_stay_overlaps_and_the_report_says_what_to_do(load):
    report = load(page(work("ana", GRID, *CARDS)))
    assert (report.errors, report.notes, is_nested()) == ([], [], False)
    assert "If they are meant as a tree" in report.nesting
    assert "with --nested" in load(page(TREE, id="coarse")).errors[0]
    assert (load(page(TREE), collection="asked", nested=True).errors, is_nested("asked")) == ([], True)
