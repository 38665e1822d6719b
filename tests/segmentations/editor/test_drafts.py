"""Drafts on the server."""

import io
import zipfile

import pytest

from accounts.account_deletion import close_account
from repository.models import Capture, Page
from repository.removal import erase_captures
from repository.rights import supplied_alone_by
from segmentations.editor import assignments, drafts
from segmentations.editor.assignments import Assignment
from segmentations.editor.models import EditorDraft
from segmentations.models import Segmentation
from tests.support.site import HEADER, api_as, make_capture, pages_as, segment

BLOCK = {"x": 0, "y": 0, "width": 10, "height": 10, "label": "nav"}


def address(capture):
    return f"/api/v1/captures/{capture.pk}/drafts"


def keep(user, capture, sitting="one", version=1, **others):
    body = {"sitting": sitting, "version": version, "granularity": 0, "blocks": [BLOCK], **others}
    return api_as(user).post(address(capture), body)


def kept(user, capture, query=""):
    found = api_as(user).get(address(capture) + query).json()["drafts"]
    return {draft["sitting"]: draft["version"] for draft in found}


def test_a_draft_comes_back_whole_and_only_to_its_author(capture, owner, teammate):
    attempt = {"key": "abc", "seconds": 4, "replaces": {"granularity": 3}}
    notes = {"seconds": 5, "attempt": attempt, "revises": 3, "addsLevel": True, "seen": ["3-a-b"], "tried": "0-c-d"}
    assert keep(owner, capture, time="2020-01-01T00:00:00Z", **notes).status_code == 204
    [draft] = api_as(owner).get(address(capture)).json()["drafts"]
    assert draft.items() >= {**notes, "blocks": [BLOCK], "time": "2020-01-01T00:00:00Z"}.items()
    api_as(teammate).post(f"{address(capture)}/discard", {"versions": {"one": 9}})
    pages_as(teammate).post("/drafts/discard/", {"draft": EditorDraft.objects.get().pk})
    assert (kept(owner, capture), kept(teammate, capture)) == ({"one": 1}, {})
    assert "Unfinished drafts" not in pages_as(teammate).get(owner.get_absolute_url()).text


def test_a_draft_takes_the_place_only_of_what_it_has_seen(capture, owner):
    keep(owner, capture, "one", 3)
    keep(owner, capture, "one", 2)
    keep(owner, capture, "two", 1, covers={"one": 2})
    assert kept(owner, capture) == {"one": 3, "two": 1}
    keep(owner, capture, "three", 1, covers={"one": 3})
    keep(owner, capture, "one", 3)
    assert kept(owner, capture) == {"two": 1, "three": 1}
    keep(owner, capture, "one", 4)
    api_as(owner).post(f"{address(capture)}/discard", {"versions": {"one": 3, "two": 1}})
    assert kept(owner, capture) == {"one": 4, "three": 1}


def test_at_the_limit_a_new_draft_is_refused_and_the_others_go_on(capture, owner, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 1)
    keep(owner, capture)
    assert keep(owner, capture, "two").json()["errors"][0]["code"] == "too_many_drafts"
    assert keep(owner, capture, "one", 2).status_code == 204
    assert keep(owner, capture, "two", covers={"one": 2}).status_code == 204


@pytest.mark.parametrize(
    "wrong",
    [
        {"sitting": "a\0"},
        {"version": 2**31},
        {"covers": {"a\0": 1}},
        {"covers": {"a" + " " * 100: 1}},
        {"covers": []},
        {"blocks": [{**BLOCK, "label": "\0"}]},
        {"blocks": [BLOCK] * 5001},
        {"granularity": 11},
        {"time": "0001-01-01T00:00:00+14:00"},
        {"seen": ["x"] * 201},
        {"path": "//elsewhere.example/"},
        {"path": "/collections/"},
    ],
)
def test_bad_input_is_refused(capture, owner, wrong):
    assert keep(owner, capture, **wrong).status_code == 400
    assert kept(owner, capture) == {}


