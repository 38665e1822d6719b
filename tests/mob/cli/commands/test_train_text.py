"""`mob train --main-text`, and the uses of its model."""

import gzip
import json
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from mob.cli import main
from mob.demo.catalogue import CAPTURES
from pageseg import Block, InputError, Snapshot, extract, load_model, load_text_model, write_data_set
from pageseg.formats.records import DataSet, PageRecord, SegmentationRecord
from pageseg.mining.main_text.learned.labelled_blocks import ContentLabels, labelled_example
from pageseg.mining.main_text.learned.model import PAGE_TYPES, TextModel
from pageseg.mining.main_text.learned.text_folder import TextPage, example_of, read_text_folder
from pageseg.segmenters.learned.examples import Truth
from tests.support.data import ROOT
from tests.support.drawn_pages import Drawing
from tests.support.generated_sites import MENU, prose, site_page, story

SEGMENTER = ROOT / "pageseg/segmenters/learned/model.npz"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def gazette(number):
    """HTML, layout, blocks and main text. Its sponsor's paragraph reads as story, and its notes look like a sidebar."""
    headline, *paragraphs = story("gazette", number)
    parts = [
        ("NAV", "menu", "nav", "P", MENU),
        ("DIV", "top", "article", "H1", [headline]),
        ("DIV", "text", "article", "P", paragraphs[:2]),
        ("DIV", "quill", "ad", "P", [sponsor(number)]),
        ("DIV", "text", "article", "P", paragraphs[2:]),
        ("ASIDE", "sidebar margin", "article", "P", [notes(number)]),
        ("FOOTER", "legal", "footer", "P", ["Copyright The Gazette. All rights reserved."]),
    ]
    page, html, blocks = Drawing(2100), "", []
    for place, (tag, name, label, inner, texts) in enumerate(parts):
        blocks.append(Block(0, place * 300, 1000, 290, label))
        box = page.add(0, tag, (0, place * 300, 1000, 290))
        for row, text in enumerate(texts):
            page.line(box, inner, (10, place * 300 + row * 45, 900, 40), text)
        html += f'<{tag} class="{name}">{"".join(f"<{inner}>{text}</{inner}>" for text in texts)}</{tag}>'
    text = "\n".join([headline, *paragraphs, notes(number)])
    return (
        f"<!doctype html><title>{headline}</title>{html}",
        page.layout(f"https://gazette.test/{number}"),
        blocks,
        text,
    )


def sponsor(number):
    return prose(("sponsor", number))


def notes(number):
    return prose(("notes", number), 25)


def write_texts(folder):
    folder.mkdir()
    for number in range(4):
        html, _, _, text = gazette(number)
        (folder / f"{number}.html").write_text(html)
        (folder / f"{number}.txt").write_text(text)
    return folder


def write_blocks(folder, names=None):
    pages = []
    for number in range(4):
        html, layout, blocks, _ = gazette(number)
        blocks = tuple(replace(block, label=(names or {}).get(block.label, block.label)) for block in blocks)
        snapshot = Snapshot(1000, 2100, layout.url, layout=layout, html=html)
        pages.append(PageRecord(str(number), snapshot, (SegmentationRecord("reference", "truth", blocks),)))
    write_data_set(DataSet("gazette", pages), "json", folder)
    return folder


def assert_corrected(model):
    for number in (20, 21):
        html, _, _, text = gazette(number)
        shipped = extract(html).text
        assert (sponsor(number) in shipped, notes(number) in shipped) == (True, False)
        assert extract(html, model=model).text.split() == text.split()


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gazette")
    done = run("train", "--main-text", write_texts(folder / "pages"), "--out", folder / "model.npz")
    assert (done.exit_code, "corrected by 4 pages" in done.stderr) == (0, True)
    return folder / "model.npz"


def test_a_few_texts_correct_their_site(model):
    assert_corrected(model)
    assert_corrected(load_text_model(model))


@pytest.mark.parametrize("name", ["kitchen", "ledger-electric-ferry", "ledger-salt-marsh"])
def test_other_sites_articles_stay_as_they_were(model, name):
    html = (CAPTURES / name / "dom.html").read_bytes()
    assert extract(html, model=model) == extract(html)


def test_labelled_blocks_correct_their_site(tmp_path):
    pages = write_blocks(tmp_path / "pages", {"article": "Main Content"})
    assert run("train", "--main-text", pages, "--out", tmp_path / "model.npz").exit_code == 0
    assert_corrected(tmp_path / "model.npz")


