import multiprocessing
import os
import signal
import sys
from concurrent.futures import BrokenExecutor
from contextlib import closing

import pytest

from pageseg.errors import InputError
from pageseg.mining.site_templates.workers import Workers

LARGE = 1_000_000


@pytest.fixture
def workers():
    before = set(multiprocessing.active_children())
    with closing(Workers(2)) as started:
        yield started
    assert set(multiprocessing.active_children()) <= before


def die_while_answering(number):
    def die_after_one_write(frame, event, function):
        if event == "c_return" and function is os.write:
            os.kill(os.getpid(), signal.SIGKILL)

    if number == 5:
        sys.setprofile(die_after_one_write)
    return bytes(LARGE)


def refuse_five(number):
    if number == 5:
        raise InputError("Not five.")
    return number


def test_items_and_results_larger_than_a_pipe_come_back_in_order(workers):
    items = [letter * LARGE for letter in "abcdefghijklmnopqrst"]
    assert [text[-1] for text in workers.map(str.upper, items, batch_size=1)] == list("ABCDEFGHIJKLMNOPQRST")


def test_a_worker_killed_in_the_middle_of_its_answer_ends_the_work(workers):
    with pytest.raises(BrokenExecutor):
        list(workers.map(die_while_answering, range(20), batch_size=1))


def test_an_error_reaches_the_caller_with_its_place_and_the_workers_go_on(workers):
    with pytest.raises(InputError, match="Not five") as raised:
        list(workers.map(refuse_five, range(20), batch_size=1))
    assert "in refuse_five" in raised.value.__notes__[0]
    assert list(workers.map(abs, [-1, -2])) == [1, 2]
