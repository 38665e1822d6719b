"""A page that is erased while a request or a job is at work on it."""

import pytest
from django.db import IntegrityError, connection, transaction

from jobs.kinds import KINDS, Kind, Queue
from jobs.races import is_overtaken
from jobs.service import start_job
from repository.models import Capture, Collection
from repository.removal import erase_everywhere
from segmentations.best.best_read import stored_best
from segmentations.models import Best
from tests.support.site import api_as, pages_as, segment, settle


def test_a_row_that_points_to_nothing_is_a_lost_race_and_a_duplicate_is_not(db):
    with pytest.raises(IntegrityError) as duplicate, transaction.atomic():
        Collection.objects.create(slug="default")
    assert not is_overtaken(duplicate.value)
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE pointer (target integer REFERENCES repository_collection (id))")
        with pytest.raises(IntegrityError) as dangling, transaction.atomic():
            cursor.execute("INSERT INTO pointer VALUES (-1)")
    assert is_overtaken(dangling.value)


def test_a_request_that_is_overtaken_is_told_so(admin, capture, monkeypatch):
    def vanish(*_):
        raise Capture.DoesNotExist

    monkeypatch.setattr("repository.views.captures.capture_or_404", vanish)
    monkeypatch.setattr("repository.api.captures.delete_capture", vanish)

    read = pages_as(admin).get(capture.get_absolute_url())
    assert (read.status_code, "has just been deleted" in read.text) == (404, True)
    assert api_as(admin).delete(f"/api/v1/captures/{capture.pk}").status_code == 409


@pytest.mark.parametrize(("lost_races", "state"), [(2, "done"), (3, "failed")])
def test_a_job_that_is_overtaken_starts_again(db, monkeypatch, lost_races, state):
    def work(progress):
        if progress.job.attempts <= lost_races:
            raise Capture.DoesNotExist

    monkeypatch.setitem(KINDS, "racing", Kind("racing", "Racing", Queue.JOBS, work, None, None))
    job = start_job("racing")
    settle()
    job.refresh_from_db()
    assert job.state == state


def test_asking_for_a_method_on_an_erased_capture_stores_nothing(owner, capture, monkeypatch):
    segment(capture, owner)

    def erase_first(_):
        erase_everywhere(Capture.objects.all())
        return False

    monkeypatch.setattr("segmentations.best.best_read.lock_capture", erase_first)
    assert (stored_best(capture, 0, "fusion").blocks, Best.objects.count()) == ([], 0)
