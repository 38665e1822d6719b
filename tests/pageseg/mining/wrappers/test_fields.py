"""Types, rows, edits and the table."""

import csv
import io
import json

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.errors import InputError
from pageseg.mining.values import Conventions
from pageseg.mining.wrappers import Extractor, Table, Wrapper, edit_fields, json_schema, learn_wrapper, typed
from pageseg.mining.wrappers.field_edit import with_item
from pageseg.mining.wrappers.field_types import type_of
from pageseg.mining.wrappers.pattern import FieldType, Kind, Part
from pageseg.mining.wrappers.typed_data import typed_value
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper
from tests.support.shops.stall import item_page, list_page

GERMAN = Conventions(locale="de", country="de")


def field(name, field_type="text", tag="#text"):
    return Part(Kind.FIELD, name, tag=tag, type=FieldType(field_type))


def records(name, *parts):
    return Part(Kind.SET, name, children=list(parts))


def built(*parts, rows="page"):
    return Wrapper(Part(Kind.ELEMENT, tag="body", children=list(parts)), 2, rows=rows)


@pytest.fixture
def shop():
    goods = records("goods", field("name"), field("price", "price"), field("change", "number"))
    return built(field("heading"), goods, records("tips", field("tip"), field("by")), rows="goods")


def rows_of(wrapper, data, **options):
    table = Table(wrapper, **options)
    text = table.csv_header("file") + table.csv_lines(data, "a.html", conventions=GERMAN, base="https://s.example/l/")
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(
    ("expected", "name", "texts"),
    [
        ("price", "x", ["$5.00", "From $7.50", "Sold out", "$1,200"]),
        ("price", "x", ["47,04 €", "1.299,- €"]),
        ("number", "x", ["12", "1,204", "(3)", "-4.5"]),
        ("number", "x", ["12000", "950"]),
        ("date", "x", ["3 March 2021", "2020-11-05"]),
        ("text", "x", ["Gift card $50", "Blue voucher $20", "Spa day $90"]),
        ("text", "x", ["9780306406157", "9781861972712"]),
        ("text", "x", ["$5 - $9", "$10 - $19", "$20 - 29"]),
        ("text", "x", ["007", "112"]),
        ("text", "x", ["10115", "80331"]),
        ("text", "x", ["612 345 678", "699 111 222"]),
        ("text", "x", ["+4930123456", "+33123456789"]),
        ("text", "x", ["1990-1995", "2001-2004"]),
        ("text", "x", ["2 kg", "500 g"]),
        ("text", "x", ["20%", "5%"]),
        ("text", "sku", ["412", "9"]),
        ("text", "x", []),
    ],
)
def test_a_type_follows_from_all_values(expected, name, texts):
    assert type_of(name, texts) == expected


@pytest.mark.parametrize(
    ("field_type", "text"),
    [
        ("price", "$5 to $9"),
        ("price", "5–9 €"),
        ("price", "Sold out"),
        ("price", "20%"),
        ("number", "4.5 out of 5"),
        ("number", "1.2k"),
        ("number", "1.234"),
        ("date", "01/02/2024"),
        ("date", "1990-1995"),
        ("date", "3 March 2021 - 9 March 2021"),
        ("address", "//[broken"),
    ],
)
def test_a_doubtful_value_gives_a_note_and_no_value(field_type, text):
    normalised, (note,) = typed(built(field("x", field_type)), {"x": text}, Conventions(), "https://s.example/")
    assert normalised == {"x": None}
    assert note.startswith(f'x: "{text}"')


@given(st.sampled_from(FieldType), st.text("0123456789.,-–/ $€k%:T[]May", max_size=20))
def test_any_text_gives_a_value_or_a_reason(field_type, text):
    normalised, notes = typed(built(field("x", field_type)), {"x": text}, GERMAN, "https://s.example/")
    assert (normalised["x"] is None) == bool(notes)
    json.dumps(normalised, allow_nan=False)


@pytest.mark.parametrize("base", ["", "http://file.invalid/page.html"])
def test_no_address_is_made_up_for_a_page_that_has_none(base):
    assert typed_value(FieldType.ADDRESS, "/p/1", GERMAN, base) == "/p/1"


def test_a_discount_beside_a_price_is_no_range():
    assert typed_value(FieldType.PRICE, "€5 -20%", GERMAN) == {"amount": 5, "currency": "EUR"}


