"""Which versions a watch keeps."""

import pytest
from django.core.files.storage import default_storage

from accounts.users import add_user
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.uses.block_marks import MarkFinder
from pageseg.uses.diff_focus import Focus
from repository.captures import load_layout
from repository.capturing.capture_order import Order, order_address
from repository.models import Capture, FileNotice
from repository.removal import erase_captures
from tests.support.generated_sites import prose
from tests.support.site import settle, supplied_capture
from tests.support.watched_site import NEWS, STORY, run_due, run_round, told
from watches import limits
from watches.models import Check, Notice
from watches.watch_lifecycle import change_watch, resume_watch, watch_page

CHALLENGE = ["Checking your browser before you go on."]


def test_only_a_change_that_matters_is_kept(web):
    watch = web.watch(threshold=0.5)
    stored = FileNotice.objects.count()
    assert run_due() == ["same"]
    assert run_due() == []
    web.show([*STORY[:2], f"{STORY[2]} too"])
    assert run_round() == ["minor"]
    assert (Capture.objects.count(), FileNotice.objects.count(), told()) == (1, stored, [])
    web.show([NEWS, *STORY])
    assert run_round() + run_round() == ["kept", "same"]
    notice = watch.notices.get()
    assert (notice.new.supplier, notice.new.origin) == (web.owner, "server")
    assert default_storage.exists(notice.new.layout)
    assert NEWS in notice.changes[0]["after"]
    assert NEWS not in notice.changes[0]["before"]


def test_small_changes_add_up(web):
    web.watch(threshold=0.5)
    words, outcomes = NEWS.split(), []
    for count in range(5, 41, 5):
        web.show([*STORY[:2], " ".join([STORY[2], *words[:count]])])
        outcomes += run_round()
    assert outcomes[0] == "minor"
    assert "kept" in outcomes


def test_the_log_says_when_no_watched_block_is_there(web):
    web.watch(focus={"watched": ["ad"]})
    web.show([NEWS, *STORY])
    assert run_round() + run_round() == ["same", "same"]
    assert Check.objects.filter(reason__contains="none of the watched blocks").count() == 2


def test_only_the_watched_block_counts_and_any_change_in_it(web):
    capture = web.add()
    layout = load_layout(capture)
    last = next(node for node in layout.nodes if node.text == STORY[2])
    mark = MarkFinder(layout).mark(Block(last.x, last.y, last.width, last.height))
    watch_page(web.owner, capture, focus=Focus(watched=(mark,)), threshold=1)
    web.show([NEWS, *STORY[1:]])
    assert (run_round(), Check.objects.get().reason) == (["same"], "")
    web.show([NEWS, STORY[1], f"{STORY[2]} too"])
    assert run_round() == ["kept"]
    assert [change["after"] for change in Notice.objects.get().changes] == [f"{STORY[2]} too"]


def test_the_same_html_is_rendered_again_only_if_it_may_act_or_the_terms_change(web):
    watch = web.watch(threshold=0.5)
    web.show([*STORY[:2], f"{STORY[2]} too"])
    assert (run_round() + run_round(), web.renders) == (["minor", "minor"], 1)
    change_watch(watch, threshold=0)
    assert run_round() == ["kept"]
    for renders, markup in ((4, "<script></script>"), (6, "<link rel=stylesheet href=a.css>")):
        web.site.page(f"{markup}<p>{'</p><p>'.join(STORY)} too</p>")
        assert (run_round() + run_round(), web.renders) == (["same", "same"], renders)


def test_a_page_that_was_only_sent_starts_from_its_first_check(web):
    watch_page(web.owner, supplied_capture(web.owner, web.collection, web.show(STORY), width=1366))
    assert (run_round() + run_round(), told()) == (["first", "same"], [])


def test_two_watchers_share_one_new_version(web):
    first = web.add()
    for person in (web.owner, add_user("ben")):
        watch_page(person, first)
    web.show([NEWS, *STORY])
    assert run_due() == ["kept", "kept"]
    assert (Capture.objects.count(), told()) == (2, ["changed", "changed"])


def test_after_a_deletion_the_version_before_is_compared(web):
    watch = web.watch()
    for paragraphs in ([NEWS, *STORY], [prose("more"), NEWS, *STORY]):
        web.show(paragraphs)
        run_round()
    erase_captures(web.collection.pk, Capture.objects.filter(pk=watch.pages.get().baseline_id))
    web.show([NEWS, *STORY])
    assert (run_round(), told()) == (["same"], ["changed"])


