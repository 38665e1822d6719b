"""A real `mob serve`, for browser and end-to-end tests, and for benchmarks."""

import json
import re
import subprocess
import threading
import time
from functools import cache
from pathlib import Path

import pytest
import requests
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests.support.command import MOB, mob_environment, run_mob, spare_the_migrations

PASSWORD = "a long test password"

_MAKE_USER = """
from accounts.tokens import issue_token
from accounts.users import add_user
for name in {names!r}:
    user = add_user(name, {role!r})
    user.password = {password!r}
    user.save()
    print(issue_token(user, "test")[1])
"""


@cache
def _hashed_password():
    hasher = PBKDF2PasswordHasher()
    return hasher.encode(PASSWORD, hasher.salt())


def wait_until(condition, seconds=90, what="the condition"):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.05)
    return value


class Api(requests.Session):
    """Takes paths below /api/v1/."""

    def __init__(self, server, token=None):
        super().__init__()
        self.server, self.token, self.trust_env = server, token, False
        if token:
            self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, url, **options):
        url = url if url.startswith("http") else f"{self.server.url}/api/v1/{url}"
        return super().request(method, url, **{"timeout": 90, **options})

    def settled_best(self, capture, **query):
        def current():
            best = self.get(f"captures/{capture}/best", params=query).json()
            return not best["pending"] and best

        return wait_until(current, what="the best segmentation")


class Server:
    start_seconds = 90

    def __init__(self, folder, *arguments, command=MOB, **variables):
        self.folder, self.arguments, self.command = Path(folder), arguments, command
        self.environment = mob_environment(self.folder / "data", **variables)
        self.log = self.folder / "server.log"
        self.port = 0

    def start(self):
        """Again on the same port, after a stop."""
        self.folder.mkdir(parents=True, exist_ok=True)
        spare_the_migrations(self.environment)
        with self.log.open("w") as log:
            command = [*self.command, "serve", "--port", str(self.port), *self.arguments]
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log, cwd=self.folder)

        def announced():
            assert self.process.poll() is None, self.output()
            return re.search(r"MoB is at (http://\S+:(\d+))/", self.output())

        try:
            found = wait_until(announced, self.start_seconds, what="the server")
        except BaseException:
            self.stop()
            raise
        self.url, self.port = found[1], int(found[2])
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()

    def output(self):
        """What it has printed, mails included."""
        return self.log.read_text()

    def mob(self, *arguments):
        done = run_mob(*arguments, environment=self.environment, command=self.command)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        """Runs code with Django set up, beside the server, and gives what it prints."""
        return self.mob("manage", "shell", "--no-imports", "--command", code)

    def add_users(self, *names, role="contributor"):
        """An API client for each. They log in with PASSWORD."""
        tokens = self.python(_MAKE_USER.format(names=names, role=role, password=_hashed_password())).split()
        return [Api(self, token) for token in tokens]

    def log_in(self, tab, name):
        tab.goto(f"{self.url}/accounts/login/")
        tab.fill("[name=login]", name)
        tab.fill("[name=password]", PASSWORD)
        tab.press("[name=password]", "Enter")
        tab.wait_for_url(f"{self.url}/")


class _SharedServer(Server):
    """Many tests prepare their data beside it, so Django is loaded for them only once."""

    def __enter__(self):
        self.start()
        code = "from tests.support.forking_shell import answer_lines; answer_lines()"
        command = [*self.command, "manage", "shell", "--no-imports", "--command", code]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._shell = subprocess.Popen(command, env=self.environment, text=True, **pipes)
        self._shell_is_free = threading.Lock()
        return self

    def __exit__(self, *_):
        self.stop()
        self._shell.communicate(timeout=60)

    def python(self, code):
        # A call that was interrupted keeps the lock, so that no other reads its answer.
        if not self._shell_is_free.acquire(blocking=False):
            return super().python(code)
        print(json.dumps(code), file=self._shell.stdin, flush=True)
        status, output, errors = json.loads(self._shell.stdout.readline())
        self._shell_is_free.release()
        assert status == 0, errors
        return output


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the whole run, because a start takes seconds: use names and addresses of your own.

    It may capture pages from loopback.
    """
    with _SharedServer(tmp_path_factory.mktemp("server"), MOB_ALLOW_PRIVATE_ADDRESSES="1") as running:
        yield running
    assert "Traceback" not in running.output(), running.output()
