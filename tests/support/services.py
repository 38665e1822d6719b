"""PostgreSQL, PgBouncer, Redis, S3, SMTP and Celery workers, started on loopback for one test or module."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from pathlib import Path

import psutil
import pytest

from tests.support.command import MOB
from tests.support.server import wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if not found:
        pytest.skip(f"{name} is not installed: .ci/install provides it")
    return found


def mob_as_another_user():
    """The command, for a user other than root. A user namespace lets it read a Python that lies in root's home."""
    if os.geteuid() != 0:
        return MOB
    unshare = (program("unshare"), "--map-user=1000", "--map-group=1000")
    if subprocess.call([*unshare, "true"]):
        pytest.skip("this system gives the tests no user namespace")
    return (*unshare, *MOB)


def kill(process):
    """`kill -9` of this process alone. Returns once its children have ended, as they must by themselves."""
    children = psutil.Process(process.pid).children()
    process.kill()
    process.wait()
    wait_until(lambda: not any(map(_is_alive, children)), what="the end of the orphans")


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@contextmanager
def small_disk(folder, megabytes):
    folder.mkdir(parents=True, exist_ok=True)
    if subprocess.call(["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder]):
        pytest.skip("mounting a small disk needs root on Linux")
    try:
        yield folder
    finally:
        subprocess.check_call(["umount", "--lazy", folder])


@contextmanager
def filled(folder):
    """The small disk of this folder has no room left."""
    assert shutil.disk_usage(folder).total < 2**30
    with (folder / "filler").open("wb", buffering=0) as filler, suppress(OSError):
        while True:
            filler.write(bytes(65536))
    try:
        yield
    finally:
        (folder / "filler").unlink()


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

    def give_up_root(self):
        """For the programs that refuse to run as root."""
        if os.geteuid() == 0:
            self.user = "nobody"
            shutil.chown(self.folder, self.user)

    def output(self):
        return (self.folder / "log").read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Service):
    def __init__(self, *options):
        super().__init__()
        self.options = options
        self.bin = Path(program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))).parent
        self.url = f"postgres://mob@127.0.0.1:{self.port}/postgres"
        self.give_up_root()
        initdb = [self.bin / "initdb", "--username=mob", "--auth=trust", "--encoding=UTF8", "--no-sync", "data"]
        subprocess.run([*initdb, "--locale=C.UTF-8"], cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        return [self.bin / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", *self.options]

    def is_ready(self):
        return subprocess.call([self.bin / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]) == 0

    def new_database(self, name):
        subprocess.check_call([self.bin / "createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "mob", name])
        return f"postgres://mob@127.0.0.1:{self.port}/{name}"

    def stop(self):
        # SIGTERM would wait for every client to leave.
        self.process.send_signal(2)
        self.process.wait(60)


class PgBouncer(Service):
    """In front of a new database, whose owner has no other rights. Clients know it by another name."""

    def __init__(self, postgres, mode, size):
        super().__init__()
        self.give_up_root()
        name = f"pooled_{self.port}"
        psql = [postgres.bin / "psql", "--quiet", postgres.url]
        subprocess.check_call([*psql, "-c", f"CREATE USER {name}", "-c", f"CREATE DATABASE {name} OWNER {name}"])
        self.url = f"postgres://{name}@127.0.0.1:{self.port}/site"
        self.direct_url = f"postgres://mob@127.0.0.1:{postgres.port}/{name}"
        (self.folder / "users").write_text(f'"{name}" ""\n')
        settings = [
            "[databases]",
            f"site = host=127.0.0.1 port={postgres.port} dbname={name}",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {self.port}",
            "unix_socket_dir =",
            "auth_type = trust",
            "auth_file = users",
            f"pool_mode = {mode}",
            f"default_pool_size = {size}",
            # Whatever rests on a session then fails every time, and not only under load.
            "server_reset_query_always = 1",
        ]
        (self.folder / "pgbouncer.ini").write_text("\n".join(settings) + "\n")

    def command(self):
        return [program("pgbouncer", "/usr/sbin"), "pgbouncer.ini"]

    def is_ready(self):
        return is_listening(self.port)

    def stop(self):
        # Newer versions would wait for every client to leave.
        kill(self.process)


class Redis(Service):
    """With a certificate from trustme it speaks only TLS, and with `clients_of` only to that authority's clients."""

    def __init__(self, certificate=None, clients_of=None):
        super().__init__()
        self.url = f"{'rediss' if certificate else 'redis'}://127.0.0.1:{self.port}/0"
        self.options = ["--port", str(self.port)]
        if certificate:
            certificate.private_key_and_cert_chain_pem.write_to_path(self.folder / "own.pem")
            self.options = ["--port", "0", "--tls-port", str(self.port)]
            self.options += ["--tls-cert-file", "own.pem", "--tls-key-file", "own.pem", "--tls-auth-clients", "no"]
        if clients_of:
            clients_of.cert_pem.write_to_path(self.folder / "clients.pem")
            self.options += ["--tls-ca-cert-file", "clients.pem", "--tls-auth-clients", "yes"]

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--save", "", *self.options]

    def is_ready(self):
        return is_listening(self.port)


class Worker(Service):
    def __init__(self, environment, *arguments, command=MOB):
        super().__init__()
        self.mob = command
        self.environment, self.arguments = {**environment, "MOB_LOG_LEVEL": "info"}, arguments
        self.starts = 0

    def start(self):
        self.starts += 1
        return super().start()

    def command(self):
        return [*self.mob, "worker", *self.arguments]

    def is_ready(self):
        return self.output().count("Working on") == self.starts


class S3(Service):
    """SeaweedFS, with one bucket. `variables` point MoB at it."""

    KEY, SECRET, BUCKET = "test-key", "test-secret", "mob"

    def __init__(self):
        super().__init__()
        self.weed = os.environ.get("MOB_WEED") or program("weed")
        self.variables = {
            "MOB_S3_BUCKET": self.BUCKET,
            "MOB_S3_ENDPOINT": f"http://127.0.0.1:{self.port}",
            "AWS_ACCESS_KEY_ID": self.KEY,
            "AWS_SECRET_ACCESS_KEY": self.SECRET,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "no_proxy": "127.0.0.1",
        }
        parts = ("master.port", "volume.port", "filer.port")
        self.ports = {name: free_port() for name in (*parts, *(f"{part}.grpc" for part in parts), "s3.port.grpc")}
        identity = {"name": "mob", "credentials": [{"accessKey": self.KEY, "secretKey": self.SECRET}]}
        rights = ["Admin", "Read", "Write", "List"]
        (self.folder / "s3.json").write_text(json.dumps({"identities": [{**identity, "actions": rights}]}))

    def command(self):
        return [
            *(self.weed, "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"),
            *("-master.peers=none", "-master.volumeSizeLimitMB=64", "-volume.max=30", "-volume.preStopSeconds=0"),
            *("-s3", f"-s3.port={self.port}", "-s3.config=s3.json", "-s3.port.iceberg=0"),
            *(f"-{name}={port}" for name, port in self.ports.items()),
        ]

    def client(self):
        import boto3
        from botocore.config import Config

        config = Config(retries={"total_max_attempts": 1}, proxies={}, read_timeout=10)
        keys = {"aws_access_key_id": self.KEY, "aws_secret_access_key": self.SECRET, "region_name": "us-east-1"}
        return boto3.client("s3", endpoint_url=self.variables["MOB_S3_ENDPOINT"], config=config, **keys)

    def is_ready(self):
        from botocore.exceptions import BotoCoreError, ClientError

        if not is_listening(self.port):
            return False
        client = self.client()
        with suppress(BotoCoreError, ClientError):
            client.create_bucket(Bucket=self.BUCKET)
        with suppress(BotoCoreError, ClientError):
            return client.put_object(Bucket=self.BUCKET, Key="ready", Body=b"ready")
        return False

    def stop(self):
        kill(self.process)


class Mailbox:
    """An SMTP server that keeps what it is sent."""

    def __init__(self):
        self.port, self.mails = free_port(), []
        self.url = f"smtp://127.0.0.1:{self.port}"

    def __enter__(self):
        from aiosmtpd.controller import Controller

        self.controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60)
        self.controller.start()
        return self

    def __exit__(self, *_):
        self.controller.stop()

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"
