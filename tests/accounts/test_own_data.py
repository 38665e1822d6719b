import io
import json
import zipfile

import pytest

from accounts.models import AuditEntry, Token, User
from accounts.users import change_role
from pageseg.snapshot import Snapshot
from repository.captures import add_capture, store_snapshot
from repository.models import Origin
from repository.pages import get_or_add_page
from segmentations.models import Kind, Segmentation
from tests.support.site import ARTICLE, BLOCKS, HEADER, api_as, pages_as, png, segment, settle


def unzipped(response):
    archive = zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content)))
    return {name: archive.read(name) for name in archive.namelist()}


def best_of(capture):
    return api_as().get(f"/api/v1/captures/{capture.pk}/best").json()


@pytest.fixture
def shared_work(capture, owner, teammate):
    owner.email = "owner@example.org"
    owner.save()
    segment(capture, owner, [HEADER])
    segment(capture, owner, [HEADER, ARTICLE])
    segment(capture, teammate, BLOCKS)
    settle()


def test_the_download_has_every_revision_and_nothing_of_others(shared_work, capture, owner):
    client = api_as(owner)
    found = unzipped(client.get("/api/v1/me/data"))
    assert json.loads(found["account.json"])["email"] == "owner@example.org"
    lines = [json.loads(line) for line in found["segmentations.jsonl"].splitlines()]
    assert [(line["revision"], len(line["blocks"])) for line in lines] == [(1, 1), (2, 2)]
    assert lines[0]["capture"]["url"] == capture.page.url
    assert json.loads(found["records/segmentations.standing.user.jsonl"])["segmentations"] == 1
    everything = b"".join(found.values()).decode()
    assert "teammate" not in everything
    assert Token.objects.get().digest not in everything
    assert owner.password not in everything


def test_the_download_has_the_files_of_a_capture_that_the_person_sent(collection, owner):
    picture = png(100, 100)
    page = get_or_add_page(collection, url="https://example.org/mine")
    sent = add_capture(page, store_snapshot(Snapshot(100, 100, screenshot=picture)), Origin.EXTENSION, owner)
    assert unzipped(pages_as(owner).get("/account/data/"))[f"captures/{sent.pk}/screenshot.png"] == picture


def test_work_that_stays_still_votes_and_names_nobody(shared_work, capture, owner, admin):
    change_role(admin, owner, "evaluator")
    token, browser = api_as(owner), pages_as(owner)
    answer = pages_as(owner).post("/account/delete/", {"work": "keep", "username": "Owner"})
    settle()
    assert answer.status_code == 302
    assert best_of(capture)["contributors"] == 2
    assert token.get("/api/v1/me").status_code == 401
    assert browser.get("/account/").status_code == 302
    listed = api_as().get(f"/api/v1/captures/{capture.pk}/segmentations").content.decode()
    assert "anonymous-" in listed
    assert "owner" not in listed + str(list(User.objects.values())) + str(list(AuditEntry.objects.values()))


def test_work_that_goes_is_hidden_at_once_and_then_deleted(shared_work, capture, owner):
    algorithm = segment(capture, owner, kind=Kind.ALGORITHM, name="vips")
    answer = api_as(owner).post("/api/v1/me/deletion", {"username": "owner", "keep_work": False})
    assert answer.status_code == 204
    assert best_of(capture)["pending"]
    assert len(api_as().get(f"/api/v1/captures/{capture.pk}/segmentations").json()["results"]) == 2
    settle()
    best = best_of(capture)
    assert (best["contributors"], len(best["blocks"]), best["pending"]) == (1, 4, False)
    assert not User.objects.filter(pk=owner.pk).exists()
    assert Segmentation.objects.get(kind=Kind.MANUAL).author.username == "teammate"
    assert Segmentation.objects.get(pk=algorithm.pk).author is None


@pytest.mark.parametrize("body", [{"username": "other", "keep_work": True}, {"username": "owner"}])
def test_deleting_needs_the_name_and_a_choice(owner, body):
    assert api_as(owner).post("/api/v1/me/deletion", body).status_code == 400
    assert User.objects.get(pk=owner.pk).is_active


def test_the_only_admin_cannot_leave(admin):
    answer = pages_as(admin).post("/account/delete/", {"work": "keep", "username": "admin"})
    assert "only admin" in answer.content.decode()
    assert User.objects.get(pk=admin.pk).username == "admin"


def test_the_download_keeps_ones_blocks_but_does_not_name_a_page_that_one_no_longer_sees(
    shared_work, capture, owner, admin
):
    api_as(admin).patch(f"/api/v1/pages/{capture.page_id}", {"collection": "~me"})
    last = json.loads(unzipped(api_as(owner).get("/api/v1/me/data"))["segmentations.jsonl"].splitlines()[-1])
    assert (last["capture"], len(last["blocks"])) == ({"id": str(capture.pk)}, 2)
