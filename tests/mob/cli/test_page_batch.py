"""Every form of file goes through every command that takes pages. They run in this process."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from mob.cli import main
from mob.demo.catalogue import CAPTURES
from pageseg.formats import folder
from pageseg.sources import Browser
from repository.models import Capture
from tests.support.generated_sites import site_page
from tests.support.page_files import every_form, response, story, warc_gz

FORMS = every_form(story(1))
STYLE = response("/tall.css", b"body { height: 3000px; margin: 0 } h1 { margin: 0 }", "text/css")
SITEMAP = b'<?xml version="1.0"?><urlset><url><loc>http://site.test/1</loc></url></urlset>'
CRAWL = warc_gz(
    [
        response("/1", story(1, "<link rel=stylesheet href=tall.css>", "<iframe src=/frame></iframe>")),
        response("/frame", b"<p>Framed"),
        response("/sitemap.xml", SITEMAP),
        response("/2", story(2, "<link rel=stylesheet href=tall.css>")),
        STYLE,
    ]
)
SHARED_CASES = {
    "br.warc.gz": 2,
    "chunked-capital.warc.gz": 1,
    "crawl.warc.zst": 1,
    "decoded-but-gzip-header.warc.gz": 1,
    "mhtml-named.html": 1,
    "revisit.warc.gz": 2,
    "truncated.warc.gz": 1,
    "two.arc.gz": 2,
    "wget-framed.warc.gz": 1,
    "wget-plain.warc.gz": 1,
    "zstd-body.warc.gz": 1,
}
ON_MANY = {
    "capture": ("capture", "--out", "out"),
    "segment": ("segment", "--algorithm", "bom"),
    "importance": ("importance",),
    "add": ("add",),
    "template strip": ("template", "strip", "--jobs", 1),
    "wrapper apply": ("wrapper", "apply", "wrapper.json"),
    "acquire": ("acquire", "story.yaml"),
}
ON_ONE = {"diff": ("diff", CAPTURES / "kitchen"), "hide": ("hide", "--label", "nav"), "html5": ("html5",)}
LEARNERS = {name: (name, "learn", "--out", "learned.json", "samples/8.html") for name in ("template", "wrapper")}
COMMANDS = ON_MANY | ON_ONE | LEARNERS
pytestmark = pytest.mark.usefixtures("db")


def run(*words, stdin=None):
    return CliRunner().invoke(main, list(map(str, words)), stdin, catch_exceptions=False)


def told(number):
    """With a template, and with words of its own, so that no two are duplicates."""
    return story(number, extra=site_page("alpha", number).partition("<body")[2].partition(">")[2])


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(autouse=True)
def _inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("samples").mkdir()
    for number in (8, 9):
        Path(f"samples/{number}.html").write_bytes(told(number))
    assert run("wrapper", "learn", "samples", "--out", "wrapper.json").exit_code == 0
    Path("story.yaml").write_text("pieces: {story: {type: number, cues: story}}")
    Path("two.warc.gz").write_bytes(CRAWL)


@pytest.fixture
def cases(shared_data):
    if not (folder := shared_data.parent / "cases/files").is_dir():
        pytest.skip("the shared cases are absent")
    return folder


@pytest.fixture
def shown(monkeypatch):
    """The HTML of each page that a command gives to the browser, which answers with a stored capture."""
    pages, stored = [], folder.read(CAPTURES / "kitchen")

    def capture(_browser, origin, _options):
        pages.append(origin.serve(origin.url).body.decode(errors="replace") if origin.serve else origin.url)
        return replace(stored, url=origin.url)

    monkeypatch.setattr(Browser, "capture", capture)
    monkeypatch.setattr("mob.cli.commands.html5.renders_alike", lambda *_: True)
    return pages


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.sweep
def test_every_form_gives_its_page(name, shown, site):
    for number, form in enumerate([*FORMS, "folder", "-", "address"], 11):
        forms = every_form(told(number))
        source, stdin = form, forms["crawl.wacz"] if form == "-" else None
        if form == "folder":
            Path("folder/below").mkdir(parents=True)
            Path("folder/below/crawl.arc.gz").write_bytes(forms["crawl.arc.gz"])
        elif form == "address":
            source = site.add("/crawl.warc.zst", forms["crawl.warc.zst"], "application/zstd")
        elif form != "-":
            Path(form).write_bytes(forms[form])
        shown.clear()
        done = run(*COMMANDS[name], source, stdin=stdin)
        assert done.exit_code == 0, (form, done.stderr)
        seen = Path("learned.json").read_text() if name in LEARNERS else shown[0] if shown else done.stdout
        if name == "acquire":
            assert lines(done)[0]["data"] == {"story": str(number)}, form
        elif name in LEARNERS:
            assert '"pages": 2' in json.dumps(json.loads(seen)), form
        else:
            assert f"7 of story {number} tells of a café in Orléans." in seen, form


@pytest.mark.parametrize("name", COMMANDS)
def test_a_sitemap_is_named_and_so_is_each_page_that_is_left(name, shown):
    Path("map.html").write_bytes(SITEMAP)
    refused = run(*COMMANDS[name], "map.html")
    assert (refused.exit_code, "It is a sitemap, not a web page" in refused.stderr, shown) == (2, True, [])
    done = run(*COMMANDS[name], "two.warc.gz")
    assert "Note: two.warc.gz: Passed over as a sitemap (1): http://site.test/sitemap.xml" in done.stderr
    if name in ON_MANY:
        assert [line["id" if name == "segment" else "url"] for line in lines(done)] == [
            "http://site.test/1",
            "http://site.test/2",
        ]
    elif name in ON_ONE:
        assert "only http://site.test/1 was taken. The others are http://site.test/2." in done.stderr


@pytest.mark.parametrize("name", ["capture", "segment", "importance", "add", "template strip", *ON_ONE])
def test_a_capture_folder_is_one_page(name, shown):
    done = run(*COMMANDS[name], CAPTURES / "shop")
    assert (done.exit_code, "Passed over" in done.stderr, shown) == (0, False, []), done.stderr
    assert name not in ON_MANY or len(lines(done)) == (name != "capture")


def test_a_folder_with_only_boxes_and_their_truth_is_a_page():
    Path("boxes").mkdir()
    Path("boxes/nodes.csv").write_text("left,bottom,right,top,xpath\n0,90,90,0,/HTML[1]/BODY[1]/P[1]\n")
    Path("boxes/ground-truth.json").write_text('{"id": "1", "width": 300, "height": 200, "segmentations": {}}')
    assert [(line["id"], line["height"]) for line in lines(run(*ON_MANY["segment"], "boxes/"))] == [("boxes", 200)]


def test_an_address_is_added_again_only_when_its_page_has_changed(shown, monkeypatch):
    first, again = (lines(run("add", "https://site.test/a")) for _ in range(2))
    assert (first, Capture.objects.get().origin) == (again, "server")
    changed = replace(folder.read(CAPTURES / "shop"), url="https://site.test/a")
    monkeypatch.setattr(Browser, "capture", lambda *_: changed)
    assert lines(run("add", "https://site.test/a")) != first
    assert Capture.objects.filter(page__url="https://site.test/a").count() == 2


@pytest.mark.parametrize("name", ["capture", "segment", "importance", "add", "template strip", "acquire"])
def test_the_shared_cases_give_the_same_pages_to_each(name, shown, cases):
    files = [cases / case for case in SHARED_CASES]
    done = run(*COMMANDS[name], *files)
    assert (done.exit_code, len(lines(done))) == (0, sum(SHARED_CASES.values())), done.stderr


@pytest.mark.browser
@pytest.mark.slow
def test_in_chromium_every_form_shows_its_text():
    for name, data in FORMS.items():
        Path(name).write_bytes(data)
    ranked = lines(run("importance", *FORMS, "--granularity", 10, "--offline"))
    assert [line["file"] for line in ranked if "café in Orléans" in line["blocks"][0]["text"]] == list(FORMS)


@pytest.mark.browser
@pytest.mark.slow
def test_in_chromium_a_crawls_pages_keep_their_styles():
    captured = lines(run("capture", "two.warc.gz", "--out", "out"))
    assert [folder.read(Path(line["folder"])).height for line in captured] == [3000, 3000]
    assert run("add", "two.warc.gz").exit_code == 0
    assert list(Capture.objects.values_list("height", flat=True)) == [3000, 3000]


@pytest.mark.browser
@pytest.mark.slow
def test_in_chromium_wgets_crawls_are_one_page_each(cases):
    crawls = [cases / f"wget-{name}.warc.gz" for name in ("plain", "framed")]
    plain, _framed = lines(run("add", *crawls))
    assert Capture.objects.get(pk=plain["capture"]).height == 2213
