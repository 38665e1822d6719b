"""Captures that are pending or have failed."""

from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from jobs.models import Job
from repository.capturing import capture_order
from repository.models import Capture, Collection, Page
from repository.page_deletion import delete_pages
from repository.page_moves import move_pages
from repository.takedown import set_taken_down
from tests.support.adding import URL, order, upload
from tests.support.files import collect_noticed_files
from tests.support.site import api_as, make_capture, pages_as, settle

pytestmark = pytest.mark.usefixtures("stand_in")

LISTS = ["/", "/pages/", "/pages/?q=bank", "/collections/news/", "/api/v1/pages", "/api/v1/pages?q=bank"]


def age(days):
    Capture.objects.update(changed_at=timezone.now() - timedelta(days=days))


def sights(user, made):
    client = pages_as(user)
    own = [f"/captures/{made['id']}/", f"/api/v1/pages/{made['page']}"]
    return {
        *("hunter2" in client.get(path).text for path in (*LISTS, *own)),
        *("1 page" in client.get(path).text for path in ("/collections/", "/collections/news/")),
        client.get("/api/v1/collections/news").json()["page_count"] == 1,
    }


@pytest.mark.parametrize("has_failed", [False, True])
def test_only_its_supplier_and_admins_see_it_until_it_is_ready(
    collection, owner, outsider, admin, stand_in, has_failed
):
    made, stand_in.fails = order(owner).json(), True
    if has_failed:
        settle()
    assert [sights(each, made) for each in (None, outsider, owner, admin)] == [{False}, {False}, {True}, {True}]
    stand_in.fails = False
    api_as(owner).post(f"/api/v1/captures/{made['id']}/retry")
    settle()
    assert sights(None, made) == {True}


def test_it_is_no_version_of_a_known_page_for_others(collection, owner):
    known, made = make_capture(collection, url=URL), order(owner).json()
    for path in (f"/api/v1/pages/{made['page']}", known.get_absolute_url()):
        assert [made["id"] in pages_as(each).get(path).text for each in (None, owner)] == [False, True]


def test_whoever_has_its_id_may_poll_it_until_it_fails(collection, owner, stand_in):
    address, stand_in.fails = f"/api/v1/captures/{order(owner).json()['id']}", True
    assert api_as().get(address).json()["status"] == "pending"
    Collection.objects.filter(pk=collection.pk).update(public=False)
    assert api_as().get(address).status_code == 404

    Collection.objects.update(public=True)
    settle()
    assert [api_as(each).get(address).status_code for each in (None, owner)] == [404, 200]


def test_each_of_two_suppliers_is_led_to_their_own(collection, owner, teammate):
    first, second = order(owner).json()["id"], order(teammate).json()["id"]
    shown = pages_as(owner).get("/collections/news/").text
    assert (first in shown, second in shown) == (True, False)


def test_a_failure_expires_with_its_page_job_and_file(collection, owner, stand_in):
    stand_in.fails = True
    kept = make_capture(collection, url=URL)
    order(owner)
    source = Capture.objects.get(pk=upload(owner, b"<p>Junk of its own").json()["id"]).source
    age(30)
    settle()
    age(6)
    settle()
    assert Capture.objects.count() == 3
    age(8)
    settle()
    collect_noticed_files()
    assert (Capture.objects.get(), Page.objects.get(), default_storage.exists(source)) == (kept, kept.page, False)
    assert (Collection.objects.get(slug="news").page_count, Job.objects.filter(owner=owner).count()) == (1, 0)


def test_expiry_does_not_lift_a_take_down(collection, owner, admin, stand_in):
    stand_in.fails = True
    order(owner)
    settle()
    set_taken_down(admin, Page.objects.get(), True)
    age(8)
    settle()
    assert "taken this page down" in order(owner).text


@pytest.mark.parametrize("ask", [order, upload])
def test_asking_twice_gives_one_capture_even_if_the_first_has_failed_by_then(collection, owner, stand_in, ask):
    stand_in.fails = True
    answers = [ask(owner), ask(owner)]
    settle()
    answers.append(ask(owner))
    assert {(each.json()["id"], each.json()["status"]) for each in answers} == {
        (str(Capture.objects.get().pk), "pending")
    }


@pytest.mark.parametrize("fails", [False, True])
@pytest.mark.parametrize("change", ["take down", "move", "delete"])
def test_a_page_may_change_while_its_job_runs(collection, private_collection, owner, admin, stand_in, change, fails):
    made = order(owner).json()
    job_url = Job.objects.get().get_absolute_url()
    changes = {
        "take down": lambda: set_taken_down(admin, Page.objects.get(), True),
        "move": lambda: move_pages(admin, Page.objects.all(), private_collection),
        "delete": lambda: delete_pages(admin, Page.objects.all()),
    }
    stand_in.meanwhile, stand_in.fails = changes[change], fails
    settle()
    rows = list(Capture.objects.values_list("status", "page__collection__slug"))
    status = "failed" if fails else "ready"
    assert rows == {"take down": [(status, "news")], "move": [(status, "secret")], "delete": []}[change]
    assert Page.objects.count() == len(rows)
    assert pages_as(owner).get(f"/captures/{made['id']}/").status_code == (200 if change == "move" else 404)
    assert pages_as(owner).get(job_url, follow=True).status_code in (200, 404)


def test_capturing_again_follows_a_page_that_has_just_moved(collection, private_collection, owner, admin):
    read_before = make_capture(collection)
    move_pages(admin, Page.objects.all(), private_collection)
    assert capture_order.order_again(read_before, owner).page == Page.objects.get(collection=private_collection)
    assert Page.objects.count() == 1