def test_a_full_quota_stops_the_watch_and_loses_no_change(web, settings):
    watch = web.watch()
    web.show([NEWS, *STORY])
    settings.MOB_QUOTA_BYTES = 10
    assert (run_round() + run_round(), told(), Capture.objects.count()) == (["unkept"], ["stopped"], 1)
    settings.MOB_QUOTA_BYTES = 10**8
    resume_watch(watch)
    assert run_due() == ["kept"]


def test_a_challenge_with_status_200_replaces_nothing(web):
    web.watch()
    web.show(CHALLENGE)
    assert run_round() + run_round() + run_round() == ["retry", "incomplete", "incomplete"]
    assert CHALLENGE[0] in Notice.objects.get().reason
    web.show(STORY)
    assert (run_round(), told(), Capture.objects.count()) == (["same"], ["incomplete", "restored"], 1)


@pytest.mark.parametrize("focus", [{}, {"watched": ["ad"]}])
def test_a_page_that_truly_shrank_is_accepted_by_capturing_it(web, focus):
    web.watch(focus=focus)
    web.show(CHALLENGE)
    assert run_round() + run_round() == ["retry", "incomplete"]
    web.add(paragraphs=CHALLENGE)
    assert (run_round() + run_round(), Capture.objects.count()) == (["kept", "same"], 2)


def test_a_change_that_comes_with_a_fault_is_looked_at_twice_and_told_with_it(web):
    web.watch()
    web.notes = ("1 of the page's scripts and styles did not load (a.css), so it may look different.",)
    web.show([NEWS, *STORY])
    assert run_round() + run_round() == ["retry", "kept"]
    assert Notice.objects.get().reason == web.notes[0]
    web.notes = ("2 of the page's scripts and styles did not load (a.css, b.js), so it may look different.",)
    web.show([prose("more"), NEWS, *STORY])
    assert run_round() == ["kept"]


def test_a_short_page_that_became_another_is_kept_with_a_warning(web):
    watch_page(web.owner, web.add(paragraphs=[prose("one", 60)]))
    web.show([prose("another", 60)])
    assert run_round() + run_round() == ["retry", "kept"]
    assert "little in common" in Notice.objects.get().reason


def test_a_redirect_to_another_page_is_told_with_the_change(web):
    web.watch()
    web.site.redirect("/", web.show([NEWS, *STORY], "/elsewhere"))
    assert run_round() + run_round() == ["retry", "kept"]
    assert web.site.url("/elsewhere") in Notice.objects.get().reason


def test_a_fault_that_costs_a_part_of_the_text_replaces_nothing(web):
    web.watch()
    web.notes = ("A script kept the page busy, and was stopped.",)
    web.show(STORY[:2])
    assert run_round() + run_round() == ["retry", "incomplete"]


@pytest.mark.parametrize("error", [InputError("It did not load."), ZeroDivisionError()])
def test_a_page_that_cannot_be_rendered_is_told_once(web, error):
    def fail():
        raise error

    web.watch()
    web.meanwhile = fail
    assert (run_round() + run_round() + run_round(), told()) == (["retry", "failed", "failed"], ["failed"])


def test_the_log_keeps_its_latest_lines_and_those_of_versions(web, monkeypatch):
    monkeypatch.setattr(limits, "LOGGED_CHECKS", 2)
    web.watch()
    web.show([NEWS, *STORY])
    for _ in range(5):
        run_round()
    assert sorted(Check.objects.values_list("outcome", flat=True)) == ["kept", "same", "same"]


@pytest.mark.browser
def test_a_price_that_a_script_writes_is_followed_in_chromium(web_with_browser):
    web = web_with_browser
    script = "<script src='/price.js'></script>"
    url = web.site.page(f"<main><h1>A kettle</h1><p>{STORY[0]}</p><p id=price></p></main>{script}")
    web.site.add("/price.js", "price.textContent = 'Price: $19.99'", "text/javascript")
    capture = order_address(Order(web.owner, web.collection), url)
    settle()
    capture.refresh_from_db()
    watch_page(web.owner, capture)
    assert run_due() == ["same"]
    web.site.add("/price.js", "price.textContent = 'Price: $199.90'", "text/javascript")
    assert run_round() == ["kept"]
    notice = Notice.objects.get()
    assert "$19.99" in notice.changes[0]["before"]
    assert "$199.90" in notice.changes[0]["after"]
    assert all((notice.new.screenshot, notice.new.warc, notice.new.html))
