"""What the API and the pages tell a person of their rights in a collection."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from repository.destinations import own_place
from repository.models import Collection
from repository.named_collections import get_or_add_collection
from tests.support.forms import opened_form
from tests.support.site import api_as, make_capture, open_collection, pages_as, png


def rights(user):
    listed = api_as(user).get("/api/v1/collections").json()["results"]
    return {each["slug"]: (each["may_add"], each["may_segment"], each["is_own"]) for each in listed}


def test_the_list_tells_each_caller_their_rights(private_collection, owner, outsider):
    shown = get_or_add_collection("Shown", public=True)[0]
    Collection.objects.filter(pk=shown.pk).update(who_may_segment="anybody")
    place = own_place(owner)
    assert rights(None) == {"default": (False, False, False), "shown": (False, False, False)}
    assert rights(outsider) == {"default": (True, True, False), "shown": (False, True, False)}
    assert (rights(owner)["secret"], rights(owner)[place.slug]) == ((True, True, False), (True, True, True))
    one = api_as(outsider).get("/api/v1/collections/shown").json()
    assert (one["may_add"], one["may_segment"], one["who_may_add"]) == (False, True, "members")


def test_the_list_makes_no_query_for_a_row(owner):
    client = api_as(owner)

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/api/v1/collections")
        return len(made)

    queries()
    few = queries()
    own_place(owner)
    for number in range(5):
        open_collection(f"More {number}")
    assert queries() == few


def test_the_private_place_is_described_before_it_exists(owner):
    client = api_as(owner)
    foreseen = client.get("/api/v1/collections/~me").json()
    labels = client.get("/api/v1/labels?collection=~me").json()["results"]
    assert not Collection.objects.filter(owner=owner).exists()
    assert (foreseen["slug"], foreseen["public"], foreseen["is_own"]) == ("~me", False, True)
    assert foreseen["labels"] == [label["slug"] for label in labels] != []
    slug = own_place(owner).slug
    assert client.get("/api/v1/collections/~me").json() == {**foreseen, "slug": slug}
    assert api_as().get("/api/v1/collections/~me").status_code == 401


def test_an_admins_lists_leave_out_other_peoples_private_places(admin, owner):
    slug = own_place(owner).slug
    assert slug not in rights(admin)
    for address in ("/", "/collections/", "/manage/", "/leaderboard/", "/search/", "/campaigns/new/"):
        answer = pages_as(admin).get(address)
        assert (address, answer.status_code, slug in answer.text) == (address, 200, False)
    assert api_as(admin).get(f"/api/v1/collections/{slug}").json()["name"] == "Private pages of owner"


def test_the_form_sets_who_may_add_and_segment_and_the_page_shows_it(admin, collection):
    client, address = pages_as(admin), "/manage/collections/news/"
    client.post(address, opened_form(client, address) | {"who_may_add": "nobody", "who_may_segment": "members"})
    assert "Who may add pages: nobody. Who may segment: members." in pages_as().get("/collections/news/").text


@pytest.mark.parametrize("change", [{"public": False}, {"who_may_add": "members"}, {"who_may_segment": "nobody"}])
def test_the_default_collection_stays_open(admin, change):
    assert "stays public and open" in api_as(admin).patch("/api/v1/collections/default", change).text
    client, address = pages_as(admin), "/manage/collections/default/"
    client.post(address, opened_form(client, address) | change | {"name": "All"})
    stored = Collection.objects.values_list("name", "public", "who_may_add", "who_may_segment").get(slug="default")
    assert stored == ("All", True, "anybody", "anybody")


def test_a_private_place_is_never_shared(admin, owner, outsider):
    place, api = own_place(owner), api_as(admin)
    answers = [
        api.patch(f"/api/v1/collections/{place.slug}", {"public": True}),
        api.post(f"/api/v1/collections/{place.slug}/members", {"username": "outsider"}),
        api.delete(f"/api/v1/collections/{place.slug}/members/owner"),
        api.post("/api/v1/campaigns", {"name": "A", "collection": place.slug}),
    ]
    assert [(answer.status_code, "for its owner alone" in answer.text) for answer in answers] == [(400, True)] * 4
    client, address = pages_as(admin), f"/manage/collections/{place.slug}/"
    client.post(address, opened_form(client, address) | {"public": "on", "tolerance": 5})
    place.refresh_from_db()
    assert (place.public, place.tolerance, list(place.members.all())) == (False, 5, [owner])


def test_the_editor_is_neither_offered_nor_opened_where_the_work_would_be_refused(owner, outsider):
    shown = get_or_add_collection("Shown", public=True)[0]
    shown.members.add(owner)
    capture = make_capture(shown, screenshot=png(1000, 2000))
    editor, any_page = f"/captures/{capture.pk}/edit/", "/collections/shown/segment/"
    for user, is_allowed in ((owner, True), (outsider, False)):
        client = pages_as(user)
        assert (editor in client.get(capture.get_absolute_url()).text) == is_allowed
        assert (any_page in client.get("/collections/shown/").text) == is_allowed
        assert (client.get("/segment/").url == editor) == is_allowed
        for address in (editor, f"{editor}next/", any_page):
            assert ("Only members segment" not in client.get(address).text) == is_allowed
