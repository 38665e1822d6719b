"""Earning the completion code, and what the researcher pays by."""

import csv
import io
import zipfile

import pytest

from accounts.suspension import set_suspended
from accounts.users import change_role
from campaigns import campaign_lifecycle, membership, review_decisions
from campaigns.models import Campaign, Participant
from pageseg.errors import InputError
from repository.collection_deletion import erase_collection
from segmentations.models import Segmentation
from tests.support.campaigns import make_gold, start, unlike_anybody
from tests.support.paid_crowd import Worker, link_of
from tests.support.site import BLOCKS, api_as, make_capture, pages_as, settle

CODE = "C0DE4711"


@pytest.fixture
def paid(collection, evaluator):
    def make(pages, gold=0, **settings):
        captures = [make_capture(collection) for _ in range(pages + gold)]
        campaign = start(collection, evaluator, **{"paid_pages": 2, "completion_code": CODE} | settings)
        for capture in captures[:gold]:
            make_gold(campaign, capture)
        return campaign

    return make


def rows_of(campaign):
    text = pages_as(campaign.owner).get(f"{campaign.get_absolute_url()}work.csv").text
    return {row["participant_id"]: row for row in csv.DictReader(io.StringIO(text))}


def own_data(worker):
    with zipfile.ZipFile(io.BytesIO(worker.browser.get("/account/data/").getvalue())) as archive:
        return b"".join(archive.read(name) for name in archive.namelist()).decode()


def test_the_code_comes_after_the_last_page_and_stays(paid):
    campaign = paid(4)
    worker = Worker(campaign, "zq-id")
    worker.do()
    last = worker.take()
    assert "1 of 2" in worker.shown
    assert "zq-id" in own_data(worker)
    assert CODE not in worker.shown + worker.page + own_data(worker)
    assert worker.send(last).json()["redirect"].endswith("/next/")
    assert worker.row.code == CODE
    assert worker.take() is None
    assert f"https://app.prolific.com/submissions/complete?cc={CODE}" in worker.shown
    assert worker.browser.post(f"/api/v1/campaigns/{campaign.pk}/next").status_code == 204
    campaign_lifecycle.set_running(campaign.owner, campaign, False)
    Campaign.objects.update(paid_pages=None, completion_code="NEXTSTUDY")
    again = Worker(campaign, "zq-id", SESSION_ID="later")
    assert "only once" in again.page
    assert CODE in again.page
    assert again.row.session_id == ""


def test_without_a_set_code_each_worker_has_their_own_and_prolific_has_one(paid):
    campaign = paid(3, paid_pages=1, completion_code="")
    workers = [Worker(campaign, "A1", "workerId"), Worker(campaign, "A2", "workerId"), Worker(campaign)]
    for worker in workers:
        worker.do()
    assert len({worker.row.code for worker in workers}) == 3
    assert (
        f'id="study-code">{workers[2].row.code}<'
        in pages_as(campaign.owner).get(f"/campaigns/{campaign.pk}/dashboard/").text
    )
    assert workers[0].row.code in workers[0].page
    assert "prolific.com" not in workers[0].page


@pytest.mark.parametrize("how", ["skip", "report"])
def test_pages_that_were_given_back_come_round_until_they_are_done(paid, how):
    worker = Worker(paid(2, gold=1, training_pages=0, paid_pages=3))
    worker.do()
    given_back = [worker.give_back(how) for _ in range(4)]
    assert given_back[:2] == given_back[2:]
    assert given_back[0] != given_back[1]
    assert worker.row.code == ""
    worker.do(2)
    assert worker.row.ending == "complete"


