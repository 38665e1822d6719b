import contextlib
import csv
import io
import re
from collections import Counter

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.errors import InputError
from pageseg.mining.wrappers import Extractor, MisfitError, edit_fields, json_schema, learn_wrapper, schema_tree
from pageseg.mining.wrappers.table import Table
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper
from tests.support.shops import shop


def product(name, **rows):
    table = "".join(f"<tr><td>{label}:</td><td>{value}</td></tr>" for label, value in rows.items())
    return f"<div id=top>Example Shop</div><h1>{name}</h1><table>{table}</table><p>All rights reserved.</p>"


PRODUCTS = [
    product("Lantern", Colour="Red", Weight="2 kg", Maker="Heron"),
    product("Compass", Colour="Blue", Weight="1 kg", Maker="Vellum"),
    product("Tent", Colour="Green", Weight="5 kg", Maker="Lumora"),
]
RESULTS = """<h1>Results</h1><ul><li><a href=/>Home</a><li><a href=/h>Help</a></ul><ol>
<li><h3>Tide</h3><p class=price>$5.00</p><ul class=tags><li>sea<li>salt</ul></li>
<li><h3>=Ember</h3><p class=price>$7.50</p><p class=note>Signed</p><ul class=tags><li>fire</ul></li>
<li><h3>Atlas</h3><p class=price>$9.00</p><ul class=tags><li>maps<li>roads<li>rivers</ul></li></ol>"""


@pytest.fixture(scope="module")
def wrapper():
    return learn_wrapper(PRODUCTS)


def test_fields_are_named_by_the_text_beside_them(wrapper):
    data = Extractor(wrapper).extract(product("Map", Colour="White", Weight="3 g", Maker="Finch")).data
    assert data == {"heading": "Map", "colour": "White", "weight": "3 g", "maker": "Finch"}


def test_a_missing_new_or_moved_row_shifts_no_value(wrapper):
    data = Extractor(wrapper).extract(product("Map", Scale="Large", Maker="Finch", Colour="White")).data
    assert data == {"heading": "Map", "colour": "White", "maker": "Finch", "_unplaced": ["Scale:", "Large"]}


def test_a_page_of_another_template_does_not_fit(wrapper):
    with pytest.raises(MisfitError, match="does not fit"):
        Extractor(wrapper).extract(RESULTS)


def test_one_page_of_results_gives_its_nested_records():
    wrapper = learn_wrapper([RESULTS])
    data = Extractor(wrapper).extract(RESULTS).data
    jsonschema.validate(data, json_schema(wrapper))
    assert data == {
        "record_list": [
            {"heading": "Tide", "price": "$5.00", "tags": ["sea", "salt"]},
            {"heading": "=Ember", "price": "$7.50", "note": "Signed", "tags": ["fire"]},
            {"heading": "Atlas", "price": "$9.00", "tags": ["maps", "roads", "rivers"]},
        ]
    }
    table = Table(wrapper, "record_list")
    rows = list(csv.DictReader(io.StringIO(table.csv_header() + table.csv_lines(data))))
    assert [(row["heading"], row["tags"]) for row in rows[:2]] == [("Tide", "sea\nsalt"), ("'=Ember", "fire")]


def test_parts_that_exclude_each_other_form_a_disjunction():
    forms = ["<p class=price>${}.00</p>", "<div class=back>In {} weeks</div>"]
    wrapper = learn_wrapper(f"<h1>Item {n}</h1>{forms[n % 2].format(n)}<p>Thank you.</p>" for n in range(6))
    choice = schema_tree(wrapper).children[1]
    assert (choice.type, [option.name for option in choice.children]) == ("disjunction", ["price", "back"])


def test_fields_are_renamed_and_dropped_and_the_file_keeps_that(wrapper):
    edited = read_wrapper(write_wrapper(edit_fields(wrapper, rename={"heading": "título"}, drop=["weight"])))
    assert Extractor(edited).extract(PRODUCTS[0]).data == {"título": "Lantern", "colour": "Red", "maker": "Heron"}
    assert list(json_schema(edited)["properties"]) == ["título", "colour", "maker", "_unplaced"]
    assert "weight" in Extractor(edit_fields(edited, restore=["weight"])).extract(PRODUCTS[0]).data


