"""What the API and the pages tell a person of their rights in a collection."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from repository.destinations import own_place
from repository.models import Collection
from repository.named_collections import get_or_add_collection
from tests.support.site import api_as, open_collection, pages_as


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
