import pytest

from pageseg.errors import InputError
from pageseg.mining.wrappers import Extractor, Table, by_examples, learn_wrapper, typed
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper
from tests.support.shops.stall import item_page, list_page, name_of

LISTS = [list_page(number) for number in range(3)]
ITEMS = [item_page(number) for number in range(5)]


def learned(pages, *examples, addresses=False):
    wrapper = learn_wrapper(pages, addresses=addresses)
    pairs = [example.split("=") for example in examples]
    return read_wrapper(write_wrapper(by_examples(wrapper, pairs, map(Extractor(wrapper).extract, pages), only=True)))


def rows_of(wrapper, page):
    found, table = Extractor(wrapper).extract(page), Table(wrapper)
    rows = table.rows(typed(wrapper, found.data, found.conventions, found.base).normalised)
    return [{name: cell[0] for name, cell in zip(table.columns, row, strict=True) if cell} for row in rows]


@pytest.mark.parametrize("cost", ["47.04", "47,04", "47,04€", "€47.04", "68.53"])
def test_examples_name_a_lists_columns_and_keep_only_those(cost):
    wrapper = learned(LISTS, f"cost={cost}", "price=slate  TEAPOT", "left=7", "category=Gifts")
    assert len(Table(wrapper).columns) == 5
    first = Extractor(wrapper).extract(list_page(3)).data[wrapper.rows][0]
    assert first == {"price": name_of(18), "cost": "101,30 €", "left": "92 in stock"}
    assert Table(wrapper).types == {"price": "text", "cost": "price", "left": "number", "category": "text"}


def test_a_products_own_values_win_over_the_title_and_the_related_strip():
    wrapper = learned(ITEMS, f"name={name_of(2)}", "price=53.18", "sku=0073")
    assert wrapper.rows == "page"
    data = Extractor(wrapper).extract(item_page(9)).data
    assert data == {"name": name_of(9), "price": "74,67 €", "sku": "0080"}


def test_examples_in_a_list_make_it_the_rows():
    wrapper = learned(ITEMS, "review=served us for 3 years", "sku=0071")
    assert [row["sku"] for row in rows_of(wrapper, item_page(7))] == ["0078"] * 9


def test_an_address_is_found_in_its_absolute_form():
    wrapper = learned(LISTS, "link=https://stall.example/p/2", addresses=True)
    assert rows_of(wrapper, LISTS[1])[0] == {"link": "https://stall.example/p/6"}


def test_a_plain_list_becomes_rows():
    pages = [
        f"<h1>{name_of(n)}</h1><ul>{''.join(f'<li>{name_of(n * 9 + k)} tag' for k in range(3 + n))}</ul>"
        for n in (1, 2)
    ]
    assert len(rows_of(learned(pages, f"tag={name_of(10)} tag"), pages[1])) == 5


def test_two_fields_with_the_value_are_named_and_a_second_example_decides():
    with pytest.raises(InputError, match=r'height.*width, which also has "15"'):
        learned(ITEMS, "size=12")
    assert rows_of(learned(ITEMS, "size=12", "size=15"), item_page(8)) == [{"size": 20}]


def test_examples_from_two_layouts_make_one_column():
    forms = ["<p class=here>Shelf {}</p>", "<div class=back>In {} weeks</div>"]
    pages = [f"<h1>{name_of(n)}</h1>{forms[n % 2].format(n)}<p>Thank you.</p>" for n in range(6)]
    wrapper = learned(pages, "stock=Shelf 2", "stock=In 3 weeks")
    assert [rows_of(wrapper, page) for page in pages[:2]] == [[{"stock": "Shelf 0"}], [{"stock": "In 1 weeks"}]]


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        (["price=47.05"], 'nearest are "47,04 €"'),
        (["price=7,04"], "no field has"),
        (["returns=free returns"], "taken for template"),
        (["a=0071", "b=0072"], "of one field"),
        (["a=0071", "a=47.04"], "different fields"),
        (["a= "], "is empty"),
        (["url=0071"], "reserved"),
    ],
)
def test_a_mistaken_example_is_refused_with_its_cause(examples, message):
    with pytest.raises(InputError, match=message):
        learned(ITEMS, *examples)


def test_without_pages_the_stored_examples_serve_and_the_rest_stays():
    wrapper = learn_wrapper(LISTS)
    edited = by_examples(wrapper, [("cost", "47.04")])
    assert (edited.rows, len(Table(edited).columns)) == (wrapper.rows, len(Table(wrapper).columns))
    assert Table(edited).types["cost"] == "price"
    with pytest.raises(InputError, match="give the page"):
        by_examples(wrapper, [("cost", "50.11")])
