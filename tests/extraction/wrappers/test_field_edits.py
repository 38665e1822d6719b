import contextlib
import csv
import io
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from extraction.wrappers.models import ExtractedPage, StoredWrapper
from repository.models import Page
from repository.takedown import set_taken_down
from tests.support.loopback_site import Site
from tests.support.site import api_as, make_capture, pages_as, settle
from tests.support.tea_shop import PER_PAGE, list_page, serve_tea_shop, teas

FIRST = teas(0)[0]
AMOUNT = float(FIRST["price"].removesuffix(" €").replace(".", "").replace(",", "."))


class Learned:
    def __init__(self, user, collection, **asked):
        self.api, self.pages = api_as(user), pages_as(user)
        form = "multipart" if "file" in asked else "json"
        answer = self.api.post(f"/api/v1/collections/{collection.slug}/wrappers", {"name": "Teas", **asked}, form)
        assert answer.status_code == 202, answer.json()
        settle()
        self.path = f"/wrappers/{answer.json()['id']}"

    def get(self, below=""):
        return self.api.get(f"/api/v1{self.path}{below}")

    def patch(self, status=200, **changes):
        answer = self.api.patch(f"/api/v1{self.path}", changes)
        assert answer.status_code == status, answer.json()
        return answer.json()

    def post(self, **form):
        return self.pages.post(f"{self.path}/fields/", form, follow=True).text

    def apply_again(self):
        self.pages.post(f"{self.path}/apply/")
        settle()

    def page(self, query=""):
        return self.pages.get(f"{self.path}/{query}").text

    def rows(self, query=""):
        return list(csv.DictReader(io.StringIO(self.get(f"/export/csv{query}").getvalue().decode())))

    def columns(self):
        return [name for name in self.rows()[0] if name != "url" and not name.startswith("_")]

    def records(self):
        return self.get("/records").json()["results"]


@pytest.fixture
def shelves(collection):
    return [make_capture(collection, url=f"https://teas.test/{page}", html=list_page(page)) for page in range(3)]


@pytest.fixture
def wrapper(collection, shelves, evaluator):
    return Learned(evaluator, collection)


def test_records_and_csv_are_typed_by_each_pages_conventions(wrapper):
    rows = wrapper.patch(keep=["price", "grower"], types={"grower": "number"})["rows"]
    record = wrapper.records()[0]
    assert record["data"][rows][0]["price"] == FIRST["price"]
    assert record["normalised"][rows][0] == {"grower": None, "price": {"amount": AMOUNT, "currency": "EUR"}}
    assert "no number" in record["notes"][0]
    assert json.loads(wrapper.get("/export/jsonl").getvalue().splitlines()[0]) == record
    assert (float(wrapper.rows()[0]["price"]), wrapper.rows()[0]["price_currency"]) == (AMOUNT, "EUR")
    assert wrapper.rows("?as_written=true")[0]["price"] == FIRST["price"]
    assert f"{AMOUNT:,.2f} EUR" in wrapper.page()


def test_a_row_without_conventions_gives_no_value_where_it_is_ambiguous(wrapper):
    rows = wrapper.patch(keep=["price"], types={"price": "number"})["rows"]
    ExtractedPage.objects.update(conventions={}, base="", data={rows: [{"price": "1.299"}]}, boxes=None)
    record = wrapper.records()[0]
    assert record["normalised"] == {rows: [{"price": None}]}
    assert "1.299" in wrapper.rows()[0]["_notes"]
    assert 'class="doubt"' in wrapper.page()


def test_examples_name_and_keep_fields_also_dropped_ones(wrapper):
    wrapper.patch(examples={"sku": FIRST["code"]})
    wrapper.patch(examples={"cost": str(AMOUNT)}, types={"cost": "text"})
    assert wrapper.columns() == ["cost", "sku"]
    assert "no field has" in wrapper.patch(400, examples={"other": "Nowhere at all"})["errors"][0]["message"]


def test_a_refused_change_stores_nothing(wrapper):
    before = wrapper.get().json()
    for changes in {"keep": []}, {"keep": ["no"]}, {"rows": "no"}, {"rows": "price"}, {"types": {"price": "colour"}}:
        wrapper.patch(400, examples={"sku": FIRST["code"]}, **changes)
        assert wrapper.get().json() == before, changes


