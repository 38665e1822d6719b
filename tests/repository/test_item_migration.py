from importlib import import_module

import pytest
from django.apps import apps

from pageseg.default_labels import DEFAULT_LABELS
from repository.labels import default_labels
from repository.models import Label
from repository.named_collections import get_or_add_collection

add_item = import_module("repository.migrations.0012_item_label").add_item


@pytest.fixture
def old_site(db):
    Label.objects.filter(slug="item").delete()
    return [get_or_add_collection(name)[0] for name in ("whole", "other")]


def migrated():
    add_item(apps, None)
    item = Label.objects.get(slug="item")
    return item, set(item.collections.values_list("slug", flat=True))


def test_a_new_site_has_the_default_labels_of_the_library(db):
    assert {label.slug for label in default_labels()} == set(DEFAULT_LABELS)
    assert len({label.key for label in default_labels()}) == len(DEFAULT_LABELS)


def test_collections_with_all_default_labels_gain_it_under_a_free_key(old_site):
    old_site[1].labels.remove(Label.objects.get(slug="ad"))
    Label.objects.create(slug="event", name_en="Event", key="e")
    item, offering = migrated()
    assert (item.key, item.is_default, offering) == ("t", True, {"default", "whole"})


def test_no_collection_gets_two_labels_of_one_name(old_site):
    old_site[1].labels.create(slug="thing", name_en="item")
    assert migrated()[1] == {"default", "whole"}


def test_a_bare_label_of_that_name_is_completed(old_site):
    old_site[1].labels.create(slug="item", name_en="item", key="q", colour="#123456")
    item, offering = migrated()
    assert (item.key, item.colour, item.name_es, item.is_default) == ("q", "#123456", "Elemento", True)
    assert offering == {"default", "whole", "other"}


@pytest.mark.parametrize("own", [{"description_en": "A line of an invoice."}, {"retired": True}])
def test_a_sites_own_label_stays_as_it_is(old_site, own):
    old_site[1].labels.create(slug="item", name_en="Item", **own)
    before = Label.objects.filter(slug="item").values().get()
    assert (migrated()[1], Label.objects.filter(slug="item").values().get()) == ({"other"}, before)


def test_a_site_without_the_default_labels_offers_it_nowhere(old_site):
    Label.objects.update(is_default=False)
    item, offering = migrated()
    assert (item.is_default, offering) == (False, set())
