import json

WEBIS = {"id": "p", "width": 99, "height": 99, "segmentations": {"a": [[[[[0, 0], [9, 0], [9, 9], [0, 0]]]]]}}


def test_a_bad_file_is_reported_and_the_rest_is_imported_and_exported(mob, tmp_path):
    (tmp_path / "p").mkdir()
    (tmp_path / "p/annotations.json").write_text(json.dumps(WEBIS))
    (tmp_path / "p/labels.json").write_text('{"a": ["logo"]}')
    imported = mob("import", tmp_path / "absent.json", tmp_path / "p", "--collection", "My Set", "--private")
    assert imported.returncode == 2
    assert imported.stderr == f"Error: {tmp_path}/absent.json: No such file or directory. Check the path.\n"
    assert imported.stdout.startswith("Made the private collection my-set.\nAdded labels: logo.\n")

    assert mob("export", "my-set", "--format", "Webis", "--out", tmp_path / "out").returncode == 0
    assert list(json.loads((tmp_path / "out/p/ground-truth.json").read_bytes())["segmentations"]) == ["majority"]

    assert mob("truth", "My Set", "Fusion").stdout == "fusion\n"

    unknown = mob("export", "other", "--out", tmp_path / "other")
    assert unknown.returncode == 2
    assert "my-set" in unknown.stderr
