"""Pages on which main text or acquisition once changed a fact or lost one."""

import json

import pytest
from click.testing import CliRunner

from mob.cli import main
from tests.support.data import ROOT


@pytest.mark.parametrize("kind", ["text", "fields"])
def test_each_shared_case_gives_what_it_must(shared_data, monkeypatch, kind):
    if not (cases := sorted((shared_data.parent / "cases" / kind).glob("*/expected.json"))):
        pytest.skip("the shared cases are absent")
    faults = []
    for case in cases:
        expected = json.loads(case.read_text(encoding="utf-8"))
        monkeypatch.chdir(case.parent)
        command = [word.replace("PROJECT", str(ROOT)) for word in expected["command"]]
        result = CliRunner().invoke(main, command, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        faults += [(case.parent.name, "lacks", text) for text in expected["must_contain"] if text not in result.stdout]
        faults += [(case.parent.name, "has", text) for text in expected["must_not_contain"] if text in result.stdout]
    assert faults == []
