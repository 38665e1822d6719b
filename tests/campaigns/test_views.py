from campaigns.models import Outcome, Stage
from repository.models import Capture, Origin
from tests.support.campaigns import join, start, take, task_of
from tests.support.page_views import PHONE, capture_in
from tests.support.site import pages_as, segment


def test_a_task_keeps_to_its_view(collection, evaluator):
    desktop = capture_in(collection)
    campaign = start(collection, evaluator)
    phone = capture_in(collection, PHONE)
    people = join(campaign, "first", "second", "third")
    for person in people:
        segment(phone, person)
    segment(phone, evaluator, kind="reference", name="approved")
    task = task_of(campaign, desktop)
    assert (task.capture, task.done, task.stage) == (desktop, 0, Stage.OPEN)
    assert take(campaign, people[0]).task == task
    assert campaign.name not in pages_as(people[0]).get(f"/captures/{phone.pk}/edit/").text
    assert pages_as(evaluator).get(task.get_absolute_url().replace(str(desktop.pk), str(phone.pk))).status_code == 404


def test_an_untouched_task_moves_to_the_main_view_once_there_is_one(collection, evaluator):
    campaign = start(collection, evaluator)
    phone = capture_in(collection, PHONE)
    assert task_of(campaign, phone).capture == phone
    desktop = capture_in(collection)
    assert task_of(campaign, phone).capture == desktop


def test_a_task_starts_on_the_version_that_has_work(collection, evaluator, owner):
    worked, _ = capture_in(collection), capture_in(collection)
    segment(worked, owner)
    task = task_of(start(collection, evaluator), worked)
    assert (task.capture, task.done) == (worked, 1)


def test_a_member_whose_extension_had_a_narrow_window_has_done_the_page(collection, evaluator):
    desktop = capture_in(collection)
    campaign = start(collection, evaluator)
    (member,) = join(campaign, "member")
    turn = take(campaign, member)
    narrow = capture_in(collection, PHONE)
    Capture.objects.filter(pk=narrow.pk).update(origin=Origin.EXTENSION)
    segment(narrow, member)
    turn.refresh_from_db()
    assert (turn.outcome, task_of(campaign, desktop).capture) == (Outcome.SENT, desktop)
