import os
import subprocess
import sys
import tempfile
import threading
from functools import cache
from pathlib import Path

import pytest

from tests.support.data import ROOT

MOB = (sys.executable, "-m", "mob")
# Tests start commands from several threads: none may start while another is given its database.
_MAKING_A_SITE = threading.Lock()


def mob_environment(data_folder, **variables):
    """The environment of an embedded MoB that runs from this checkout."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
    }
    return {**inherited, "PYTHONPATH": str(ROOT), "MOB_DATA": str(data_folder), **variables}


@cache
def _new_database():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*MOB, "manage", "migrate"], env=mob_environment(folder), check=True, capture_output=True)
        assert not Path(folder, "mob.sqlite3-wal").exists()
        return Path(folder, "mob.sqlite3").read_bytes()


def spare_the_migrations(environment):
    """Gives a test's new site a migrated database, which takes seconds to make. An installed MoB makes its own."""
    folder = Path(environment["MOB_DATA"])
    is_from_checkout = environment.get("PYTHONPATH") == str(ROOT) and "PYTEST_CURRENT_TEST" in os.environ
    with _MAKING_A_SITE:
        if is_from_checkout and "DATABASE_URL" not in environment and folder.parent.is_dir() and not folder.exists():
            folder.mkdir(0o700)
            (folder / "mob.sqlite3").write_bytes(_new_database())


def run_mob(*arguments, environment, stdin=None, command=MOB):
    if arguments[:1] in (("add",), ("import",), ("manage",), ("user",)) and "--help" not in arguments:
        spare_the_migrations(environment)
    line = [*command, *map(str, arguments)]
    return subprocess.run(line, env=environment, input=stdin, capture_output=True, text=True, timeout=280)


@pytest.fixture
def mob(tmp_path):
    """Runs the real `mob` command, with a data folder of its own."""

    def run(*arguments, stdin=None, **variables):
        return run_mob(*arguments, environment=mob_environment(tmp_path / "mob-data", **variables), stdin=stdin)

    return run
