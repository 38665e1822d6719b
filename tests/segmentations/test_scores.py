from importlib import import_module
from itertools import permutations

import pytest
from django.db import connection

from accounts.suspension import set_suspended
from repository.models import Capture
from repository.removal import erase_captures
from segmentations.best.score_write import move_standings
from segmentations.models import Segmentation, Standing
from segmentations.withdrawal import withdraw
from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.site import BLOCKS, HEADER, api_as, make_capture, open_collection, pages_as, segment, settle


def board(viewer=None, **query):
    places = api_as(viewer).get("/api/v1/leaderboard", query).json()["results"]
    return [(place["rank"], place["name"], place["points"], place["segmentations"]) for place in places]


def test_working_alone_or_uploading_again_earns_nothing(capture, owner):
    for _ in range(2):
        latest = segment(capture, owner)
        settle()
    assert board() == [(1, "owner", 0, 1)]
    assert api_as().get(f"/api/v1/segmentations/{latest.pk}").json()["score"] == 8


def test_points_follow_other_peoples_revisions(capture, owner, teammate, outsider):
    for person in (owner, teammate, outsider):
        segment(capture, person)
    settle()
    segment(capture, outsider, [HEADER])
    settle()
    assert board() == [(1, "owner", 10, 1), (1, "teammate", 10, 1), (3, "outsider", 4, 1)]


def test_boards_are_overall_and_per_collection_and_hide_private_work(capture, private_collection, owner, teammate):
    for each in (capture, make_capture(private_collection)):
        segment(each, owner)
        segment(each, teammate)
    settle()
    assert board(owner)[0] == (1, "owner", 16, 2)
    assert board()[0] == board(owner, collection="secret")[0] == (1, "owner", 8, 1)
    assert api_as().get("/api/v1/leaderboard?collection=secret").status_code == 404
    assert "Secret" not in pages_as().get("/people/owner/").text


def test_a_pages_scores_give_the_best_and_the_callers(capture, owner, teammate):
    segment(capture, owner, granularity=5)
    segment(capture, teammate, [HEADER], granularity=5)
    settle()
    (scores,) = api_as(teammate).get(f"/api/v1/pages/{capture.page_id}/scores").json()["results"]
    assert {"granularity": 5, "contributors": 2, "best": 4, "top": 10, "mine": 4}.items() <= scores.items()


def test_withdrawing_takes_away_every_revision_the_vote_and_the_points(capture, owner, teammate):
    segment(capture, teammate)
    earlier = segment(capture, owner, [HEADER])
    mine = segment(capture, owner)
    settle()
    assert "later revision" in api_as(owner).delete(f"/api/v1/segmentations/{earlier.pk}").text
    assert api_as(teammate).delete(f"/api/v1/segmentations/{mine.pk}").status_code == 403
    assert api_as(owner).delete(f"/api/v1/segmentations/{mine.pk}").status_code == 204
    settle()
    assert not Segmentation.objects.filter(author=owner).exists()
    assert board() == [(1, "teammate", 0, 1)]


def test_the_page_asks_before_withdrawing(capture, owner):
    address = f"/segmentations/{segment(capture, owner).pk}/withdraw/"
    assert "cannot be undone" in pages_as(owner).get(address).text
    assert Segmentation.objects.exists()
    assert pages_as(owner).post(address).url == capture.get_absolute_url()
    assert not Segmentation.objects.exists()


def agree(capture, people, blocks=BLOCKS, granularity=0):
    work = [segment(capture, person, blocks, granularity) for person in people]
    settle()
    return work


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_page_counts_once_with_its_best_supported_segmentation(capture, owner, teammate, order):
    version = make_capture(capture.page.collection, url=capture.page.url)
    levels = [(capture, BLOCKS[:1], 0), (capture, BLOCKS, 5), (version, BLOCKS[:2], 0)]
    for each, blocks, granularity in (levels[index] for index in order):
        agree(each, (owner, teammate), blocks, granularity)
    assert board() == [(1, "owner", 8, 1), (1, "teammate", 8, 1)]


def test_the_next_best_takes_the_place_of_what_goes(capture, owner, teammate, admin):
    version = make_capture(capture.page.collection, url=capture.page.url)
    agree(capture, (owner, teammate), BLOCKS[:1])
    agree(version, (owner, teammate), BLOCKS[:2])
    best, _ = agree(capture, (owner, teammate), granularity=5)
    withdraw(best)
    settle()
    assert board() == [(1, "owner", 4, 1), (1, "teammate", 4, 1)]
    erase_captures(capture.page.collection_id, Capture.objects.filter(pk=version.pk))
    agree(capture, (owner, teammate), BLOCKS[:1], granularity=3)
    assert board() == [(1, "owner", 2, 1), (1, "teammate", 2, 1)]
    for suspended, places in ((True, [(1, "owner", 0, 1)]), (False, [(1, "owner", 2, 1), (1, "teammate", 2, 1)])):
        set_suspended(admin, teammate, suspended)
        settle()
        assert board() == places


def test_a_move_takes_a_pages_points_along_once(capture, owner, teammate):
    for granularity in (0, 5):
        agree(capture, (owner, teammate), granularity=granularity)
    move_standings(capture.page.collection_id, open_collection("Other").pk, Segmentation.objects.all())
    assert set(owner.standings.values_list("collection__slug", "points", "segmentations")) == {
        ("news", 0, 0),
        ("other", 8, 1),
    }


def test_an_upgrade_counts_each_page_once(capture, owner, teammate):
    for each, granularity in ((capture, 0), (capture, 5), (make_capture(capture.page.collection), 0)):
        agree(each, (owner, teammate), granularity=granularity)
    Standing.objects.update(points=24, segmentations=3)
    (count_again,) = import_module("segmentations.migrations.0004_points_once_a_page").Migration.operations
    with connection.cursor() as cursor:
        cursor.execute(count_again.sql)
    assert board() == [(1, "owner", 16, 2), (1, "teammate", 16, 2)]


_COUNT_AT_ONCE = """
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from django.db import transaction
from accounts.users import add_user
from pageseg.consensus.majority import Votes
from repository.locks import lock_capture
from segmentations.best.score_write import record_scores
from tests.support.site import make_capture

person, both_have_begun = add_user("person"), Barrier(2, timeout=20)
captures = [make_capture(url="https://example.org/") for _ in range(2)]
work = [capture.segmentations.create(author=person, granularity=0, blocks=[]) for capture in captures]

@transaction.atomic
def count(segmentation):
    lock_capture(segmentation.capture_id)
    both_have_begun.wait()
    record_scores(segmentation.capture, 0, {segmentation.pk: [Votes(3, 3)]})
    time.sleep(0.5)

with ThreadPoolExecutor(2) as pool:
    list(pool.map(count, work))
print(*person.standings.values_list("points", "segmentations").get())
"""


@pytest.mark.services
def test_versions_that_are_counted_at_once_count_once(tmp_path):
    with Postgres() as database:
        site = Server(tmp_path, DATABASE_URL=database.url)
        site.mob("manage", "migrate")
        assert site.python(_COUNT_AT_ONCE).split() == ["4", "1"]
