"""`mob crawl`: what its archive holds, and all that can befall a long run."""

import csv
import gzip
import json
import os
import resource
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner
from warcio.archiveiterator import ArchiveIterator

from mob.cli import main
from pageseg.capture.browser import Browser
from pageseg.capture.options import ChromiumMissing
from pageseg.crawler import archive_crawl, failures
from pageseg.crawler.crawler import Crawler
from pageseg.fetch import pace
from pageseg.files.page_read import read_pages
from tests.support.command import MOB, mob_environment
from tests.support.generated_sites import prose
from tests.support.services import kill

OUT, WORK = Path("site.warc.gz"), Path(".site.warc.gz.work")
PATHS = ["/", *(f"/{name}" for name in "abcdefg")]
DRAFT = "pageseg.crawler.archive_draft.ArchiveDraft"


@pytest.fixture(autouse=True)
def pages(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(failures, "FIRST_RETRY_SECONDS", 0.05)
    monkeypatch.setattr(pace, "FIRST_BACK_OFF", 0.001)
    links = "".join(f'<a href="{path}">To</a>' for path in PATHS)
    for path in PATHS:
        site.page(f'<link rel=stylesheet href="/old.css"><p>{prose(path, 400)}</p>{links}', path)
    site.redirect("/old.css", "/site.css")
    site.add("/site.css", "p { background: url(/dot.png) }", "text/css")
    site.picture("/dot.png", "red")


def line(site, *arguments):
    return ["crawl", site.url(), "--out", str(OUT), "--delay", "0", *arguments]


def crawl(site, *arguments):
    return mob(*line(site, *arguments))


def mob(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def records(kind="response"):
    """Also checks every digest, and that no record is torn."""
    gzip.decompress(OUT.read_bytes())
    with OUT.open("rb") as file:
        found = Counter()
        for record in ArchiveIterator(file, check_digests="raise"):
            record.content_stream().read()
            if record.rec_type == kind:
                found["/" + record.rec_headers["WARC-Target-URI"].split("/", 3)[3]] += 1
    return found


def read(path=OUT):
    return list(read_pages([path], lambda _name, _reason: None))


def is_whole():
    return records() == Counter([*PATHS, "/old.css", "/site.css", "/dot.png"])


def interrupt(site, *arguments):
    """Ctrl+C between the record of the fourth page and the saving of its lead."""
    save = Crawler.save

    def save_or_stop(crawler, step):
        if crawler.pages == 3:
            raise KeyboardInterrupt
        save(crawler, step)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Crawler, "save", save_or_stop)
        patch.setattr(archive_crawl, "_MOST_UNSAVED_SECONDS", 0)
        stopped = crawl(site, *arguments)
    assert (stopped.exit_code, "Run the same command again" in stopped.stderr) == (1, True)


def test_each_page_is_read_back_once_with_its_files(site):
    done = crawl(site)
    assert (done.exit_code, done.stdout, done.stderr) == (0, "", f"Pages written to {OUT}: 8\nSkipped: 0\n")
    assert is_whole()
    assert list(Path().iterdir()) == [OUT]
    assert [page.url for page in read()] == list(map(site.url, PATHS))
    archive = read()[-1].archive()
    assert archive.find(site.url("/old.css")).media_type == "text/css"
    assert archive.find(site.url("/dot.png"))


def test_readers_agree_with_the_crawl_on_what_is_a_page(site):
    site.page('<img src="/gone.png"><iframe src="/a"></iframe><a href="/old">Old</a>', status=203)
    site.page("A picture that is gone.", "/gone.png")
    site.redirect("/old", "/né")
    site.page("Moved here.", "/né")
    assert json.loads(crawl(site, "--json").stdout)["pages"] == 9
    assert sorted(page.url for page in read()) == sorted(map(site.url, [*PATHS, "/n%C3%A9"]))
    assert read()[0].archive().elsewhere(site.url("/old"))[-1].url == site.url("/n%C3%A9")


def test_a_plain_archive_with_no_files(site):
    assert crawl(site, "--no-files", "--out", "new/site.warc").exit_code == 0
    assert Path("new/site.warc").read_bytes().startswith(b"WARC/1.1")
    assert (len(read("new/site.warc")), "/old.css" in site.requests) == (8, False)


def test_what_is_skipped_is_counted_and_listed(site, inner_site):
    site.page(f'<a href="/a">A</a><a href="/gone">Gone</a><a href="{inner_site.url()}">Away</a>')
    site.add("/robots.txt", "User-agent: *\nDisallow: /b", "text/plain")
    done = crawl(site, "--exclude", "/c$", "--exclude", "/d$")
    assert (done.exit_code, f"Skipped: 5, listed in {OUT}.skipped.csv" in done.stderr) == (0, True)
    assert "2  Left out by a pattern" in done.stderr
    rows = csv.DictReader(Path(f"{OUT}.skipped.csv").read_text().splitlines())
    states = {"/gone": "missing", "/b": "forbidden", "/c": "excluded", "/d": "excluded"}
    assert {row["url"].removeprefix(site.url("")): row["state"] for row in rows} == states | {
        inner_site.url(): "other_site"
    }


def test_a_list_and_a_sitemap_are_read_from_files(site):
    Path("urls.txt").write_text(f"{site.url('/a')}\nto do\n{site.url('/b')}\n{site.url('/gone')}\n", "utf-16")
    sitemap = f"<urlset><url><loc>{site.url('/c')}</loc></url><url><loc>{site.url('/d')}</loc></url></urlset>"
    flags = ("--out", str(OUT), "--delay", "0", "--max-depth", "0", "--exclude", "/d$")
    done = mob("crawl", "urls.txt", "-", *flags, input=gzip.compress(sitemap.encode()))
    assert (done.exit_code, [page.url[-1] for page in read()]) == (0, ["a", "b", "c"])
    assert "Note: urls.txt: These lines hold no web address, and are left out: 2." in done.stderr
    assert "Note: -: The patterns leave out 1 of its 2 addresses." in done.stderr


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["urls.txt"], "urls.txt: There is no such file"),
        (["lists/today"], "There is no such file"),
        (["--out", "site.zip"], "End the name in .warc.gz"),
        (["--dark"], "--dark needs --render"),
        (["--render", "--no-files"], "either --render or --no-files"),
        (["--delay", "nan"], "is not a number"),
        (["--include", "^/a"], "regular expression"),
    ],
)
def test_a_mistake_is_refused_before_any_request(site, arguments, named):
    done = crawl(site, *arguments)
    assert (done.exit_code, named in done.stderr, site.requests, list(Path().iterdir())) == (2, True, [], [])


