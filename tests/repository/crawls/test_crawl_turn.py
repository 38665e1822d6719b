from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.suspension import set_suspended
from jobs.kinds import Queue
from jobs.models import Job, State
from jobs.runner import drain, revive_silent_jobs
from pageseg.capture.options import CaptureError, ChromiumMissing
from repository.collections import get_or_add_category
from repository.crawls import crawl_turn, limits
from repository.models import Audience, Capture, Collection, Crawl
from repository.signals import crawl_ended
from repository.takedown import set_taken_down
from tests.support.adding import order
from tests.support.crawled_site import Followed, captured_paths, take_turns
from tests.support.site import api_as, make_capture, pages_as

pytestmark = pytest.mark.usefixtures("echo")

ALL = ["/", "/a", "/b", "/c"]


class Killed(BaseException):
    """Nothing handles it, so the job stays as a killed worker leaves it."""


def fail_at(path, error):
    def meanwhile(current):
        if current == path:
            raise error

    return meanwhile


def die_and_restart():
    with pytest.raises(Killed):
        drain(Queue.CAPTURES)
    Job.objects.filter(state=State.RUNNING).update(seen_at=timezone.now() - timedelta(minutes=5))
    revive_silent_jobs()


def test_each_page_is_asked_for_once_and_the_rest_is_accounted_for(owner, collection, small_site, inner_site):
    links = ["/gone", "/secret", "/tag/x", "/paper.pdf", "/a?utm_source=x", inner_site.url()]
    small_site.page("".join(f"<a href='{link}'>On</a>" for link in links), "/c")
    small_site.add("/paper.pdf", b"%PDF", "application/pdf")
    small_site.page("<p>No link leads here.", "/lonely")
    small_site.add("/map.xml", f"<urlset><url><loc>{small_site.url('/lonely')}</loc></url></urlset>", "text/xml")
    robots = f"User-agent: *\nDisallow: /secret\nSitemap: {small_site.url('/map.xml')}"
    small_site.add("/robots.txt", robots, "text/plain")
    category = get_or_add_category(collection, "Shops")
    crawl = Followed(owner, small_site.url(), exclude="/tag/", category="shops")
    report = crawl.finish()
    assert (report["status"], report["added"], captured_paths()) == ("done", 5, [*ALL, "/lonely"])
    assert crawl.skipped() == dict.fromkeys(("other_site", "excluded", "forbidden", "not_a_page", "missing"), 1)
    assert [each["url"] for each in crawl.addresses(outcome="forbidden")] == [small_site.url("/secret")]
    assert (set(Counter(small_site.requests).values()), inner_site.requests) == ({1}, [])
    assert set(Capture.objects.values_list("supplier", "origin", "page__category")) == {
        (owner.pk, "server", category.pk)
    }
    assert api_as(owner).get("/api/v1/me").json()["storage"]["used"] > 0


def test_known_pages_are_not_doubled_and_taken_down_ones_stay_out(owner, admin, collection, small_site):
    make_capture(collection, url=small_site.url(), width=1366)
    set_taken_down(admin, make_capture(collection, url=small_site.url("/b")).page, True)
    crawl = Followed(owner, small_site.url())
    assert (crawl.finish()["added"], crawl.skipped()) == (2, {"known": 1, "taken_down": 1})
    assert (sorted(captured_paths()), crawl.addresses(outcome="taken_down")) == (ALL, [])


def test_crawls_take_turns_behind_a_page_that_somebody_waits_for(owner, teammate, small_site):
    Followed(owner, small_site.url())
    Followed(teammate, small_site.url(), collection="~me")
    order(owner, small_site.url("/single"))
    drain(Queue.CAPTURES)
    assert captured_paths() == ["/single", "/", "/", "/a", "/a", "/b", "/b", "/c", "/c"]


def test_two_crawls_of_one_site_add_each_page_once(owner, teammate, small_site, echo):
    first, second = Followed(owner, small_site.url()), Followed(teammate, small_site.url())
    assert (first.finish()["added"] + second.read()["added"], captured_paths()) == (4, ALL)


