"""PostgreSQL, Redis and Celery workers, started on loopback for one test or module."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support.server import wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if not found:
        pytest.skip(f"{name} is not installed: .ci/install provides it")
    return found


class Service:
    """A server process that can be stopped, killed and started again with the same data."""

    user = None

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="mob-service-"))
        self.environment = None

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, user=self.user, cwd=self.folder, env=self.environment
            )

        def is_up():
            assert self.process.poll() is None, self.output()
            return self.is_ready()

        wait_until(is_up, what=type(self).__name__)
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    def output(self):
        return (self.folder / "log").read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Service):
    def __init__(self):
        super().__init__()
        self.bin = Path(program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))).parent
        self.url = f"postgres://mob@127.0.0.1:{self.port}/postgres"
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        initdb = [self.bin / "initdb", "--username=mob", "--auth=trust", "--encoding=UTF8", "--no-sync", "data"]
        subprocess.run([*initdb, "--locale=C.UTF-8"], cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        return [self.bin / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def is_ready(self):
        return subprocess.call([self.bin / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]) == 0

    def stop(self):
        # SIGTERM would wait for every client to leave.
        self.process.send_signal(2)
        self.process.wait(60)


class Redis(Service):
    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Worker(Service):
    def __init__(self, environment, *arguments):
        super().__init__()
        self.environment, self.arguments = environment, arguments

    def command(self):
        return [sys.executable, "-m", "mob", "worker", *self.arguments]

    def is_ready(self):
        # Its work waits in the database until it is.
        return True
