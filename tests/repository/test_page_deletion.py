import pytest
from django.core.exceptions import PermissionDenied

from accounts.models import User
from accounts.users import add_user, imported_contributor
from campaigns.membership import join
from jobs.models import Job
from repository.destinations import own_place
from repository.models import Capture, Collection, Origin, Page
from repository.removal import BATCH
from segmentations.models import Best, Kind, Segmentation, Standing
from tests.support.campaigns import start
from tests.support.site import api_as, make_capture, pages_as, segment, settle, supplied_capture


def points(user):
    return sum(Standing.objects.filter(user=user).values_list("points", flat=True))


def page_count(collection):
    return Collection.objects.get(pk=collection.pk).page_count


def test_an_admin_deletes_a_page_with_its_work_and_it_can_be_added_again(admin, owner, teammate, collection):
    gone, kept = (make_capture(collection, url=f"https://example.org/{name}") for name in ("gone", "kept"))
    for capture in (gone, kept):
        segment(capture, owner)
        segment(capture, teammate)
    settle()
    before = points(owner)

    assert api_as(admin).delete(f"/api/v1/pages/{gone.page_id}").status_code == 204

    settle()
    assert {each.capture_id for each in (*Segmentation.objects.all(), *Best.objects.all())} == {kept.pk}
    assert (points(owner), page_count(collection)) == (before / 2, 1)
    assert api_as(admin).delete(f"/api/v1/pages/{gone.page_id}").status_code == 404
    assert make_capture(collection, url="https://example.org/gone").page_id != gone.page_id


def test_a_supplier_deletes_their_page_until_somebody_else_works_on_it(owner, teammate, collection):
    alone, shared = supplied_capture(owner, collection), supplied_capture(owner, collection)
    for capture in (alone, shared):
        segment(capture, owner)
        segment(capture, None, kind=Kind.ALGORITHM, name="vips")
    segment(shared, teammate)

    assert api_as(teammate).delete(f"/api/v1/pages/{alone.page_id}").status_code == 403
    assert api_as().delete(f"/api/v1/pages/{alone.page_id}").status_code == 401
    refusal = api_as(owner).delete(f"/api/v1/pages/{shared.page_id}")
    assert (refusal.status_code, "Ask an admin" in refusal.json()["errors"][0]["message"]) == (403, True)
    assert api_as(owner).delete(f"/api/v1/pages/{alone.page_id}").status_code == 204
    assert list(Capture.objects.all()) == [shared]


def test_an_imported_reference_is_somebody_elses_work(owner, collection):
    capture = supplied_capture(owner, collection)
    segment(capture, None, kind=Kind.REFERENCE, name="truth")
    assert api_as(owner).delete(f"/api/v1/pages/{capture.page_id}").status_code == 403


def test_nobody_keeps_a_person_from_emptying_their_private_place(owner, admin):
    capture = supplied_capture(owner, own_place(owner))
    segment(capture, admin)
    assert api_as(owner).delete(f"/api/v1/pages/{capture.page_id}").status_code == 204


def test_a_supplier_deletes_their_version_of_a_page_that_is_not_theirs(owner, collection):
    known = make_capture(collection, url="https://example.org/known")
    mine = supplied_capture(owner, collection, url="https://example.org/known")

    assert api_as(owner).delete(f"/api/v1/pages/{known.page_id}").status_code == 403
    assert api_as(owner).delete(f"/api/v1/captures/{known.pk}").status_code == 403
    assert "Delete this version" in pages_as(owner).get(mine.get_absolute_url()).text
    assert api_as(owner).delete(f"/api/v1/captures/{mine.pk}").status_code == 204
    assert (Page.objects.get().cover, page_count(collection)) == (known, 1)


def test_only_an_admin_deletes_a_page_that_is_taken_down(admin, owner, collection):
    capture, address = supplied_capture(owner, collection), "/api/v1/pages/{}"
    api_as(admin).put(address.format(capture.page_id) + "/takedown")

    assert api_as(owner).delete(address.format(capture.page_id)).status_code == 404
    assert api_as(admin).delete(address.format(capture.page_id)).status_code == 204
    assert (Page.objects.count(), page_count(collection)) == (0, 0)


