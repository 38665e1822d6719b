"""The library as its own users get it: alone in a new environment, outside the checkout."""

import json
import subprocess
import sys
import tomllib
import venv
from zipfile import ZipFile

import pytest

from tests.compatibility.surface import public_names
from tests.support.data import ROOT

PROJECT = tomllib.loads((ROOT / "pageseg" / "pyproject.toml").read_text())["project"]
CAPTURES = ROOT / "mob" / "demo" / "captures"

PRELUDE = f"""
from pageseg import *
from pageseg.mining.outline import outline_of_html
shop = load_source({str(CAPTURES / "shop")!r})
"""
USES_OF_EXTRAS = {
    "capture": "print(load_source('page.html').title)",
    "training": f"""
pages = [shop, load_source({str(CAPTURES / "kitchen")!r})]
truths = [SegmentationRecord("reference", "vips", segment(page.layout, "vips", 8), 8) for page in pages]
records = [PageRecord(page.title, page, (truth,)) for page, truth in zip(pages, truths)]
write_data_set(DataSet("two", records), "mob", "set.zip")
print(segment(shop.layout, train("set.zip", "own.npz"), 8) == segment(shop.layout, load_model("own.npz"), 8))
""",
    "search": """
from pageseg.mining.search.page_search import search
[hits] = search([outline_of_html(f"<p>The {thing} runs at noon.</p>") for thing in ("mill", "ferry")], "ferries")
print([(hit.key, hit.match.text) for hit in hits])
""",
    "parquet": """
from pathlib import Path
from pageseg.corpus.row_files import line_of, writer_for
with open("rows.parquet", "wb") as file:
    writer_for(Path(file.name))([line_of({"file": "page.html", "cluster": 0, "text": "Rye"})], file)
print(Path(file.name).read_bytes()[-4:].decode())
""",
    "datatrove": """
from pageseg.corpus.datatrove_steps import MainTextExtractor, PageReader
print([document.text for document in MainTextExtractor()(PageReader(".", glob_pattern="page.html")())])
""",
}


def test_its_requirements_are_those_of_mob():
    """Only there are the lower bounds tested."""
    own = {*PROJECT["dependencies"], *(line for extra in PROJECT["optional-dependencies"].values() for line in extra)}
    listed = "".join((ROOT / name).read_text() for name in ("requirements.txt", "requirements-datatrove.txt"))
    assert own - set(listed.splitlines()) == set()
    assert PROJECT["version"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]


def run(environment, code):
    (environment.parent / "page.html").write_text("<title>The mill</title><p>It grinds rye.</p>")
    command = [environment / "bin" / "python", "-I", "-c", PRELUDE + code]
    return subprocess.run(command, cwd=environment.parent, capture_output=True, text=True)


def output(environment, code):
    result = run(environment, code)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    environment = tmp_path_factory.mktemp("alone") / "environment"
    venv.create(environment, with_pip=True)
    subprocess.run([environment / "bin" / "pip", "install", "--quiet", "./pageseg"], check=True, cwd=ROOT)
    return environment


@pytest.mark.services
def test_it_is_small_and_brings_nothing_of_the_site(alone):
    assert sum(file.lstat().st_size for file in alone.rglob("*")) < 300_000_000
    listed = subprocess.check_output([alone / "bin" / "pip", "list", "--format", "json"])
    names = {package["name"].lower() for package in json.loads(listed)}
    assert "pageseg" in names
    assert names & {"django", "celery", "boto3", "playwright", "scikit-learn", "tantivy", "mob-segmentation"} == set()


@pytest.mark.services
def test_it_works_without_extras(alone):
    lines = (f"from {module} import {name}" for module, name in public_names())
    imports = [line for line in lines if "search" not in line and "datatrove" not in line]
    code = """
people = [segment(shop.layout, name, 8) for name in ("mob", "mob", "vips", "bom")]
assert fusion(people, shop.layout) and flatten([*people[0], *people[2]]) and agreement(people, shop.layout)
assert len(majority(people[:3])) == len(people[0])
picture = export(PageRecord("shop", shop), SegmentationRecord("algorithm", "mob", people[0]), "png")
assert picture.startswith(b"\\x89PNG")
main = extract(open("page.html").read(), format="markdown", chunks=100)
assert (main.title, [chunk.markdown for chunk in main.chunks]) == ("The mill", ["It grinds rye."]) and main.type
outline = outline_of_html(open("page.html").read())
print(bcubed(people[0], people[1], shop.layout)["pixels"].f1, [outline.chunks[i].text for i in main_content(outline)])
"""
    assert output(alone, "\n".join([*imports, code])) == "1.0 ['It grinds rye.']"


@pytest.mark.services
def test_its_client_needs_no_extra(alone, server):
    [api] = server.add_users("with-the-library-alone", role="evaluator")
    code = f"""
mob = Client({server.url!r}, {api.token!r}, progress=True)
[capture] = mob.add_pages("~me", "page.html")
page = mob.snapshot(capture)
mob.upload(capture, [Block(0, 0, page.width, page.height, "article")])
release = mob.freeze("~me", "v1")
run = mob.score("~me", lambda page: mob.ground_truth(capture).blocks, algorithm="peek", release=release)
assert "<img" in show(page, mob.ground_truth(capture).blocks)._repr_html_()
assert "peek" in mob.leaderboard("~me")._repr_html_()
print(page.title, run.f1, (mob.export("~me", "yolo", "yolo", release=release) / "data.yaml").exists())
"""
    assert output(alone, code) == "The mill 1.0 True"
    assert next(alone.glob("lib/*/site-packages/pageseg/py.typed"))


@pytest.mark.services
@pytest.mark.parametrize("extra", PROJECT["optional-dependencies"])
def test_a_missing_extra_is_named_with_its_remedy(alone, extra):
    assert run(alone, USES_OF_EXTRAS[extra]).stderr.endswith(f'run: pip install "./pageseg[{extra}]"\n')


@pytest.mark.services
def test_its_extras_work_from_a_git_url(tmp_path):
    environment = tmp_path / "environment"
    venv.create(environment)
    wanted = f"pageseg[{','.join(USES_OF_EXTRAS)}] @ git+{ROOT.as_uri()}#subdirectory=pageseg"
    subprocess.run([sys.executable, "-m", "uv", "-q", "pip", "install", "--python", environment, wanted], check=True)
    assert {extra: output(environment, code) for extra, code in USES_OF_EXTRAS.items()} == {
        "capture": "The mill",
        "training": "True",
        "search": "[(1, 'The ferry runs at noon.')]",
        "parquet": "PAR1",
        "datatrove": "['It grinds rye.']",
    }


@pytest.mark.services
def test_a_wheel_from_its_source_archive_has_the_scripts_and_the_models(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, ROOT / "pageseg"], check=True, capture_output=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = set(wheel.namelist())
    models = {"pageseg/segmenters/learned/model.npz", "pageseg/mining/main_text/learned/model.npz"}
    assert {"pageseg/capture/scripts/page-reader.js", *models} <= names
    assert "pageseg/pyproject.toml" not in names
