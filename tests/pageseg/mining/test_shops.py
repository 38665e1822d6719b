"""Wrappers and acquisition on whole shops: generated styles, and real pages where they are at hand."""

from dataclasses import replace
from statistics import mean

import pytest

from benchmarks.acquisition import site_accuracy
from benchmarks.products import generated_shop, read_shops
from benchmarks.wrappers import generated_accuracy
from pageseg.mining.wrappers import Extractor, learn_wrapper
from tests.support.shops import TUNED_ON


@pytest.mark.parametrize("name", TUNED_ON)
@pytest.mark.sweep
def test_acquisition_reads_each_style(name):
    assert site_accuracy(generated_shop(name, 10)) >= 0.85


@pytest.mark.slow
def test_wrappers_read_the_styles():
    assert mean(generated_accuracy(generated_shop(name, 16), 10) for name in TUNED_ON) >= 0.97


def test_a_maker_that_all_the_samples_share_is_still_a_field():
    def page(maker, name):
        return f"<h1>{maker} {name}</h1><p>by <a href=/m>{maker}</a></p><p>Thank you for your visit.</p>"

    wrapper = learn_wrapper(page("Lumora", name) for name in ("Tide", "Ember", "Atlas"))
    assert Extractor(wrapper).extract(page("Heron", "River")).data == {"heading": "Heron River", "by": "Heron"}


def test_real_shops(shared_data):
    for shop in read_shops():
        few = replace(shop, pages=shop.pages[:14], truth={field: rows[:14] for field, rows in shop.truth.items()})
        assert site_accuracy(few) >= 0.9
        assert generated_accuracy(few, 10) >= 0.98