@pytest.mark.slow
def test_a_collection_corrects_its_site(tmp_path, mob):
    assert mob("import", write_blocks(tmp_path / "pages"), "--collection", "gazette").returncode == 0
    done = mob("train", "--main-text", "gazette", "--out", tmp_path / "model.npz")
    assert done.returncode == 0, done.stderr
    assert_corrected(tmp_path / "model.npz")


def test_other_labels_are_named_and_can_be_chosen(tmp_path):
    out = tmp_path / "model.npz"
    command = ("train", "--main-text", write_blocks(tmp_path / "pages", {"article": "Yarn"}), "--out", out)
    assert "labelled article or section or item. The labels found are: Yarn (16), nav (4)" in run(*command).stderr
    assert "No block is labelled recipe." in run(*command, "--content-labels", "yarn, recipe").stderr
    assert not out.exists()
    assert run(*command, "--content-labels", "yarn").exit_code == 0
    assert_corrected(out)


def targets(html, layout, *truths):
    return labelled_example(html, layout, truths, ContentLabels()).targets.tolist()[len(MENU) :]


def test_a_finer_block_overrules_and_people_are_averaged():
    html, layout, blocks, _ = gazette(0)
    coarse, advert = Truth([Block(0, 300, 1000, 1200, "article")], 8), blocks[3]
    assert targets(html, layout, Truth([advert, blocks[0]], 3), coarse) == [1, 1, 1, 0, 1, 0, 0]
    assert targets(html, layout, coarse, Truth([*coarse.blocks, advert], 8)) == [1, 1, 1, 0.5, 1, 0, 0]


def test_items_are_content_unless_they_lie_in_a_sidebar():
    html, layout, blocks, _ = gazette(0)
    items = [replace(block, label="item") if block.label == "article" else block for block in blocks]
    holders = [Block(0, 300, 1000, 1200, "section"), Block(0, 1500, 1000, 300, "aside")]
    assert targets(html, layout, Truth([*holders, *items])) == [1, 1, 1, 0, 1, 0, 0]


def test_a_chosen_label_that_is_there_leaves_out_its_synonyms():
    content = ContentLabels(["article"])
    content.meet(["Content", "Menu"])
    assert ("Content" in content, content.was_misled) == (True, False)
    content.meet(["Article"])
    assert ("Article" in content, "Content" in content, content.was_misled) == (True, False, True)


def test_the_html_is_learned_on_unless_it_lacks_the_text():
    html, layout, blocks, _ = gazette(0)
    folded = html.replace("</H1>", "</H1><h2>Folded</h2>").replace("</FOOTER>", "<h2>Dialog</h2></FOOTER>")
    assert targets(folded, layout, Truth(blocks)) == [1, 1, 1, 1, 0, 1, 1, 0, 0]
    assert targets("<p>Loading", layout, Truth(blocks)) == [1, 1, 1, 0, 1, 1, 0]


def test_a_folder_is_read_as_people_save_it(tmp_path):
    (tmp_path / "a.b.HTML.gz").write_bytes(gzip.compress(b"<p>One"))
    (tmp_path / "a.b.TXT").write_text("Café", "utf-16")
    (tmp_path / "c.json").write_text('{"text": "Two", "url": "https://www.bbc.co.uk/2", "type": "Forum"}', "utf-8-sig")
    (tmp_path / "d.json").write_text('{"body": "Three"}')
    (tmp_path / "e.json").write_text('{"text": "Four", "type": "blog"}')
    for name in "cdef":
        (tmp_path / f"{name}.html").write_text("<p>Some")
    skips = []
    one, two = read_text_folder(tmp_path, lambda name, reason: skips.append(f"{name[-6:]} {reason[:18]}"))
    assert (one.html, one.text, two.text, two.site, two.page_type) == ("<p>One", "Café", "Two", "bbc.co.uk", "forum")
    assert skips == ['d.json It has no "text". ', "e.json There is no type '", "f.html It has no .txt or "]


def test_accents_match_however_they_are_saved(tmp_path):
    page = TextPage(tmp_path, "<p>Caf\u00e9 cr\u00e8me<p>Menu", "Cafe\u0301 cre\u0300me")
    assert example_of(page).targets.tolist() == [1, 0]


