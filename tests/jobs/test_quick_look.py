from jobs import sweep
from jobs.models import Job, State
from jobs.quick_look import quick_look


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
    monkeypatch.setattr(sweep, "_CHORES", set())
    sweep.sweeper(lambda: ran.append("work"))
    sweep.chore(lambda: ran.append("chore"))
    sweep.run_sweepers(with_chores=False)
    sweep.run_sweepers()
    assert ran == ["work", "work", "chore"]
