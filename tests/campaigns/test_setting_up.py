import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts import personal_data
from campaigns.models import Campaign, Member
from tests.support.campaigns import join, start, take
from tests.support.site import api_as, make_capture, pages_as, png, segment

FORM = {
    **{"name": "Spring", "collection": "news", "granularity": 4, "people_per_page": 3, "most_people": 5},
    **{"training_pages": 1, "check_every": 10, "lease_minutes": 20, "guidelines": "Keep <nav> whole."},
}


def test_an_evaluator_starts_a_campaign_and_people_join_by_its_link(collection, capture, evaluator, owner):
    assert pages_as(owner).post("/campaigns/new/", FORM).status_code == 403
    dashboard = pages_as(evaluator).post("/campaigns/new/", FORM, follow=True)
    campaign = Campaign.objects.get()
    link = f"/campaigns/join/{campaign.invitation}/"
    assert link in dashboard.text
    assert campaign.collection.ground_truth == "majority"
    assert "Sign up to join" in pages_as().get(link).text
    assert "/accounts/login/" in pages_as().post(link).url
    assert "Keep &lt;nav&gt; whole." not in pages_as(owner).get(campaign.get_absolute_url()).text
    joined = pages_as(owner).post(link, follow=True).text
    assert "Keep &lt;nav&gt; whole." in joined
    assert campaign.invitation not in joined + api_as(owner).get(f"/api/v1/campaigns/{campaign.pk}").text
    assert "Next page of “Spring”" in pages_as(owner).get("/").text
    editor = pages_as(owner).get(f"/campaigns/{campaign.pk}/next/", follow=True)
    assert (editor.context["setup"]["granularity"], editor.context["setup"]["fixedGranularity"]) == (4, True)
    assert "Skip this page" in editor.text


def test_the_api_starts_and_joins_a_campaign(collection, capture, evaluator, owner):
    made = api_as(evaluator).post("/api/v1/campaigns", {"name": "A", "collection": "news", "people_per_page": 9})
    assert (made.status_code, made.json()["most_people"], made.json()["pages"]["open"]) == (201, 9, 1)
    collection.refresh_from_db()
    assert collection.ground_truth == "weighted"
    joined = api_as(owner).post("/api/v1/campaigns/join", {"invitation": made.json()["invitation_url"]})
    assert (joined.json()["id"], joined.json()["invitation_url"]) == (made.json()["id"], None)


@pytest.mark.parametrize(
    ("field", "value"),
    [("most_people", 2), ("granularity", 11), ("people_per_page", 0), ("collection", "secret"), ("name", "")],
)
def test_bad_settings_are_refused_by_name(collection, private_collection, evaluator, field, value):
    given = {**FORM, field: value}
    assert list(pages_as(evaluator).post("/campaigns/new/", given).context["form"].errors) == [field]
    assert api_as(evaluator).post("/api/v1/campaigns", given).json()["errors"][0]["field"] == field
    assert not Campaign.objects.exists()


def test_the_link_admits_to_a_members_only_collection_and_removal_undoes_that(private_collection, admin, outsider):
    capture = make_capture(private_collection)
    campaign = start(private_collection, admin, people_per_page=1)
    visitor, link = pages_as(outsider), f"/campaigns/join/{campaign.invitation}/"
    assert visitor.get(campaign.get_absolute_url()).status_code == 404
    assert api_as(outsider).get("/api/v1/campaigns").json()["results"] == []
    visitor.post(link)
    assert visitor.get(capture.get_absolute_url()).status_code == 200
    take(campaign, outsider)
    member = f"/campaigns/{campaign.pk}/members/{Member.objects.get().pk}"
    pages_as(admin).post(f"{member}/remove/")
    assert visitor.get(capture.get_absolute_url()).status_code == 404
    assert visitor.post(link).status_code == 403
    assert campaign.tasks.get().vacancies == 1
    pages_as(admin).post(f"{member}/readmit/")
    assert visitor.get(capture.get_absolute_url()).status_code == 200


def test_a_new_invitation_ends_the_old_one(collection, evaluator, owner):
    campaign = start(collection, evaluator)
    pages_as(evaluator).post(f"/campaigns/{campaign.pk}/invitation/")
    assert pages_as(owner).post(f"/campaigns/join/{campaign.invitation}/").status_code == 404


def test_pictured_examples_show_to_members_only(collection, capture, evaluator, owner, outsider):
    campaign = start(collection, evaluator)
    join(campaign, owner)

    def add(content):
        form = {"caption": "One header", "picture": SimpleUploadedFile("a.png", content)}
        return pages_as(evaluator).post(f"/campaigns/{campaign.pk}/examples/", form)

    for broken in (b"<svg onload='alert(1)'/>", png(300, 200)[:200]):
        assert "not a readable picture" in add(broken).text
    add(png(300, 200))
    address = campaign.examples.get().get_absolute_url()
    assert address in pages_as(owner).get(campaign.get_absolute_url()).text
    assert address in pages_as(owner).get(f"/captures/{capture.pk}/edit/").text
    assert pages_as(owner).get(address)["Content-Type"] == "image/png"
    assert pages_as(outsider).get(address).status_code == 404


def test_deleting_a_campaign_keeps_the_work(collection, capture, evaluator, owner):
    campaign = start(collection, evaluator)
    segment(capture, *join(campaign, owner))
    pages_as(evaluator).post(f"/campaigns/{campaign.pk}/delete/")
    assert (Campaign.objects.count(), capture.segmentations.count()) == (0, 1)


def test_a_persons_download_holds_their_pages_and_no_invitation(collection, capture, evaluator):
    campaign = start(collection, evaluator)
    take(campaign, *join(campaign, evaluator))
    archive = zipfile.ZipFile(io.BytesIO(b"".join(personal_data.download(evaluator))))
    assert str(capture.pk).encode() in archive.read("campaigns/pages.jsonl")
    assert all(campaign.invitation.encode() not in archive.read(name) for name in archive.namelist())


def test_a_second_click_leads_to_the_same_campaign(collection, evaluator):
    first, second = (pages_as(evaluator).post("/campaigns/new/", FORM, follow=True) for _ in range(2))
    assert first.redirect_chain == second.redirect_chain
    assert "no second one was made" in second.text
    pages_as(evaluator).post("/campaigns/new/", {**FORM, "granularity": 6})
    assert Campaign.objects.count() == 2