def test_a_busy_site_puts_the_job_off(owner, small_site):
    small_site.add("/a", "Slow down", status=429, headers={"Retry-After": "600"})
    report = Followed(owner, small_site.url()).finish()
    assert (report["status"], report["added"], bool(report["paused_until"])) == ("running", 1, True)
    assert Job.objects.get(state=State.QUEUED).not_before > timezone.now() + timedelta(minutes=5)
    assert "The site needs a pause" in pages_as(owner).get(f"/crawls/{report['id']}/").text


def test_a_worker_that_is_killed_while_it_saves_loses_and_doubles_nothing(owner, small_site, monkeypatch):
    crawl = Followed(owner, small_site.url())
    take_turns(2)

    def die(*_):
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(crawl_turn, "queue_turn", die)
        die_and_restart()
    assert captured_paths() == ["/", "/a"]
    assert (crawl.finish()["added"], crawl.skipped(), captured_paths()) == (4, {}, ALL)


def test_a_worker_that_was_taken_for_dead_saves_nothing(owner, small_site, echo):
    crawl = Followed(owner, small_site.url())

    def overtake(_path):
        echo.meanwhile = lambda _path: None
        crawl_turn.take_turn(Crawl.objects.get())

    echo.meanwhile = overtake
    assert (crawl.finish()["added"], crawl.skipped(), captured_paths()) == (4, {}, ALL)


def test_a_page_that_kills_the_worker_twice_is_passed_over(owner, small_site, echo):
    crawl, echo.meanwhile = Followed(owner, small_site.url()), fail_at("/b", Killed())
    die_and_restart()
    die_and_restart()
    assert (crawl.finish()["status"], captured_paths()) == ("done", ["/", "/a", "/c"])
    assert "broke off twice" in crawl.addresses(outcome="failed")[0]["detail"]


def test_a_page_that_chromium_fails_on_is_skipped_and_can_be_tried_again(owner, small_site, echo):
    crawl, echo.meanwhile = Followed(owner, small_site.url()), fail_at("/b", CaptureError("It crashed."))
    assert (crawl.finish()["added"], crawl.addresses(outcome="failed")[0]["detail"]) == (3, "It crashed.")
    echo.meanwhile = lambda _path: None
    crawl.post("resume")
    assert (crawl.finish()["added"], crawl.skipped()) == (4, {})


@pytest.mark.parametrize(
    ("error", "reason"),
    [(ChromiumMissing("Install Chromium."), "Install Chromium."), (OSError(28, "No space"), "check the disk")],
)
def test_a_fault_of_the_server_halts_it_and_costs_no_page(owner, small_site, echo, error, reason):
    crawl, echo.meanwhile = Followed(owner, small_site.url()), fail_at("/b", error)
    report = crawl.finish()
    assert (report["status"], reason in report["reason"]) == ("halted", True)
    echo.meanwhile = lambda _path: None
    crawl.post("resume")
    assert (crawl.finish()["status"], captured_paths()) == ("done", ALL)


def test_a_full_quota_halts_it_until_there_is_room(owner, small_site, settings):
    settings.MOB_QUOTA_BYTES = 250
    crawl = Followed(owner, small_site.url())
    report = crawl.finish()
    assert (report["status"], report["added"], "Delete some" in report["reason"]) == ("halted", 2, True)
    settings.MOB_QUOTA_BYTES = 100
    assert crawl.post("resume").json()["errors"][0]["code"] == "quota_exceeded"
    settings.MOB_QUOTA_BYTES = 10_000
    assert crawl.post("resume").json()["reason"] == ""
    assert (crawl.finish()["status"], captured_paths()) == ("done", ALL)


def test_a_right_that_ends_during_a_capture_halts_it(owner, small_site, echo):
    crawl = Followed(owner, small_site.url())
    take_turns(1)
    echo.meanwhile = lambda _path: Collection.objects.update(who_may_add=Audience.NOBODY)
    assert ("takes no new pages" in crawl.finish()["reason"], captured_paths()) == (True, ["/"])
    assert crawl.post("resume").status_code == 403


