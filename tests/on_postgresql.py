"""Runs the tests that use the database again, on a PostgreSQL of their own: `python -m tests.on_postgresql`."""

import os
import subprocess
import sys

from tests.support.services import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        command = [sys.executable, "-m", "pytest", "-m", "database", *(sys.argv[1:] or ["--numprocesses", "2"])]
        sys.exit(subprocess.call(command, env={**os.environ, "DATABASE_URL": postgres.url}))
