import random

import jsonschema
import pytest

from pageseg.mining.wrappers import Extractor, json_schema, learn_wrapper
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper

TOWNS = [("Alby", "North", "120"), ("Brig", "South", "85"), ("Cray", "North", "9"), ("Dorn", "North", "431")]
RECORDS = [dict(zip(("town", "region", "people"), town, strict=True)) for town in TOWNS]
HEAD = "<tr><th>Town<th>Region<th>People"


def rows(towns=TOWNS, form="<tr><td>{}<td>{}<td>{}"):
    return "".join(form.format(*town) for town in towns)


def page(table):
    return f"<h1>Towns</h1><table>{table}</table><p>Counted in May.</p>"


def records(html, samples=None):
    wrapper = read_wrapper(write_wrapper(learn_wrapper(samples or [html])))
    data = Extractor(wrapper).extract(html).data
    jsonschema.validate(data, json_schema(wrapper))
    assert "_unplaced" not in data
    return data[wrapper.rows]


def aria(role, cells):
    return f"<div role=row>{''.join(f'<span role={role}>{cell}</span>' for cell in cells)}</div>"


@pytest.mark.parametrize(
    "html",
    [
        page(HEAD + rows()),
        page(f"<caption>All</caption><thead><tr><td>Town<td>Region<td>People<tbody>{rows()}<tfoot><td>Sum<td><td>645"),
        page("<tr><td><b>Town</b><td><b>Region</b><td><strong>People</strong>" + rows()),
        page("<tr><th colspan=3>Census" + HEAD + rows()),
        page(HEAD + rows(form="<tr><th scope=row>{}<td>{}<td>{}")),
        page(HEAD + rows(TOWNS[:2]) + HEAD + rows(TOWNS[2:]) + HEAD),
        page(HEAD + rows(form="<tr><td hidden>id<td><a href=/>{}</a><td><div><b>{}</b></div><td>{}")),
        page("<tr><th>Town <i class=sr-only>Sort</i><th>Region<sup><a href=#n>1</a></sup><th>People ▲" + rows()),
        f"<div role=table><div role=rowgroup>{aria('columnheader', RECORDS[0])}</div>"
        f"<div role=rowgroup>{''.join(aria('cell', town) for town in TOWNS)}</div></div>",
    ],
    ids=["th", "thead", "bold", "title", "row headers", "repeated", "markup", "hints", "aria"],
)
def test_columns_are_named_by_their_headings(html):
    assert records(html) == RECORDS


def test_a_heading_over_several_columns_goes_before_each():
    head = "<tr><th rowspan=2>Town<th colspan=2>Rain<tr><th>Min<th>Max"
    assert records(page(head + rows([("Alby", 1, 2), ("Brig", 3, 4), ("Cray", 5, 6)])))[1] == {
        "town": "Brig", "rain_min": "3", "rain_max": "4"
    }  # fmt: skip


def test_headings_of_any_script_name_columns():
    head = "<tr><th>Город<th>क्षेत्र<th>人口"
    assert list(records(page(head + rows()))[0]) == ["город", "क्षेत्र", "人口"]


def test_spanning_cells_shift_nothing_and_a_row_across_heads_those_below():
    body = "<tr><td colspan=3>Coast<tr><td>Alby<td rowspan=2>North<td>1<tr><td>Brig<td>2"
    body += "<tr><td colspan=3>Hills<tr><td colspan=2>Cray<td>3"
    assert records(page(HEAD + body)) == [
        {"town": "Alby", "region": "North", "people": "1", "section": "Coast"},
        {"town": "Brig", "region": "North", "people": "2", "section": "Coast"},
        {"town": "Cray", "people": "3", "section": "Hills"},
    ]


def test_a_cell_is_one_value_as_written_but_for_an_old_price():
    cells = [("<a href=/>Alby</a>, <a href=/>Kent</a> (UK)", "$5"), ("Brig", "<s>$9</s> $7"), ("Note: none", "$2")]
    assert records(page("<tr><th>Town<th>Price" + rows(cells, "<tr><td>{}<td>{}"))) == [
        {"town": "Alby, Kent (UK)", "price": "$5"},
        {"town": "Brig", "price": "$7", "old_price": "$9"},
        {"town": "Note: none", "price": "$2"},
    ]


