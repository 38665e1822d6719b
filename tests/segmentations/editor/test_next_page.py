import pytest

from accounts.users import add_user
from repository.models import Page
from segmentations.editor import next_page
from segmentations.models import Kind
from segmentations.truth import APPROVED
from tests.support.campaigns import join, make_gold, start
from tests.support.site import make_capture, pages_as, png, segment


def address(capture):
    return f"/captures/{capture.pk}/edit/"


def pages_with_people(collection, *counts):
    people = [add_user(f"person{number}") for number in range(max(counts))]
    captures = [make_capture(collection, screenshot=png(10, 20)) for _ in counts]
    captures.sort(key=lambda capture: capture.page_id)
    for capture, count in zip(captures, counts, strict=True):
        for person in people[:count]:
            segment(capture, person)
        Page.objects.filter(pk=capture.page_id).update(has_work=bool(count))
    return captures


def offers(user, count):
    """Somebody passes over every page."""
    browser = pages_as(user)
    offered = [browser.get("/segment/").url]
    while len(offered) < count:
        offered.append(browser.get(f"{offered[-1]}next/").url)
    return offered


def test_the_fewest_people_come_first_and_approved_pages_last_and_it_goes_round(collection, outsider):
    approved, three, one, none, two = pages_with_people(collection, 0, 3, 1, 0, 2)
    segment(approved, None, kind=Kind.REFERENCE, name=APPROVED)
    assert offers(outsider, 10) == [address(each) for each in (none, one, two, three, approved)] * 2


def test_a_page_that_was_passed_over_waits_while_another_is_left(collection, outsider):
    broken, first, second = pages_with_people(collection, 0, 1, 1)
    browser = pages_as(outsider)
    assert browser.get(f"{address(broken)}next/").url == address(first)
    segment(first, outsider)
    assert browser.get("/segment/").url == browser.get(f"{address(first)}next/").url == address(second)
    segment(second, outsider)
    assert browser.get("/segment/").url == address(broken)


def test_an_untouched_page_is_found_beyond_those_that_are_compared(collection, outsider, monkeypatch):
    monkeypatch.setattr(next_page, "_MOST_COMPARED", 2)
    *_, untouched = pages_with_people(collection, 1, 1, 1, 0)
    assert offers(outsider, 1) == [address(untouched)]


def test_a_member_is_led_to_their_queue_and_never_to_a_page_of_its_collection(collection, owner):
    gold, _ = pages_with_people(collection, 0, 1)
    campaign = start(collection, owner)
    make_gold(campaign, gold)
    browser = pages_as(*join(campaign, "member"))
    for path in ("/segment/", f"/collections/{collection.slug}/segment/", f"{address(gold)}next/"):
        assert browser.get(path).url == f"/campaigns/{campaign.pk}/next/"


@pytest.mark.parametrize("place", range(3))
def test_the_order_does_not_tell_somebody_who_may_yet_join_which_page_is_gold(collection, owner, outsider, place):
    captures = pages_with_people(collection, 1, 0, 1)
    make_gold(start(collection, owner), captures[place])
    assert offers(outsider, 3) == [address(each) for each in captures]
