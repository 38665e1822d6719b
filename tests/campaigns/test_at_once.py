"""Many people asking a real server at once."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Api, Server
from tests.support.services import Postgres

BLOCKS = [{"x": 0, "y": 0, "width": 1000, "height": 2000, "label": "article"}]

_START = """
from accounts.users import add_user
from repository.named_collections import get_or_add_collection
from tests.support.campaigns import start
from tests.support.site import make_capture
collection = get_or_add_collection("Rush", public=True)[0]
for _ in range(5):
    make_capture(collection)
print(start(collection, add_user("rush-boss", "evaluator"), people_per_page=3, closes_early=False).invitation)
"""
_START_PAID = """
from repository.named_collections import get_or_add_collection
from tests.support.campaigns import start
from tests.support.site import make_capture
collection = get_or_add_collection("Paid rush", public=False)[0]
make_capture(collection)
print(start(collection, None, paid_pages=1, most_participants=3).paid_link)
"""


def assert_each_page_goes_to_three_people(server):
    invitation = {"invitation": server.python(_START).strip()}
    people = server.add_users(*(f"rush-{number}" for number in range(8)))
    (campaign,) = {api.post("campaigns/join", json=invitation).json()["id"] for api in people}

    def work(api):
        done = []
        while (answer := api.post(f"campaigns/{campaign}/next")).status_code != 204:
            done.append(answer.json()["capture"])
            api.post("segmentations", json={"capture": done[-1], "granularity": 0, "blocks": BLOCKS}).raise_for_status()
        return done

    with ThreadPoolExecutor(len(people)) as pool:
        twice = list(pool.map(lambda _: people[0].post(f"campaigns/{campaign}/next").json()["capture"], range(4)))
        handed = list(pool.map(work, people))
    assert len(set(twice)) == 1
    assert all(len(set(own)) == len(own) for own in handed)
    assert list(Counter(capture for own in handed for capture in own).values()) == [3] * 5
    assert people[0].get(f"campaigns/{campaign}").json()["pages"]["agreed"] == 5
    assert people[0].settled_best(twice[0], method="weighted")["contributors"] == 3


def assert_a_paid_crowd_takes_its_places_once(server):
    link = f"{server.url}/campaigns/paid/{server.python(_START_PAID).strip()}/"

    def arrive(worker):
        browser, address = Api(server), f"{link}?workerId={worker}"
        token = re.search('name="csrfmiddlewaretoken" value="(.*?)"', browser.get(address).text)[1]
        return lambda: (worker, browser.post(address, {"csrfmiddlewaretoken": token}))

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda click: click(), [arrive(worker) for worker in "AABBCCDD"]))
    assert Counter(answer.status_code for _, answer in answers) == {200: 6, 403: 2}
    assert len({worker for worker, answer in answers if answer.ok}) == 3


@pytest.mark.slow
def test_on_sqlite(server):
    assert_each_page_goes_to_three_people(server)
    assert_a_paid_crowd_takes_its_places_once(server)


@pytest.mark.services
def test_on_postgresql(tmp_path):
    with Postgres() as database, Server(tmp_path, DATABASE_URL=database.url) as server:
        assert_each_page_goes_to_three_people(server)
        assert_a_paid_crowd_takes_its_places_once(server)
        assert "Traceback" not in server.output()
