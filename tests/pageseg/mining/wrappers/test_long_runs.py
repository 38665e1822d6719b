import pytest

from pageseg.mining.wrappers import Extractor, learn_wrapper
from pageseg.mining.wrappers.long_runs import thin_runs
from pageseg.mining.wrappers.tree import read_tree

ROWS = 2000
RARE = {1234: "<p class=note>Signed</p>", 1501: "<p class=note>Worn</p>"}
FORMS = {
    "items": ("<ul>{}</ul>", "<li class=book><h3>{}</h3><p class=by>{}</p>{}<p class=price>{}</p></li>"),
    "flat": ("<div>{}</div>", "<h3>{}</h3><p class=by>{}</p>{}<p class=price>{}</p>"),
    "table": ("<table>{}</table>", "<tr><td>{}<td>{}{}<td>{}"),
    "headed table": ("<table><tr><th>Title<th>By<th>Price{}</table>", "<tr><td>{}<td>{}<td>{}{}"),
}


def book(number):
    return f"Book no. {number}", f"Writer {number % 97}", f"${number}.50"


def page(form, rare=RARE):
    around, row = FORMS[form]
    rows = (row.format(*book(number)[:2], rare.get(number, ""), book(number)[2]) for number in range(ROWS))
    return "<h1>Books</h1>" + around.format("".join(rows))


@pytest.mark.parametrize("form", FORMS)
def test_a_long_run_is_learned_from_a_sample_and_gives_every_row(form):
    html = page(form, {})
    tree = read_tree(html)
    thin_runs([tree])
    assert tree.size == len(tree.leaves()) < ROWS
    wrapper = learn_wrapper([html])
    data = Extractor(wrapper).extract(html).data
    assert [tuple(record.values()) for record in data.pop(wrapper.rows)] == list(map(book, range(ROWS)))
    assert (data, len(wrapper.root.fields())) == ({}, 3)


@pytest.mark.parametrize("form", ["items", "flat"])
def test_the_sample_has_the_rare_kinds_of_row(form):
    wrapper = learn_wrapper([page(form)])
    records = Extractor(wrapper).extract(page(form)).data[wrapper.rows]
    assert {number: record["note"] for number, record in enumerate(records) if "note" in record} == {
        1234: "Signed", 1501: "Worn"
    }  # fmt: skip


def test_a_column_that_one_row_fills_is_a_field():
    rows = "".join(f"<tr><td>Row {number}<td>{number}<td>{'Late' * (number == 1777)}" for number in range(ROWS))
    html = f"<table><tr><th>Name<th>Count<th>Remark{rows}</table>"
    wrapper = learn_wrapper([html])
    assert Extractor(wrapper).extract(html).data[wrapper.rows][1777]["remark"] == "Late"


def test_a_page_of_usual_size_is_left_whole():
    tree = read_tree("<ul>" + "<li><b>Name</b> <i>Town</i>" * 500)
    thin_runs([tree])
    assert tree.size == 1000
