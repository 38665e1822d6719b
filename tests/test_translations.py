"""Every text of the site and its mails has a Spanish and a French translation."""

import re
import shutil
import subprocess
import sys
import tomllib

import polib
import pytest

from tests.support.command import mob_environment
from tests.support.data import ROOT

LANGUAGES = ("es", "fr")
PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*[a-z]|%[sd%]|\{\w*\}|</?\w+")


def catalogue(root, language):
    return polib.pofile(str(root / f"locale/{language}/LC_MESSAGES/django.po"))


def is_whole(entry):
    """Only a singular may leave a placeholder out."""
    wanted = set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
    found = [set(PLACEHOLDER.findall(text)) for text in entry.msgstr_plural.values() or [entry.msgstr]]
    return entry.translated() and found[-1] == wanted and found[0] <= wanted


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_is_translated_with_its_placeholders(language):
    entries = catalogue(ROOT, language)
    assert len(entries) > 0
    assert [entry.msgid for entry in entries if not is_whole(entry)] == []


@pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")
def test_the_catalogues_have_every_text_of_the_source(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for folder in (*project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"], "templates", "locale"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    command = [sys.executable, "-m", "mob", "manage", "makemessages", "--all", "--no-obsolete"]
    command += ["--ignore", "mob/demo/*/*"]
    subprocess.run(command, cwd=tmp_path, env=mob_environment(tmp_path / "data"), check=True, capture_output=True)
    for language in LANGUAGES:
        missing = [entry.msgid for entry in catalogue(tmp_path, language) if not entry.translated()]
        assert missing == [], "Run `make messages`, and translate these"
