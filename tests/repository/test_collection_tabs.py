"""A collection's tabs are grouped by job, and each role has those that it needs."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from evaluation.releases import start_release
from tests.support.campaigns import start
from tests.support.site import pages_as, segment, settle

FOR_ALL = ["Pages", "Contributors"]


def tabs(user, collection, path=""):
    """Each row's names, with a star on the current one."""
    page = LexborHTMLParser(pages_as(user).get(f"/collections/{collection.slug}/{path}").text)
    rows = (row.css("a") for row in page.css("nav.tabs"))
    return [[tab.text() + "*" * ("aria-current" in tab.attributes) for tab in row] for row in rows]


def test_a_contributor_has_two_tabs_and_an_evaluator_five(collection, owner, evaluator):
    assert tabs(owner, collection) == tabs(None, collection) == [["Pages*", "Contributors"]]
    assert tabs(evaluator, collection) == [["Pages*", "Campaigns", "Contributors", "Evaluation", "Extraction"]]


def test_contributors_get_the_campaigns_once_there_is_one(collection, owner, evaluator):
    assert tabs(owner, collection, "campaigns/") == [["Pages", "Campaigns*", "Contributors"]]
    start(collection, evaluator)
    assert tabs(owner, collection) == [["Pages*", "Campaigns", "Contributors"]]


def test_readers_get_the_evaluation_once_there_is_a_release(collection, capture, owner, evaluator):
    segment(capture, owner)
    start_release(evaluator, collection, "v1")
    assert "Evaluation" not in tabs(None, collection)[0]
    settle()
    assert tabs(None, collection)[0][-1] == "Evaluation"


@pytest.mark.parametrize(
    ("path", "job", "inner"),
    [
        ("algorithms/", "Evaluation*", ["Algorithms*", "Releases", "Agreement"]),
        ("runs/", "Evaluation*", ["Algorithms*", "Releases", "Agreement"]),
        ("releases/", "Evaluation*", ["Algorithms", "Releases*", "Agreement"]),
        ("agreement/", "Evaluation*", ["Algorithms", "Releases", "Agreement*"]),
        ("templates/lone/", "Extraction*", ["Templates*", "Wrappers", "Acquisition"]),
        ("wrappers/", "Extraction*", ["Templates", "Wrappers*", "Acquisition"]),
        ("acquisitions/", "Extraction*", ["Templates", "Wrappers", "Acquisition*"]),
    ],
)
def test_whoever_follows_a_link_sees_where_they_are(collection, owner, path, job, inner):
    assert tabs(owner, collection, path) == [[*FOR_ALL, job], inner]