def test_an_address_may_be_typed_with_no_scheme(site):
    done = mob("crawl", f"127.0.0.1:{site.port}/a", "--out", str(OUT), "--exclude", "/a")
    assert f"https://127.0.0.1:{site.port}/a: Left out by a pattern" in done.stderr


def test_with_no_page_the_cause_is_given_and_nothing_is_left(site):
    site.add("/robots.txt", "User-agent: *\nDisallow: /", "text/plain")
    done = crawl(site)
    assert (done.exit_code, "robots.txt forbids it" in done.stderr, list(Path().iterdir())) == (2, True, [])


def test_a_start_that_fails_does_not_stop_the_others(site):
    done = crawl(site, site.url("/gone"))
    assert (done.exit_code, is_whole()) == (2, True)
    assert f"Error: {site.url('/gone')}: The site answered with status 404" in done.stderr


def test_a_pause_is_explained(site, monkeypatch):
    page = site.answers["/g"]
    site.add("/g", "Busy", status=429, headers={"Retry-After": "3600"})

    def stop(_seconds):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(archive_crawl.time, "sleep", stop)
        assert f" s: {site.url('')} is busy (status 429 or 503). Pages: 7. Waiting: 1." in crawl(site).stderr
    site.answers["/g"] = page
    assert (crawl(site, "--max-pages", "7").exit_code, len(read())) == (0, 7)


def test_an_archive_is_replaced_only_when_asked_and_only_by_a_whole_one(site):
    OUT.write_text("Last year's")
    assert "exists already" in crawl(site).stderr
    assert list(Path().iterdir()) == [OUT]
    interrupt(site, "--overwrite")
    assert "exists already" in crawl(site).stderr
    assert OUT.read_text() == "Last year's"
    assert "Resuming. Pages: 3. Waiting: 5." in crawl(site, "--overwrite").stderr
    assert is_whole()
    assert "exists already" in crawl(site).stderr


def test_a_crawl_that_met_its_limit_goes_on_under_a_higher_one(site):
    assert "6  Over the limit of pages" in crawl(site, "--max-pages", "2").stderr
    assert "Raise --max-pages" in crawl(site, "--max-pages", "2").stderr
    interrupt(site)
    assert len(read()) == 2
    assert "Give --max-pages 3" in crawl(site, "--max-pages", "1").stderr
    assert crawl(site, "--delay", "0.001").exit_code == 0
    assert (is_whole(), site.requests.count("/a"), list(Path().iterdir())) == (True, 1, [OUT])


def test_pages_that_failed_are_asked_for_by_the_next_run(site):
    site.add("/g", "Sorry", status=502)
    assert "run the same command again" in crawl(site).stderr
    site.page("Back again.", "/g")
    assert crawl(site).exit_code == 0
    assert (is_whole(), site.requests.count("/a"), list(Path().iterdir())) == (True, 1, [OUT])


