"""The extension's catalogues, as they are packed: its own texts with the editor's."""

import io
import json
import re
import zipfile

import pytest
from django.conf import settings

from segmentations.extension.browser_zip import build_zip
from tests.support.data import ROOT

PACKAGE = zipfile.ZipFile(io.BytesIO(build_zip(ROOT, "chromium", "https://mob.example")))
SOURCE = "".join(path.read_text("utf-8") for path in (ROOT / "extension").rglob("*.js"))


def catalogue(language):
    return json.loads(PACKAGE.read(f"_locales/{language}/messages.json"))


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES if code != "en"])
def test_every_text_is_translated_with_its_placeholders(language):
    english, translated = catalogue("en"), catalogue(language)
    assert set(translated) == set(english)
    for key, entry in translated.items():
        message, original = entry["message"], english[key]["message"]
        assert message.strip(), key
        assert message != original or len(original.split()) <= 2, key
        used = {name.lower() for name in re.findall(r"\$(\w+)\$", message)}
        assert used == set(entry.get("placeholders", {})) == set(english[key].get("placeholders", {})), key


def test_the_scripts_use_every_text_and_name_no_other():
    with_help = re.findall(r'\b(?:action|form)\("(\w+)"', SOURCE)
    named = {
        *re.findall(r'(?:\btexts|ScreenshotError)\("(\w+)"', SOURCE),
        *re.findall(r"__MSG_mob_(\w+)__", PACKAGE.read("manifest.json").decode()),
        *with_help,
        *(f"{name}_help" for name in [*with_help, *re.findall(r'\bhelp\("(\w+)"', SOURCE)]),
    }
    assert {f"mob_{name}" for name in named} == {key for key in catalogue("en") if not key.startswith("editor_")}
