import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from jobs.models import Job
from repository.models import Collection, Page
from repository.page_deletion import delete_pages
from segmentations.exchange.models import EXPORT, IMPORT, Import, JobFile
from segmentations.exchange.undo import start_undo
from segmentations.models import Segmentation
from tests.support.files import collect_noticed_files
from tests.support.site import api_as, make_capture, pages_as, segment, settle

WEBIS = {"id": "p", "width": 99, "height": 99, "segmentations": {"a": [[[[[0, 0], [9, 0], [9, 9], [0, 0]]]]]}}


def upload(name="ground-truth.json", content=None):
    return SimpleUploadedFile(name, content or json.dumps(WEBIS).encode())


def result_of(client, response):
    assert response.status_code == 202, response.text
    settle()
    return client.get(f"/api/v1/jobs/{response.json()['id']}").json()["result"]


def test_an_admin_imports_through_the_api(admin, evaluator, collection):
    path, client = f"/api/v1/collections/{collection.slug}/imports", api_as(admin)
    assert api_as(evaluator).post(path, {"file": upload()}, format="multipart").status_code == 403
    report = result_of(client, client.post(path, {"file": upload(), "granularity": 3}, format="multipart"))
    assert report["counts"]["segmentations"] == 1
    assert Segmentation.objects.values_list("kind", "granularity").get() == ("reference", 3)


@pytest.mark.parametrize(("field", "value"), [("labels", "no equals sign"), ("granularity", 11), ("file", "text")])
def test_a_bad_option_is_named(admin, collection, field, value):
    body = {"file": upload(), field: value}
    response = api_as(admin).post(f"/api/v1/collections/{collection.slug}/imports", body, format="multipart")
    assert (response.status_code, response.json()["errors"][0]["field"]) == (400, field)


def test_the_page_shows_a_bad_files_error_as_text(admin, collection):
    client = pages_as(admin)
    started = client.post(f"/collections/{collection.slug}/import/", {"file": upload("<b>.json", b"{oops")})
    settle()
    assert "&lt;b&gt;.json: It is not valid JSON at line 1" in client.get(started.url, follow=True).text


def test_only_its_owner_downloads_an_export_and_only_while_a_member(private_collection, owner, teammate, outsider):
    segment(make_capture(private_collection), owner)
    path, client = f"/api/v1/collections/{private_collection.slug}/exports", api_as(owner)
    assert api_as(outsider).post(path, {"format": "coco"}).status_code == 404
    address = result_of(client, client.post(path, {"format": "coco"}))["download"]
    with zipfile.ZipFile(io.BytesIO(b"".join(client.get(address).streaming_content))) as archive:
        assert len(json.loads(archive.read("coco.json"))["annotations"]) == 4
    assert api_as(teammate).get(address).status_code == 404
    private_collection.members.remove(owner)
    assert client.get(address).status_code == 404


def test_exports_are_limited_and_expire(collection, owner):
    client = api_as(owner)
    answers = [
        client.post(f"/api/v1/collections/{collection.slug}/exports", {"format": "csv", "granularity": n})
        for n in range(4)
    ]
    assert [answer.status_code for answer in answers] == [202, 202, 202, 400]
    settle()
    exports = Job.objects.filter(kind=EXPORT)
    assert JobFile.objects.exclude(file="").count() == 3
    exports.update(seen_at=timezone.now() - timedelta(days=2))
    settle()
    assert (exports.exists(), JobFile.objects.exists()) == (False, False)


def test_a_double_click_on_upload_or_on_confirm_makes_one_import(admin, collection):
    client, path = pages_as(admin), f"/collections/{collection.slug}/import/"

    def send(key):
        return client.post(path, {"file": upload(), "dry_run": "on", "key": key}).url

    first = send("a")
    assert send("a") == first
    settle()
    assert send("a") == first
    report = client.get(first).url
    confirmed = client.post(report).url
    settle()
    assert client.post(report).url == confirmed
    assert (Job.objects.filter(kind=IMPORT).count(), Import.objects.count()) == (2, 1)
    assert send("b") != first


def test_an_import_obeys_the_collections_rights_also_when_they_change_while_it_waits(admin, collection):
    path, client = f"/api/v1/collections/{collection.slug}/imports", api_as(admin)
    waiting = client.post(path, {"file": upload()}, format="multipart").json()["id"]
    Collection.objects.update(who_may_add="nobody")
    assert client.post(path, {"file": upload()}, format="multipart").status_code == 403
    assert "takes no new pages" in pages_as(admin).post("/collections/news/import/", {"file": upload()}).text
    settle()
    assert "takes no new pages" in Job.objects.get(pk=waiting).error
    assert not Page.objects.exists()


@pytest.mark.parametrize("removal", ["deletion", "undo"])
def test_the_upload_and_the_report_go_with_the_pages(admin, collection, removal):
    client = pages_as(admin)
    content = json.dumps({**WEBIS, "id": "secret", "segmentations": {**WEBIS["segmentations"], "b": []}}).encode()
    dry_run = client.post("/collections/news/import/", {"file": upload(content=content), "dry_run": "on"}).url
    settle()
    report = client.get(dry_run).url
    client.post(report)
    settle()
    assert all(job.result["notes"] for job in Job.objects.filter(kind=IMPORT))
    name = JobFile.objects.get().file
    if removal == "undo":
        start_undo(admin, Import.objects.get())
    else:
        delete_pages(admin, Page.objects.all())
    settle()
    collect_noticed_files()
    assert (JobFile.objects.get().file, default_storage.exists(name)) == ("", False)
    assert [job.result["notes"] for job in Job.objects.filter(kind=IMPORT)] == [[], []]
    assert "Upload it again" in client.post(report, follow=True).text


def test_the_upload_of_a_dry_run_goes_with_a_stored_page_that_it_holds(admin, collection):
    path, client = f"/api/v1/collections/{collection.slug}/imports", api_as(admin)
    for dry_run in (False, True):
        result_of(client, client.post(path, {"file": upload(), "dry_run": dry_run}, format="multipart"))
    delete_pages(admin, Page.objects.all())
    settle()
    assert list(JobFile.objects.values_list("file", flat=True)) == ["", ""]


def test_a_double_click_starts_one_export(collection, owner, capture):
    def click(**more):
        return api_as(owner).post("/api/v1/collections/news/exports", {"format": "csv", **more}).json()["id"]

    assert click() == click() != click(format="webis")


def test_a_second_click_finds_the_export_that_has_just_ended(collection, owner, capture):
    client = pages_as(owner)
    first = client.post("/collections/news/export/", {"format": "csv"}).url
    Job.objects.filter(kind=EXPORT).update(state="done")
    assert client.post("/collections/news/export/", {"format": "csv"}).url == first
