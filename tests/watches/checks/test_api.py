"""Watches through the API, and among a person's data."""

import io
import zipfile

import pytest

from accounts.account_deletion import close_account
from accounts.users import add_user
from repository.models import Capture
from tests.support.site import api_as, settle
from tests.support.watched_site import NEWS, STORY, run_due
from watches.models import Notice, Watch, Watcher


def test_a_watch_from_start_to_end(web):
    api, capture = api_as(web.owner), web.add()
    first, again = (api.post("/api/v1/watches", {"capture": capture.pk, "interval_minutes": 60}) for _ in range(2))
    assert (first.status_code, again.status_code, first.json()) == (201, 200, again.json())
    watch = f"/api/v1/watches/{first.json()['id']}"
    run_due()
    web.show([NEWS, *STORY])
    assert [api.post(f"{watch}/checks").status_code for _ in range(2)] == [202, 202]
    run_due()

    def listed(path, **query):
        return api.get(path, query).json()["results"]

    assert [check["outcome"] for check in listed(f"{watch}/checks", page=capture.page_id)] == ["kept", "same"]
    assert listed(f"{watch}/pages")[0]["url"] == capture.page.url
    assert NEWS in listed("/api/v1/notices", watch=first.json()["id"])[0]["changes"][0]["after"]
    assert listed("/api/v1/notices", page=capture.pk) == []
    assert api.get("/api/v1/notices", {"watch": "x"}).status_code == 400

    api.patch(watch, {"sends_mail": False})
    changed = api.patch(watch, {"paused": True, "focus": {"ignored": ["ad"]}}).json()
    assert (changed["state"], changed["sends_mail"], changed["interval_minutes"]) == ("paused", False, 60)
    assert api.post(f"{watch}/checks").status_code == 400
    assert api.patch(watch, {"paused": False}).json()["state"] == "active"

    admin = api_as(add_user("boss", "admin"))
    assert {admin.get(watch + part).status_code for part in ("", "/pages", "/checks")} == {404}
    assert admin.get("/api/v1/notices").json()["results"] == []
    assert [api.delete(watch).status_code for _ in range(2)] == [204, 404]
    assert Capture.objects.count() == 2


def test_bad_settings_start_nothing(web):
    api = api_as(web.owner)
    for wrong in (
        {"interval_minutes": 1},
        {"interval_minutes": 10**30},
        {"threshold": "nan"},
        {"threshold": 2},
        {"focus": []},
        {"focus": {"watched": [7]}},
        {"focus": {"watched": ["artcle"]}},
        {"interval": 60},
        {"capture": web.add().pk},
    ):
        assert api.post("/api/v1/watches", {"collection": "news", **wrong}).status_code == 400, wrong
    assert not Watch.objects.exists()
    assert api.post("/api/v1/watches", {"collection": "news"}, format="multipart").json()["sends_mail"]


@pytest.mark.parametrize("keep_work", [True, False])
def test_watches_are_in_a_persons_data_and_end_with_the_account(web, keep_work):
    web.watch()
    web.show([NEWS, *STORY])
    run_due()
    archive = zipfile.ZipFile(io.BytesIO(b"".join(api_as(web.owner).get("/api/v1/me/data").streaming_content)))
    assert NEWS.encode() in archive.read("watches/notices.jsonl")
    secret = Watcher.objects.get().feed_secret.encode()
    assert not any(secret in archive.read(name) for name in archive.namelist())
    close_account(web.owner, typed_name="ana", keep_work=keep_work)
    assert not any(model.objects.exists() for model in (Watcher, Watch, Notice))
    settle()
    assert Capture.objects.count() == 2
