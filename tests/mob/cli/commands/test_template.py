import json
import random

import pytest

from pageseg import extract
from tests.support.data import ROOT
from tests.support.generated_sites import prose, site_page, story


def write_site(folder, site, numbers):
    folder.mkdir(exist_ok=True)
    for number in numbers:
        (folder / f"{site}-{number:03}.html").write_text(site_page(site, number))


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.slow
def test_a_large_mix_comes_out_in_order_from_several_processes(mob, tmp_path):
    for site in ("alpha", "beta"):
        write_site(tmp_path / "pages", site, range(40))
    write_site(tmp_path / "pages", "lone", [0])
    done = mob("template", "strip", "--jobs", 2, tmp_path / "pages")
    assert (done.returncode, done.stderr) == (0, "")
    assert [(line["file"], line["cluster"], line["title"], line["text"]) for line in lines(done)[:80]] == [
        (str(tmp_path / "pages" / f"{site}-{n:03}.html"), cluster, story(site, n)[0], "\n".join(story(site, n)))
        for cluster, site in enumerate(("alpha", "beta"))
        for n in range(40)
    ]
    assert lines(done)[80]["cluster"] == 2
    assert not (tmp_path / "mob-data").exists()


def test_bad_files_are_named_and_the_rest_are_read(mob, tmp_path):
    spanish = f"El niño pidió café en la estación. {prose(1)}"
    files = {
        "binary.html": random.Random(0).randbytes(999),
        "copy.html": f"<p>{spanish}".encode("utf-16"),
        "cut.html": f"<p>{prose(2)}<a href='/unfini".encode(),
        "deep.html": b"<div>" * 100_000,
        "empty.html": b"",
        "latin.html": f"<p>{spanish}".encode("cp1252"),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    done = mob("template", "strip", *(tmp_path / name for name in [*files, "missing.html"]))
    assert done.returncode == 2
    assert [line["text"] for line in lines(done)] == [spanish, prose(2), spanish]
    assert lines(done)[2]["duplicate_of"] == str(tmp_path / "copy.html")
    named = sorted(line.split(": ")[1].rpartition("/")[2] for line in done.stderr.splitlines())
    assert named == ["binary.html", "deep.html", "empty.html", "missing.html"]


def test_a_saved_template_strips_a_single_new_page(mob, tmp_path):
    write_site(tmp_path / "old", "daily", range(4))
    write_site(tmp_path / "new", "daily", [9])
    write_site(tmp_path / "new", "other", [9])
    assert mob("template", "learn", tmp_path / "old", "--out", tmp_path / "daily.json").returncode == 0
    done = mob("template", "strip", tmp_path / "new", "--template", tmp_path / "daily.json", "--format", "markdown")
    assert [line["cluster"] for line in lines(done)] == [0, 1]
    assert lines(done)[0]["text"] == "# " + "\n\n".join(story("daily", 9))


@pytest.mark.parametrize("saved", ["{", "[]", '{"format": "mob-site-templates-1", "templates": [{"paths": 1}]}'])
@pytest.mark.sweep
def test_a_file_that_holds_no_templates_is_refused(mob, tmp_path, saved):
    (tmp_path / "saved.json").write_text(saved)
    done = mob("template", "strip", tmp_path, "--template", tmp_path / "saved.json")
    assert done.returncode == 2
    assert "saved.json is not" in done.stderr


def test_a_row_has_the_metadata_and_chunks_that_the_library_gives(mob, tmp_path):
    head = '<html lang="fr"><meta name="author" content="Ana Roy"><meta property="og:site_name" content="Le Moulin">'
    (tmp_path / "page.html").write_text(html := head + site_page("daily", 0))
    [row] = lines(mob("template", "strip", tmp_path / "page.html", "--chunks", 400))
    assert row == {"file": str(tmp_path / "page.html"), "cluster": 0, **extract(html, chunks=400).as_row()}
    assert row["title"] == story("daily", 0)[0]
    assert len(row["chunks"]) > 1


def test_the_chunks_of_a_capture_folder_have_boxes(mob):
    [row] = lines(mob("template", "strip", ROOT / "mob/demo/captures/kitchen", "--chunks", 500))
    assert row["chunks"][0]["box"]["width"] > 0