def test_csv_is_typed_and_only_texts_are_guarded(shop):
    data = {"goods": [{"name": "=Mug", "price": "1.299,50 €", "change": "-3"}, {"name": "Jug", "price": "Ask"}]}
    first, second = rows_of(shop, data)
    assert list(first.values()) == ["a.html", "'=Mug", "1299.5", "EUR", "-3", "", ""]
    assert (second["price"], second["_notes"]) == ("", 'price: "Ask": It holds no price.')
    assert list(rows_of(shop, data, as_written=True)[0].values()) == ["a.html", "'=Mug", "1.299,50 €", "'-3", ""]


def test_a_page_field_comes_with_each_row_once_it_is_named_or_kept(shop):
    data = {"heading": "Cups", "goods": [{"name": "Mug"}, {"name": "Jug"}]}
    assert "heading" not in Table(shop).columns
    kept = read_wrapper(write_wrapper(edit_fields(shop, keep=["heading", "name"])))
    assert [(row["name"], row["heading"]) for row in rows_of(kept, data)] == [("Mug", "Cups"), ("Jug", "Cups")]
    assert "category" in Table(edit_fields(shop, rename={"heading": "category"})).columns


def test_what_the_rows_lack_is_told(shop):
    data = {"tips": [{"tip": "Rinse", "by": "Ann"}], "_unplaced": ["Vase", "$4"]}
    absent, unplaced, others = Table(shop).left_out(data)
    assert ("goods" in absent, "Vase" in unplaced, "tips (1)" in others) == (True, True, True)
    assert [row["_unplaced"] for row in rows_of(shop, data)] == ["Vase\n$4"]
    assert [row["_unplaced"] for row in rows_of(shop, data | {"goods": [{"name": "A"}] * 2})] == ["Vase\n$4", ""]
    assert Table(edit_fields(shop, drop=["tips"])).left_out({"goods": [{"name": "A"}]}) == []


def test_inner_rows_have_their_sections_fields_and_an_empty_section_is_told():
    wrapper = built(records("sections", field("section"), records("goods", field("name"), field("size"))), rows="goods")
    data = {"sections": [{"section": "Cups", "goods": [{"name": "Mug"}, {"name": "Jug"}]}, {"section": "Pans"}]}
    assert [(row["name"], row["section"]) for row in rows_of(wrapper, data)] == [("Mug", "Cups"), ("Jug", "Cups")]
    assert "(1)" in Table(wrapper).left_out(data)[0]


def test_rows_follow_a_rename_and_change_only_on_request(shop):
    edited = read_wrapper(write_wrapper(edit_fields(shop, rename={"goods": "cups"}, drop=["price", "change"])))
    assert (edited.rows, json_schema(edited)["x-rows"]) == ("cups", "cups")
    assert edit_fields(edited, rows="tips").rows == "tips"
    assert edit_fields(edited, drop=["cups"], rows="page").rows == "page"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"drop": ["goods"]}, "set the rows"),
        ({"drop": ["name", "price", "change"]}, "set the rows"),
        ({"keep": ["heading"]}, "set the rows"),
        ({"keep": []}, "set the rows"),
        ({"rows": "name"}, "goods, tips, page"),
        ({"types": {"name": "money"}}, "text, number, price"),
        ({"types": {"goods": "price"}}, "is a set"),
        ({"rename": {"goods": "page"}}, "reserved"),
        ({"rename": {"name": "_notes"}}, "reserved"),
    ],
)
def test_a_mistaken_edit_is_refused_with_its_remedy(shop, edit, message):
    with pytest.raises(InputError, match=message):
        edit_fields(shop, **edit)


def test_a_change_of_mind_after_keeping_needs_no_detour(shop):
    kept = edit_fields(shop, keep=["name"])
    assert Table(edit_fields(kept, restore=["tip"], rows="tips")).columns == ["tip", "name", "_unplaced"]
    assert Table(edit_fields(kept, restore=["tips"]), "tips").columns[:2] == ["tip", "by"]
    renamed = edit_fields(kept, rename={"name": "price"})
    assert (Table(renamed).types, renamed.named_parts()["price_2"][0].dropped) == ({"price": "text"}, True)


