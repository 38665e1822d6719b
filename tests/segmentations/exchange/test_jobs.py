import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from repository.jobs.models import Job
from repository.takedown import set_taken_down
from segmentations.exchange import jobs
from segmentations.models import Segmentation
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


def test_an_export_is_not_served_once_one_of_its_pages_is_taken_down(collection, capture, owner, admin):
    client = api_as(owner)
    address = result_of(client, client.post(f"/api/v1/collections/{collection.slug}/exports", {"format": "json"}))
    set_taken_down(admin, capture.page, True)
    refused = client.get(address["download"])
    assert refused.status_code == 400
    assert "Start a new one" in refused.json()["errors"][0]["message"]


def test_exports_are_limited_and_expire(collection, owner):
    client = api_as(owner)
    answers = [client.post(f"/api/v1/collections/{collection.slug}/exports", {"format": "csv"}) for _ in range(4)]
    assert [answer.status_code for answer in answers] == [202, 202, 202, 400]
    settle()
    exports = Job.objects.filter(kind=jobs.EXPORT)
    name = jobs.file_of(exports.first().subject)
    assert default_storage.exists(name)
    exports.update(seen_at=timezone.now() - timedelta(days=2))
    settle()
    assert (exports.exists(), default_storage.exists(name)) == (False, False)
