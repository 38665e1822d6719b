import json

import pytest
from click.testing import CliRunner

from mob.cli.commands.diff import command
from mob.demo.catalogue import CAPTURES


def run(*flags):
    return CliRunner().invoke(command, [str(CAPTURES / "ledger-front-1"), str(CAPTURES / "ledger-front-2"), *flags])


@pytest.mark.parametrize(
    ("flags", "importance"),
    [(["--watch", "header"], 1), (["--watch", "footer,menu"], 0), (["--ignore", "article", "--ignore", "header"], 0)],
)
def test_labels_are_watched_or_ignored(flags, importance):
    assert json.loads(run(*flags).stdout)["importance"] == importance


@pytest.mark.parametrize(("label", "message"), [("adds", "There is no label"), ("comments", "a block to watch")])
def test_a_label_that_would_watch_nothing_is_refused(label, message):
    assert message in str(run("--watch", label).exception)
