import io
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.account_deletion import close_account
from accounts.models import AuditEntry
from jobs.kinds import Queue
from jobs.runner import drain
from jobs.sweep import run_sweepers
from repository.collection_deletion import delete_collection
from repository.models import Crawl, CrawlLead, CrawlNote, Page
from repository.takedown import set_taken_down
from tests.support.crawled_site import Followed, ask_for, captured_paths, take_turns
from tests.support.site import api_as, pages_as

pytestmark = pytest.mark.usefixtures("echo")

URL = "https://site.test/"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"urls": []}, "no address to start from"),
        ({"urls": "ftp://site.test/"}, "is not a web address"),
        ({"urls": [f"{URL}{number}" for number in range(101)]}, "at most 100 addresses"),
        ({"urls": [{"url": URL}]}, "valid string"),
        ({"max_pages": 0}, "greater than or equal to 1"),
        ({"max_pages": 10**30}, "at most 1,000 pages"),
        ({"max_depth": 10**30}, "less than or equal to 100"),
        ({"exclude": r"\.pdf$"}, "regular expression"),
        ({"include": "a\0"}, "Null characters"),
        ({"url": URL}, "There is no field"),
        ({"collection": "nowhere"}, "no such collection"),
    ],
)
def test_bad_input_is_explained_and_starts_nothing(owner, fields, message):
    answer = ask_for(owner, **{"urls": URL, **fields})
    assert (answer.status_code, message in answer.text, Crawl.objects.count()) == (400, True, 0), answer.text


def test_the_form_keeps_what_was_typed_and_a_double_click_makes_one_crawl(owner):
    client, fields = pages_as(owner), {"place": "news", "max_pages": 5, "exclude": "/tag/\r\n\r\n"}
    refused = client.post("/crawls/new/", {**fields, "urls": "site.test\r\nnot an address"})
    assert "is not a web address" in refused.context["form"].errors["urls"][0]
    assert "regular expression" in client.post("/crawls/new/", {**fields, "urls": URL, "include": "^/a"}).text
    answers = [client.post("/crawls/new/", {**fields, "urls": "site.test\r\n\r\nSITE.test/"}) for _ in range(2)]
    crawl = Crawl.objects.get()
    assert ({answer.url for answer in answers}, crawl.starts) == ({crawl.get_absolute_url()}, [URL])
    assert (crawl.exclude, crawl.get_absolute_url() in client.get("/crawls/").text) == (["/tag/"], True)


def test_a_person_has_three_running_at_most(owner, teammate):
    crawls = [Followed(owner, f"{URL}{number}") for number in range(3)]
    assert "3 crawls running" in ask_for(owner, URL).text
    assert ask_for(teammate, URL).status_code == 202
    crawls[0].post("stop")
    assert ask_for(owner, URL).status_code == 202
    assert "3 crawls running" in crawls[0].post("resume").text


def test_it_is_its_owner_s_affair_and_an_admin_may_stop_it(owner, teammate, admin, private_collection):
    crawl = Followed(owner, URL, collection="secret")
    assert api_as(teammate).get("/api/v1/crawls?all=true").json()["results"] == []
    assert api_as(teammate).post(f"{crawl.path}/stop").status_code == 404
    listed = [len(api_as(admin).get(f"/api/v1/crawls{query}").json()["results"]) for query in ("", "?all=true")]
    assert (listed, api_as(admin).post(f"{crawl.path}/stop").json()["status"]) == ([0, 1], "stopped")
    assert api_as(admin).post(f"{crawl.path}/resume").status_code == 403
    assert AuditEntry.objects.filter(action="crawl.stop", actor=admin).count() == 1
    private_collection.members.remove(owner)
    assert crawl.api.get(crawl.path).status_code == 404


def test_an_erased_page_leaves_no_address_and_does_not_return(owner, small_site):
    small_site.page("<a href=/old>Old</a> <a href=/b>B</a>")
    small_site.redirect("/old", "/private")
    small_site.page("<p>To be erased", "/private")
    small_site.page("<a href=/private>Again</a>", "/b")
    crawl = Followed(owner, small_site.url())
    take_turns(2)
    assert crawl.api.delete(f"/api/v1/pages/{Page.objects.get(url__endswith='/private').pk}").status_code == 204
    assert (crawl.finish()["status"], captured_paths()) == ("done", ["/", "/b"])
    assert "/private" not in str([*CrawlLead.objects.values_list(), *CrawlNote.objects.values_list()])
    crawl.api.delete(f"/api/v1/pages/{Page.objects.get(url=small_site.url()).pk}")
    assert not Crawl.objects.exists()


def test_a_page_that_is_taken_down_later_leaves_the_report(owner, admin, small_site):
    crawl = Followed(owner, small_site.url())
    crawl.finish()
    set_taken_down(admin, Page.objects.get(url=small_site.url("/b")), True)
    assert small_site.url("/b") not in str(crawl.addresses()) + pages_as(owner).get(f"/crawls/{crawl.id}/").text


def test_it_is_in_the_download_of_personal_data(owner):
    Followed(owner, URL)
    archive = zipfile.ZipFile(io.BytesIO(api_as(owner).get("/api/v1/me/data").getvalue()))
    assert URL in archive.read("records/repository.crawl.owner.jsonl").decode()


@pytest.mark.parametrize("deleted", ["crawl", "account", "collection"])
def test_a_deletion_during_a_capture_ends_it(owner, admin, collection, small_site, echo, deleted):
    crawl = Followed(owner, small_site.url())
    take_turns(1)
    deletions = {
        "crawl": lambda: crawl.api.delete(crawl.path),
        "account": lambda: close_account(owner, typed_name="owner", keep_work=True),
        "collection": lambda: delete_collection(admin, collection, "news"),
    }
    echo.meanwhile = lambda _path: deletions[deleted]()
    drain(Queue.CAPTURES)
    assert (Crawl.objects.count(), CrawlLead.objects.count(), CrawlNote.objects.count()) == (0, 0, 0)
    assert captured_paths() == ([] if deleted == "collection" else ["/"])


@pytest.mark.parametrize(("days", "left"), [(29, 1), (31, 0)])
def test_it_is_cleared_away_a_month_after_its_end(owner, small_site, days, left):
    Followed(owner, small_site.url(), max_depth=0).finish()
    Crawl.objects.update(ended_at=timezone.now() - timedelta(days=days))
    run_sweepers()
    assert (Crawl.objects.count(), CrawlLead.objects.exists(), captured_paths()) == (left, bool(left), ["/"])
