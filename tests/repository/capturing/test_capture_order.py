import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from jobs.models import Job, State
from pageseg.files import warc
from pageseg.files.address_list import read_addresses
from pageseg.files.archive import Archive, Resource
from pageseg.formats import webis_nodes
from repository import files
from repository.captures import load_layout
from repository.capturing import capture_make, capture_order
from repository.capturing.list_jobs import LIST_JOB
from repository.models import Capture, Page
from tests.support.server import wait_until
from tests.support.site import api_as, make_capture, pages_as, png, settle

pytestmark = pytest.mark.browser
MHTML = b'Content-Type: multipart/related; boundary="B"\n\n--B\nContent-Type: text/html\n\n<h1>Saved</h1>\n--B--\n'


def finished(api, answer):
    assert (answer.status_code, answer.json()["status"]) == (202, "pending")
    settle()
    return api.get(f"/api/v1/captures/{answer.json()['id']}").json()


def upload(api, name, data, **fields):
    return api.post("/api/v1/captures", {"file": SimpleUploadedFile(name, data), **fields}, format="multipart")


def test_an_address_is_captured_at_the_collections_width_and_again_as_a_version(
    owner, collection, site, loopback_allowed
):
    collection.capture_width = 800
    collection.save()
    api, body = api_as(owner), {"url": site.page("<p>Hello"), "collection": "news"}
    first, second = (finished(api, api.post("/api/v1/captures", body)) for _ in range(2))
    assert (first["status"], first["width"], first["title"], first["origin"]) == ("ready", 800, "A page", "server")
    assert first["parts"] == ["screenshot", "layout", "html", "warc"]
    assert api.get(f"/api/v1/pages/{first['page']}").json()["captures"] == [second["id"], first["id"]]
    assert "Hello" in warc.read(api.get(f"/api/v1/captures/{first['id']}/warc").getvalue()).rendered
    assert "attachment" in api.get(f"/api/v1/captures/{first['id']}/html")["Content-Disposition"]


def test_a_refused_address_fails_with_its_reason_and_can_be_retried(owner, site, settings):
    api = api_as(owner)
    failed = finished(api, api.post("/api/v1/captures", {"url": site.page("Hello")}))
    assert (failed["status"], "private" in failed["reason"], site.connections) == ("failed", True, 0)
    assert failed["reason"] in pages_as(owner).get(f"/captures/{failed['id']}/").text
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = True
    retried = finished(api, api.post(f"/api/v1/captures/{failed['id']}/retry"))
    assert (retried["status"], retried["reason"]) == ("ready", "")


def test_a_failure_in_the_browsers_threads_is_told_in_each_readers_language(owner, site):
    api = api_as(owner)
    answer = api.post("/api/v1/captures", {"url": site.page("Hello")}, headers={"Accept-Language": "es"})
    failed = finished(api, answer)
    assert "is private or local" in failed["reason"]
    in_spanish = api.get(f"/api/v1/captures/{failed['id']}", headers={"Accept-Language": "es"})
    assert "es privada o local" in in_spanish.json()["reason"]


def test_an_archive_joins_the_page_that_it_names(owner):
    page = make_capture(url="http://site.test/a").page
    data = warc.write(Archive(page.url, (Resource(page.url, b"<p>Archived", "text/html"),)))
    made = finished(api_as(owner), upload(api_as(owner), "crawl.warc.gz", data))
    assert (made["status"], made["page"], made["origin"]) == ("ready", str(page.pk), "file")


def test_an_uploaded_file_reads_no_file_or_private_address_of_the_server(owner, site, tmp_path):
    (tmp_path / "secret.html").write_text("Secret")
    html = f"<p>Mine</p><iframe src='../..{tmp_path}/secret.html'></iframe><img src={site.url()}>"
    made = finished(api_as(owner), upload(api_as(owner), "mine.html", html.encode()))
    assert [node.text for node in load_layout(Capture.objects.get(pk=made["id"])).nodes if node.text] == ["Mine"]
    assert (made["url"], site.connections) == ("", 0)


