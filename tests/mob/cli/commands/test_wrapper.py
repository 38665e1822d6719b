import csv
import errno
import io
import json

import pytest
from click.testing import CliRunner

from mob.cli import main, out_file
from tests.support.page_files import every_form
from tests.support.shops import shop
from tests.support.shops.paged import serve_paged_shop
from tests.support.shops.stall import list_page


def test_learning_editing_and_applying(mob, tmp_path):
    pages = shop("book-byline_in_heading", 6)
    files = [tmp_path / f"{number}.html" for number in range(6)]
    for file, (html, _) in zip(files, pages, strict=True):
        file.write_text(html)
    (stranger := tmp_path / "stranger.html").write_text("<p>Another site")
    wrapper = tmp_path / "shop.json"
    assert run("learn", *files[:5], "--out", wrapper).exit_code == 0
    assert run("edit", wrapper, "--rename", "isbn_13=isbn", "--drop", "format").exit_code == 0
    assert "format (dropped)" in run("show", wrapper).stdout
    assert "isbn" in json.loads(run("schema", wrapper).stdout)["properties"]

    done = mob("wrapper", "apply", wrapper, stranger, tmp_path / "absent.html", files[5])
    misfit, line = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, misfit["data"], done.stderr.count("Error:")) == (2, None, 2)
    assert "does not fit" in misfit["error"]
    assert (line["file"], line["data"]["isbn"]) == (str(files[5]), pages[5][1]["isbn_13"])

    assert [row["isbn"] for row in table_of(wrapper, *files)] == [truth["isbn_13"] for _, truth in pages]


def run(*arguments, **options):
    return CliRunner().invoke(main, ["wrapper", *map(str, arguments)], catch_exceptions=False, **options)


def table_of(*arguments, **options):
    return list(csv.DictReader(io.StringIO(run("apply", *arguments, "--format", "csv", **options).stdout)))


@pytest.fixture
def lists(tmp_path):
    (folder := tmp_path / "lists").mkdir()
    for number in range(3):
        (folder / f"{number}.html").write_text(list_page(number), encoding="utf-8")
    return folder


@pytest.fixture
def wrapper(lists, tmp_path):
    file = tmp_path / "stall.json"
    done = run("learn", lists, "--example", "name=amber mug", "--example", "cost=47.04", "--out", file)
    assert "A row is a record of" in done.stderr
    return file


def test_two_examples_give_a_typed_table(lists, wrapper):
    rows = table_of(wrapper, lists)
    assert len(rows) == 18
    assert rows[0] == {
        "file": str(lists / "0.html"),
        "url": "https://stall.example/list/0",
        "name": "Amber Mug",
        "cost": "47.04",
        "cost_currency": "EUR",
        "_unplaced": "",
        "_notes": "",
    }
    assert table_of(wrapper, lists, "--as-written")[0]["cost"] == "47,04 €"
    assert "cost (price): 47,04 €" in run("show", wrapper).stdout
    line = json.loads(run("apply", wrapper, lists / "0.html").stdout)
    (records,) = line["normalised"].values()
    assert (records[0]["cost"], line["notes"]) == ({"amount": 47.04, "currency": "EUR"}, [])


def test_edits_add_retype_and_keep_fields(lists, wrapper):
    assert run("edit", wrapper, lists, "--example", "category=Outlet", "--type", "cost=text").exit_code == 0
    assert [table_of(wrapper, lists)[6][name] for name in ("category", "cost")] == ["Gifts", "65,46 €"]
    assert run("edit", wrapper, "--keep", "name, category", "--rows", "page").exit_code == 0
    assert [len(row["name"].splitlines()) for row in table_of(wrapper, lists) if "cost" not in row] == [6] * 3


@pytest.mark.parametrize(
    "edit",
    [
        [],
        ["--example", "cost"],
        ["--example", "cost=1"],
        ["--drop", "name,cost"],
        ["--keep", ""],
        ["--rename=cost=a", "--rename=cost=b"],
        ["a.html"],
    ],
)
def test_a_refused_edit_leaves_the_file(wrapper, edit):
    before = wrapper.read_bytes()
    assert (run("edit", wrapper, *edit).exit_code, wrapper.read_bytes()) == (2, before)


def test_a_write_that_fails_leaves_the_old_file(wrapper, monkeypatch):
    def write_half(path, content):
        path.write_text("{")
        raise OSError(errno.ENOSPC, "No space left on device")

    before, beside = wrapper.read_bytes(), set(wrapper.parent.iterdir())
    monkeypatch.setattr(out_file, "_write", write_half)
    assert run("edit", wrapper, "--rename", "cost=price").exit_code != 0
    assert (wrapper.read_bytes(), set(wrapper.parent.iterdir())) == (before, beside)


@pytest.mark.parametrize("form", ["page.html", "page.mhtml", "crawl.warc", "-"])
def test_each_row_names_its_page(wrapper, tmp_path, form):
    html = list_page(3).replace("<title>", "<meta charset=utf-8><title>").encode()
    file = form if form == "-" else tmp_path / form
    if form != "-":
        file.write_bytes(every_form(html)[form])
    url = "https://stall.example/list/3" if form in ("page.html", "-") else "http://site.test/"
    named = [*table_of(wrapper, file, input=html), json.loads(run("apply", wrapper, file, input=html).stdout)]
    assert [(row["file"].lstrip("'"), row["url"]) for row in named] == [(str(file), url)] * 7


def test_a_value_of_another_kind_and_text_with_no_field_are_told(wrapper, tmp_path):
    html = list_page(3).replace("101,30 €", "99 € – 120 €").replace("</main>", "<aside>Closed in May</aside></main>")
    (page := tmp_path / "odd.html").write_text(html, encoding="utf-8")
    done = run("apply", wrapper, page, "--format", "csv")
    first = next(csv.DictReader(io.StringIO(done.stdout)))
    assert (first["cost"], first["_unplaced"], "99 € – 120 €" in first["_notes"]) == ("", "Closed in May", True)
    assert ("Closed in May" in done.stderr, "_notes" in done.stderr) == (True, True)


def test_a_start_address_gives_every_page_of_the_list_with_its_items_values(site, tmp_path):
    products, file = serve_paged_shop(site), tmp_path / "goods.json"
    start = ["--start", site.url("/goods"), "--delay", "0"]
    examples = [f"--example={name}={products[1][name]}" for name in ("name", "price", "sku")]
    assert run("learn", *start, *examples, "--out", file).exit_code == 0
    rows = table_of(file, *start)
    assert [(row["name"], f"${row['price']}0", row["sku"]) for row in rows] == [
        (each["name"], each["price"], each["sku"]) for each in products
    ]
    assert "sku" not in table_of(file, *start, "--no-items")[0]
    assert "fields: 1" in run("edit", file, "--keep", "sku", "--out", only := tmp_path / "sku.json").stderr
    assert "on the items' own pages" in run("apply", only, *start, "--no-items").stderr
    run("edit", file, "--drop", "sku")
    site.requests.clear()
    assert (len(table_of(file, *start)), len(site.requests)) == (len(products), 4)
    assert run("apply", file).exit_code == run("apply", file, "a.html", *start).exit_code == 2
