"""The commands that start from an address."""

import csv
import io
import json

import pytest
from click.testing import CliRunner

from mob.cli import main
from tests.support.data import ROOT
from tests.support.shops.paged import list_path, serve_paged_shop

PRODUCT = ROOT / "examples/ontologies/product.yaml"


@pytest.fixture
def walk(site):
    def run(*arguments):
        line = [*map(str, arguments), "--start", site.url("/goods"), "--delay", "0"]
        return CliRunner().invoke(main, line, catch_exceptions=False)

    return run


@pytest.fixture
def table(walk, tmp_path):
    """Learns a wrapper from the start, and gives the command's result and the rows of applying it."""

    def run(*options, learning=()):
        walk("wrapper", "learn", "--out", tmp_path / "goods.json", *learning)
        done = walk("wrapper", "apply", tmp_path / "goods.json", "--format", "csv", *options)
        return done, list(csv.DictReader(io.StringIO(done.stdout)))

    return run


@pytest.mark.parametrize("learning", [(), ("--no-items",)])
def test_a_wrapper_gives_a_joined_row_for_each_item_of_each_page(site, table, learning):
    products = serve_paged_shop(site)
    done, rows = table(learning=learning)
    assert done.exit_code == 0, done.stderr
    assert [(row["item_url"], row["sku"], float(row["price"])) for row in rows] == [
        (site.url(each["url"]), each["sku"], float(each["price"][1:])) for each in products
    ]
    assert rows[-1]["url"] == site.url(list_path(3))


def test_a_lost_item_keeps_its_row_and_fails_the_command(site, table):
    products = serve_paged_shop(site)
    site.add("/p/4", "Gone", status=404)
    done, rows = table()
    assert (done.exit_code, len(rows)) == (2, len(products))
    assert "404" in rows[4]["item_error"]
    assert done.stderr.count("Error:") == 1


def test_a_limit_that_was_asked_for_is_a_note(site, table):
    serve_paged_shop(site)
    done, rows = table("--max-pages", 4)
    assert (done.exit_code, len(rows)) == (0, 8)
    assert "Note: Navigation stopped at its limit of 4 pages" in done.stderr


def test_acquisition_reaches_a_last_page_of_three(site, walk):
    products = serve_paged_shop(site, (8, 3))
    done = walk("acquire", PRODUCT)
    assert done.exit_code == 0, done.stderr
    assert [json.loads(line)["data"]["sku"] for line in done.stdout.splitlines()] == [each["sku"] for each in products]


@pytest.mark.parametrize(("sizes", "told"), [((8, 0), "No item"), ((30, 30), "limit of 50 pages")])
def test_acquisition_fails_where_it_loses_pages(site, walk, sizes, told):
    serve_paged_shop(site, sizes)
    done = walk("acquire", PRODUCT)
    assert done.exit_code == 2
    assert told in done.stderr


def test_offline_there_is_no_walk(site, walk):
    done = walk("acquire", PRODUCT, "--offline")
    assert (done.exit_code, site.connections) == (2, 0)
    assert "leave --offline out" in done.stderr