@pytest.mark.parametrize(("name", "data", "cause"), [("a.pdf", b"%PDF-1.4", "PDF"), ("a.warc", b"WARC/1.0", "damaged")])
def test_a_bad_file_gives_a_failed_capture(owner, name, data, cause):
    failed = finished(api_as(owner), upload(api_as(owner), name, data))
    assert (failed["status"], cause in failed["reason"]) == ("failed", True)


def test_without_chromium_the_capture_fails_and_says_so(owner, monkeypatch):
    capture_make.browser.close()
    monkeypatch.setenv("MOB_CHROMIUM", "/absent/chromium")
    assert "Chromium is missing" in finished(api_as(owner), upload(api_as(owner), "a.mhtml", MHTML))["reason"]


@pytest.mark.parametrize(
    "body",
    [
        {},
        [],
        {"url": None, "collection": {}},
        {"url": "file:///page.html"},
        {"url": "http://site.test/", "collection": "secret"},
        {"url": "http://site.test/", "category": "absent"},
    ],
)
def test_a_bad_request_stores_nothing(outsider, private_collection, body):
    answer = api_as(outsider).post("/api/v1/captures", body)
    assert (answer.status_code, Page.objects.count(), Job.objects.count()) == (400, 0, 0)
    assert answer.json()["errors"][0]["message"]


def test_one_person_cannot_fill_the_queue(owner, monkeypatch):
    monkeypatch.setattr(capture_order, "MOST_WAITING", 1)
    answers = [api_as(owner).post("/api/v1/captures", {"url": f"http://site.test/{name}"}) for name in "ab"]
    assert ([answer.status_code for answer in answers], Page.objects.count()) == ([202, 400], 1)


def test_an_admins_list_is_captured_in_one_browser_that_then_stops(admin, site, loopback_allowed, monkeypatch):
    from playwright.async_api import BrowserType

    launched, launch = [], BrowserType.launch

    async def counted(self, **options):
        launched.append(await launch(self, **options))
        return launched[-1]

    capture_make.browser.close()
    monkeypatch.setattr(BrowserType, "launch", counted)
    lines = ["Pages", site.page("A", "/a"), "", site.page("B", "/b"), site.url("/a#again"), site.url("/absent")]
    client = pages_as(admin)
    client.post("/manage/captures/", {"addresses": "\r\n".join(lines), "place": "default"})
    settle()
    Job.objects.filter(kind=LIST_JOB).update(state=State.QUEUED)
    settle()
    assert sorted(Capture.objects.values_list("status", flat=True)) == ["failed", "ready", "ready"]
    assert "HTTP status 404" in client.get("/manage/captures/").text
    site.page("Back", "/absent")
    monkeypatch.setattr(capture_make.idle_timer, "seconds", 0)
    client.post("/manage/captures/retry/")
    settle()
    assert (Capture.objects.filter(status="ready").count(), len(launched)) == (3, 1)
    wait_until(lambda: not launched[0].is_connected(), what="the idle browser to stop")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffhttps://a.test/x,1\r\n\r\n B.test \r\n",
        'My pages\nname;url\nA;"https://a.test/x,1"\n;;\nB;HTTPS://b.test/',
        "A\thttps://a.test/x,1\t3.5\nB\tb.test\t2",
        'url,name\n"https://a.test/x,1",A\nhttps://b.test/,B',
    ],
)
def test_lists_as_people_paste_them(text):
    assert read_addresses(text).addresses == ["https://a.test/x,1", "https://b.test/"]


def test_an_imported_capture_is_filled_from_its_mhtml_and_keeps_its_own_parts(collection):
    boxes = b"left,bottom,right,top,xpath\n1,40,99,2,/HTML/BODY[1]/H1[1]\n1,40,50,2,/HTML/BODY[1]/H1[1]/text()[1]\n"
    capture = make_capture(collection, screenshot=png(1000, 2000), layout=webis_nodes.read(boxes, None, 1000, 2000))
    capture.source, screenshot = files.store(MHTML, ".mhtml"), capture.screenshot
    capture.save()
    capture_order.start_filling(capture)
    settle()
    capture.refresh_from_db()
    heading, text = load_layout(capture).nodes
    assert (capture.screenshot, capture.height, heading.width, text.text) == (screenshot, 2000, 98, "Saved")
    assert capture.html
    assert capture.warc
    assert capture_order.start_filling(capture) is None
