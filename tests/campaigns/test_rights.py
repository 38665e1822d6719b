"""Who segments in a campaign, and what removal from its collection ends."""

from campaigns import campaign_lifecycle
from campaigns.models import Member, Outcome
from repository.models import Collection
from repository.named_collections import get_or_add_collection
from tests.support.campaigns import join, start, take
from tests.support.site import BLOCKS, api_as, make_capture, pages_as

MEMBERS = "/api/v1/collections/secret/members"


def send(user, **where):
    body = {**where, "granularity": 0, "blocks": [block.to_json() for block in BLOCKS]}
    return api_as(user).post("/api/v1/segmentations", body).status_code


def test_a_campaigns_members_segment_its_pages_and_no_others(admin, outsider):
    here, elsewhere = (get_or_add_collection(name, public=True)[0] for name in ("here", "elsewhere"))
    capture, other = make_capture(here), make_capture(elsewhere)
    campaign = start(here, admin)
    assert send(outsider, capture=capture.pk) == 403
    join(campaign, outsider)
    new_page = {"url": "https://example.org/new", "width": 1000, "height": 2000, "collection": "here"}
    assert (send(outsider, capture=other.pk), send(outsider, page=new_page)) == (403, 403)
    assert send(outsider, capture=capture.pk) == 201
    campaign_lifecycle.set_running(admin, campaign, False)
    assert send(outsider, capture=capture.pk) == 403


def test_a_campaign_where_nobody_may_segment_says_so_and_hands_out_nothing(collection, capture, admin, owner):
    campaign = start(collection, admin)
    join(campaign, owner)
    Collection.objects.filter(pk=collection.pk).update(who_may_segment="nobody")
    for address in (campaign.get_absolute_url(), f"/campaigns/{campaign.pk}/next/"):
        text = pages_as(owner).get(address, follow=True).text
        assert ("hands out no page" in text, "Next page" in text) == (True, False)
    answer = api_as(owner).post(f"/api/v1/campaigns/{campaign.pk}/next")
    assert (answer.status_code, "takes no new segmentations" in answer.text) == (403, True)
    assert api_as(owner).get(f"/api/v1/campaigns/{campaign.pk}").json()["paused"]
    assert not campaign.turns.exists()


def test_removing_a_member_ends_their_campaigns_until_an_admin_adds_them(private_collection, admin, outsider):
    capture = make_capture(private_collection)
    campaign, unjoined = (start(private_collection, admin, name=name, people_per_page=1) for name in "AB")
    turn = take(campaign, *join(campaign, outsider))
    assert api_as(admin).delete(f"{MEMBERS}/outsider").status_code == 204
    turn.refresh_from_db()
    assert (turn.outcome, campaign.tasks.get().vacancies) == (Outcome.EXPIRED, 1)
    for each in (campaign, unjoined):
        assert pages_as(outsider).post(each.invitation_path).status_code == 403
    member = Member.objects.get()
    assert member.is_removed
    assert (
        "once an admin adds them" in pages_as(admin).post(f"/campaigns/{campaign.pk}/members/{member.pk}/readmit/").text
    )
    assert pages_as(outsider).get(capture.get_absolute_url()).status_code == 404
    assert api_as(admin).post(MEMBERS, {"username": "outsider"}).status_code == 201
    assert api_as(outsider).post(f"/api/v1/campaigns/{campaign.pk}/next").json()["capture"] == str(capture.pk)
    assert pages_as(outsider).post(unjoined.invitation_path).status_code == 302


def test_adding_a_member_again_does_not_undo_their_removal_from_a_campaign(private_collection, admin, owner):
    campaign = start(private_collection, admin)
    join(campaign, owner)
    pages_as(admin).post(f"/campaigns/{campaign.pk}/members/{Member.objects.get().pk}/remove/")
    api_as(admin).delete(f"{MEMBERS}/owner")
    api_as(admin).post(MEMBERS, {"username": "owner"})
    assert Member.objects.get().is_removed


def test_adding_or_removing_a_member_twice_says_so(private_collection, admin, owner):
    api, client, address = api_as(admin), pages_as(admin), "/manage/collections/secret/members/"
    assert api_as(owner).get(MEMBERS).status_code == 403
    assert api.get(MEMBERS).json()["results"] == [{"username": "owner"}, {"username": "teammate"}]
    assert api.post(MEMBERS, {"username": "owner"}).status_code == 200
    assert "owner is a member already" in client.post(address, {"name": "owner"}, follow=True).text
    assert "owner is removed" in client.post(f"{address}owner/remove/", follow=True).text
    assert "owner is not a member" in client.post(f"{address}owner/remove/", follow=True).text
    assert api.delete(f"{MEMBERS}/owner").status_code == 404