@pytest.mark.parametrize("rows", ["page", "tea_list"])
def test_edits_and_rows_outlive_the_learning_and_the_file(wrapper, shelves, collection, admin, evaluator, rows):
    wrapper.patch(rename={wrapper.get().json()["rows"]: "tea_list"}, rows=rows)
    wrapper.post(change="pick", field="code", name="sku")
    wrapper.post(change="pick", field="price", name="price", type="text")
    before = wrapper.rows()
    assert (len(before), wrapper.columns()) == (3 if rows == "page" else 3 * PER_PAGE, ["price", "sku"])
    for away in (True, False):
        for page in Page.objects.all():
            set_taken_down(admin, page, away)
        settle()
        assert away == ("code" not in str(list(StoredWrapper.objects.values())))
    assert wrapper.rows() == before

    copy = Learned(evaluator, collection, file=SimpleUploadedFile("w.json", wrapper.get("/export/wrapper").getvalue()))
    assert (copy.get().json()["rows"], copy.rows()) == (rows, before)
    copy.post(change="pick", field="grower", name="garden")
    assert copy.columns() == ["garden", "price", "sku"]


def test_a_field_that_a_later_learning_finds_is_not_among_the_picked(collection, admin):
    for page in range(3):
        more = f'<aside class="advice">Steep for {page + 2} minutes, says number {page}</aside>' if page else ""
        make_capture(collection, url=f"https://teas.test/{page}", html=list_page(page, more=more))
    wrapper = Learned(admin, collection, samples=1)
    wrapper.patch(keep=["code"], rows="page")
    set_taken_down(admin, Page.objects.get(url__endswith="/0"), True)
    StoredWrapper.objects.update(samples=2)
    settle()
    assert wrapper.columns() == ["code"]
    wrapper.post(change="keep-all")
    assert "Steep for 3" in str(wrapper.rows())


def test_a_pick_outside_the_rows_leaves_them_and_offers_others(wrapper):
    heading = re.search(r'data-field="([^"]+)"[^>]*data-example="Shelf A"', wrapper.page())[1]
    assert "Make a row for each page" in wrapper.post(change="pick", field=heading, name="shelf")
    assert len(wrapper.rows()) == 3 * PER_PAGE
    wrapper.post(change="rows", records="page")
    assert ([row["shelf"] for row in wrapper.rows()], wrapper.columns()) == (
        ["Shelf A", "Shelf B", "Shelf C"],
        ["shelf"],
    )
    assert "Make a row for each record" in wrapper.post(change="pick", field="code", name="sku")


def test_the_plain_forms_work_without_scripts(wrapper):
    assert re.search(r'name="name" value="grower"', wrapper.page("?field=grower"))
    refused = wrapper.post(change="pick", field="grower", name="url")
    assert ("is reserved" in refused, 'name="name" value="url"' in refused) == (True, True)
    assert "No field is ticked" in wrapper.post(change="keep")
    wrapper.patch(types={"code": "number"})
    # The form was shown before that change, and its untouched type must not undo it.
    wrapper.post(
        change="keep", ticked=["code", "price", "grower"], **{"type:text:code": "text", "type:price:price": "text"}
    )
    wrapper.post(change="drop", ticked=["grower"])
    assert wrapper.columns() == ["price", "code"]
    assert StoredWrapper.objects.get().types == {"code": "number", "price": "text"}


def test_what_the_table_lacks_is_on_the_page(collection, shelves, evaluator):
    many = [tea for page in range(20) for tea in teas(page)]
    make_capture(
        collection, url="https://teas.test/3", html=list_page(3, many, "<blockquote>Closed in May</blockquote>")
    )
    wrapper = Learned(evaluator, collection, samples=3)
    second = ExtractedPage.objects.filter(capture=shelves[1])
    second.update(data={}, boxes={})
    page = wrapper.page()
    for told in ("1 page gives no row", "1 page has text with no field", "Closed in May", "20 more rows are in the"):
        assert told in page


def test_a_page_from_a_file_is_named_by_it(wrapper, shelves):
    Page.objects.filter(pk=shelves[0].page_id).update(url="", source_id="shelf.html (1a2b3c4d)")
    assert wrapper.records()[0]["url"] == wrapper.rows()[0]["url"] == "shelf.html (1a2b3c4d)"


def test_a_dropped_set_of_rows_does_not_come_back_with_another_learning(wrapper, admin):
    """MoB 0.1.0 stored no row unit, and let that set be dropped."""
    StoredWrapper.objects.update(row_unit="", dropped=[wrapper.get().json()["rows"]])
    assert len(wrapper.rows()) == 3
    set_taken_down(admin, Page.objects.first(), True)
    settle()
    assert (StoredWrapper.objects.get().row_unit, len(wrapper.rows())) == ("page", 2)


