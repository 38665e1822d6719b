"""MoB as its users get it: the wheel alone in a new environment, outside the checkout."""

import ast
import gzip
import json
import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest

from pageseg.chromium import launch_options
from pageseg.files import warc
from pageseg.files.archive import UTF8_HTML, Archive, Resource
from tests.support.data import ROOT
from tests.support.server import Api, Server, wait_until
from tests.support.services import Postgres, Redis, Worker

pytestmark = [pytest.mark.services, pytest.mark.timeout(1200)]

OWN_PAGE = """<!doctype html><title>The tide mill</title><link rel=stylesheet href=https://cdn.example/absent.css>
<style>body { margin: 0 auto; width: 700px; font: 18px/1.5 serif } h1 { font-size: 64px; line-height: 1 }</style>
<nav><a href=/>Home</a> <a href=/mills>Mills</a></nav><h1>The tide mill turns again</h1>
<article><p>The pond fills at high water, and <a href=/sluice>the sluice</a> holds it back until the ebb.</p>
<p>Then the wheel runs for five hours, and grinds 40 kg of rye for the café & the bakery.</p>
<div style="height: 1500px"></div><p>Far below the first screen, the <em>miller</em> sweeps up.</p></article>
<footer>Open on Sundays</footer>"""

_READ_ELEMENT = """element => {
    const box = element.getBoundingClientRect();
    return {left: box.left, top: box.top, right: box.right, bottom: box.bottom, text: element.innerText};
}"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The programs' folder of an environment into which pip has put the wheel and nothing else."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True)
    venv.create(folder / "environment", with_pip=True)
    programs = folder / "environment" / "bin"
    subprocess.run([programs / "pip", "install", "--quiet", *folder.glob("*.whl")], check=True, cwd=folder)
    return programs


@pytest.fixture(scope="module")
def site(installed, tmp_path_factory):
    """Its `people` are three contributors."""
    folder, mob = tmp_path_factory.mktemp("site"), [installed / "mob"]
    with (
        Postgres() as postgres,
        Redis() as redis,
        Server(folder, command=mob, PYTHONPATH="", DATABASE_URL=postgres.url, REDIS_URL=redis.url) as running,
        Worker(running.environment, command=mob) as worker,
    ):
        running.people = running.add_users("first", "second", "third")

        def is_healthy():
            assert "Traceback" not in worker.output(), worker.output()
            return Api(running).get(f"{running.url}/healthz").json()["status"] == "ok"

        wait_until(is_healthy, what="every worker")
        yield running
        assert "Traceback" not in running.output() + worker.output()
        assert "starts again" not in worker.output()


def seen_in_plain_chromium(playwright, html):
    """The box and the text of the heading and of three paragraphs, found with none of MoB's code."""
    options = launch_options()
    options["args"].append("--host-resolver-rules=MAP * ~NOTFOUND")
    with playwright.chromium.launch(**options) as chromium:
        tab = chromium.new_page(viewport={"width": 1366, "height": 768}, offline=True)
        tab.set_content(html)
        elements = [tab.locator("h1"), *tab.locator("article p").all()[:3]]
        return [element.evaluate(_READ_ELEMENT) for element in elements]


def block_around(element, slip, label):
    left, top, right, bottom = (round(element[edge]) for edge in ("left", "top", "right", "bottom"))
    return {"x": left, "y": top - slip, "width": right - left, "height": bottom - top + slip, "label": label}


def best_blocks(site, url, html, elements):
    """Three people mark the elements on a new capture. The third mislabels the heading and adds a stray block."""
    # A WARC is replayed with no network.
    archive = warc.write(Archive(url, (Resource(url, html.encode(), UTF8_HTML),)))
    ordered = site.people[0].post("captures", files={"file": ("page.warc.gz", archive)})
    assert ordered.status_code == 202, ordered.text
    address = f"captures/{ordered.json()['id']}"
    wait_until(lambda: Api(site).get(address).json()["status"] != "pending", seconds=300, what="the capture")
    capture = Api(site).get(address).json()
    assert capture["status"] == "ready", capture["reason"]

    for slip, person in enumerate(site.people):
        is_third = person is site.people[2]
        blocks = [block_around(elements[0], slip, "nav" if is_third else "header")]
        blocks += [block_around(element, slip, "article") for element in elements[1:]]
        blocks += [{"x": 0, "y": 0, "width": 5, "height": 5, "label": "ad"}] * is_third
        sent = person.post("segmentations", json={"capture": capture["id"], "granularity": 0, "blocks": blocks})
        assert sent.status_code == 201, sent.text

    assert Api(site).settled_best(capture["id"], granularity=0)["contributors"] == 3
    download = Api(site).get(f"{address}/best/export/json", params={"granularity": 0}).json()
    assert download["page"]["url"] == url
    blocks = sorted(download["seg"]["blocks"]["block"], key=lambda block: block["top"])
    assert [block["tag"] for block in blocks] == ["header", "article", "article", "article"]
    return blocks


