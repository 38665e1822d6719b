import json
import re

import pytest

from tests.support.editor import ROOT

FOLDER = ROOT / "static" / "editor"


def placeholders(language):
    messages = json.loads((FOLDER / "messages" / f"{language}.json").read_text(encoding="utf-8"))
    for key, entry in messages.items():
        used = {name.lower() for name in re.findall(r"\$(\w+)\$", entry["message"])}
        assert entry["message"], key
        assert used == set(entry.get("placeholders", {})), key
    return {key: entry.get("placeholders") for key, entry in messages.items()}


@pytest.mark.parametrize("language", ["es", "fr"])
def test_a_translation_has_every_text_with_its_placeholders(language):
    assert placeholders(language) == placeholders("en")


def test_every_text_and_problem_that_the_scripts_name_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in FOLDER.rglob("*.js"))
    named = {f"editor_{key}" for key in re.findall(r'texts\("(\w+)"', source)}
    codes = set(re.findall(r'code: "(\w+)"', source)) - {"granularity_mismatch"} | {"larger", "smaller"}
    named |= {f"editor_problem_{code}" for code in codes}
    assert len(named) > 50
    assert named <= set(placeholders("en"))