def test_a_crawl_whose_archive_was_deleted_starts_again(site):
    crawl(site, "--max-pages", "2")
    OUT.unlink()
    assert (crawl(site).exit_code, is_whole()) == (0, True)


@pytest.mark.parametrize("change", [("--max-depth", "3"), ("--exclude", "/zz"), ("--no-files",)])
def test_a_changed_command_is_refused_or_starts_again(site, change):
    interrupt(site)
    refused = crawl(site, *change)
    assert (refused.exit_code, f"differs in {change[0]}." in refused.stderr) == (2, True)
    assert "Resuming" not in crawl(site, *change, "--overwrite").stderr
    assert (len(read()), set(records().values()), "/site.css" in records()) == (8, {1}, len(change) == 2)


def test_work_that_lost_its_records_is_refused(site):
    interrupt(site)
    os.truncate(WORK / "draft", 100)
    assert "is damaged" in crawl(site).stderr


def start(name, target, call, site):
    command = [sys.executable, "-m", "tests.support.stopped_mob", name, target, str(call), *line(site)]
    return subprocess.Popen(command, env=mob_environment("data"), stderr=subprocess.DEVNULL)


@pytest.mark.parametrize(
    ("target", "call"),
    [
        pytest.param("pageseg.crawler.crawler.Crawler.save", 7, id="a record with no lead"),
        pytest.param("os.fsync", 1, id="records with no commit"),
        pytest.param("pathlib.Path.replace", 1, id="before the move"),
        pytest.param("pageseg.corpus.work_folder.WorkFolder.remove", 1, id="after the move"),
    ],
)
def test_a_killed_crawl_resumes_to_the_same_end(site, target, call):
    assert start("KILL", target, call, site).wait(120) == -signal.SIGKILL
    assert OUT.exists() == target.endswith("remove")
    if not OUT.exists():
        with (WORK / "draft").open("ab") as draft:
            draft.write(b"\x1f\x8b torn")
    assert (crawl(site).exit_code, is_whole(), list(Path().iterdir())) == (0, True, [OUT])


def test_a_second_run_is_refused_while_the_first_lives(site):
    first = start("STOP", f"{DRAFT}.add", 5, site)
    try:
        os.waitpid(first.pid, os.WUNTRACED)
        assert f"Another run is writing {OUT}" in crawl(site, "--overwrite").stderr
    finally:
        kill(first)
    assert (crawl(site).exit_code, is_whole()) == (0, True)


def test_a_full_disk_loses_nothing(site):
    site.page(os.urandom(200_000).hex(), "/f")
    interrupt(site)

    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    full = subprocess.run([*MOB, *line(site)], env=mob_environment("data"), preexec_fn=little_room, capture_output=True)
    assert (full.returncode, full.stderr.endswith(b"run the command again.\n"), OUT.exists()) == (2, True, False)
    assert (crawl(site).exit_code, is_whole(), site.requests.count("/a")) == (0, True, 1)


def test_without_chromium_no_page_is_blamed(site, monkeypatch):
    def refuse(*_):
        raise ChromiumMissing("Install Chromium.")

    monkeypatch.setattr(Browser, "capture", refuse)
    assert crawl(site, "--render").stderr == "Error: Install Chromium.\n"


@pytest.mark.browser
def test_the_routes_of_a_single_page_site_are_read_back_as_pages(site):
    site.page("<script>document.write(`<p>At ${location.hash}<a href=#/two>Two</a>`)</script>")
    assert "give --render" in crawl(site).stderr
    assert crawl(site, "--render", "--overwrite").exit_code == 0
    assert [(page.url, "At #/two" in page.text()) for page in read()] == [
        (site.url(), False),
        (site.url("/#/two"), True),
    ]


def test_rendered_pages_share_their_files(site):
    site.add(
        "/app.js", "document.body.innerHTML += `<a href=/moved>Built at ${location.pathname}</a>`", "text/javascript"
    )
    for path in ("/", "/next"):
        site.page('<link rel=stylesheet href="/old.css"><p>Hello<script src="/app.js"></script>', path)
    site.redirect("/moved", "/next")
    assert crawl(site, "--render", "--width", "800").exit_code == 0
    assert {records()[path] for path in ("/", "/moved", "/next", "/app.js", "/site.css", "/dot.png")} == {1}
    assert records("revisit")["/site.css"] == 1
    told = []
    first, second = read_pages([OUT], lambda *skip: told.append(skip))
    assert (first.url, second.url, second.form, told) == (site.url(), site.url("/next"), "capture", [])
    assert "Built at /next" in second.text()
    assert second.archive().width == 800
    assert second.archive().find(site.url("/old.css")).body.startswith(b"p {")
