"""What can be checked of the containers without a Docker engine."""

import json
import os
import secrets
import shutil
import subprocess

import click
import pytest

from mob.cli import main
from repository.jobs.kinds import Queue
from tests.support.data import ROOT
from tests.support.services import program

pytestmark = pytest.mark.services


def configuration(folder, variables):
    shutil.copy(ROOT / "compose.yaml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    command = [os.environ.get("MOB_COMPOSE") or program("docker-compose"), "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env={"HOME": folder}, capture_output=True, text=True)


def test_the_guides_variables_give_commands_and_settings_that_mob_accepts(tmp_path, mob):
    variables = {
        "MOB_URL": "https://mob.example.org",
        "EMAIL_URL": "smtp+tls://mob:password@mail.example.org:587",
        "MOB_SECRET_KEY": secrets.token_hex(32),
        "POSTGRES_PASSWORD": secrets.token_hex(16),
    }
    services = json.loads(configuration(tmp_path, variables).stdout)["services"]
    queues = []
    for name, *arguments in (service["command"] for service in services.values() if "build" in service):
        options = main.get_command(click.Context(main), name).make_context(name, arguments).params
        queues += options["queues"].split(",") if name == "worker" else []
    assert sorted(queues) == sorted(Queue)
    # The check opens no connection.
    checked = mob("manage", "check", "--deploy", "--fail-level", "WARNING", **services["web"]["environment"])
    assert checked.returncode == 0, checked.stderr


def test_a_missing_variable_is_named(tmp_path):
    assert "POSTGRES_PASSWORD" in configuration(tmp_path, {"MOB_URL": "https://mob.example.org"}).stderr
