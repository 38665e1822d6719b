import html
import re
from dataclasses import replace

import pytest

from pageseg.uses.diff_focus import Focus
from repository.models import Page
from tests.support.drawn_pages import demo_page
from tests.support.site import make_capture, pages_as, settle
from watches.models import Watch
from watches.watch_lifecycle import change_watch, pause_watch, watch_collection, watch_page
from watches.watch_settings import focus_of
from watches.watchers import feed_path

SETTINGS = {"every": 6, "unit": 60, "threshold": 0.5}
HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def front(collection):
    return make_capture(collection, demo_page())


@pytest.fixture
def watch(owner, front):
    return watch_page(owner, front)[0]


@pytest.fixture
def pages(owner):
    return pages_as(owner)


def choice(page, words, name):
    """The field that the row with these words sends for a choice."""
    row = [row for row in page.text.split("<fieldset>") if words in row.partition("</legend>")[0]][-1]
    field, value = re.search(rf'name="(block-\d+)" value="({name}:[^"]*)"', row).groups()
    return {field: html.unescape(value)}


def test_a_page_is_watched_once_however_often_the_form_is_sent(pages, front):
    address = f"/captures/{front.pk}/watch/"
    assert address in pages.get(front.get_absolute_url()).text
    answers = [pages.post(address, SETTINGS, follow=True) for _ in range(2)]
    watch = Watch.objects.get()
    assert (watch.interval_minutes, watch.threshold, watch.sends_mail) == (360, 0.5, False)
    assert "Every 6 hours" in answers[0].text
    assert "You watch this already" in answers[1].text
    for page in (front.get_absolute_url(), "/watches/"):
        assert watch.get_absolute_url() in pages.get(page).text


@pytest.mark.parametrize(
    "wrong", [{"every": 1, "unit": 1}, {"every": 10**30}, {"unit": 7}, {"threshold": "nan"}, {"threshold": 2}]
)
def test_bad_settings_are_refused_beside_their_field(pages, front, wrong):
    assert "errorlist" in pages.post(f"/captures/{front.pk}/watch/", SETTINGS | wrong).text
    assert not Watch.objects.exists()


def test_the_buttons_and_the_settings(pages, watch):
    def press(button, data=None):
        return pages.post(f"{watch.get_absolute_url()}{button}/", data, follow=True).text

    assert "Resume" in press("pause")
    assert "Resume it first" in press("check")
    assert "Check now" in press("resume")
    assert "Every 2 days" in press("settings", {**SETTINGS, "every": 2, "unit": 1440})
    assert "The watch has ended" in press("end")
    assert not Watch.objects.exists()


def test_somebody_else_can_neither_see_nor_end_it(watch, outsider):
    other = pages_as(outsider)
    for tab in ("", "pages/", "log/", "blocks/", "settings/"):
        assert other.get(watch.get_absolute_url() + tab).status_code == 404
    assert other.post(f"{watch.get_absolute_url()}end/").status_code == 404
    assert Watch.objects.exists()


def test_a_watch_of_what_one_no_longer_sees_shows_nothing_of_it(owner, pages, private_collection):
    watch = watch_page(owner, make_capture(private_collection, demo_page(), "https://secret.test/"))[0]
    private_collection.members.remove(owner)
    for address in ("/watches/", watch.get_absolute_url()):
        text = pages.get(address).text
        assert "no longer see" in text
        assert "secret.test" not in text
    assert pages.get(f"{watch.get_absolute_url()}blocks/").status_code == 404


def test_news_and_the_log_quote_a_page_as_text(pages, watch, front):
    change = {"kind": "updated", "label": "item", "importance": 1, "before": "12.00", "after": HOSTILE}
    watch.notices.create(kind="changed", page=front.page, old=front, new=front, changes=[change], change_count=3)
    watch.pages.get().checks.create(outcome="failed", reason=HOSTILE)
    news, log = (pages.get(watch.get_absolute_url() + tab).text for tab in ("", "log/"))
    assert "12.00" in news
    assert "1 of 3" in news
    assert html.escape(HOSTILE) in news
    assert html.escape(HOSTILE) in log
    assert "alert(1)" not in pages.get(f"{watch.get_absolute_url()}log/?outcome=kept").text


def test_the_feed_gets_a_new_address(pages, owner):
    old = feed_path(owner)
    assert old in pages.get("/watches/").text
    assert feed_path(owner) == old
    assert old not in pages.post("/watches/renew-feed/", follow=True).text
    assert pages.get(old).status_code == 404


