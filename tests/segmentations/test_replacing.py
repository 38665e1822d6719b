import json
from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps
from django.urls import reverse

from accounts.account_deletion import close_account
from accounts.models import User
from pageseg.rules import Problem, Refusal
from pageseg.view import View
from repository.models import Capture, Label, Page
from repository.removal import erase_captures
from segmentations import segmentation_store
from segmentations.best.best_compute import recompute_now
from segmentations.best.methods import MAJORITY
from segmentations.models import Best, Kind, Segmentation
from segmentations.people.download import own_work
from segmentations.withdrawal import erase_segmentations, withdraw
from tests.support.site import BLOCKS, api_as, make_capture, pages_as, segment, settle


def upload(user, capture, granularity, **more):
    body = {"capture": capture.pk, "granularity": granularity, "blocks": [block.to_json() for block in BLOCKS], **more}
    return api_as(user).post("/api/v1/segmentations", body, format="json")


def current():
    return set(Segmentation.objects.filter(is_current=True))


def voters():
    settle()
    counted = Best.objects.filter(method=MAJORITY, contributors__gt=0)
    return {(best.capture, best.granularity): best.contributors for best in counted}


def erase(segmentation):
    erase_segmentations(segmentation.capture, Segmentation.objects.filter(pk=segmentation.pk))


@pytest.fixture
def version(capture):
    return make_capture(capture.page.collection, url=capture.page.url, height=2100)


@pytest.fixture
def set_aside(monkeypatch):
    def store(*arguments, **details):
        with monkeypatch.context() as patch:
            patch.setattr(
                segmentation_store, "STORE_RULES", [lambda capture, draft: Problem("late", "It came too late.")]
            )
            return segment(*arguments, **details)

    return store


def test_another_granularity_adds_a_level_unless_it_names_what_it_replaces(capture, owner):
    first = segment(capture, owner)
    assert upload(owner, capture, 3).status_code == 201
    assert voters() == {(capture, 0): 1, (capture, 3): 1}
    assert upload(owner, capture, 5, replaces=first.pk).status_code == 201
    assert voters() == {(capture, 3): 1, (capture, 5): 1}


def test_work_on_another_version_is_replaced(capture, version, owner):
    first = segment(capture, owner)
    settle()
    assert upload(owner, version, 0, replaces=first.pk).status_code == 201
    assert voters() == {(version, 0): 1}


def test_the_page_still_has_work_when_the_old_granularity_is_counted_last(capture, owner):
    segment(capture, owner, granularity=3, replaces=segment(capture, owner).pk)
    for granularity in (3, 0):
        recompute_now(Best.objects.filter(granularity=granularity))
    assert Page.objects.get().has_work


def test_a_superseded_id_stands_for_what_is_current_in_its_line(capture, owner):
    first, _second = segment(capture, owner), segment(capture, owner)
    third = segment(capture, owner, granularity=3, replaces=first.pk)
    assert current() == {third}
    from_an_old_tab = segment(capture, owner, granularity=5, replaces=first.pk)
    assert current() == {from_an_old_tab}


def test_a_withdrawn_id_replaces_nothing(capture, owner):
    segment(capture, owner)
    assert upload(owner, capture, 3, replaces=uuid4()).status_code == 201
    assert len(current()) == 2


def test_what_cannot_be_replaced_is_refused_and_nothing_is_stored(capture, version, owner, evaluator):
    version.view = View("phone")
    version.save()
    cases = {
        "that you drew": segment(capture, owner).pk,
        "can be replaced": segment(capture, evaluator, kind=Kind.ALGORITHM, name="vips").pk,
        "another page": segment(make_capture(), evaluator).pk,
        "another device": segment(version, evaluator).pk,
        "UUID": "latest",
    }
    before = current()
    for words, named in cases.items():
        answer = upload(evaluator, capture, 3, replaces=named)
        assert (answer.status_code, answer.json()["errors"][0]["field"]) == (400, "replaces")
        assert words in answer.text
    assert "cannot replace" in upload(evaluator, capture, 3, replaces=uuid4(), algorithm="vips").text
    assert set(Segmentation.objects.all()) == current() == before


