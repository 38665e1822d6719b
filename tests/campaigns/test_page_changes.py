"""Campaigns follow pages that are erased, moved or taken down."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import page_changes
from campaigns.models import Example, Reliability, Stage, StoredPoll, Task, Turn
from repository.models import Page
from repository.page_deletion import delete_capture, delete_pages
from repository.page_moves import move_pages
from repository.takedown import set_taken_down
from segmentations.visibility import look_at_blocks
from tests.support.campaigns import join, make_gold, start, take, task_of
from tests.support.site import BLOCKS, api_as, make_capture, open_collection, pages_as, png, segment, settle


def page_of(capture):
    return Page.objects.filter(pk=capture.page_id)


def add_example(user, campaign, address):
    form = {"caption": "Good", "picture": SimpleUploadedFile("a.png", png(30, 20)), "capture": address}
    return pages_as(user).post(f"/campaigns/{campaign.pk}/examples/", form)


REMOVALS = {
    "deleted": lambda admin, capture: delete_pages(admin, page_of(capture)),
    "moved": lambda admin, capture: move_pages(admin, page_of(capture), open_collection("Other")),
    "taken down": lambda admin, capture: set_taken_down(admin, capture.page, True),
}


@pytest.mark.parametrize("how", ["deleted", "moved"])
def test_nothing_of_a_page_stays_in_its_campaign(collection, capture, admin, owner, teammate, how):
    campaign = start(collection, admin)
    for user in join(campaign, owner, teammate):
        segment(capture, user)
    add_example(admin, campaign, f"http://testserver{capture.get_absolute_url()}")
    settle()
    learnt = (
        StoredPoll.objects.filter(capture__page__collection=collection),
        Reliability.objects.filter(collection=collection),
    )
    kept = (Task.objects, Turn.objects, Example.objects, *learnt)
    assert [rows.count() for rows in kept] == [1, 2, 1, 1, 2]
    REMOVALS[how](admin, capture)
    settle()
    assert [rows.count() for rows in kept] == [0] * 5


def test_an_example_is_hidden_with_its_page(collection, capture, admin):
    campaign = start(collection, admin)
    for wrong in ("https://example.org/", make_capture().get_absolute_url()):
        assert "not in the campaign" in add_example(admin, campaign, wrong).text
    for _ in range(2):
        add_example(admin, campaign, task_of(campaign, capture).get_absolute_url())
    address = campaign.examples.get().get_absolute_url()
    set_taken_down(admin, capture.page, True)
    assert pages_as(admin).get(address).status_code == 404


def test_erasing_a_batch_takes_as_many_queries_as_erasing_one_page(collection, admin):
    captures = [make_capture(collection) for _ in range(31)]
    start(collection, admin)

    def queries(batch):
        with CaptureQueriesContext(connection) as made:
            page_changes.on_captures_erasing(collection, [each.pk for each in batch], [each.page_id for each in batch])
        return len(made)

    assert queries(captures[:1]) == queries(captures[1:])
    assert not Task.objects.exists()


def test_work_on_an_erased_version_no_longer_counts(collection, capture, admin, owner):
    campaign = start(collection, admin)
    segment(capture, *join(campaign, owner))
    newer = make_capture(collection, url=capture.page.url)
    delete_capture(admin, capture)
    task = task_of(campaign, newer)
    assert (task.capture, task.done, task.stage) == (newer, 0, Stage.OPEN)


def test_moved_pages_join_the_targets_campaign_with_their_work(collection, capture, admin, owner, teammate):
    gold, target = make_capture(collection), open_collection("Other")
    source_campaign, campaign = start(collection, admin), start(target, admin)
    make_gold(source_campaign, gold)
    segment(capture, owner)
    join(campaign, owner, teammate)
    move_pages(admin, collection.pages.all(), target)
    assert not source_campaign.tasks.exists()
    task = task_of(campaign, capture)
    assert (task.stage, task.done, task.vacancies, task_of(campaign, gold).stage) == (Stage.OPEN, 1, 1, Stage.APPROVED)
    assert [look_at_blocks(user, capture.page_id) for user in (owner, teammate)] == [True, False]
    assert (take(campaign, owner), take(campaign, teammate).task) == (None, task)


@pytest.mark.parametrize("how", REMOVALS)
def test_a_page_that_goes_while_it_is_open_is_explained(collection, capture, admin, owner, how):
    following = make_capture(collection)
    campaign = start(collection, admin)
    take(campaign, *join(campaign, owner))
    REMOVALS[how](admin, capture)
    page, gone = f"/campaigns/{campaign.pk}/pages/{capture.pk}", "moved, taken down or deleted"
    for action in ("skip", "report"):
        answer = pages_as(owner).post(f"{page}/{action}/", follow=True)
        assert (gone in answer.text, answer.context["capture"]) == (True, following)
    reviewer, blocks = pages_as(admin), {"blocks": [block.to_json() for block in BLOCKS]}
    answers = [
        *(reviewer.get(f"{page}/{part}") for part in ("", "redraw/", "feedback/")),
        *(reviewer.post(f"{page}/{part}", {"to": "leave-out"}) for part in ("", "adopt/", "move/")),
        api_as(admin).post(f"/api/v1{page}/approval", blocks),
    ]
    assert [(answer.status_code, gone in answer.text) for answer in answers] == [(404, True)] * 7
    sent = api_as(owner).post("/api/v1/segmentations", {"capture": capture.pk, "granularity": 0, **blocks})
    assert (sent.status_code == 201) if how == "moved" else (gone in sent.text)
