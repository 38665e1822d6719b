import io
import re
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from pageseg.layout import Layout, Node
from repository.collections import get_or_add_category
from segmentations.withdrawal import withdraw
from tests.support.site import api_as, make_capture, pages_as, png, segment, settle


def titles(response):
    return re.findall(r"<strong>(.*?)</strong>", response.text)


def test_search_ignores_case_and_accents(collection):
    make_capture(collection, title="Café & Montaña")
    make_capture(collection, title="大航海時代")
    assert titles(pages_as().get("/collections/news/", {"q": "MONTANA cafe"})) == ["Café &amp; Montaña"]
    assert [page["title"] for page in api_as().get("/api/v1/pages", {"q": "航海"}).json()["results"]] == ["大航海時代"]


def test_filters_by_category_address_and_work(collection, owner):
    sport, other = make_capture(collection, title="Sport"), make_capture(collection, title="Other")
    sport.page.category = get_or_add_category(collection, "Ball games")
    sport.page.save()
    segment(other, owner)
    for query, found in [
        ({"category": "ball-games"}, "Sport"),
        ({"work": "none"}, "Sport"),
        ({"work": "mine"}, "Other"),
    ]:
        assert titles(pages_as(owner).get("/collections/news/", query)) == [found]
    for query in ({"collection": "news", "category": "ball-games"}, {"url": sport.page.url.upper() + "#top"}):
        assert [page["title"] for page in api_as().get("/api/v1/pages", query).json()["results"]] == ["Sport"]


def test_paging_goes_through_every_page_once_and_back(collection):
    for number in range(30):
        make_capture(collection, title=str(number))
    first = pages_as().get("/pages/")
    second = pages_as().get("/pages/" + re.search(r'rel="next" href="(.*?)"', first.text)[1])
    assert titles(first) + titles(second) == [str(number) for number in reversed(range(30))]
    assert titles(pages_as().get("/pages/" + re.search(r'rel="prev" href="(.*?)"', second.text)[1])) == titles(first)


@pytest.mark.parametrize("address", ["/collections/news/", "/api/v1/pages", "/"])
def test_a_list_takes_the_same_queries_however_long(collection, owner, address):
    def queries_after_adding(pages):
        for _ in range(pages):
            segment(make_capture(collection), owner)
        settle()
        with CaptureQueriesContext(connection) as queries:
            assert pages_as().get(address).status_code == 200
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(7)


def test_a_thumbnail_shows_the_top_of_the_screenshot(collection):
    capture = make_capture(collection, screenshot=png(1000, 2000, "red"))
    answer = pages_as().get(f"/captures/{capture.pk}/thumbnail")
    picture = Image.open(io.BytesIO(answer.getvalue()))
    assert picture.size == (480, 360)
    assert picture.getpixel((240, 350))[0] > 240 > 20 > picture.getpixel((240, 350))[1]
    again = pages_as().get(f"/captures/{capture.pk}/thumbnail", headers={"If-None-Match": answer["ETag"]})
    assert again.status_code == 304


def test_a_layout_with_no_screenshot_is_sketched_with_its_text_as_text(collection):
    words = "<script>alert(1)</script> & \x01 more"
    nodes = (
        Node(0, 0, 1000, 2000, "BODY", "/HTML[1]/BODY[1]", -1),
        Node(10, 20, 60, 51, "#text", "/HTML[1]/BODY[1]/text()[1]", 0, words, len(words)),
        Node(10, 100, 300, 200, "IMG", "/HTML[1]/BODY[1]/IMG[1]", 0),
    )
    capture = make_capture(collection, layout=Layout(1000, 2000, nodes))
    address = f"/captures/{capture.pk}/sketch"
    assert address in pages_as().get(capture.get_absolute_url()).text
    assert address in pages_as().get(collection.get_absolute_url()).text
    sketch = ElementTree.fromstring(pages_as().get(address).getvalue())
    lines = sketch.findall(".//{*}text")
    assert "".join(line.text for line in lines) == words.replace("\x01", "\ufffd")
    assert all(20 < float(line.get("y")) <= 71 for line in lines)
    assert [box.get("y") for box in sketch.findall("{*}g/{*}rect")] == ["100"]
    assert pages_as().get(f"/captures/{make_capture(collection).pk}/sketch").status_code == 404


def test_a_capture_with_only_a_size_has_a_page_and_says_what_it_lacks(capture, owner):
    segment(capture, owner)
    settle()
    assert "1 Header" in pages_as().get(capture.get_absolute_url()).text
    assert api_as().get(f"/api/v1/captures/{capture.pk}/screenshot").json()["errors"][0]["code"] == "missing_part"


def test_a_title_stays_text(collection):
    capture = make_capture(collection, title="<script>alert(1)</script>")
    for address in ("/", capture.get_absolute_url()):
        assert "&lt;script&gt;alert(1)" in pages_as().get(address).text
        assert "<script>alert" not in pages_as().get(address).text


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/api/v1/captures/nonsense", 404),
        ("/api/v1/pages?cursor=cD1ub25zZW5zZQ==", 404),
        ("/api/v1/pages?q=%00", 400),
        ("/api/v1/pages?url=javascript:1", 400),
    ],
)
def test_a_bad_address_gets_an_error_in_the_apis_shape(db, address, status):
    answer = api_as().get(address)
    assert answer.status_code == status
    assert answer.json()["errors"][0]["message"]


def test_a_page_is_among_those_without_work_again_once_its_work_is_withdrawn(capture, owner):
    def is_listed():
        settle()
        return "A page" in pages_as().get("/pages/?work=none").text

    segmentation = segment(capture, owner)
    assert not is_listed()
    withdraw(segmentation)
    assert is_listed()
