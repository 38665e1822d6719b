import json

import pytest

WEBIS = {"id": "p", "width": 99, "height": 99, "segmentations": {"a": [[[[[0, 0], [9, 0], [9, 9], [0, 0]]]]]}}


def test_a_bad_file_is_reported_and_the_rest_is_imported_and_exported(mob, tmp_path):
    (tmp_path / "p").mkdir()
    (tmp_path / "p/annotations.json").write_text(json.dumps(WEBIS))
    (tmp_path / "p/labels.json").write_text('{"a": ["logo"]}')
    imported = mob("import", tmp_path / "absent.json", tmp_path / "p", "--collection", "My Set", "--private")
    assert imported.returncode == 2
    assert imported.stderr.splitlines() == [
        "The collection my-set is members-only: only its members and admins see its pages.",
        f"Error: {tmp_path}/absent.json: No such file or directory. Check the path.",
    ]
    assert imported.stdout.startswith("Made the private collection my-set.\nAdded labels: logo.\n")

    assert mob("export", "my-set", "--format", "Webis", "--out", tmp_path / "out").returncode == 0
    assert list(json.loads((tmp_path / "out/p/ground-truth.json").read_bytes())["segmentations"]) == ["majority"]

    assert mob("truth", "My Set", "Fusion").stdout == "fusion\n"

    unknown = mob("export", "other", "--out", tmp_path / "other")
    assert unknown.returncode == 2
    assert "my-set" in unknown.stderr


@pytest.mark.slow
def test_it_says_who_sees_the_pages_and_makes_nothing_public_unasked(mob, tmp_path):
    path = tmp_path / "set.json"
    path.write_text(json.dumps(WEBIS))
    assert "default is public: everybody can see" in mob("import", path).stderr
    assert json.loads(mob("import", path, "--collection", "closed", "--json").stdout)["public"] is False
    assert json.loads(mob("import", path, "--collection", "open", "--public", "--json").stdout)["public"] is True
    for flags, reason in ((["--public"], "make this one public first"), (["--public", "--private"], "opposites")):
        refused = mob("import", path, "--collection", "closed", *flags)
        assert (refused.returncode, reason in refused.stderr) == (2, True)


@pytest.mark.slow
def test_undoing_asks_first_and_is_safe_twice(mob, tmp_path):
    (tmp_path / "set.json").write_text(json.dumps(WEBIS))
    import_id = mob("import", tmp_path / "set.json", "--collection", "wrong").stdout.split("mob imports undo ")[1][:36]
    declined = mob("imports", "undo", import_id, stdin="n\n")
    assert (declined.returncode, "To erase: pages 1, captures 1, segmentations 1." in declined.stderr) == (1, True)
    listed = json.loads(mob("imports", "list", "wrong").stdout)
    assert (listed["id"], listed["file"], listed["state"]) == (import_id, "set.json", "done")
    for _ in range(2):
        outcome = json.loads(mob("imports", "undo", import_id, stdin="y\n").stdout)
        assert (outcome["counts"]["pages"], outcome["collection"]) == (1, True)
    assert mob("imports", "list", "wrong").returncode == 2