def test_a_collections_lists_take_no_more_queries_for_more_pages(
    pages, owner, collection, django_assert_max_num_queries
):
    for number in range(55):
        make_capture(collection, url=f"https://many.test/p{number}x")
    assert pages.post(f"/collections/{collection.slug}/watch/", SETTINGS).status_code == 302
    watch = Watch.objects.get()
    for watched in watch.pages.all():
        watched.checks.create(outcome="same")
    watch.pages.filter(page__url__endswith="p7x").update(trouble="gone")
    for tab in ("", "pages/", "log/"):
        with django_assert_max_num_queries(15):
            assert pages.get(watch.get_absolute_url() + tab).status_code == 200
    for query, count in (("", 50), ("page=2", 5), ("q=p12x", 1), ("trouble=on", 1)):
        assert len(pages.get(f"{watch.get_absolute_url()}pages/?{query}").context["shown"]) == count
    one = pages.get(f"{watch.get_absolute_url()}log/?of={Page.objects.first().pk}")
    assert len(one.context["slice"].items) == 1
    assert pages.get(f"{watch.get_absolute_url()}log/?of=nothing").status_code == 404


def test_two_open_forms_add_up_and_a_mark_is_cleared(pages, watch):
    address = f"{watch.get_absolute_url()}blocks/"
    form = pages.get(address)
    for sent in (choice(form, "High tide", "ignored"), *[choice(form, "Most read", "watched")] * 2):
        assert pages.post(address, sent).status_code == 302
    focus = focus_of(Watch.objects.get())
    assert [mark.text[:9] for mark in (*focus.watched, *focus.ignored)] == ["Most read", "High tide"]
    again = pages.get(address)
    assert again.text.count("<fieldset>") == form.text.count("<fieldset>")
    pages.post(address, choice(again, "High tide", "neither"))
    assert focus_of(Watch.objects.get()).ignored == ()
    untouched = re.findall(r'name="(block-\d+)" value="([^"]*)" checked', again.text)
    assert pages.post(address, {name: html.unescape(value) for name, value in untouched}).status_code == 302
    assert focus_of(Watch.objects.get()) == Focus(focus.watched)


def test_two_marks_of_one_block_are_both_shown_on_it(pages, watch):
    address = f"{watch.get_absolute_url()}blocks/"
    pages.post(address, choice(pages.get(address), "Most read", "watched"))
    (mark,) = focus_of(Watch.objects.get()).watched
    change_watch(watch, focus=Focus((mark,), (replace(mark, text="As it read before"),)))
    marked = [row for row in pages.get(address).context["rows"] if row.choice != "neither"]
    assert [bool(row.shape) for row in marked] == [True, True]
    assert "As it read before" in pages.get(watch.get_absolute_url()).text


def test_a_collection_counts_down_the_checks_that_were_asked_for(pages, owner, collection, front):
    make_capture(collection)
    address = watch_collection(owner, collection)[0].get_absolute_url()
    assert "Pages that wait for their check: 2" in pages.post(f"{address}check/", follow=True).text
    assert "data-live" not in pages.post(f"{address}pause/", follow=True).text


def test_a_mark_that_a_page_lacks_is_listed(pages, owner, collection, front):
    other = make_capture(collection, demo_page("shop"))
    watch = change_watch(watch_collection(owner, collection)[0], focus={"ignored": ["ad"]})
    address = f"{watch.get_absolute_url()}blocks/"
    pages.post(address, choice(pages.get(address), "Most read", "watched"))
    text = pages.get(f"{address}?of={other.page_id}").text
    assert "Not found on this page" in text
    assert "Every block with this label" in text


@pytest.mark.parametrize("value", ["watched:", "watched:{}", 'seen:"ad"', "watched:" + "[" * 100_000], ids=range(4))
def test_a_broken_mark_is_refused(pages, watch, value):
    assert pages.post(f"{watch.get_absolute_url()}blocks/", {"block-1": value}).status_code == 400
    assert Watch.objects.get().focus == {}


def test_a_price_is_among_the_smaller_blocks(pages, owner, collection):
    watch = watch_page(owner, make_capture(collection, demo_page("shop")))[0]
    address = f"{watch.get_absolute_url()}blocks/?finer=on"
    pages.post(address, choice(pages.get(address), "€12.50", "watched"))
    assert [mark.text for mark in focus_of(Watch.objects.get()).watched] == ["€12.50"]


def test_a_large_page_is_segmented_by_a_job(pages, watch, monkeypatch):
    monkeypatch.setattr("repository.page_weight.LAYOUT_BYTES", 10)
    address = f"{pause_watch(watch).get_absolute_url()}blocks/?finer=on"
    assert pages.get(address).status_code == 202
    settle()
    assert "High tide" in pages.get(address).text
