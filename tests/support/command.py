import os
import subprocess
import sys

import pytest

from tests.support.data import ROOT

MOB = (sys.executable, "-m", "mob")


def mob_environment(data_folder, **variables):
    """The environment of an embedded MoB that runs from this checkout."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
    }
    return {**inherited, "PYTHONPATH": str(ROOT), "MOB_DATA": str(data_folder), **variables}


def run_mob(*arguments, environment, stdin=None, command=MOB):
    line = [*command, *map(str, arguments)]
    return subprocess.run(line, env=environment, input=stdin, capture_output=True, text=True, timeout=280)


@pytest.fixture
def mob(tmp_path):
    """Runs the real `mob` command, with a data folder of its own."""

    def run(*arguments, stdin=None, **variables):
        return run_mob(*arguments, environment=mob_environment(tmp_path / "mob-data", **variables), stdin=stdin)

    return run
