import json
import re

import pytest

import pageseg
from tests.compatibility.surface import PARTS, RECORDS, facts, public_names, recorded_facts
from tests.support.data import ROOT


@pytest.mark.parametrize("part", PARTS)
def test_the_surface_is_as_recorded(db, part):
    current, recorded = facts(part, PARTS[part]()), recorded_facts(part)
    assert sorted(recorded - current) == [], "Programs rely on these. Keep them working."
    assert sorted(current - recorded) == [], "Record these: python -m tests.compatibility.surface"


def test_a_dropped_field_and_a_newly_required_one_are_breaks():
    schema = json.loads((RECORDS / "openapi.json").read_text())
    del schema["components"]["schemas"]["Page"]["properties"]["title"]
    schema["components"]["schemas"]["DeletionRequest"]["required"].append("reason")
    broken = recorded_facts("openapi.json") - facts("openapi.json", json.dumps(schema))
    assert {"Page has title", "DeletionRequest needs ['keep_work', 'username']"} <= broken


def test_an_argument_may_grow_from_one_to_many_and_not_shrink():
    one, many = (facts("commands.txt", f"mob capture: argument 0 is source, {count}\n") for count in ("one", "many"))
    assert (one - many, many - one) == (set(), {"mob capture: argument 0 is source, many"})


def test_the_docs_and_examples_import_only_public_names():
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.py")]
    imports = [found for file in files for found in re.findall(r"from (pageseg\S*) import ([\w, ]+)", file.read_text())]
    used = {(module, name.strip()) for module, names in imports for name in names.split(",")}
    assert len(used) > 5
    assert sorted(used - set(public_names())) == []


def test_the_package_gives_the_names_that_the_docs_list_and_no_others():
    assert sorted(name for module, name in public_names() if module == "pageseg") == dir(pageseg)
    assert not hasattr(pageseg, "edges_of")
