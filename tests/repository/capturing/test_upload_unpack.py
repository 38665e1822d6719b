import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pageseg.files import warc
from repository import files
from repository.capturing import capture_order
from repository.models import Capture, Page
from tests.support.adding import upload
from tests.support.page_files import every_form, response, story, wacz
from tests.support.site import api_as, make_capture, pages_as, settle

pytestmark = pytest.mark.usefixtures("stand_in", "collection")

URLS = [f"http://site.test/{number}" for number in range(3)]
CRAWL = wacz(
    [
        *(response(url, story(number, "<link rel=stylesheet href=look.css>")) for number, url in enumerate(URLS)),
        response("/look.css", b"p { color: red }", "text/css"),
        response("/map", b"<urlset></urlset>"),
    ]
)


def finished(answer):
    assert answer.status_code == 202, answer.text
    settle()
    return Capture.objects.get(pk=answer.json()["id"])


def ready_urls():
    return sorted(Capture.objects.filter(status="ready").values_list("page__url", flat=True))


def test_every_form_joins_the_page_that_it_names(owner, collection):
    for name, data in every_form(story(1)).items():
        body = {"file": SimpleUploadedFile(name, data), "collection": "news"}
        capture = finished(api_as(owner).post("/api/v1/captures", body, format="multipart"))
        is_html = name == "no-suffix" or name.startswith(("page.html", "page.xhtml"))
        assert (capture.status, capture.page.url) == ("ready", "" if is_html else "http://site.test/"), name
    collection.refresh_from_db()
    assert collection.page_count == Page.objects.count() == 6


def test_the_answer_already_names_the_page_of_a_long_warc_or_mhtml(owner):
    forms = every_form(story(1, extra="<p>More" * 100_000))
    assert {upload(owner, forms[name]).json()["url"] for name in ("crawl.warc.gz", "page.mhtml")} == {
        "http://site.test/"
    }


def test_each_page_of_a_crawl_gets_a_capture_with_only_its_own_part(owner, collection):
    category = collection.categories.create(name="Tales", slug="tales")
    first, again = (upload(owner, CRAWL, category="tales") for _ in range(2))
    capture = finished(first)
    assert (again.json()["id"], ready_urls(), category.pages.count()) == (str(capture.pk), URLS, 3)
    assert "Pages in the file: 3. Added, each under its own address: 3." in capture.notes
    assert "Passed over as a sitemap (1): http://site.test/map" in capture.notes
    for each in Capture.objects.all():
        held = {resource.url for resource in warc.read(files.read(each.source)).resources}
        assert held == {each.page.url, "http://site.test/look.css"}


def test_the_form_leads_to_the_note_on_the_other_pages(owner):
    client = pages_as(owner)
    job = client.post("/captures/new/", {"place": "~me", "file": SimpleUploadedFile("a.wacz", CRAWL)}).url
    settle()
    assert "Pages in the file: 3." in client.get(job, follow=True).text


def test_a_given_address_chooses_the_page(owner):
    capture = finished(upload(owner, CRAWL, url=URLS[2]))
    assert (b"Story 2" in warc.read(files.read(capture.source)).page().body, ready_urls()) == (True, URLS)


def test_a_retry_adds_no_page_twice(owner, stand_in):
    stand_in.fails = True
    failed = finished(upload(owner, CRAWL))
    stand_in.fails = False
    capture = finished(api_as(owner).post(f"/api/v1/captures/{failed.pk}/retry"))
    assert (capture.page.url, Capture.objects.count(), Page.objects.count()) == (URLS[0], 3, 3)


def test_a_page_that_was_taken_down_is_told_by_its_number_and_the_rest_are_added(owner, collection):
    Page.objects.filter(pk=make_capture(collection, url=URLS[1]).page_id).update(taken_down=True)
    notes = finished(upload(owner, CRAWL)).notes
    assert notes[0].endswith("address: 2.")
    assert notes[1].startswith("Page 2 of the file: An admin has taken this page down")
    assert URLS[1] not in str(notes)


@pytest.mark.parametrize("limit", ["queue", "quota"])
def test_a_crawl_stops_at_a_limit_and_says_so(owner, monkeypatch, settings, limit):
    if limit == "queue":
        monkeypatch.setattr(capture_order, "MOST_WAITING", 1)
    else:
        settings.MOB_QUOTA_BYTES = len(CRAWL) + 1200
    capture = finished(upload(owner, CRAWL))
    told = " ".join([*capture.notes, capture.reason])
    assert (Capture.objects.count(), "captures waiting" in told or "Delete some" in told) == (1, True)
