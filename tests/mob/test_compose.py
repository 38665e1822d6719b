"""What can be checked of the containers without a Docker engine."""

import json
import os
import re
import secrets
import shutil
import subprocess

import click
import pytest

from jobs.kinds import KINDS, Queue
from mob.celery import app
from mob.cli import main
from tests.support.data import ROOT
from tests.support.services import program

pytestmark = pytest.mark.services


def configuration(folder, variables):
    shutil.copy(ROOT / "compose.yaml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    command = [os.environ.get("MOB_COMPOSE") or program("docker-compose"), "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env={"HOME": folder}, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    """MoB's own, with the guide's variables."""
    variables = {
        "MOB_URL": "https://mob.example.org",
        "EMAIL_URL": "smtp+tls://mob:password@mail.example.org:587",
        "MOB_SECRET_KEY": secrets.token_hex(32),
        "POSTGRES_PASSWORD": secrets.token_hex(16),
    }
    found = json.loads(configuration(tmp_path_factory.mktemp("compose"), variables).stdout)["services"]
    return {name: service for name, service in found.items() if "build" in service}


def queues_of(service):
    name, *arguments = service["command"]
    options = main.get_command(click.Context(main), name).make_context(name, arguments).params
    return options["queues"].split(",") if name == "worker" else []


def test_the_guides_variables_give_commands_and_settings_that_mob_accepts(services, mob):
    queues = [queue for service in services.values() for queue in queues_of(service)]
    assert sorted(queues) == sorted(Queue)
    # The check opens no connection.
    checked = mob("manage", "check", "--deploy", "--fail-level", "WARNING", **services["web"]["environment"])
    assert checked.returncode == 0, checked.stderr


def test_the_services_that_run_jobs_or_the_guides_commands_may_start_chromium(services):
    app.loader.import_default_modules()
    # Any job may render a page. Captures, imports and acquisitions do.
    job_queues = {kind.queue for kind in KINDS.values()}
    for_jobs = {name for name, service in services.items() if job_queues & set(queues_of(service))}
    docs = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    for_commands = set(re.findall(r"docker compose (?:exec|run)(?: -\S+)* (\w+)", docs))
    allowed = {name for name, service in services.items() if "seccomp=unconfined" in service.get("security_opt", ())}
    assert allowed == for_jobs | for_commands == {"web", "captures", "jobs"}


def test_no_service_runs_as_root(services):
    assert re.findall(r"^USER (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["mob"]
    assert [name for name, service in services.items() if "user" in service] == []


def test_a_missing_variable_is_named(tmp_path):
    assert "POSTGRES_PASSWORD" in configuration(tmp_path, {"MOB_URL": "https://mob.example.org"}).stderr