def test_one_foreign_or_unknown_page_refuses_the_whole_request(owner, collection, private_collection, outsider):
    mine, foreign = supplied_capture(outsider, collection), make_capture(collection)
    hidden = supplied_capture(owner, private_collection)

    def status(*captures):
        body = {"pages": [str(capture.page_id) for capture in captures]}
        return api_as(outsider).post("/api/v1/pages/delete", body).status_code

    assert (status(mine, foreign), status(mine, hidden), status()) == (403, 400, 400)
    assert Page.objects.count() == 3
    assert status(mine, mine) == 204


def test_many_pages_are_a_job_that_spares_one_which_gained_work_meanwhile(owner, teammate, collection):
    captures = [supplied_capture(owner, collection) for _ in range(BATCH + 2)]
    answer = api_as(owner).post("/api/v1/pages/delete", {"pages": [str(each.page_id) for each in captures]})
    segment(captures[5], teammate)
    settle()

    job = api_as(owner).get(f"/api/v1/jobs/{answer.json()['id']}").json()
    assert (answer.status_code, job["done"], job["total"]) == (202, BATCH + 2, BATCH + 2)
    assert "meanwhile: 1." in job["error"]
    assert (list(Capture.objects.all()), page_count(collection)) == ([captures[5]], 1)


def test_the_site_asks_first_and_again_if_the_pages_have_changed(admin, collection):
    for title in ("Wrong one", "Wrong two", "Right"):
        make_capture(collection, title=title)
    site, address = pages_as(admin), "/collections/news/delete-pages/?all=on&q=wrong"
    assert "Delete 2 pages?" in site.get(address).text

    make_capture(collection, title="Wrong three")
    assert "have changed" in site.post(address, {"count": 2}).text
    assert Page.objects.count() == 4

    assert "3 pages are deleted" in site.post(address, {"count": 3}, follow=True).text
    assert "no longer in this collection" in site.post(address, {"count": 3}, follow=True).text
    assert Page.objects.get().title == "Right"


def test_the_list_to_choose_from_has_only_ones_own_pages(owner, outsider, collection):
    supplied_capture(owner, collection, title="Mine")
    make_capture(collection, title="Foreign")

    listed = pages_as(owner).get("/collections/news/choose-pages/").text
    assert ("Mine" in listed, "Foreign" in listed) == (True, False)
    assert "choose-pages" in pages_as(owner).get("/collections/news/").text
    assert "choose-pages" not in pages_as(outsider).get("/collections/news/").text
    assert "choose-pages" not in pages_as(owner).get("/collections/default/").text
    assert "choose-pages" not in pages_as().get("/collections/news/").text
    assert "No page is chosen" in pages_as(owner).get("/collections/news/delete-pages/", follow=True).text


@pytest.mark.parametrize("pages", [2, BATCH + 1])
def test_a_collection_goes_with_its_contents_once_its_name_is_typed(admin, owner, collection, pages):
    captures = [make_capture(collection) for _ in range(pages)]
    segment(captures[0], owner)
    segment(captures[0], imported_contributor("news", "worker"))
    settle()

    for wrong in ("", "?confirm=default"):
        assert api_as(admin).delete(f"/api/v1/collections/news{wrong}").status_code == 400
    assert api_as(owner).delete("/api/v1/collections/news?confirm=News").status_code == 403
    answer = api_as(admin).delete("/api/v1/collections/news?confirm=+NEWS")

    assert answer.status_code == (204 if pages == 2 else 202)
    assert api_as(owner).get(f"/api/v1/captures/{captures[0].pk}").status_code == 404
    settle()
    assert [each.slug for each in Collection.objects.all()] == ["default"]
    assert (Capture.objects.count(), Standing.objects.count()) == (0, 0)
    assert set(User.objects.all()) == {admin, owner}
    assert not Job.objects.exclude(state="done").exists()


def test_the_site_deletes_a_collection_but_never_the_default_one(admin, capture):
    site = pages_as(admin)
    assert "not the collection" in site.post("/manage/collections/news/delete/", {"name": "Nws"}).text
    assert "so it stays" in site.post("/manage/collections/default/delete/", {"name": "Default"}).text
    assert "is deleted" in site.post("/manage/collections/news/delete/", {"name": "News"}, follow=True).text
    assert [each.slug for each in Collection.objects.all()] == ["default"]