def test_a_suspended_person_s_crawl_asks_for_nothing(owner, admin, small_site):
    Followed(owner, small_site.url())
    set_suspended(admin, owner, True)
    drain(Queue.CAPTURES)
    assert (Crawl.objects.get().status, small_site.requests) == ("halted", [])


def test_a_site_that_goes_down_halts_it_and_no_page_is_lost(owner, site):
    paths = [f"/{letter}" for letter in "abcdefghijkl"]
    site.page("".join(f"<a href={path}>On</a>" for path in paths))
    for path in paths:
        site.add(path, "Down", status=502)
    crawl = Followed(owner, site.url())
    report = crawl.finish()
    assert (report["status"], "times in a row" in report["reason"]) == ("halted", True)
    for path in paths:
        site.page(f"<p>Back at {path}", path)
    crawl.post("resume")
    assert (crawl.finish()["added"], crawl.skipped()) == (13, {})


def test_one_that_finds_no_page_is_halted_and_goes_on_only_where_that_can_help(owner, site):
    mistyped, down = Followed(owner, site.url("/absent")), Followed(owner, site.add("/", "Down", status=502))
    for crawl in (mistyped, down):
        report = crawl.finish()
        assert (report["status"], "No address led to a page" in report["reason"]) == ("halted", True)
    assert "no address left" in mistyped.post("resume").text
    site.page("<p>Back")
    down.post("resume")
    assert (down.finish()["status"], captured_paths()) == ("done", ["/"])


def test_the_guard_keeps_it_from_private_addresses(owner, site, inner_site, settings, public_host):
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = False
    site.redirect("/", inner_site.url())
    crawl = Followed(owner, [site.url(host=public_host), inner_site.url("/direct")])
    assert (crawl.finish()["added"], crawl.skipped(), inner_site.requests) == (0, {"refused": 2}, [])
    assert "is private or local" in pages_as(owner).get(f"/crawls/{crawl.id}/").text


def test_a_stop_takes_effect_at_once_and_each_end_is_announced(owner, small_site, echo):
    crawl, ends = Followed(owner, small_site.url()), []

    def hear(crawl, **_):
        ends.append(crawl.status)

    crawl_ended.connect(hear)
    take_turns(1)
    echo.meanwhile = lambda _path: [crawl.post("stop") for _ in range(2)]
    assert (crawl.finish()["status"], captured_paths()) == ("stopped", ["/"])
    echo.meanwhile = lambda _path: None
    assert [crawl.post("resume").status_code for _ in range(2)] == [202, 202]
    assert (crawl.finish()["added"], captured_paths(), ends) == (4, ALL, ["stopped", "done"])


def test_it_goes_on_past_its_limit_once_that_is_raised(owner, small_site):
    crawl = Followed(owner, small_site.url(), max_pages=2)
    assert (crawl.finish()["status"], crawl.skipped()) == ("done", {"waiting": 2})
    assert "Raise it to go on" in crawl.post("resume").text
    assert "There is no field" in crawl.post("resume", max_page=10).text
    crawl.post("resume", **pages_as(owner).get(f"/crawls/{crawl.id}/").context["form"].initial)
    assert (crawl.finish()["added"], captured_paths()) == (4, ALL)
    assert "no address left" in crawl.post("resume").text


def test_too_many_addresses_halt_it(owner, small_site, monkeypatch):
    monkeypatch.setattr(limits, "MOST_LEADS", 3)
    assert "has met over 3 addresses" in Followed(owner, small_site.url()).finish()["reason"]


def test_a_page_is_captured_again_with_the_crawl_s_controls(owner, small_site):
    Followed(owner, small_site.url(), max_pages=1, wait_for="h1").finish()
    pages_as(owner).post(f"/captures/{Capture.objects.get().pk}/again/")
    assert Job.objects.get(state=State.QUEUED, queue=Queue.CAPTURES).arguments["wait_for"] == "h1"