def test_only_the_work_that_was_asked_for_is_taken(paid, collection):
    campaign = paid(3, paid_pages=1)
    worker = Worker(campaign)
    skipped, setup = worker.give_back("skip"), worker.take()
    unhanded = campaign.tasks.get(turns=None).capture_id
    refused = [worker.send(setup, granularity=3), worker.send(setup, blocks=()), worker.send(setup, capture=unhanded)]
    assert [answer.status_code // 100 for answer in refused] == [4, 4, 4]
    assert worker.row.code == ""
    sent = worker.send(setup).json()["id"]
    assert worker.send(setup, capture=skipped).json()["errors"][0]["code"] == "task_finished"
    assert worker.browser.delete(f"/api/v1/segmentations/{sent}").status_code == 403


def test_whoever_knows_an_id_undoes_nothing(paid):
    campaign = paid(3)
    worker = Worker(campaign)
    setup, other = worker.do(), Worker(campaign)
    assert other.send(setup, unlike_anybody(1)).json()["errors"][0]["code"] == "already_sent"
    assert "cannot be changed" in other.browser.get(f"/captures/{setup['capture']['id']}/edit/").text
    deletion = {"work": "delete", "username": worker.user.username}
    assert other.browser.post("/account/delete/", deletion).status_code == 403
    assert worker.user.segmentations.count() == 1


def test_reporting_every_page_under_two_ids_earns_no_code(paid):
    campaign = paid(2)
    first, second = Worker(campaign, "A"), Worker(campaign, "B")
    first.do()
    for worker in (first, second, second):
        worker.give_back("report")
    assert first.take()
    assert first.row.code == ""
    assert review_decisions.reported_tasks(campaign).count() == 2


@pytest.mark.parametrize("how", ["skip", "report"])
def test_giving_the_only_check_back_does_not_evade_it(paid, how):
    campaign = paid(4, gold=1, training_pages=0, check_every=2)
    worker, gold = Worker(campaign), str(campaign.tasks.get(stage="gold").capture_id)
    while worker.take()["capture"]["id"] != gold:
        worker.do()
    worker.give_back(how)
    while worker.take():
        worker.do()
    assert [rows_of(campaign)["P1"][name] for name in ("pages_counted", "checks")] == ["2", "1"]


def test_nobody_is_let_in_for_gold_pages_alone(paid, client):
    link = link_of(paid(0, gold=2, training_pages=1), PROLIFIC_PID="late")
    assert "Return the task" in client.get(link).text
    assert client.post(link).status_code == 403


def test_a_page_that_closes_under_them_counts(paid):
    campaign = paid(2, paid_pages=1)
    worker = Worker(campaign)
    setup = worker.take()
    review_decisions.approve(campaign.owner, campaign.tasks.get(capture=setup["capture"]["id"]), BLOCKS)
    assert "not_blind" not in worker.send(setup).text
    assert Segmentation.objects.get(author=worker.user).is_set_aside
    assert CODE in worker.page


def test_running_out_of_pages_gives_the_code_early(paid):
    campaign = paid(1, paid_pages=5)
    worker = Worker(campaign)
    worker.do()
    assert worker.take() is None
    assert CODE in worker.shown
    assert [rows_of(campaign)["P1"][name] for name in ("pages_counted", "pages_owed", "ending")] == [
        "1",
        "5",
        "ran-out",
    ]


def test_pages_that_others_hold_are_shared_up_to_the_cap(paid, client):
    campaign = paid(1, people_per_page=3, most_people=3)
    workers = [Worker(campaign, name) for name in "ABC"]
    assert all(worker.take() for worker in workers)
    assert client.post(workers[0].link.replace("=A", "=D")).status_code == 403


def test_closing_pays_those_who_have_begun(paid):
    campaign = paid(4, paid_pages=3)
    sent, drawing, sending, idle, removed = (Worker(campaign, name) for name in "ABCDE")
    sent.do()
    removed.do()
    membership.set_removed(campaign.owner, campaign.members.get(user=removed.user), True)
    idle.give_back("skip")
    setup, in_hand = drawing.take(), sending.take()
    draft = {"sitting": "s1", "version": 1, "granularity": 0, "blocks": [BLOCKS[0].to_json()]}
    assert drawing.browser.post(setup["addresses"]["drafts"], draft, "application/json").status_code == 204
    campaign_lifecycle.set_running(campaign.owner, campaign, False)
    assert sending.send(in_hand).status_code == 201
    assert [CODE in worker.page for worker in (sent, drawing, sending, idle, removed)] == [*[True] * 3, False, False]
    assert sent.row.ending == "closed"
    assert "Return the task" in idle.page


def test_a_short_task_has_training_and_one_check_at_no_fixed_place(paid):
    campaign, places = paid(4, gold=3, training_pages=1, paid_pages=2, check_every=10), set()
    for name in "AB":
        worker = Worker(campaign, name)
        feedback = worker.browser.get(worker.send(worker.take()).json()["redirect"])
        assert "The reference" in feedback.text
        assert "0 of 2" in worker.page
        worker.do(2)
        turns = list(campaign.turns.filter(user=worker.user).order_by("sent_at"))
        places.add(tuple(turn.purpose for turn in turns))
        assert [worker.browser.get(turn.feedback_url).status_code for turn in turns] == [200, 403, 403]
    assert places == {("training", "check", "work"), ("training", "work", "check")}


def test_the_csv_and_the_api_have_everybody_with_their_checks(paid, admin):
    campaign = paid(3, gold=1, training_pages=0)
    good, poor = Worker(campaign, "good", STUDY_ID="st", SESSION_ID="se"), Worker(campaign, "poor")
    good.do(2)
    for _ in range(2):
        poor.send(poor.take(), unlike_anybody(1))
    Worker(campaign, "idle")
    set_suspended(admin, Worker(campaign, "banned").user, True)
    rows, names = rows_of(campaign), ("pages", "checks", "check_scores", "minutes", "ending", "code", "removed")
    assert {key: [row[name] for name in names] for key, row in rows.items()} == {
        "good": ["2", "1", "1.000", "2.0", "complete", CODE, "no"],
        "poor": ["2", "1", "0.000", "2.0", "complete", CODE, "no"],
        "idle": ["0", "0", "", "", "", "", "no"],
        "banned": ["0", "0", "", "", "", "", "yes"],
    }
    assert (rows["good"]["study_id"], rows["good"]["session_id"]) == ("st", "se")
    assert rows["good"]["finished"]
    listed = api_as(campaign.owner).get(f"/api/v1/campaigns/{campaign.pk}/participants").json()["results"]
    scores = {each["participant_id"]: each["check_scores"] for each in listed}
    assert scores == {"good": [1], "poor": [0], "idle": [], "banned": []}


def test_a_participant_takes_no_role_and_no_token(paid, admin):
    worker = Worker(paid(1))
    with pytest.raises(InputError):
        change_role(admin, worker.user, "admin")
    assert api_as(worker.user).get("/api/v1/collections").status_code == 401


@pytest.mark.parametrize("deleted", ["account", "campaign", "collection"])
def test_the_ids_go_with_the_account_or_the_campaign(paid, deleted):
    campaign = paid(2)
    worker = Worker(campaign)
    worker.do()
    if deleted == "account":
        remove = f"{campaign.get_absolute_url()}members/{campaign.members.get().pk}/remove/"
        assert "Erase the id" in pages_as(campaign.owner).post(remove, follow=True).text
        pages_as(campaign.owner).post(remove, {"erase": "1"})
    elif deleted == "campaign":
        campaign_lifecycle.delete_campaign(campaign.owner, campaign)
    else:
        erase_collection(campaign.collection_id)
    settle()
    worker.user.refresh_from_db()
    assert not Participant.objects.exists()
    assert not worker.user.is_active
    assert worker.user.segmentations.exists() == (deleted != "collection")
    assert "Log in" in worker.browser.get("/").text