def test_a_text_of_another_page_is_left_out(tmp_path):
    pages = write_texts(tmp_path / "pages")
    (pages / "2.txt").write_text(gazette(9)[3])
    told = run("train", "--main-text", pages, "--out", tmp_path / "model.npz").stderr
    assert "2.html: Its text is empty, or little of it is in the page" in told
    assert "corrected by 3 pages" in told


def test_a_model_is_learned_from_nothing(tmp_path):
    (pages := tmp_path / "pages").mkdir()
    command = ("train", "--main-text", "--anew", pages, "--out", tmp_path / "model.npz")
    for number, kind in enumerate(PAGE_TYPES * 5):
        if number == 34:
            assert "there are fewer of: collection." in run(*command).stderr
        facts = {"text": "\n".join(story(kind, number)), "type": kind, "url": f"https://site{number}.test/"}
        (pages / f"{number}.html").write_text(site_page(kind, number))
        (pages / f"{number}.json").write_text(json.dumps(facts))
    (pages / "bare.html").write_text("<!doctype html><hr>")
    (pages / "bare.json").write_text(json.dumps(facts))
    told = run(*command).stderr
    assert "bare.html: Its HTML has no text" in told
    assert "learned from 35 pages" in told
    found = extract(site_page("forum", 99), model=tmp_path / "model.npz")
    assert (found.type, found.text.split()) == ("forum", " ".join(story("forum", 99)).split())


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--anew"], "--anew needs --main-text"),
        (["--main-text", "--anew"], 'It has no "type"'),
        (["--main-text", "--content-labels", "story"], "these pages have texts"),
        (["--main-text", "--release", "v1"], "--release is for a collection"),
    ],
)
def test_options_that_do_not_fit_are_refused(model, tmp_path, arguments, told):
    done = run("train", model.with_name("pages"), *arguments, "--out", tmp_path / "model.npz")
    assert (done.exit_code, told in done.stderr, (tmp_path / "model.npz").exists()) == (2, True, False)


def test_workers_get_the_model_once(model, tmp_path, monkeypatch):
    for number in range(100, 180):
        (tmp_path / f"{number}.html").write_text(gazette(number)[0])
    sent = []
    monkeypatch.setattr(TextModel, "__getstate__", lambda self: sent.append(1) or vars(self), raising=False)
    rows = run("template", "strip", tmp_path, "--model", model, "--jobs", 2).stdout.splitlines()
    assert [json.loads(row)["text"].split() for row in rows] == [gazette(n)[3].split() for n in range(100, 180)]
    assert len(sent) <= 2


@pytest.mark.services
def test_the_datatrove_step_takes_the_model(model, tmp_path):
    steps = pytest.importorskip("pageseg.corpus.datatrove_steps", exc_type=ImportError)
    html, _, _, text = gazette(20)
    (document,) = steps.MainTextExtractor(model=model)([steps.Document(html, "id")])
    assert document.text.split() == text.split()
    for path, told in {SEGMENTER: "segments pages", tmp_path / "none.npz": "No such file"}.items():
        with pytest.raises(InputError, match=told):
            steps.MainTextExtractor(model=path)


def test_a_wrong_model_is_refused(model, tmp_path):
    (tmp_path / "cut.npz").write_bytes(model.read_bytes()[:-100])
    np.savez(tmp_path / "other.npz", np.zeros(3))
    page = CAPTURES / "kitchen"
    cases = {SEGMENTER: "segments pages", tmp_path / "cut.npz": "damaged", tmp_path / "other.npz": "not a model"}
    for path, told in cases.items():
        assert told in run("template", "strip", page, "--model", path).stderr
    for given, told in {**cases, tmp_path / "none.npz": "none.npz: No such file", load_model: "must be a path"}.items():
        with pytest.raises(InputError, match=told):
            extract("<p>Rye", model=given)
    with pytest.raises(InputError, match="finds main text"):
        load_model(model)
    assert "finds main text" in run("segment", page, "--model", model).stderr
    assert "damaged" in run("segment", page, "--model", tmp_path / "cut.npz").stderr


def test_a_file_that_changed_is_read_again(model, tmp_path):
    (path := tmp_path / "model.npz").write_bytes(model.read_bytes())
    assert load_text_model(path) is load_text_model(str(path))
    path.write_bytes((ROOT / "pageseg/mining/main_text/learned/model.npz").read_bytes())
    assert load_text_model(path).correction is None