@pytest.mark.parametrize(
    ("rename", "message"),
    [({"color": "x"}, "such as colour"), ({"colour": "maker"}, "Two fields"), ({"colour": "file"}, "reserved")],
)
def test_a_bad_name_is_refused(wrapper, rename, message):
    with pytest.raises(InputError, match=message):
        edit_fields(wrapper, rename=rename)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version": 2', b'"version": 9', "version 9"),
        (b"mob-wrapper", b"other", "not a wrapper"),
        (b'"field"', b'"feld"', 'needs a "kind"'),
        (b'"maker"', b'""', "name"),
    ],
)
def test_a_damaged_file_is_refused(wrapper, old, new, message):
    with pytest.raises(InputError, match=message):
        read_wrapper(write_wrapper(wrapper).replace(old, new))


def test_a_stranger_among_the_samples_is_left_out():
    strangers = []
    larger = [html for html, _ in shop("camera-storefront", 2)]
    assert learn_wrapper([*larger, *PRODUCTS], on_stranger=strangers.append).pages == 3
    assert strangers == [0, 1]


@pytest.mark.parametrize("pages", [[], ["<p>One page"], ["<p>Twice", "<p>Twice"], [PRODUCTS[0], RESULTS]])
def test_pages_that_teach_nothing_are_refused(pages):
    with pytest.raises(InputError, match="Give"):
        learn_wrapper(pages)


def test_learning_is_repeatable_and_the_file_extracts_the_same():
    pages = [html for html, _ in shop("book-roles_in_brackets", 8)]
    wrapper = learn_wrapper(pages[:5])
    assert write_wrapper(wrapper) == write_wrapper(learn_wrapper(pages[:5]))
    stored = Extractor(read_wrapper(write_wrapper(wrapper)))
    assert [stored.extract(html).data for html in pages] == [Extractor(wrapper).extract(html).data for html in pages]


markup = st.recursive(
    st.sampled_from(["<br>", "Label: ", "\0 ", "\0 ", "Name: \0 "]),
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag}>{''.join(parts)}</{tag.split()[0]}>",
        st.sampled_from(["div", "div class=box", "p", "ul", "li", "b", "a href=/", "h2"]),
        st.lists(inner, min_size=1, max_size=4),
    ),
    max_leaves=12,
)


@given(st.lists(st.lists(markup, min_size=1, max_size=4).map("".join), min_size=2, max_size=4))
def test_no_text_is_given_twice_and_the_data_meets_its_schema(bodies):
    numbers = iter(range(10_000))
    pages = [re.sub("\0", lambda _: f"w{next(numbers)}", f"<h1>\0</h1>{body}") for body in bodies]
    with contextlib.suppress(InputError):
        wrapper = learn_wrapper(pages)
        for html in pages:
            data = Extractor(wrapper).extract(html).data
            jsonschema.validate(data, json_schema(wrapper))
            assert set(Counter(re.findall(r"w\d+", str(data))).values()) == {1}


def test_a_layout_that_few_samples_had_still_fits():
    def offer(number):
        return f"<div id=offer><h1>Item {number}</h1><p class=price>${number}.00</p><p>Ships today.</p></div>"

    def sold_out(number):
        return f"<table id=gone><tr><th>Was:<td>Item {number}<tr><th>Back:<td>Week {number}</table>"

    frame = "<div id=top><div class=logo><b class=name>Example Shop</b></div><ul class=menu><li>Help</ul></div>"
    wrapper = learn_wrapper(frame + (sold_out if number < 2 else offer)(number) for number in range(10))
    stored = Extractor(read_wrapper(write_wrapper(wrapper)))
    assert stored.extract(frame + sold_out(20)).data == {"was": "Item 20", "back": "Week 20"}


