"""What each release wrote opens, whole, in this one."""

import json
import shutil

import pytest

from pageseg.default_labels import DEFAULT_LABELS
from pageseg.segmenters import OWN, algorithm_version
from tests.compatibility.storing import KEY, STORED, file_results, row_counts
from tests.support.server import Api, Server

each_release = pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda folder: folder.name)


def without_labels(answer, slugs):
    """As it would be if the site did not have these labels."""
    if isinstance(answer, dict):
        return {key: without_labels(value, slugs) for key, value in answer.items()}
    if isinstance(answer, list):
        kept = (each for each in answer if (each.get("slug") if isinstance(each, dict) else each) not in slugs)
        return [without_labels(each, slugs) for each in kept]
    return answer


def expected_of(folder):
    return json.loads((folder / "expected.json").read_text())


def without_additions(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


@each_release
@pytest.mark.parametrize("kept_as", ["data folder", "backup"])
def test_a_site_has_its_rows_and_gives_the_same_answers(folder, kept_as, tmp_path):
    expected, site = expected_of(folder), Server(tmp_path, **KEY)
    if kept_as == "backup":
        site.mob("restore", folder / "backup.zip")
    else:
        shutil.unpack_archive(folder / "data.zip", tmp_path / "data")
    with site:
        client = Api(site, expected["token"])
        answers = {
            each: json.loads(client.get(site.url + each).text.replace(site.url, "")) for each in expected["answers"]
        }
    assert len(answers) > 20
    # The shipped model is a part of the program, and not of what was stored.
    for segmenter in expected["answers"]["/api/v1/segmenters"]["results"]:
        if segmenter["name"] == OWN:
            segmenter["version"] = algorithm_version(OWN)
    had = {label["slug"] for label in expected["answers"]["/api/v1/labels"]["results"]}
    gained = [slug for slug in DEFAULT_LABELS if slug not in had]
    assert without_additions(without_labels(answers, gained), expected["answers"]) == expected["answers"]
    rows = {**expected["rows"], "repository.Label": expected["rows"]["repository.Label"] + len(gained)}
    assert without_additions(row_counts(site), rows) == rows


@each_release
def test_a_wrapper_a_template_and_a_model_give_the_same_results(folder, tmp_path):
    assert file_results(Server(tmp_path), folder) == expected_of(folder)["files"]
