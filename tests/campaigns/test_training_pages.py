"""Training stays owed, and reports stay reports."""

import pytest

from campaigns import page_queue, review_decisions
from campaigns.dashboard.people import work_done
from campaigns.models import Purpose, Stage
from tests.support.campaigns import do_next, join, make_gold, start, take, task_of
from tests.support.site import make_capture, pages_as, segment


@pytest.fixture
def gold(collection):
    return [make_capture(collection) for _ in range(2)]


@pytest.fixture
def campaign(collection, capture, gold, evaluator, owner):
    started = start(collection, evaluator, training_pages=1, check_every=0)
    for each in gold:
        make_gold(started, each)
    join(started, owner)
    return started


def skip(turn):
    page_queue.skip(turn.campaign.members.get(user=turn.user), turn.task)
    return turn


def report(turn):
    page_queue.report_broken(turn.campaign.members.get(user=turn.user), turn.task, "Blank")
    return turn


def test_skipped_training_pages_come_round_again(campaign, gold, owner):
    turns = [skip(take(campaign, owner)) for _ in range(4)]
    assert [(turn.task.capture, turn.purpose) for turn in turns] == [(each, Purpose.TRAINING) for each in gold * 2]
    assert "Your training needs this page" in pages_as(owner).get(f"/campaigns/{campaign.pk}/next/", follow=True).text
    assert [do_next(campaign, owner).purpose for _ in range(2)] == [Purpose.TRAINING, Purpose.WORK]


def test_who_reports_every_gold_page_works_on_and_trains_once_one_is_put_right(campaign, gold, owner, evaluator):
    assert [report(take(campaign, owner)).purpose for _ in gold] == [Purpose.TRAINING] * 2
    assert do_next(campaign, owner).purpose == Purpose.WORK
    review_decisions.make_gold(evaluator, task_of(campaign, gold[1]))
    turn = do_next(campaign, owner)
    assert (turn.task.capture, turn.purpose) == (gold[1], Purpose.TRAINING)
    work = work_done(campaign, owner)[0]
    assert (work.training, work.reported, work.skipped) == (1, 2, 0)


def test_a_training_page_is_one_when_opened_from_the_collection(campaign, gold, owner):
    def sends_to(capture):
        return pages_as(owner).get(f"/captures/{capture.pk}/edit/").context["setup"]["addresses"]["send"]

    assert [sends_to(each).endswith("/training") for each in gold] == [True, False]
    segment(gold[1], owner)
    assert take(campaign, owner).purpose == Purpose.TRAINING
    (other,) = join(campaign, "other")
    segment(gold[0], other)
    assert (work_done(campaign, other)[0].training, take(campaign, other).purpose) == (1, Purpose.WORK)


def test_an_answered_report_stays_in_the_figures_and_off_the_page(collection, capture, evaluator):
    campaign = start(collection, evaluator)
    *reporters, third = join(campaign, *"abc")
    for user in reporters:
        report(take(campaign, user))
    review_decisions.put_back(evaluator, task_of(campaign, capture))
    assert not review_decisions.reported_tasks(campaign).exists()
    assert [(work.reported, work.skipped) for work in work_done(campaign, reporters[0])] == [(1, 0)]
    report(take(campaign, third))
    assert (task_of(campaign, capture).stage, task_of(campaign, capture).reports) == (Stage.OPEN, 1)
    shown = pages_as(evaluator).get(task_of(campaign, capture).get_absolute_url()).context["reports"]
    assert [turn.user for turn in shown] == [third]
