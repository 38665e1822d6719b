import pytest

from repository.models import Collection, Page
from tests.support.site import BLOCKS, api_as, make_capture

WORK = {"granularity": 0, "blocks": [block.to_json() for block in BLOCKS]}


def upload(user, url, collection=None):
    page = {"url": url, "width": 1000, "height": 2000, "collection": collection}
    return api_as(user).post("/api/v1/segmentations", {**WORK, "page": page})


@pytest.mark.parametrize(
    ("audience", "allowed"),
    [("anybody", {"owner", "outsider", "admin"}), ("members", {"owner", "admin"}), ("nobody", set())],
)
@pytest.mark.parametrize("setting", ["who_may_add", "who_may_segment"])
def test_a_collection_says_who_adds_and_who_segments(owner, outsider, admin, collection, setting, audience, allowed):
    collection.members.add(owner)
    Collection.objects.filter(pk=collection.pk).update(**{setting: audience})
    known = make_capture(collection)

    for user in (owner, outsider, admin):
        expected = 201 if user.name in allowed else 403
        on_known = 201 if setting == "who_may_add" else expected
        assert upload(user, f"https://example.org/by-{user}", "news").status_code == expected
        assert upload(user, known.page.url, "news").status_code == on_known
        assert api_as(user).post("/api/v1/segmentations", {**WORK, "capture": str(known.pk)}).status_code == on_known
    assert Page.objects.count() == 1 + len(allowed)


def test_a_new_collection_admits_members_and_the_default_one_anybody(admin, outsider):
    api_as(admin).post("/api/v1/collections", {"slug": "new"})

    refusal = upload(outsider, "https://example.org/", "new")
    assert (refusal.status_code, "Ask to be made a member" in refusal.json()["errors"][0]["message"]) == (403, True)
    assert upload(outsider, "https://example.org/").status_code == 201
    assert Page.objects.get().collection.slug == "default"


def test_each_person_has_a_private_place_of_their_own(owner, outsider):
    captures = {user: upload(user, "https://example.org/", "~me").json()["capture"] for user in (owner, outsider)}

    for user in (owner, outsider, None):
        seen = [pk for pk in captures.values() if api_as(user).get(f"/api/v1/captures/{pk}").status_code == 200]
        assert seen == ([captures[user]] if user else [])