def test_a_record_with_none_of_the_kept_fields_keeps_its_row(collection, evaluator):
    for page in range(2):
        html = list_page(page).replace(f'<p class="grower">{teas(page)[1]["grower"]}</p>', "", 1)
        make_capture(collection, url=f"https://teas.test/{page}", html=html)
    wrapper = Learned(evaluator, collection)
    rows = wrapper.patch(keep=["grower"])["rows"]
    growers = [tea["grower"] if index != 1 else "" for page in range(2) for index, tea in enumerate(teas(page))]
    assert [row["grower"] for row in wrapper.rows()] == growers
    assert wrapper.records()[0]["data"][rows][1] == {}
    assert wrapper.page().count('<th scope="row"><a href="/captures/') == len(growers)


def test_an_edit_follows_its_field_when_the_numbers_in_names_shift(collection, admin):
    for page, word in enumerate(("Amber", "Misty", "Royal", "Smoky")):
        motto = f"<blockquote>{word} days</blockquote>" if page > 1 else ""
        html = f"<h1>Tea {word}</h1>{motto}<p>{word} leaf</p><address>{word} town</address><footer>Open daily</footer>"
        make_capture(collection, url=f"https://teas.test/{page}", html=html)
    wrapper = Learned(admin, collection)
    wrapper.patch(examples={"motto": "Royal days", "leaf": "Royal leaf"})
    before, first_names = wrapper.rows(), StoredWrapper.objects.get().learned_names

    def take_down(away):
        for page in Page.objects.filter(url__regex="[23]$"):
            set_taken_down(admin, page, away)
        settle()

    take_down(True)
    assert StoredWrapper.objects.get().learned_names == {"leaf": first_names["motto"]}
    assert (wrapper.columns(), wrapper.rows()[0]["leaf"]) == (["leaf"], "Amber leaf")
    assert "lacks 1 field that you had edited" in wrapper.page()
    take_down(False)
    assert wrapper.rows() == before


@pytest.fixture
def shop(monkeypatch):
    monkeypatch.setattr("extraction.runs.walks.asdict", lambda journey: vars(journey) | {"delay": 0})
    with contextlib.closing(Site()) as site:
        serve_tea_shop(site)
        yield site


def test_a_walk_passes_the_guard_joins_items_and_is_made_again(collection, evaluator, settings, shop):
    start = shop.url("/teas/0")
    assert "private or local" in Learned(evaluator, collection, start=start, name="No").get().json()["job"]["error"]
    assert shop.connections == 0
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = True
    assert "limit of 1 page" in Learned(evaluator, collection, start=start, max_pages=1, items=False).page()
    wrapper = Learned(evaluator, collection, start=start)
    wrapper.post(change="pick", field="lot", name="batch")
    serve_tea_shop(shop, 3)
    wrapper.apply_again()
    expected = [(shop.url(f"/teas/{page}"), f"L{tea['code']}") for page in range(3) for tea in teas(page)[:3]]
    assert [(row["url"], row["batch"]) for row in wrapper.rows()] == expected
    assert wrapper.records()[0]["capture"] is None
    assert expected[-1][1] in wrapper.page()


def test_a_walk_keeps_its_rows_while_the_site_is_down_and_tells_of_lost_pages(collection, evaluator, settings, shop):
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = True
    wrapper = Learned(evaluator, collection, start=shop.url("/teas/0"))
    before = wrapper.rows()
    for status in (404, 200):
        shop.add("/teas/0", "<h1>Back soon</h1>", status=status)
        wrapper.apply_again()
        assert (wrapper.get().json()["job"]["state"], wrapper.rows()) == ("failed", before)
    assert "records of the earlier walk" in wrapper.page()

    serve_tea_shop(shop)
    for path in ("/tea/1", "/teas/1"):
        shop.add(path, "Gone", status=404)
    wrapper.apply_again()
    assert (wrapper.get().json()["lost_pages"], len(wrapper.rows())) == (2, 3)
    lost = [record["url"] for record in wrapper.records() if "404" in record["error"]]
    assert lost == [shop.url("/tea/1"), shop.url("/teas/1")]
    assert "The walk lost 2 pages" in wrapper.page()
