import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from mob.cli import main
from pageseg.formats import folder
from pageseg.view import View

pytestmark = pytest.mark.browser

PAGE = """<!doctype html><style>.dark { display: none } @media (prefers-color-scheme: dark) { .dark { display: block } }
</style><p class=dark>Night</p>
<button id=one onclick="two.hidden = false">One</button>
<button id=two hidden onclick="setTimeout(() => late.hidden = false, 300)">Two</button><p id=late hidden>Late</p>"""


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def texts(path):
    return [node.text for node in folder.read(Path(path)).layout.nodes if node.text]


@pytest.fixture
def page(tmp_path):
    (tmp_path / "page.html").write_text(PAGE)
    return tmp_path / "page.html"


@pytest.mark.slow
def test_the_view_and_the_controls_reach_the_browser_and_diff_tells_views_apart(page, tmp_path):
    desktop, phone = tmp_path / "desktop", tmp_path / "phone"
    controls = ("--click", "#one", "--click", "#two", "--wait-for", "#late")
    assert run("capture", page, "--out", desktop).stdout == ""
    assert run("capture", page, "--out", phone, "--device", "phone", "--dark", *controls).exit_code == 0
    assert (folder.read(desktop).width, texts(desktop)) == (1366, ["One"])
    assert (folder.read(phone).width, texts(phone)) == (390, ["Night", "One", "Two", "Late"])
    assert folder.read(phone).layout.view == View("phone", dark=True)
    assert "a light desktop window of 1,366 px" in run("diff", desktop, phone).stderr
    assert "different views" not in run("diff", page, phone).stderr


def test_a_login_is_sent_and_a_bad_one_is_refused_before_any_page(site, page, tmp_path):
    url = site.add("/", lambda handler: handler.wfile.write(b"<p>In" if handler.headers["Cookie"] else b"<p>Out"))
    cookie = {"name": "session", "value": "k3J9x0QpL2mZ", "url": url}
    (login := tmp_path / "login.json").write_text(json.dumps({"cookies": [cookie], "origins": []}))
    assert run("capture", url, "--login", login, "--out", tmp_path / "in").exit_code == 0
    assert texts(tmp_path / "in") == ["In"]
    refused = run("capture", url, page, "--login", page, "--out", tmp_path / "none")
    assert (refused.exit_code, refused.stderr.count("Error"), (tmp_path / "none").exists()) == (2, 1, False)


@pytest.mark.slow
def test_many_sources_get_a_folder_each_whatever_their_order_and_a_bad_one_stops_nothing(site, tmp_path):
    files = [tmp_path / name / "index.html" for name in ("a", "b")]
    for file in files:
        file.parent.mkdir()
        file.write_text(f"<p>{file.parent.name}")
    url = site.page("<p>c", "/news") + "?token=secret"
    done = run("capture", files[0], "absent.html", files[1], url, files[0], "--out", tmp_path / "out")
    folders = {line["file"]: line["folder"] for line in map(json.loads, done.stdout.splitlines())}
    assert (done.exit_code, "absent.html" in done.stderr) == (2, True)
    assert [texts(path) for path in folders.values()] == [["a"], ["b"], ["c"]]
    names = [Path(path).name.rpartition("-")[0] for path in folders.values()]
    assert names == ["index", "index", f"127-0-0-1-{site.port}-news"]

    again = run("capture", files[1], files[0], "--out", tmp_path / "out")
    assert all(folders[line["file"]] == line["folder"] for line in map(json.loads, again.stdout.splitlines()))
    assert (again.exit_code, len(list((tmp_path / "out").iterdir()))) == (0, 3)
