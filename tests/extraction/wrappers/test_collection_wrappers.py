import csv
import io
import json

import jsonschema
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.users import add_user
from extraction.site_templates.models import SiteTemplate
from extraction.wrappers.models import StoredWrapper
from repository.models import Page
from tests.support.shops.stored import store_shop
from tests.support.site import api_as, make_capture, pages_as, settle


@pytest.fixture
def books(collection):
    return store_shop(collection)


def learn(user, collection, **asked):
    """The wrapper's address in the API, once its job has run."""
    form = "multipart" if "file" in asked else "json"
    answer = api_as(user).post(f"/api/v1/collections/{collection.slug}/wrappers", {"name": "Books", **asked}, form)
    assert answer.status_code == 202, answer.json()
    settle()
    return f"/api/v1/wrappers/{answer.json()['id']}"


def records(wrapper):
    return api_as().get(f"{wrapper}/records").json()["results"]


def exported(wrapper, form):
    return api_as().get(f"{wrapper}/export/{form}").getvalue().decode()


def test_records_their_schema_and_a_page_that_does_not_fit(collection, books, evaluator):
    make_capture(collection, url="https://other.test/", html="<p>Another site")
    wrapper = learn(evaluator, collection, samples=4)
    *fitting, misfit = records(wrapper)
    assert [row["data"]["isbn_13"] for row in fitting] == [truth["isbn_13"] for _, truth in books]
    assert misfit["data"] is None
    assert "does not fit" in misfit["error"]
    jsonschema.validate(fitting[0]["data"], json.loads(exported(wrapper, "schema")))
    assert list(map(json.loads, exported(wrapper, "jsonl").splitlines())) == records(wrapper)
    page = pages_as().get(wrapper.removeprefix("/api/v1") + "/?records=nothing").text
    assert "1 page does not fit" in page
    assert books[0][1]["isbn_13"] in page


def test_edits_reach_the_records_and_the_file(collection, books, evaluator):
    wrapper, api = learn(evaluator, collection), api_as(evaluator)
    api.patch(wrapper, {"rename": {"isbn_13": "format", "format": "isbn_13"}})
    api.patch(wrapper, {"rename": {"format": "code"}, "drop": ["isbn_13"]})
    row = next(csv.DictReader(io.StringIO(exported(wrapper, "csv?records=page"))))
    assert row["code"] == records(wrapper)[0]["data"]["code"] == books[0][1]["isbn_13"]
    assert not {"format", "isbn_13"} & {*row, *records(wrapper)[0]["data"]}
    assert "Two fields" in api.patch(wrapper, {"rename": {"code": "publisher"}}).json()["errors"][0]["message"]

    copy = learn(evaluator, collection, file=SimpleUploadedFile("w.json", exported(wrapper, "wrapper").encode()))
    assert records(copy) == records(wrapper)
    assert "isbn_13" in api.patch(copy, {"restore": ["isbn_13"]}).json()["schema"]["properties"]


@pytest.mark.parametrize(
    "change",
    [
        {"rename": {"\ud800": "a"}},
        {"rename": {"\ud800": ""}},
        {"drop": ["\ud800"]},
        {"types": {"\ud800": "text"}},
        {"examples": {"\ud800": "a"}},
    ],
)
def test_half_a_character_is_no_fields_name(collection, books, evaluator, change):
    answer = api_as(evaluator).patch(learn(evaluator, collection), json.dumps(change), content_type="application/json")
    assert answer.status_code == 400


def test_learning_is_no_repetition_of_an_upload(collection, books, evaluator):
    file = SimpleUploadedFile("w.json", exported(learn(evaluator, collection, name="First"), "wrapper").encode())
    address, api = f"/api/v1/collections/{collection.slug}/wrappers", api_as(evaluator)
    uploaded = api.post(address, {"name": "Books", "file": file}, "multipart").json()["id"]
    assert api.post(address, {"name": "Books"}).json()["id"] != uploaded


def test_applying_again_takes_in_new_pages_of_the_selection(collection, books, evaluator):
    store_shop(collection, "camera-price_table", 3)
    settle()
    template = SiteTemplate.objects.filter(contents__page=books[0][0].page).get()
    assert len(records(learn(evaluator, collection, template=template.pk))) == 5
    wrapper = learn(evaluator, collection, url="BOOKS.test")
    store_shop(collection, pages=2, seed=1)
    assert api_as(evaluator).post(f"{wrapper}/apply").status_code == 202
    settle()
    assert [row["error"] for row in records(wrapper)] == [""] * 7


def test_what_cannot_be_learned_says_why(collection, evaluator):
    refused = api_as(evaluator).post(f"/api/v1/collections/{collection.slug}/wrappers", {"name": "None"})
    assert "No page with HTML" in refused.json()["errors"][0]["message"]
    make_capture(collection, html="<p>A lone page")
    wrapper = learn(evaluator, collection)
    assert "two or more pages" in api_as().get(wrapper).json()["job"]["error"]
    assert "two or more pages" in pages_as().get(wrapper.removeprefix("/api/v1") + "/").text
    assert api_as().get(f"{wrapper}/export/csv").status_code == 400
    form = {"name": "Bad", "samples": 3, "file": SimpleUploadedFile("w.json", b"{}")}
    assert "not a wrapper" in pages_as(evaluator).post(f"/collections/{collection.slug}/wrappers/new/", form).text
    assert StoredWrapper.objects.count() == 1


def test_who_may_see_and_change_a_wrapper(collection, books, evaluator, outsider, admin):
    wrapper = learn(evaluator, collection)
    assert api_as(outsider).post(f"/api/v1/collections/{collection.slug}/wrappers", {"name": "x"}).status_code == 403
    assert api_as(add_user("colleague", "evaluator")).delete(wrapper).status_code == 403
    Page.objects.filter(pk=books[0][0].page_id).update(taken_down=True)
    assert len(records(wrapper)) == 4
    evaluator.delete()
    collection.public = False
    collection.save()
    for path in (wrapper, f"{wrapper}/records", f"{wrapper}/export/wrapper", wrapper.removeprefix("/api/v1") + "/"):
        assert api_as(outsider).get(path).status_code == 404
    assert api_as(admin).delete(wrapper).status_code == 204
