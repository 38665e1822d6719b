"""Admins and members at work on one collection at once, on a real server with either database."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Api, Server
from tests.support.services import Postgres

BLOCKS = [{"x": 0, "y": 0, "width": 1000, "height": 2000, "label": "article"}]

_PAGES = """
from repository.models import Collection
from tests.support.site import make_capture
for _ in range({count}):
    print(make_capture(Collection.objects.get(slug={slug!r})).page_id)
"""

_EXAMPLES = """
import io
from concurrent.futures import ThreadPoolExecutor
from campaigns.examples import add_example
from campaigns.models import Campaign
from tests.support.site import png
def add(_):
    return add_example(Campaign.objects.get(pk={campaign!r}), io.BytesIO(png(30, 20)), "Good", is_mistake=False).pk
print(len(set(ThreadPoolExecutor(4).map(add, range(4)))))
"""

_ASTRAY = """
from django.db.models import F
from campaigns.models import Task
print(Task.objects.exclude(page__collection=F("campaign__collection")).count())
"""


@pytest.fixture(
    scope="module",
    params=[pytest.param("sqlite", marks=pytest.mark.slow), pytest.param("postgresql", marks=pytest.mark.services)],
)
def site(request, tmp_path_factory):
    with contextlib.ExitStack() as running:
        variables = {}
        if request.param == "postgresql":
            variables["DATABASE_URL"] = running.enter_context(Postgres()).url
        server = running.enter_context(Server(tmp_path_factory.mktemp("races"), **variables))
        (server.boss,) = server.add_users("boss", role="admin")
        yield server
        assert "Traceback" not in server.output(), server.output()


def at_once(*calls):
    """Each call is an API client, a method, a path and a body."""
    barrier = threading.Barrier(len(calls))

    def send(call):
        client, method, path, body = call
        with Api(client.server, client.token) as own:
            barrier.wait()
            return own.request(method, path, json=body)

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(send, calls))


def statuses(answers):
    return sorted(answer.status_code for answer in answers)


def test_changes_sent_side_by_side_all_hold(site):
    boss, collection, label = site.boss, "collections/beside", "labels/beside"
    boss.post("collections", json={"slug": "beside"})
    boss.post("labels", json={"slug": "beside"})
    for turn in range(1, 31):
        boss.patch(collection, json={"public": True})
        changes = [(collection, {"public": False}), (collection, {"description": str(turn)})]
        changes += [(collection, {"tolerance": turn}), (label, {"name_es": str(turn)}), (label, {"name_fr": str(turn)})]
        assert statuses(at_once(*((boss, "PATCH", *change) for change in changes))) == [200] * 5
        now, named = boss.get(collection).json(), boss.get(label).json()
        assert (now["public"], now["description"], now["tolerance"]) == (False, str(turn), turn)
        assert (named["name_es"], named["name_fr"]) == (str(turn), str(turn))


def test_a_double_click_makes_one_of_each(site):
    def clicks(path, body):
        return at_once(*[(site.boss, "POST", path, body)] * 4)

    for slug in (f"once-{turn}" for turn in range(5)):
        assert statuses(clicks("collections", {"slug": slug})) == [201, 400, 400, 400]
        assert statuses(clicks("labels", {"slug": slug})) == [201, 400, 400, 400]
        assert statuses(clicks(f"collections/{slug}/categories", {"name": "C++"})) == [201, 400, 400, 400]
        assert statuses(clicks(f"collections/{slug}/members", {"username": "boss"})) == [200, 200, 200, 201]
        started = clicks("campaigns", {"name": "Once", "collection": slug})
        assert statuses(started) == [200, 200, 200, 201]
        (campaign,) = {answer.json()["id"] for answer in started}
    assert site.python(_EXAMPLES.format(campaign=campaign)).strip() == "1"


def test_names_and_keys_that_clash_at_once_stay_apart(site):
    site.boss.post("collections", json={"slug": "clash"})
    added = at_once(*((site.boss, "POST", "collections/clash/categories", {"name": f"C{sign}"}) for sign in "+#*!"))
    assert {answer.json()["slug"] for answer in added} == {"c", "c-2", "c-3", "c-4"}
    keyed = at_once(*((site.boss, "POST", "labels", {"slug": f"keyed-{turn}", "key": "9"}) for turn in range(4)))
    assert statuses(keyed) == [201, 400, 400, 400]


def test_a_member_who_is_removed_while_asking_for_a_page_holds_none(site):
    boss, (member,) = site.boss, site.add_users("leaver")
    boss.post("collections", json={"slug": "leaving", "public": False})
    site.python(_PAGES.format(count=1, slug="leaving"))
    campaign = boss.post("campaigns", json={"name": "A", "collection": "leaving", "people_per_page": 1}).json()
    ask, invitation = f"campaigns/{campaign['id']}/next", {"invitation": campaign["invitation_url"]}
    member.post("campaigns/join", json=invitation)
    for _ in range(15):
        removal = (boss, "DELETE", "collections/leaving/members/leaver", None)
        answers = at_once(removal, (member, "POST", ask, None), (member, "POST", "campaigns/join", invitation))
        assert (answers[0].status_code, member.get("collections/leaving").status_code) == (204, 404)
        assert statuses(answers)[-1] < 500
        boss.post("collections/leaving/members", json={"username": "leaver"})
    at_once(removal, (member, "POST", ask, None))
    boss.post("campaigns/join", json=invitation)
    assert boss.post(ask).status_code == 200


def test_pages_go_while_people_work_on_them(site):
    boss, people = site.boss, site.add_users("sender", "skipper", "asker")
    campaigns = [
        boss.post("collections", json={"slug": slug, "who_may_segment": "anybody"})
        and boss.post("campaigns", json={"name": "A", "collection": slug, "closes_early": False}).json()
        for slug in ("source", "target")
    ]
    pages, base = site.python(_PAGES.format(count=16, slug="source")).split(), f"campaigns/{campaigns[0]['id']}"
    for person in people:
        person.post("campaigns/join", json={"invitation": campaigns[0]["invitation_url"]})
    for turn, page in enumerate(pages):
        (capture,) = {person.post(f"{base}/next").json()["capture"] for person in people[:2]}
        removal = (
            ("PATCH", f"pages/{page}", {"collection": "target"}) if turn % 2 else ("DELETE", f"pages/{page}", None)
        )
        answers = at_once(
            (boss, *removal),
            (people[0], "POST", "segmentations", {"capture": capture, "granularity": 5, "blocks": BLOCKS}),
            (people[1], "POST", f"{base}/pages/{capture}/skip", None),
            (people[2], "POST", f"{base}/next", None),
            (boss, "POST", f"{base}/pages/{capture}/approval", {"blocks": BLOCKS}),
        )
        assert answers[0].ok
        assert statuses(answers)[-1] < 500
    assert [sum(boss.get(f"campaigns/{each['id']}").json()["pages"].values()) for each in campaigns] == [0, 8]
    assert site.python(_ASTRAY).strip() == "0"