def unspaced(text):
    """MoB puts a space between two text nodes, as after a link that a comma follows."""
    return "".join(text.split())


def test_three_people_make_the_ground_truth_of_a_page(site, playwright):
    blocks = best_blocks(site, "https://mill.example/tide", OWN_PAGE, seen_in_plain_chromium(playwright, OWN_PAGE))
    assert [block["text"] for block in blocks] == [
        "The tide mill turns again",
        "The pond fills at high water, and the sluice holds it back until the ebb.",
        "Then the wheel runs for five hours, and grinds 40 kg of rye for the café & the bakery.",
        "Far below the first screen, the miller sweeps up.",
    ]


def test_three_people_make_the_ground_truth_of_a_real_page(shared_data, site, playwright):
    truth = json.loads((shared_data / "main-content" / "0039.json").read_text())
    html = gzip.decompress((shared_data / "main-content" / "0039.html.gz").read_bytes()).decode()
    elements = seen_in_plain_chromium(playwright, html)
    heading, *paragraphs = texts = [
        unspaced(block["text"]) for block in best_blocks(site, truth["url"], html, elements)
    ]
    assert texts == [unspaced(element["text"]) for element in elements]
    assert heading == unspaced(truth["title"])
    assert all(len(paragraph) > 80 and paragraph in unspaced(truth["text"]) for paragraph in paragraphs)


def imports_at_run_time(node):
    """Those inside functions too, which no start-up would reach."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield ast.unparse(node)
    elif isinstance(node, ast.If) and ast.unparse(node.test).startswith("sys.version_info"):
        yield f"import sys\n{ast.unparse(node)}"
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports_at_run_time(child)


def test_every_import_in_the_wheel_is_satisfied(installed, tmp_path):
    with ZipFile(next(installed.parents[1].glob("*.whl"))) as wheel:
        sources = {name: wheel.read(name) for name in wheel.namelist() if name.endswith(".py")}
    # The one module whose imports MoB does not bring. It names its extra first.
    assert b'require_extra("datatrove")' in sources.pop("pageseg/corpus/datatrove_steps.py")
    modules = map(ast.parse, sources.values())
    statements = {line for module in modules for line in imports_at_run_time(module) if "__future__" not in line}
    assert "import shapely" in statements
    script = tmp_path / "imports.py"
    # The routes come first, because allauth's modules import each other and load in that order only.
    script.write_text("\n".join(["import mob.urls", *sorted(statements)]))
    Server(tmp_path, command=[installed / "mob"], PYTHONPATH="").python(f"exec(open({str(script)!r}).read(), {{}})")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_mob_serves_the_site(installed, source, tmp_path):
    if source == "git":
        installed, uv = tmp_path / "environment" / "bin", [sys.executable, "-m", "uv", "--quiet"]
        venv.create(installed.parent)
        subprocess.run([*uv, "pip", "install", "--python", installed.parent, f"git+{ROOT.as_uri()}"], check=True)

    with Server(tmp_path, "--demo", command=[installed / "mob"], PYTHONPATH="") as server:
        client = Api(server)
        capture = client.get("pages").json()["results"][0]["captures"][0]
        assert client.settled_best(capture)["blocks"]
        for path in ("", f"captures/{capture}/", "static/site/css/tokens.css", "extension/chromium.zip"):
            assert client.get(f"{server.url}/{path}").status_code == 200
        assert "Colecciones" in client.get(server.url, headers={"Accept-Language": "es"}).text

    (tmp_path / "page.html").write_text("<h1>Title</h1><p>Text</p>")
    subprocess.run([installed / "mob", "capture", "page.html", "--out", "page"], check=True, cwd=tmp_path)
    subprocess.run([installed / "mob", "segment", "page", "--algorithm", "mob"], check=True, cwd=tmp_path)
