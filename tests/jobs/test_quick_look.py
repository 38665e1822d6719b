from datetime import timedelta

from django.utils import timezone

from jobs import sweep
from jobs.models import Job, State
from jobs.quick_look import NOW, quick_look


def test_a_look_follows_the_rows(db):
    any_failed = quick_look(Job.objects.filter(state=State.FAILED, dismissed=False))
    Job.objects.create(state=State.DONE)
    assert not any_failed()
    Job.objects.create(state=State.FAILED)
    assert any_failed()
    Job.objects.update(dismissed=True)
    assert not any_failed()


def test_chores_are_left_out_of_the_sweeps_between(monkeypatch):
    ran = []
    monkeypatch.setitem(sweep._SWEEPERS, "consensus", [])
    monkeypatch.setattr(sweep, "_SWEEPS_BETWEEN", {})
    sweep.sweeper(lambda: ran.append("work"))
    sweep.chore(lambda: ran.append("chore"))
    for number in range(6):
        sweep.run_sweepers(number=number)
    assert ran == ["work", "chore", *["work"] * 5, "chore"]


def test_a_look_follows_the_time(db):
    any_due = quick_look(Job.objects.filter(not_before__lte=NOW))
    Job.objects.create(not_before=timezone.now() + timedelta(hours=1))
    assert not any_due()
    Job.objects.update(not_before=timezone.now())
    assert any_due()