def test_cells_of_several_named_blocks_keep_their_fields():
    html = page("<tr><th>Town<th>People" + rows(form="<tr><td><h3>{}</h3><p class=region>{}</p><td>{}"))
    assert records(html)[1] == {"town": "Brig", "town_region": "South", "people": "85"}


def test_a_page_may_order_its_columns_otherwise_and_have_one_row():
    other = page("<tr><th>People<th>Town<th>Region<tr><td>7<td>Eyre<td>West")
    assert records(other, [page(HEAD + rows())]) == [{"town": "Eyre", "region": "West", "people": "7"}]


def test_a_table_of_properties_with_headings_still_gives_a_field_for_each_row():
    def product(number):
        table = f"<tr><th>Feature<th>Value<tr><td>Colour<td>Shade {number}<tr><td>Weight<td>{number} kg"
        return f"<h1>Item {number}</h1><table>{table}</table>"

    data = Extractor(learn_wrapper(map(product, range(4)))).extract(product(7)).data
    assert data == {"heading": "Item 7", "colour": "Shade 7", "weight": "7 kg"}


@pytest.mark.parametrize("seed", range(30))
def test_every_cell_is_given_in_its_column_whatever_is_empty_or_equal(seed):
    chance = random.Random(seed)
    makers = [
        lambda: "Same",
        lambda: chance.choice(["Yes", "No"]),
        lambda: str(chance.randrange(999)),
        lambda: chance.choice([f"${chance.randrange(99)}.00", "2024-05-01", "Ask: us", "", ""]),
        lambda: chance.choice([f"Word {chance.randrange(99)}", ""]),
    ]
    columns = {f"c{letter}": chance.choice(makers) for letter in "abcd"}
    tables = [
        [{"key": f"K{number}-{row}"} | {name: make() for name, make in columns.items()} for row in range(size)]
        for number, size in enumerate(chance.choices([2, 3, 9], k=chance.randint(1, 3)))
    ]
    head = "<tr><th>Key" + "".join(f"<th>{name}" for name in columns)
    pages = [page(head + rows((row.values() for row in table), "<tr>" + "<td>{}" * 5)) for table in tables]
    assert records(pages[0], pages) == [{name: text for name, text in row.items() if text} for row in tables[0]]


def test_a_long_table_without_headings_has_a_field_for_each_column_also_on_a_short_page():
    def table(numbers):
        cells = ((f"Lot {n}", "Same", ["7", "$7", "<a href=/>none</a>", ""][n % 4]) for n in numbers)
        return page(rows(cells, "<tr><td class=lot>{}<td class=kind>{}<td class=bid>{}"))

    assert records(table([41, 43]), [table(range(20)), table(range(20, 40))]) == [
        {"lot": "Lot 41", "kind": "Same", "bid": "$7"},
        {"lot": "Lot 43", "kind": "Same"},
    ]


def test_tables_with_the_same_columns_are_one_list_wherever_they_stand():
    other = "<table><tr><th>Year<th>Rain<tr><td>2023<td>5<tr><td>2024<td>6</table>"
    html = f"""<h1>Towns</h1><section><h2>Coast</h2><table>{HEAD}{rows(TOWNS[:3])}</table></section>
    <section><h2>Weather</h2>{other}</section>
    <section><h2>Hills</h2><div><table>{HEAD}{rows(TOWNS[3:])}</table></div></section>"""
    *_, towns, weather = (
        records for name, records in Extractor(learn_wrapper([html])).extract(html).data.items() if name != "_unplaced"
    )
    assert towns == [record | {"section": "Hills" if record is RECORDS[3] else "Coast"} for record in RECORDS]
    assert weather == [{"year": "2023", "rain": "5"}, {"year": "2024", "rain": "6"}]
