"""Where an added page goes, and who may add it there."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from jobs.models import Job
from repository.capturing.capture_order import job_of
from repository.destinations import own_place
from repository.models import Audience, Capture, Collection, Page
from repository.takedown import set_taken_down
from tests.support.adding import URL, order, upload
from tests.support.site import api_as, make_capture, pages_as, settle, supplied_capture

pytestmark = pytest.mark.usefixtures("stand_in")


def admit(collection, audience):
    Collection.objects.filter(pk=collection.pk).update(who_may_add=audience)


def form_of(user, path):
    return pages_as(user).get(path).context["form"]


def test_the_form_starts_on_the_private_place_and_a_file_sent_there_is_nobody_elses(owner, outsider):
    form = form_of(owner, "/captures/new/")
    assert (form["place"].value(), form["place"].help_text) == ("~me", "Only you and this site's admins see it.")
    pages_as(owner).post("/captures/new/", {"place": "~me", "file": SimpleUploadedFile("a.html", b"<p>Mine")})
    settle()
    capture = Capture.objects.get()
    assert (capture.is_ready, capture.page.collection.owner) == (True, owner)
    assert [pages_as(each).get(capture.get_absolute_url()).status_code for each in (owner, outsider)] == [200, 404]


def test_the_api_takes_the_private_place_and_else_the_default_collection(owner):
    named = upload(owner, collection="~me").json()["collection"]
    unnamed = api_as(owner).post("/api/v1/captures", {"url": URL}).json()["collection"]
    assert (named, unnamed) == (own_place(owner).slug, "default")


def test_the_form_offers_only_where_one_may_add(collection, private_collection, owner, outsider, admin):
    own_place(owner)
    admit(collection, Audience.NOBODY)

    def offered(user):
        return {key for _, group in form_of(user, "/captures/new/").fields["place"].choices for key, _ in group}

    assert offered(outsider) == {"~me", "default"}
    assert offered(owner) == offered(admin) == {"~me", "default", "secret"}


@pytest.mark.parametrize("path", ["/captures/new/", "/manage/captures/"])
def test_a_form_keeps_the_collection_that_one_came_from(private_collection, collection, admin, path):
    admit(collection, Audience.NOBODY)
    form = form_of(admin, f"{path}?collection=secret")
    assert (form["place"].value(), form["place"].help_text) == ("secret", "Only members and admins see it.")
    own = form_of(admin, f"{path}?collection={own_place(admin).slug}")
    assert (own["place"].value(), own.refusal) == ("~me", "")
    for slug in ("news", "misspelt"):
        answer = pages_as(admin).get(f"{path}?collection={slug}")
        assert (answer.context["form"]["place"].value(), f"cannot add pages to “{slug}”" in answer.text) == (
            "~me",
            True,
        )


def test_links_take_the_collection_along(private_collection, admin):
    client = pages_as(admin)
    assert 'href="/captures/new/"' not in client.get("/collections/secret/").text
    assert "/manage/captures/?collection=secret" in client.get("/captures/new/?collection=secret").text
    assert "/manage/captures/?collection=secret" in client.post("/captures/new/", {"place": "secret"}).text
    assert client.post("/manage/captures/retry/?collection=secret").url == "/manage/captures/?collection=secret"


def test_every_road_is_closed_to_one_who_may_not_add(collection, owner, stand_in):
    known, stand_in.fails = make_capture(collection), True
    failed = Capture.objects.get(pk=order(owner).json()["id"])
    settle()
    admit(collection, Audience.MEMBERS)
    stand_in.fails, client = False, pages_as(owner)
    refused = [
        order(owner, known.page.url),
        upload(owner),
        api_as(owner).post(f"/api/v1/captures/{failed.pk}/retry"),
        client.post(f"/captures/{failed.pk}/retry/"),
        client.post(f"/captures/{known.pk}/again/"),
    ]
    assert [answer.status_code for answer in refused] == [403] * 5
    assert "cannot add pages" in client.post("/captures/new/", {"url": URL, "place": "news"}).text
    client.post(f"/jobs/{job_of(failed).pk}/retry/")
    settle()
    failed.refresh_from_db()
    assert (Capture.objects.count(), failed.status, "Only members add" in failed.reason) == (2, "failed", True)
    shown = "".join(client.get(each.get_absolute_url()).text for each in (collection, known, failed))
    assert [text for text in ("Add a page here", "Capture again", "Add a view", "Try again") if text in shown] == []


def test_a_list_stops_when_its_collection_is_closed(collection, admin):
    pages_as(admin).post("/manage/captures/", {"addresses": URL, "place": "news"})
    admit(collection, Audience.NOBODY)
    settle()
    assert (Page.objects.count(), "takes no new pages" in Job.objects.get(kind="capturing.list").error) == (0, True)


def test_a_list_reports_every_line_that_it_leaves_out(private_collection, admin):
    known, down = (make_capture(private_collection).page for _ in range(2))
    set_taken_down(admin, down, True)
    lines = ["My <b>pages", URL, "", down.url, f"{URL}#top", known.url]
    client = pages_as(admin)
    started = client.post("/manage/captures/", {"addresses": "\n".join(lines), "place": "secret"})
    settle()
    answer = client.get(started.url, follow=True)
    assert answer.context["report"].skipped == {
        "taken_down": [(4, down.url)],
        "no_address": [(1, "My <b>pages")],
        "repeated": [(5, f"{URL}#top")],
        "known": [(6, known.url)],
    }
    assert (answer.context["report"].added, answer.context["form"]["place"].value()) == (1, "secret")
    assert '<li value="1">My &lt;b&gt;pages' in answer.text


def test_the_private_place_is_at_hand_for_its_owner_and_out_of_an_admins_way(collection, owner, admin):
    assert "seen only by you" in pages_as(owner).get("/collections/~me/").text
    place = own_place(owner)
    supplied_capture(owner, place, title="Payslip")
    assert pages_as(owner).get("/collections/~me/").url == place.get_absolute_url()
    assert pages_as(owner).get("/collections/").context["collections"][0][0] == place
    for path in ("/", "/collections/", "/pages/", "/captures/new/"):
        text = pages_as(admin).get(path).text
        assert (place.slug in text, "Payslip" in text) == (False, False)
    assert "Private pages of owner" in pages_as(admin).get(place.get_absolute_url()).text
