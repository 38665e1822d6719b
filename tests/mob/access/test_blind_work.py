"""Every route, as somebody who must not see other people's blocks yet."""

import io
import re
import zipfile

import pytest

from accounts.users import add_user
from pageseg.formats import data_set_write, exports
from pageseg.geometry import Block
from repository.models import Capture
from tests.support import full_site
from tests.support.campaigns import join, make_gold, start
from tests.support.full_site import MARK, WORD
from tests.support.routes import guarded_routes
from tests.support.site import api_as, segment, settle

DRAWN = (Block(0, 0, 937, 683), Block(0, 683, 937, 1249, "article"))
# Their sizes in any format, their outline on a thumbnail, and the search's word for their label.
TRACES = re.compile(rf'(?<![\w.-])(683|1249|1932)(\.0)?(?![\w.-])|h450v328|"label": ?"{MARK}-label"')
THE_SAME_ON_ANY_SITE = ("api/v1/schema", "extension/")
PICTURES_OF_THE_PAGE_ALONE = ("screenshot", "thumbnail", "examples")


@pytest.fixture
def site(db):
    """People, runs and a release have the blocks already. Then a campaign asks for more people."""
    built = full_site.build(public=True, drawn=DRAWN)
    campaign = start(built.collection, built.people["evaluator"], closes_early=False)
    built.values["campaign_id"] = campaign.pk
    settle()
    return built


def tells(answer):
    if answer["Content-Type"].startswith("image/png"):
        return not any(word in answer.request["PATH_INFO"] for word in PICTURES_OF_THE_PAGE_ALONE)
    parts = [answer.body]
    if zipfile.is_zipfile(io.BytesIO(answer.body)):
        archive = zipfile.ZipFile(io.BytesIO(answer.body))
        parts = [archive.read(name) for name in archive.namelist() if name.endswith(("json", "jsonl", "csv", "xml"))]
    return any(TRACES.search(part.decode(errors="replace")) for part in parts)


def routes_that_tell(visitor):
    query = {"q": WORD, "show": visitor.values["segmentation_id"], "revisions": "true", "block": 1}
    routes = [route for route in guarded_routes() if "get" in route.actions]
    routes = [route for route in routes if not route.pattern.startswith(THE_SAME_ON_ANY_SITE)]
    telling = {str(route) for route in routes if tells(visitor.call(route, query=query))}
    downloads = [route for route in routes if "format_name" in route.keys(visitor.values)]
    for visitor.values["format_name"] in exports.FORMATS:
        telling |= {str(route) for route in downloads if tells(visitor.call(route, query={"method": "weighted"}))}
    return telling


def data_sets_that_tell(user, formats=data_set_write.FORMATS):
    api, telling = api_as(user), set()
    for name in formats:
        job = api.post("/api/v1/collections/held/exports", {"format": name}).json()["id"]
        settle()
        answer = api.get(f"/api/v1/exports/{job}")
        # Some formats refuse to write a data set with no segmentation in it.
        answer.body = b"".join(answer.streaming_content) if answer.streaming else answer.content
        if tells(answer):
            telling.add(name)
    return telling


@pytest.mark.slow
def test_no_route_shows_other_peoples_blocks_until_ones_own_are_sent(site, visit_as):
    campaign = site.collection.campaigns.latest("pk")
    member, reviewer = join(campaign, "member", add_user("reviewer", "evaluator"))
    for user in (None, member, reviewer):
        assert routes_that_tell(visit_as(user, site.values)) == set()


@pytest.mark.slow
def test_data_sets_and_routes_show_the_blocks_after_a_look(site, visit_as):
    (member,) = join(site.collection.campaigns.latest("pk"), "member")
    for capture in Capture.objects.all():
        segment(capture, member)
    settle()
    assert data_sets_that_tell(member) == set()
    for capture in Capture.objects.all():
        api_as(member).get(f"/api/v1/captures/{capture.pk}/best")
    telling = " ".join(routes_that_tell(visit_as(member, site.values)))
    words = ("viewer", "/best", "/export/", "/collections/<slug:slug>/", "heat", "releases", "runs", "feedback")
    assert [word for word in words if word not in telling] == []
    formats = {"csv", "coco", "webis"}
    assert data_sets_that_tell(member, formats) == formats


@pytest.mark.slow
def test_only_its_feedback_shows_a_gold_page_to_somebody_who_has_sent_it(site, visit_as):
    campaign = site.collection.campaigns.latest("pk")
    (member,) = join(campaign, "member")
    for capture in Capture.objects.all():
        make_gold(campaign, capture, DRAWN)
        segment(capture, member)
        api_as(member).get(f"/campaigns/{campaign.pk}/pages/{capture.pk}/feedback/")
        api_as(member).get(f"/api/v1/captures/{capture.pk}/best")
    site.values["segmentation_id"] = capture.segmentations.get(kind="reference").pk
    settle()
    assert [route.split("/")[-2] for route in routes_that_tell(visit_as(member, site.values))] == ["feedback"]
    assert data_sets_that_tell(member) == set()
    assert routes_that_tell(visit_as(None, site.values)) == set()
