"""Pages on which main text once changed a fact or lost one."""

import json

import pytest
from click.testing import CliRunner

from mob.cli import main


def test_each_shared_case_gives_what_it_must(shared_data, monkeypatch):
    if not (cases := sorted((shared_data.parent / "cases/text").glob("*/expected.json"))):
        pytest.skip("the shared cases are absent")
    faults = []
    for case in cases:
        expected = json.loads(case.read_text(encoding="utf-8"))
        monkeypatch.chdir(case.parent)
        result = CliRunner().invoke(main, expected["command"], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        faults += [(case.parent.name, "lacks", text) for text in expected["must_contain"] if text not in result.stdout]
        faults += [(case.parent.name, "has", text) for text in expected["must_not_contain"] if text in result.stdout]
    assert faults == []