def test_half_a_character_in_a_key_is_refused(capture, owner):
    body = r'{"versions": {"\ud800": "x"}}'
    assert pages_as(owner).post(f"{address(capture)}/discard", body, "application/json").status_code == 400


def test_my_work_leads_to_each_draft_and_discards_it(capture, owner):
    keep(owner, capture)
    pages = pages_as(owner)
    assert f'href="/captures/{capture.pk}/edit/"' in pages.get(owner.get_absolute_url()).text
    after = pages.post("/drafts/discard/", {"draft": EditorDraft.objects.get().pk}, follow=True).text
    assert "The draft is discarded" in after
    assert "Unfinished drafts" not in after
    assert "changed or gone" in pages.post("/drafts/discard/", {"draft": "x"}, follow=True).text


def test_a_reviews_draft_is_apart_and_opens_whatever_the_review_now_starts_from(capture, owner, monkeypatch):
    keep(owner, capture, name="review-old", path=f"/captures/{capture.pk}/edit/")
    assert kept(owner, capture) == {}
    review = Assignment(blocks=[HEADER], draft_name="review-new")
    monkeypatch.setattr(assignments, "ASSIGNMENT_RULES", [lambda *_: review])
    setup = pages_as(owner).get(EditorDraft.objects.get().get_absolute_url()).context["setup"]
    assert [draft["blocks"] for draft in setup["kept"]["drafts"]] == [[BLOCK]]


def test_a_page_that_is_out_of_sight_is_not_named(collection, outsider):
    capture = make_capture(collection, title="Hush")
    keep(outsider, capture)
    Page.objects.update(taken_down=True)
    listed = pages_as(outsider).get(outsider.get_absolute_url()).text
    assert "can no longer see" in listed
    assert "Hush" not in listed
    assert keep(outsider, capture, version=2).status_code == 404


def test_a_draft_keeps_no_page_alive(capture, owner, teammate):
    Capture.objects.update(supplier=owner)
    keep(teammate, capture)
    assert erase_captures(capture.page.collection_id, Capture.objects.filter(supplied_alone_by(owner))) == 1
    assert not EditorDraft.objects.exists()


@pytest.mark.parametrize("keep_work", [True, False])
def test_drafts_are_in_the_download_and_go_with_the_account(capture, teammate, keep_work):
    keep(teammate, capture)
    download = zipfile.ZipFile(io.BytesIO(b"".join(api_as(teammate).get("/api/v1/me/data").streaming_content)))
    assert b'"nav"' in download.read("records/editor.editordraft.author.jsonl")
    close_account(teammate, typed_name=teammate.username, keep_work=keep_work)
    assert not EditorDraft.objects.exists()


def test_the_newest_revision_opens_also_where_it_is_set_aside(capture, owner):
    first, later = segment(capture, owner), segment(capture, owner, [HEADER])
    Segmentation.objects.filter(pk=later.pk).update(is_current=False, is_set_aside=True)
    Segmentation.objects.filter(pk=first.pk).update(is_current=True)
    setup = pages_as(owner).get(f"/captures/{capture.pk}/edit/").context["setup"]
    assert setup["blocks"] == [HEADER.to_json()]
    assert [work["id"] for work in setup["kept"]["sent"]] == [str(later.pk)]


@pytest.mark.parametrize(
    "path",
    ["segmentations", "captures/{0}/drafts", "campaigns/{0}/pages/{0}/training", "campaigns/{0}/pages/{0}/approval"],
)
def test_a_request_that_names_another_person_is_refused(capture, owner, teammate, path):
    body = {"capture": str(capture.pk), "granularity": 0, "blocks": [BLOCK], "sitting": "one", "version": 1}
    answer = pages_as(teammate).post(
        f"/api/v1/{path.format(capture.pk)}", body, "application/json", headers={"MoB-Person": owner.username}
    )
    assert answer.status_code == 409
    assert f"Log in as {owner.username}" in answer.json()["errors"][0]["message"]
    assert not Segmentation.objects.exists()
    assert not EditorDraft.objects.exists()
