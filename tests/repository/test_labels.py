"""A label is seen only where it is offered."""

import pytest

from pageseg.default_labels import DEFAULT_LABELS
from pageseg.formats.palette import SPARE_COLOURS, colour_of
from repository.labels import default_labels, ensure_label
from repository.models import Label
from segmentations.exchange.label_map import LabelTranslator
from tests.support.forms import opened_form
from tests.support.site import api_as, pages_as


def is_public(slug):
    listed = [each["slug"] for each in api_as().get("/api/v1/labels").json()["results"]]
    return slug in listed or api_as().get(f"/api/v1/labels/{slug}").status_code != 404


def upload(user, label, y=0):
    page = {"url": "https://example.org/", "width": 1000, "height": 2000}
    blocks = [{"x": 0, "y": y, "width": 1000, "height": 500, "label": label}]
    return api_as(user).post("/api/v1/segmentations", {"page": page, "granularity": 0, "blocks": blocks})


def test_the_form_reached_from_a_collection_gives_the_label_to_that_one_alone(admin, private_collection):
    client, address = pages_as(admin), "/manage/new-label/?collection=secret"
    assert address in client.get("/manage/collections/secret/").text
    form = opened_form(client, address)
    assert form["collections"] == ["secret"]
    assert client.post(address, form | {"name_en": "Merger"}).url == "/manage/collections/secret/"
    assert list(Label.objects.get(slug="merger").collections.all()) == [private_collection]
    assert not is_public("merger")


def test_a_label_for_no_collection_says_so(admin):
    client, address = pages_as(admin), "/manage/new-label/"
    answer = client.post(address, opened_form(client, address) | {"name_en": "Merger"}, follow=True)
    assert "No collection offers it yet" in answer.text
    assert not is_public("merger")


def test_a_label_that_a_members_only_collection_took_never_joins_the_default(admin, private_collection, outsider):
    api = api_as(admin)
    api.post("/api/v1/labels", {"slug": "merger"})
    assert not is_public("merger")
    api.patch("/api/v1/collections/secret", {"labels": ["merger"]})
    assert upload(outsider, "merger").status_code == 400
    api.patch("/api/v1/collections/secret", {"labels": []})
    assert upload(outsider, "merger").status_code == 400
    assert not is_public("merger")


def test_an_upload_that_names_no_collection_uses_a_label_that_was_made_for_none(admin, outsider):
    api_as(admin).post("/api/v1/labels", {"slug": "teaser"})
    assert "teaser" not in upload(outsider, "unknown").text
    assert upload(outsider, "teaser", y=5000).status_code == 400
    assert not is_public("teaser")
    assert upload(outsider, "Teaser").status_code == 201
    assert is_public("teaser")


def test_the_api_names_only_the_collections_that_the_caller_sees(admin, private_collection, owner):
    api = api_as(admin)
    assert api.post("/api/v1/labels", {"slug": "teaser", "collections": ["nowhere"]}).status_code == 400
    api.post("/api/v1/labels", {"slug": "teaser", "collections": ["secret", "default"]})
    assert api_as().get("/api/v1/labels/teaser").json()["collections"] == ["default"]
    assert "secret" not in api_as().get("/api/v1/labels").text
    assert set(api_as(owner).get("/api/v1/labels/teaser").json()["collections"]) == {"default", "secret"}


def test_a_hidden_label_is_not_offered_in_new_collections(admin, private_collection):
    given = {"slug": "merger", "collections": ["secret"], "is_default": True}
    assert "would show it to others" in api_as(admin).post("/api/v1/labels", given).text
    assert not Label.objects.filter(slug="merger").exists()


@pytest.mark.parametrize(("address", "field"), [("/manage/new-label/", "name_en"), ("/manage/new-collection/", "name")])
def test_the_forms_tell_apart_names_that_give_one_slug(admin, address, field):
    client = pages_as(admin)
    answers = [client.post(address, opened_form(client, address) | {field: name}) for name in ("C++", "C#", "c#")]
    assert [answer.status_code for answer in answers] == [302, 302, 200]
    model = type(answers[2].context["form"].instance)
    assert dict(model.objects.filter(slug__in=["c", "c-2", "c-3"]).values_list("slug", field)) == {
        "c": "C++",
        "c-2": "C#",
    }


def test_an_import_tells_apart_labels_that_give_one_slug(collection):
    names = ("C++", "C#", "c#", "Header", "NAV")
    translator = LabelTranslator({})
    slugs = [translator.slug(name) for name in names]
    assert slugs == ["c", "c-2", "c-2", "header", "nav"]
    for name, slug in zip(names, slugs, strict=True):
        translator.ensure(collection, name, slug)
    assert [LabelTranslator({}).slug(name) for name in ("C#", "C++", "c-2", "C")] == ["c-2", "c", "c-2", "c-3"]
    assert ensure_label(collection, "C#")[0].name == "C#"


def test_each_default_label_has_a_colour_of_its_own_on_the_site_and_off_it(db):
    colours = dict(default_labels().values_list("slug", "colour"))
    assert colours == {label: colour_of(label) for label in DEFAULT_LABELS}
    assert len(set(colours.values()) - {*SPARE_COLOURS, colour_of(None)}) == len(DEFAULT_LABELS)
