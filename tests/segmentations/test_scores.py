from segmentations.models import Segmentation
from tests.support.site import HEADER, api_as, make_capture, pages_as, segment, settle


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