@pytest.mark.parametrize("keep_work", [True, False])
def test_what_goes_with_a_deleted_account(owner, teammate, collection, keep_work):
    private, upload, shared = (supplied_capture(owner, where) for where in (own_place(owner), collection, collection))
    from_the_web = supplied_capture(owner, collection, origin=Origin.SERVER)
    for capture in (private, upload, shared):
        segment(capture, owner)
    segment(shared, teammate)

    api_as(owner).post("/api/v1/me/deletion", {"username": "owner", "keep_work": keep_work})
    settle()

    assert set(Capture.objects.all()) == {shared, from_the_web} | ({upload} if keep_work else set())
    assert not Collection.objects.exclude(owner=None).exists()
    assert api_as().get(f"/api/v1/captures/{shared.pk}/best").json()["contributors"] == 1 + keep_work


def test_a_deleted_accounts_uploads_wait_for_no_job(owner, collection, django_capture_on_commit_callbacks, monkeypatch):
    monkeypatch.setattr("jobs.service.send_on_commit", lambda *_, **__: None)
    supplied_capture(owner, collection)
    with django_capture_on_commit_callbacks(execute=True):
        api_as(owner).post("/api/v1/me/deletion", {"username": "owner", "keep_work": False})
    assert not Page.objects.exists()


def leave(user, keep_work=False):
    api_as(user).post("/api/v1/me/deletion", {"username": user.username, "keep_work": keep_work})
    settle()


@pytest.mark.parametrize("way_back", ["/takedown", ""])
def test_a_take_down_outlasts_its_suppliers_account_with_nothing_of_the_page(admin, owner, collection, way_back):
    url = "https://example.org/spam"
    capture = supplied_capture(owner, collection, url=url, title="Spam")
    api_as(admin).put(f"/api/v1/pages/{capture.page_id}/takedown")
    leave(owner)

    assert (Capture.objects.count(), "spam" in str(list(Page.objects.values())).lower()) == (0, False)
    assert "An erased page" in pages_as(admin).get("/manage/taken-down/").text
    assert api_as(admin).post("/api/v1/captures", {"url": url, "collection": "news"}).status_code == 400
    assert api_as(admin).delete(f"/api/v1/pages/{capture.page_id}{way_back}").status_code == 204
    assert (Page.objects.count(), page_count(collection)) == (0, 0)


def test_a_leaving_admins_private_place_keeps_what_is_other_peoples(admin, owner, capture):
    add_user("second", "admin")
    segment(capture, owner)
    supplied_capture(admin, own_place(admin))
    api_as(admin).patch(f"/api/v1/pages/{capture.page_id}", {"collection": "~me"})
    leave(admin, keep_work=True)

    assert (list(Capture.objects.all()), Segmentation.objects.get().author) == ([capture], owner)
    assert api_as(owner).get(f"/api/v1/captures/{capture.pk}").status_code == 404


def test_a_persons_own_reference_does_not_keep_their_upload(evaluator, collection):
    segment(supplied_capture(evaluator, collection), evaluator, kind=Kind.REFERENCE, name="approved")
    leave(evaluator)
    assert not Page.objects.exists()


def test_deleting_all_leaves_what_is_taken_down(admin, collection):
    down, _ = make_capture(collection), make_capture(collection)
    api_as(admin).put(f"/api/v1/pages/{down.page_id}/takedown")
    pages_as(admin).post("/collections/news/delete-pages/?all=on", {"count": 1})
    assert list(Capture.objects.all()) == [down]


def test_no_campaign_link_opens_a_collection_that_is_being_deleted(admin, outsider, collection):
    for _ in range(BATCH + 1):
        make_capture(collection)
    campaign, site = start(collection, admin), pages_as(admin)
    site.post("/manage/collections/news/delete/", {"name": "News"})

    with pytest.raises(PermissionDenied, match="closed"):
        join(outsider, campaign)
    settle()
    assert "is deleted" in site.post("/manage/collections/news/delete/", {"name": "News"}, follow=True).text
