"""The slips of a command line get the same answer from every command."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from mob.backup.archive import creating, member_of
from mob.cli import main
from mob.cli.out_file import ensure_replaceable
from pageseg.files import page_read
from tests.support.data import ROOT

BOOK = ROOT / "examples/ontologies/book.yaml"
SHOP = ROOT / "mob/demo/captures/shop"
PAGES = ("1.html", "2.html", "3.html")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def refusal(*arguments):
    done = run(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    return done.stderr


def html(name):
    words = " ".join(f"w{name[0]}x{number}" for number in range(40))
    menu = "".join(f"<li><a href=/{part}>Our {part}</a>" for part in ("lamps", "bulbs", "shades", "cables", "story"))
    return (
        f"<title>Lamp {name} | Lumen</title><link rel=canonical href=https://lumen.example/{name}>"
        f"<nav class=menu><ul>{menu}</ul></nav><main><h1>Lamp {name}</h1><p>{words}</p></main>"
        "<footer><p>Lumen sends all its lamps by post.</p></footer>"
    )


@pytest.fixture(autouse=True)
def pages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in PAGES:
        Path(name).write_text(html(name))


@pytest.mark.parametrize("words", ["wrapper learn", "template learn", "train --main-text"])
def test_out_with_its_name_forgotten_leaves_the_first_page(words):
    assert "1.html exists, and is not" in refusal(*words.split(), "--out", *PAGES)
    assert Path("1.html").read_text() == html("1.html")


@pytest.mark.parametrize("command", ["wrapper", "template"])
def test_a_file_of_its_own_kind_is_replaced_even_if_cut_short(command):
    out = Path("new/folder/learned.json")
    assert run(command, "learn", *PAGES, "--out", out).exit_code == 0
    whole = out.read_bytes()
    for start in (whole[:60], b""):
        out.write_bytes(start)
        assert run(command, "learn", *PAGES, "--out", out).exit_code == 0
        assert out.read_bytes() == whole


def test_a_backup_replaces_only_a_backup(db):
    other = Path(shutil.make_archive("other", "zip", SHOP))
    before = other.read_bytes()
    assert "is not a backup" in refusal("backup", other)
    assert other.read_bytes() == before
    with creating(other) as archive:
        archive.writestr(member_of("accounts_user"), "")
    ensure_replaceable(other, "a backup")


def test_a_search_with_a_wrong_data_folder_makes_no_site(mob):
    assert "There is no site" in mob("search", "lamp").stderr


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (("wrapper", "apply", *PAGES), "Give the wrapper first"),
        (("acquire", *PAGES), "Give the ontology first"),
        (("acquire", BOOK, *PAGES, "--query", "lamp"), "--query needs --start"),
        (("wrapper", "learn", *PAGES, "--out", "w.json", "--max-pages", 2), "--max-pages needs --start"),
        (("acquire", BOOK, *PAGES, "--delay", "nan"), "nan is not a number"),
        (("diff", SHOP, SHOP, "--threshold", "nan"), "nan is not a number"),
        (("acquire", BOOK, *PAGES, "--out", "rows.csv"), "> FILE"),
        (("segment", SHOP, "--out", "blocks.json"), "> FILE"),
        (("template", "--out", "rows.jsonl", "strip", *PAGES), "No such option"),
        (("segment", SHOP, "--model", "1.html"), "1.html: The file is not a model"),
        (("templates",), "Did you mean 'template'?"),
    ],
)
def test_a_refusal_gives_the_remedy(arguments, remedy):
    assert remedy in refusal(*arguments)


def test_hide_takes_its_source_after_the_labels_and_makes_the_folder():
    expected = run("hide", SHOP, "--label", "ad", "nav", "footer").stdout
    assert run("hide", "--label", "ad", "nav", "footer", SHOP, "--out", "new/quiet.html").exit_code == 0
    assert Path("new/quiet.html").read_text(encoding="utf-8").strip() == expected.strip()


def test_a_wrapper_keeps_the_delay_between_addresses(site, monkeypatch):
    delays, fetcher = [], page_read.Fetcher
    monkeypatch.setattr(page_read, "Fetcher", lambda delay: delays.append(delay) or fetcher(delay=0))
    addresses = [site.add(f"/{name}", html(name)) for name in PAGES]
    assert run("wrapper", "learn", *addresses, "--out", "w.json", "--delay", 7).exit_code == 0
    assert run("wrapper", "apply", "w.json", *addresses, "--delay", 8).exit_code == 0
    assert delays == [7, 8]
