"""A finished export downloads only while its owner may see all of it, and goes when any of it is erased."""

import pytest
from django.core.files.storage import default_storage

from accounts.account_deletion import close_account
from accounts.suspension import set_suspended
from jobs.models import Job
from repository.models import Collection, Page
from repository.named_collections import get_or_add_collection
from repository.page_deletion import delete_pages
from repository.page_moves import move_pages
from repository.takedown import set_taken_down
from segmentations.exchange import collection_export, current_pages
from segmentations.exchange.models import EXPORT, JobFile
from segmentations.withdrawal import withdraw
from tests.support.campaigns import join, start
from tests.support.files import collect_noticed_files
from tests.support.site import HEADER, api_as, make_capture, open_collection, pages_as, png, segment, settle


@pytest.fixture
def vote(capture, teammate):
    return segment(capture, teammate)


def export(user, **options):
    job = api_as(user).post("/api/v1/collections/news/exports", {"format": "json", **options}).json()["id"]
    settle()
    return job


def refusal(user, job):
    answer = api_as(user).get(f"/api/v1/exports/{job}")
    return "" if answer.status_code == 200 else answer.json()["errors"][0]["message"]


def has_file():
    settle()
    return JobFile.objects.exclude(file="").exists()


def test_a_take_down_hides_it_until_the_page_is_restored(vote, owner, admin):
    job = export(owner)
    set_taken_down(admin, vote.capture.page, True)
    assert "taken down" in refusal(owner, job)
    set_taken_down(admin, vote.capture.page, False)
    assert refusal(owner, job) == ""


def test_a_move_hides_it_only_if_the_page_is_out_of_sight(vote, owner, admin):
    job = export(owner)
    move_pages(admin, Page.objects.all(), open_collection("Other"))
    assert refusal(owner, job) == ""
    move_pages(admin, Page.objects.all(), get_or_add_collection("Closed")[0])
    assert "moved out of your sight" in refusal(owner, job)
    delete_pages(admin, Page.objects.all())
    assert not has_file()


def test_a_collection_that_is_made_private_hides_it(vote, owner):
    job = export(owner)
    Collection.objects.filter(slug="news").update(public=False)
    assert api_as(owner).get(f"/api/v1/exports/{job}").status_code == 404


@pytest.mark.parametrize("kind", ["manual", "best"])
def test_a_blind_campaign_hides_an_earlier_one_and_not_a_later_one(vote, collection, owner, evaluator, kind):
    earlier = export(owner, kinds=[kind])
    join(start(collection, evaluator), owner)
    settle()
    assert "blind" in refusal(owner, earlier)
    assert refusal(owner, export(owner, kinds=[kind])) == ""


@pytest.mark.parametrize("kind", ["manual", "best"])
def test_a_suspension_hides_it(vote, owner, teammate, admin, kind):
    job = export(owner, kinds=[kind])
    set_suspended(admin, teammate, True)
    assert "suspended" in refusal(owner, job)


@pytest.mark.parametrize("kind", ["manual", "best"])
def test_a_withdrawal_drops_it_and_the_page_offers_a_new_one(vote, owner, kind):
    job = export(owner, kinds=[kind])
    name = JobFile.objects.get().file
    withdraw(vote)
    assert "has been withdrawn. Start a new one" in refusal(owner, job)
    settle()
    collect_noticed_files()
    assert not default_storage.exists(name)
    shown = pages_as(owner).get(f"/exports/{job}/", follow=True).text
    assert ("has been withdrawn" in shown, "Export again" in shown) == (True, True)


@pytest.mark.parametrize(("kind", "stays"), [("manual", False), ("best", True)])
def test_a_deleted_account_drops_those_that_name_it(vote, owner, teammate, kind, stays):
    job = export(owner, kinds=[kind])
    close_account(teammate, typed_name=teammate.username, keep_work=True)
    assert (has_file(), refusal(owner, job) == "") == (stays, stays)


def test_changes_to_what_it_does_not_hold_leave_it(vote, collection, owner, teammate, outsider, admin):
    job = export(owner)
    later = make_capture(collection, url="https://example.org/later")
    set_taken_down(admin, later.page, True)
    delete_pages(admin, Page.objects.filter(pk=later.page_id))
    withdraw(segment(vote.capture, outsider))
    set_suspended(admin, outsider, True)
    segment(vote.capture, teammate, (HEADER,))
    assert (has_file(), refusal(owner, job)) == (True, "")


def erase_while_written(monkeypatch, admin, capture):
    page_record = current_pages.page_record

    def erase_first(*arguments):
        if Page.objects.filter(pk=capture.page_id).exists():
            delete_pages(admin, Page.objects.filter(pk=capture.page_id))
            default_storage.delete(capture.screenshot)
        return page_record(*arguments)

    monkeypatch.setattr(current_pages, "page_record", erase_first)


def test_one_that_is_being_written_is_dropped_and_a_retry_works(collection, owner, admin, monkeypatch):
    make_capture(collection, url="https://example.org/stays")
    erase_while_written(monkeypatch, admin, make_capture(collection, screenshot=png(1000, 2000, "olive")))
    job = export(owner)
    assert "A page in it has been deleted" in Job.objects.get(kind=EXPORT).error
    assert not has_file()
    pages_as(owner).post(f"/jobs/{job}/retry/")
    assert (has_file(), refusal(owner, job), Job.objects.get(kind=EXPORT).result["captures"]) == (True, "", 1)


def test_a_command_leaves_out_a_page_that_is_erased_meanwhile(collection, admin, monkeypatch, tmp_path):
    make_capture(collection, url="https://example.org/stays")
    erase_while_written(monkeypatch, admin, make_capture(collection, screenshot=png(1000, 2000, "olive")))
    options = collection_export.ExportOptions(format="json")
    written = collection_export.export_collection(
        collection, None, options, tmp_path / "set.json", lambda pages, _: pages
    )
    assert written.captures == 1
