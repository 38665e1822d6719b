"""The Idempotency-Key of requests that start a job."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from jobs import request_keys
from jobs.models import Job, RequestKey, State
from repository.models import Capture, Page, Status
from tests.support.site import api_as


def add(user, key="first", html=b"<p>Rye"):
    body = {"file": SimpleUploadedFile("page.html", html)}
    return api_as(user).post("/api/v1/captures", body, format="multipart", headers={"Idempotency-Key": key})


def let_it_end():
    Capture.objects.update(status=Status.READY)
    Page.objects.update(is_withheld=False)
    Job.objects.update(state=State.DONE)


@pytest.fixture
def first(owner):
    made = add(owner).json()["id"]
    let_it_end()
    return made


def test_a_key_gives_what_it_made_and_only_to_its_sender(first, owner, outsider):
    assert (add(owner).json()["id"], Capture.objects.count()) == (first, 1)
    assert first not in (add(outsider).json()["id"], add(owner, "second").json()["id"])


def test_another_file_is_refused(first, owner):
    answer = add(owner, html=b"<p>Oat")
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (409, "idempotency_key_reused")


def test_a_request_that_joined_work_under_way_keeps_its_key(owner):
    made = add(owner).json()["id"]
    assert add(owner, "second").json()["id"] == made
    let_it_end()
    assert add(owner, "second").json()["id"] == made


def test_a_retry_that_began_before_the_first_attempt_was_stored_is_rolled_back(first, owner, monkeypatch):
    looks = iter([lambda *_: None, request_keys._earlier])
    monkeypatch.setattr(request_keys, "_earlier", lambda *arguments: next(looks)(*arguments))
    assert (add(owner).json()["id"], Capture.objects.count()) == (first, 1)


def test_a_key_goes_with_what_it_made(first, owner):
    assert api_as(owner).delete(f"/api/v1/captures/{first}").status_code == 204
    assert not RequestKey.objects.exists()
    assert add(owner).json()["id"] != first