@pytest.mark.parametrize("drop", [[], ["price", "change"]])
def test_the_rows_of_a_first_version_file_ignore_drops_and_addresses(drop):
    links = [field(f"link_{number}", tag="@href") for number in range(5)]
    wrapper = built(field("heading"), *links, records("goods", field("name"), field("price"), field("change")))
    document = json.loads(write_wrapper(edit_fields(wrapper, drop=drop))) | {"version": 1}
    del document["rows"]
    assert read_wrapper(json.dumps(document)).rows == "goods"


def test_parts_share_a_name_only_within_one_record():
    grids = [records("goods", field("name"), field("price"), field("price")) for _ in range(2)]
    assert Table(read_wrapper(write_wrapper(built(*grids, rows="goods")))).columns == ["name", "price", "_unplaced"]
    for other in (field("price"), field("goods")):
        with pytest.raises(InputError, match="Two fields"):
            read_wrapper(write_wrapper(built(grids[0], other)))


def test_an_items_wrapper_is_stored_edited_and_typed_with_the_list(shop):
    joined = with_item(shop, built(field("name"), field("photo", "address", "@src")))
    joined = read_wrapper(write_wrapper(edit_fields(joined, rename={"goods": "cups", "item_name": "title"})))
    data = {"cups": [{"title": "Mug", "photo": "m.png", "item_url": "https://s.example/p/1", "_unplaced": ["New"]}]}
    jsonschema.validate(data, json_schema(joined))
    (row,) = rows_of(joined, data)
    assert (row["title"], row["photo"], row["_unplaced"]) == ("Mug", "https://s.example/p/m.png", "New")
    assert typed(joined, data, GERMAN).normalised["cups"][0]["photo"] == row["photo"]


@pytest.mark.parametrize("damage", [{"rows": "name"}, {"rows": []}, {"item": 1}, {"item": {}, "item_set": "goods"}])
def test_a_damaged_file_is_refused(shop, damage):
    with pytest.raises(InputError, match="damaged"):
        read_wrapper(json.dumps(json.loads(write_wrapper(shop)) | damage))


@pytest.mark.parametrize("addresses", [False, True])
@pytest.mark.parametrize("samples", [1, 4])
def test_a_list_has_a_row_for_each_record_and_a_product_one_for_its_page(addresses, samples):
    pages = [list_page(number) for number in range(samples)]
    wrapper = learn_wrapper(pages, addresses=addresses)
    rows = rows_of(wrapper, Extractor(wrapper).extract(pages[0]).data)
    assert [row["price_currency"] for row in rows] == ["EUR"] * 6
    assert learn_wrapper(map(item_page, range(samples)), addresses=addresses).rows == "page"


def test_a_long_strip_of_related_products_does_not_make_a_product_a_list():
    assert learn_wrapper([item_page(number, related=20) for number in range(4)]).rows == "page"


def test_dropping_fields_changes_no_count_of_rows():
    def card(number):
        badge = f'<em class="badge">{number} left</em>' if number % 3 == 0 else ""
        return f'<li class="card"><h2>Lamp {number}</h2><p class="price">${number}.50</p>{badge}</li>'

    pages = [f"<h1>Shelf {page}</h1><ul>{''.join(map(card, range(page, page + 9)))}</ul>" for page in (10, 20)]
    wrapper = edit_fields(learn_wrapper(pages), keep=["badge"])
    data, table = Extractor(wrapper).extract(pages[0]).data, Table(wrapper)
    assert [row[0] for row in table.rows(data)] == [[f"{n} left"] if n % 3 == 0 else [] for n in range(10, 19)]
    jsonschema.validate(data, json_schema(wrapper))
    shelf = next(part.name for part in wrapper.parts() if part.example == "Shelf 10")
    by_page = edit_fields(wrapper, restore=[shelf], drop=["badge"], rows="page")
    assert Extractor(by_page).extract(pages[0]).data == {shelf: "Shelf 10"}
    assert table.gaps({wrapper.rows: [{}]}) == []


@pytest.mark.parametrize("text", ["01/02/2025", "Due 01/02/2025", "Soon"])
def test_a_note_quotes_its_text_once(text):
    (note,) = typed(built(field("due", "date")), {"due": text}, Conventions()).notes
    assert (note.startswith("due: "), note.count(f'"{text}"')) == (True, 1)