def test_withdrawing_erases_what_it_replaced_and_keeps_a_level_added_since(capture, version, owner):
    segment(capture, owner)
    second = segment(capture, owner)
    moved = segment(version, owner, granularity=3, replaces=second.pk)
    level = segment(capture, owner)
    withdraw(moved)
    assert list(Segmentation.objects.all()) == [level]
    assert voters() == {(capture, 0): 1}


def test_withdrawing_a_level_does_not_bring_back_what_was_replaced_there(capture, owner):
    first = segment(capture, owner)
    moved = segment(capture, owner, granularity=3, replaces=first.pk)
    withdraw(segment(capture, owner))
    assert set(Segmentation.objects.all()) == {first, moved}
    assert current() == {moved}


def test_erasing_one_revision_restores_only_what_it_alone_held_back(capture, owner):
    first, imported = segment(capture, owner), segment(capture, owner)
    moved = segment(capture, owner, granularity=3, replaces=imported.pk)
    erase(imported)
    assert current() == {moved}
    erase(moved)
    assert current() == {first}
    assert voters() == {(capture, 0): 1}


def test_deleting_a_version_restores_the_work_that_it_replaced(capture, version, owner):
    first = segment(capture, owner)
    segment(version, owner, replaces=first.pk)
    settle()
    erase_captures(capture.page.collection_id, Capture.objects.filter(pk=version.pk))
    assert voters() == {(capture, 0): 1}


def test_work_that_is_set_aside_replaces_nothing_and_is_withdrawn_by_itself(capture, owner, set_aside):
    first = segment(capture, owner)
    for granularity in (0, 3):
        late = set_aside(capture, owner, granularity=granularity, replaces=first.pk)
        assert current() == {first}
        withdraw(late)
        assert set(Segmentation.objects.all()) == current() == {first}


def test_an_approval_keeps_a_retired_label_that_a_person_may_not_use(capture, owner):
    Label.objects.filter(slug="header").update(retired=True)
    assert segment(capture, owner, kind=Kind.REFERENCE, name="approved").blocks[0]["label"] == "header"
    with pytest.raises(Refusal):
        segment(capture, owner)


def test_work_that_is_set_aside_is_its_authors_to_see_download_and_withdraw(capture, owner, teammate, set_aside):
    set_aside(capture, owner)
    late = set_aside(capture, owner)
    assert pages_as(owner).get("/people/owner/").text.count("Not counted") == 1
    assert "It came too late." in pages_as(owner).get(late.get_absolute_url()).text
    assert "No segmentations yet" in pages_as(teammate).get("/people/owner/").text
    assert "A page" in pages_as(teammate).get(reverse("pages"), {"work": "none"}).text
    lines = b"".join(dict(own_work(owner))["segmentations.jsonl"]).splitlines()
    assert [json.loads(line)["is_set_aside"] for line in lines] == [True, True]
    assert api_as(owner).delete(f"/api/v1/segmentations/{late.pk}").status_code == 204
    assert not Segmentation.objects.exists()


@pytest.mark.parametrize(("keep_work", "left"), [(True, 3), (False, 0)])
def test_replaced_and_set_aside_work_follows_the_account(capture, version, owner, admin, set_aside, keep_work, left):
    segment(version, owner, granularity=3, replaces=segment(capture, owner).pk)
    set_aside(capture, owner, granularity=5)
    close_account(owner, typed_name="owner", keep_work=keep_work)
    settle()
    assert (Segmentation.objects.count(), User.objects.filter(pk=owner.pk).exists()) == (left, keep_work)


def test_an_upgrade_links_each_revision_to_the_next(capture, owner, teammate):
    for _ in range(3):
        for details in ({"author": owner}, {"author": teammate}, {"author": None, "kind": Kind.REFERENCE, "name": "a"}):
            segment(capture, **details)
    links = set(Segmentation.objects.values_list("pk", "replaced_by"))
    Segmentation.objects.update(replaced_by=None)
    import_module("segmentations.migrations.0003_replaced_by").link_revisions(apps, None)
    assert set(Segmentation.objects.values_list("pk", "replaced_by")) == links