def test_a_small_page_that_is_mostly_unknown_does_not_fit(wrapper):
    story = "".join(f"<p>Chapter {number}</p>" for number in range(12))
    with pytest.raises(MisfitError):
        Extractor(wrapper).extract(product("About us", Maker="Heron") + story)


def test_a_link_that_the_template_offers_in_place_of_a_value_is_no_value():
    def page(number):
        reviews = f"{number} reviews" if number % 2 else "Write a review"
        return f"<h1>Item {number}</h1><p class=reviews><a href=/r>{reviews}</a></p><a href=/r>Write a review</a>"

    extractor = Extractor(read_wrapper(write_wrapper(learn_wrapper(map(page, range(6))))))
    assert [extractor.extract(page(number)).data.get("reviews") for number in (7, 8)] == ["7 reviews", None]


def test_a_maker_that_the_samples_share_is_a_field_where_only_the_title_names_it():
    def page(maker, name):
        return f"<title>Shop - {maker} {name}</title><p>Shop</p><div>{name}</div><a class=maker href=/m>{maker}</a>"

    wrapper = learn_wrapper(page("Lumora", name) for name in ("Tide", "Ember", "Atlas"))
    assert Extractor(wrapper).extract(page("Heron", "River")).data["maker"] == "Heron"


def test_a_row_that_has_moved_to_another_box_is_found_by_its_label(wrapper):
    page = product("Map", Colour="White", Weight="3 g") + "<ul><li><b>Maker:</b> Finch</ul>"
    assert Extractor(wrapper).extract(page).data == {
        "heading": "Map", "colour": "White", "weight": "3 g", "maker": "Finch"
    }  # fmt: skip


def test_a_moved_label_takes_no_value_where_several_things_have_it(wrapper):
    page = product("Map", Colour="White", Weight="3 g") + "<ul><li><b>Maker:</b> Finch<li><b>Maker:</b> Heron</ul>"
    assert "maker" not in Extractor(wrapper).extract(page).data


def test_a_box_of_rows_is_known_where_a_new_row_opens_it():
    def page(number, first=""):
        rows = f"{first}<b>Colour:</b> Shade {number}<br><b>Maker:</b> Firm {number}"
        return f"<h1>Item {number}</h1><table><tr><td><b>Cost:</b> ${number}<br><b>Left:</b> {number}<td>{rows}</table>"

    data = Extractor(learn_wrapper(map(page, range(3)))).extract(page(7, "<b>Scale:</b> Large<br>")).data
    assert (data["colour"], data["maker"], data["_unplaced"]) == ("Shade 7", "Firm 7", ["Scale:", "Large"])


BOOKS = [("Tide", "Ana Reed"), ("Ember", "Tom Vale"), ("Atlas", "Ida Moss"), ("River", "Lee Hart"), ("Moor", "Bo Lind")]


def records_of(page):
    (records,) = Extractor(learn_wrapper([page])).extract(page).data.values()
    return [tuple(record.values()) for record in records]


@pytest.mark.parametrize("place", [0, 2])
def test_a_title_of_another_shape_stays_with_its_record_in_a_flat_list(place):
    books = [("1984" if n == place else title, author, f"${n}.99") for n, (title, author) in enumerate(BOOKS)]
    assert records_of("".join("<h3>{}</h3><p class=a>{}</p><p class=p>{}</p>".format(*book) for book in books)) == books


def test_a_record_may_span_two_rows_and_stripes_are_still_records():
    rows = "<tr class=t><td>{}.<td><a href=/b>{}</a><tr class=s><td><td>by <a href=/a>{}</a> | {} points"
    page = "<table>" + "".join(rows.format(n, *book, 7 * n) for n, book in enumerate(BOOKS))
    assert [record[1:3] for record in records_of(page)] == BOOKS
    stripes = (
        "<tr class={}><td>{}<td><a href=/a>{}</a>".format("ab"[n % 2], *book) for n, book in enumerate(BOOKS[:4])
    )
    assert records_of("<table>" + "".join(stripes)) == BOOKS[:4]
