from dataclasses import replace

from repository.collections import get_or_add_category
from repository.destinations import own_place
from repository.labels import ensure_label
from repository.models import Capture, Collection, Page
from repository.removal import BATCH
from segmentations.models import Standing
from tests.support.site import (
    BLOCKS,
    HEADER,
    api_as,
    make_capture,
    open_collection,
    pages_as,
    segment,
    settle,
    supplied_capture,
)


def move(user, capture, slug):
    return api_as(user).patch(f"/api/v1/pages/{capture.page_id}", {"collection": slug})


def standings():
    return {(each.user.name, each.collection.slug): each.points for each in Standing.objects.exclude(segmentations=0)}


def page_counts():
    return dict(Collection.objects.exclude(page_count=0).values_list("slug", "page_count"))


def test_a_page_moves_with_its_work_points_labels_and_category(admin, owner, teammate, capture, private_collection):
    collection = capture.page.collection
    blocks = (replace(HEADER, label=ensure_label(collection, "Teaser")[0].slug), *BLOCKS[1:])
    Page.objects.update(category=get_or_add_category(collection, "Sport"))
    for person in (owner, teammate):
        segment(capture, person, blocks)
    settle()
    before = standings()

    answer = move(admin, capture, "secret")

    assert (answer.json()["collection"], answer.json()["category"]) == ("secret", "sport")
    assert api_as().get(f"/api/v1/captures/{capture.pk}").status_code == 404
    settle()
    assert standings() == {(name, "secret"): points for (name, _), points in before.items()}
    assert (page_counts(), private_collection.labels.filter(slug="teaser").count()) == ({"secret": 1}, 1)

    move(admin, capture, "news")
    settle()
    assert (standings(), page_counts(), Page.objects.get().category.collection) == (before, {"news": 1}, collection)


def test_the_new_collections_tolerance_applies(admin, owner, teammate, capture):
    segment(capture, owner, [HEADER])
    segment(capture, teammate, [replace(HEADER, height=220)])
    Collection.objects.filter(pk=open_collection("Exact").pk).update(tolerance=0)
    settle()

    def best_blocks():
        return len(api_as().get(f"/api/v1/captures/{capture.pk}/best").json()["blocks"])

    assert best_blocks() == 1
    move(admin, capture, "exact")
    settle()
    assert best_blocks() == 0


def test_a_supplier_takes_their_page_to_their_private_place_and_back(outsider, teammate, collection):
    capture = supplied_capture(outsider, collection)

    assert move(teammate, capture, "~me").status_code == 403
    assert move(outsider, capture, "~me").status_code == 200
    seen_by = [api_as(user).get(f"/api/v1/pages/{capture.page_id}").status_code for user in (outsider, teammate, None)]
    assert seen_by == [200, 404, 404]
    assert move(outsider, capture, "news").json()["collection"] == "news"


def test_a_page_moves_only_to_where_its_supplier_may_add(outsider, collection, private_collection):
    capture = supplied_capture(outsider, collection)
    Collection.objects.create(slug="curated", name="Curated")

    assert [move(outsider, capture, slug).status_code for slug in ("secret", "curated", "nowhere")] == [400, 403, 400]
    assert api_as(outsider).patch(f"/api/v1/pages/{capture.page_id}", {"title": "New"}).status_code == 400
    assert page_counts() == {"news": 1}


def test_an_address_that_the_target_has_refuses_the_whole_move(admin, collection, private_collection):
    captures = [make_capture(collection, url=f"https://example.org/{name}") for name in ("free", "twice")]
    make_capture(private_collection, url="https://example.org/twice")

    body = {"pages": [str(capture.page_id) for capture in captures], "collection": "secret"}
    answer = api_as(admin).post("/api/v1/pages/move", body)

    assert "already has the page “https://example.org/twice”" in answer.json()["errors"][0]["message"]
    assert page_counts() == {"news": 2, "secret": 1}


def test_a_wrong_category_is_refused_and_leaves_the_page_where_it_was(admin, capture, private_collection):
    get_or_add_category(private_collection, "Sport")
    address = f"/api/v1/pages/{capture.page_id}"

    assert api_as(admin).patch(address, {"collection": "secret", "category": "sprot"}).status_code == 400
    assert page_counts() == {"news": 1}
    assert api_as(admin).patch(address, {"collection": "secret", "category": "Sport"}).json()["category"] == "sport"


def test_the_site_tells_who_will_see_the_pages_and_moves_many_in_a_job(admin, collection, private_collection):
    for _ in range(BATCH + 1):
        make_capture(collection)
    site, address = pages_as(admin), "/collections/news/move-pages/?all=on"
    asked = site.get(address).text
    assert all(words in asked for words in ("Everybody can see it", "Only members and admins", "Only you and"))

    answer = site.post(address, {"count": BATCH + 1, "target": "secret"})
    settle()

    assert site.get(answer.url).url == "/collections/secret/"
    assert page_counts() == {"secret": BATCH + 1}


def test_a_move_brings_no_vote_to_where_its_author_may_not_segment(outsider, collection):
    Collection.objects.filter(pk=collection.pk).update(who_may_segment="members")
    bare, segmented = (supplied_capture(outsider, own_place(outsider)) for _ in range(2))
    segment(segmented, outsider)
    assert [move(outsider, capture, "news").status_code for capture in (bare, segmented)] == [200, 403]


def test_a_strangers_failed_capture_of_the_address_hinders_nothing(owner, outsider, collection):
    url = "https://example.org/mine"
    mine = supplied_capture(owner, collection, url=url)
    for slug in ("news", "default"):
        api_as(outsider).post("/api/v1/captures", {"url": url, "collection": slug})
    Capture.objects.filter(supplier=outsider).update(status="failed")

    assert move(owner, mine, "default").status_code == 200
    assert page_counts() == {"default": 1}
    assert api_as(owner).delete(f"/api/v1/pages/{mine.page_id}").status_code == 204


def test_a_supplier_who_moves_a_page_back_finds_its_category(owner, admin, collection):
    capture = supplied_capture(owner, collection)
    Page.objects.update(category=get_or_add_category(collection, "Sport"))
    move(owner, capture, "~me")

    listed = [
        api_as(user).get(f"/api/v1/pages{query}").json()["results"]
        for user, query in ((owner, "?collection=~me"), (admin, ""))
    ]
    assert list(map(len, listed)) == [1, 0]
    assert move(owner, capture, "news").json()["category"] == "sport"


def test_a_move_whose_target_closes_before_its_job_runs_fails_with_the_reason(admin, collection, private_collection):
    pages = [make_capture(collection).page_id for _ in range(BATCH + 1)]
    job = api_as(admin).post("/api/v1/pages/move", {"pages": pages, "collection": "secret"}).json()
    Collection.objects.filter(pk=private_collection.pk).update(who_may_add="nobody")
    settle()

    assert "takes no new pages" in api_as(admin).get(f"/api/v1/jobs/{job['id']}").json()["error"]
    assert page_counts() == {"news": BATCH + 1}
